// A loop on a tensor, with a value from outside and a counter that is broadcast.
func.func @loop() {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %x = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
  %twice = stablehlo.add %x, %x : tensor<2xi32>
  %r:2 = stablehlo.while(%i = %zero, %sum = %x) : tensor<i32>, tensor<2xi32>
  cond {
    %four = stablehlo.constant dense<4> : tensor<i32>
    %more = stablehlo.compare LT, %i, %four : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %term = chlo.broadcast_multiply %twice, %i : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
    %next = stablehlo.add %sum, %term : tensor<2xi32>
    %j = stablehlo.add %i, %one : tensor<i32>
    stablehlo.return %j, %next : tensor<i32>, tensor<2xi32>
  }
  check.expect_eq_const %r#1, dense<[13, 26]> : tensor<2xi32>
  return
}

// An index out of range takes the last branch.
func.func @case() {
  %index = stablehlo.constant dense<-1> : tensor<i32>
  %r = "stablehlo.case"(%index) ({
    stablehlo.return %index : tensor<i32>
  }, {
    %negated = stablehlo.negate %index : tensor<i32>
    stablehlo.return %negated : tensor<i32>
  }) : (tensor<i32>) -> tensor<i32>
  check.expect_eq_const %r, dense<1> : tensor<i32>
  return
}

func.func @tuples() {
  %x = stablehlo.iota dim = 0 : tensor<3xf32>
  %square = stablehlo.multiply %x, %x : tensor<3xf32>
  %pair = stablehlo.tuple %x, %square : tuple<tensor<3xf32>, tensor<3xf32>>
  // This computes the shape's pending work while only the tuple holds the square.
  %negated = stablehlo.negate %x : tensor<3xf32>
  check.expect_eq_const %negated, dense<[0.0, -1.0, -2.0]> : tensor<3xf32>
  %second = stablehlo.get_tuple_element %pair[1] : (tuple<tensor<3xf32>, tensor<3xf32>>) -> tensor<3xf32>
  %kept = stablehlo.optimization_barrier %second : tensor<3xf32>
  %r = stablehlo.add %kept, %negated : tensor<3xf32>
  check.expect_eq_const %r, dense<[0.0, 0.0, 2.0]> : tensor<3xf32>
  return
}

// The region is wider than the elements, so the sum does not wrap.
func.func @reduce() {
  %x = stablehlo.constant dense<[[100, 1], [100, 2]]> : tensor<2x2xi8>
  %zero = stablehlo.constant dense<0> : tensor<i8>
  %r = stablehlo.reduce(%x init: %zero) across dimensions = [0] : (tensor<2x2xi8>, tensor<i8>) -> tensor<2xi32>
    reducer(%a: tensor<i32>, %b: tensor<i32>) {
      %sum = stablehlo.add %a, %b : tensor<i32>
      stablehlo.return %sum : tensor<i32>
    }
  check.expect_eq_const %r, dense<[200, 3]> : tensor<2xi32>
  %top = stablehlo.reduce(%x init: %zero) applies stablehlo.maximum across dimensions = [1, 0] : (tensor<2x2xi8>, tensor<i8>) -> tensor<i8>
  check.expect_eq_const %top, dense<100> : tensor<i8>
  return
}

func.func @map_with_outer_value() {
  %x = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
  %ten = stablehlo.constant dense<10> : tensor<i32>
  %r = "stablehlo.map"(%x) ({
  ^bb0(%a: tensor<i32>):
    %product = stablehlo.multiply %a, %ten : tensor<i32>
    stablehlo.return %product : tensor<i32>
  }) {dimensions = array<i64: 0>} : (tensor<2xi32>) -> tensor<2xi32>
  check.expect_eq_const %r, dense<[10, 20]> : tensor<2xi32>
  return
}

func.func @unranked() {
  %x = stablehlo.constant dense<[[1.0], [2.0]]> : tensor<2x1xf32>
  %any = tensor.cast %x : tensor<2x1xf32> to tensor<*xf32>
  %half = "chlo.constant_like"(%any) {value = 0.5 : f32} : (tensor<*xf32>) -> tensor<*xf32>
  %r = stablehlo.multiply %any, %half : tensor<*xf32>
  %ranked = tensor.cast %r : tensor<*xf32> to tensor<2x1xf32>
  check.expect_eq_const %ranked, dense<[[0.5], [1.0]]> : tensor<2x1xf32>
  return
}
