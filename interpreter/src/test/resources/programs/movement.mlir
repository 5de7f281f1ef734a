// Rows become columns.
func.func @transpose() {
  %a = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %r = "stablehlo.transpose"(%a) {permutation = array<i64: 1, 0>} : (tensor<2x3xi32>) -> tensor<3x2xi32>
  check.expect_eq_const %r, dense<[[1, 4], [2, 5], [3, 6]]> : tensor<3x2xi32>
  return
}

// New dimensions go in front.
func.func @broadcast() {
  %a = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
  %r = "stablehlo.broadcast"(%a) {broadcast_sizes = array<i64: 2>} : (tensor<2xi32>) -> tensor<2x2xi32>
  check.expect_eq_const %r, dense<[[1, 2], [1, 2]]> : tensor<2x2xi32>
  return
}

// Interior padding comes first, then negative edges cut.
func.func @pad() {
  %a = stablehlo.constant dense<[1, 2, 3]> : tensor<3xi32>
  %b = stablehlo.constant dense<0> : tensor<i32>
  %r = "stablehlo.pad"(%a, %b) {edge_padding_low = array<i64: -1>, edge_padding_high = array<i64: 1>, interior_padding = array<i64: 1>} : (tensor<3xi32>, tensor<i32>) -> tensor<5xi32>
  check.expect_eq_const %r, dense<[0, 2, 0, 3, 0]> : tensor<5xi32>
  return
}

// The amounts are operands.
func.func @dynamic_pad() {
  %a = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %b = stablehlo.constant dense<9> : tensor<i32>
  %c = stablehlo.constant dense<[0, 1]> : tensor<2xi64>
  %d = stablehlo.constant dense<[-1, -1]> : tensor<2xi64>
  %e = stablehlo.constant dense<0> : tensor<2xi64>
  %r = "stablehlo.dynamic_pad"(%a, %b, %c, %d, %e) : (tensor<2x3xi32>, tensor<i32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<1x3xi32>
  check.expect_eq_const %r, dense<[[9, 1, 2]]> : tensor<1x3xi32>
  return
}

// So are the bounds.
func.func @real_dynamic_slice() {
  %a = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %b = stablehlo.constant dense<[1, 0]> : tensor<2xi64>
  %c = stablehlo.constant dense<[2, 3]> : tensor<2xi64>
  %d = stablehlo.constant dense<[1, 2]> : tensor<2xi64>
  %r = "stablehlo.real_dynamic_slice"(%a, %b, %c, %d) : (tensor<2x3xi32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<1x2xi32>
  check.expect_eq_const %r, dense<[[4, 6]]> : tensor<1x2xi32>
  return
}

// And the shape.
func.func @dynamic_reshape() {
  %a = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %b = stablehlo.constant dense<[3, 2]> : tensor<2xi64>
  %r = "stablehlo.dynamic_reshape"(%a, %b) : (tensor<2x3xi32>, tensor<2xi64>) -> tensor<3x2xi32>
  check.expect_eq_const %r, dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
  return
}

// The corner is clamped so that the update fits.
func.func @update() {
  %a = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %b = stablehlo.constant dense<[[8, 9]]> : tensor<1x2xi32>
  %c = stablehlo.constant dense<-5> : tensor<i32>
  %d = stablehlo.constant dense<7> : tensor<i32>
  %r = "stablehlo.dynamic_update_slice"(%a, %b, %c, %d) : (tensor<2x3xi32>, tensor<1x2xi32>, tensor<i32>, tensor<i32>) -> tensor<2x3xi32>
  check.expect_eq_const %r, dense<[[1, 8, 9], [4, 5, 6]]> : tensor<2x3xi32>
  return
}

// An empty operand adds nothing.
func.func @concatenate() {
  %a = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %b = stablehlo.constant dense<> : tensor<2x0xi32>
  %c = stablehlo.constant dense<7> : tensor<2x1xi32>
  %r = "stablehlo.concatenate"(%a, %b, %c) {dimension = 1} : (tensor<2x3xi32>, tensor<2x0xi32>, tensor<2x1xi32>) -> tensor<2x4xi32>
  check.expect_eq_const %r, dense<[[1, 2, 3, 7], [4, 5, 6, 7]]> : tensor<2x4xi32>
  return
}

// The lower rank goes where broadcast_dimensions says.
func.func @broadcast_along() {
  %a = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %b = stablehlo.constant dense<[10, 20]> : tensor<2xi32>
  %r = "chlo.broadcast_add"(%a, %b) {broadcast_dimensions = array<i64: 0>} : (tensor<2x3xi32>, tensor<2xi32>) -> tensor<2x3xi32>
  check.expect_eq_const %r, dense<[[11, 12, 13], [24, 25, 26]]> : tensor<2x3xi32>
  return
}

// All three operands broadcast.
func.func @broadcast_select() {
  %a = stablehlo.constant dense<[[true], [false]]> : tensor<2x1xi1>
  %b = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %c = stablehlo.constant dense<0> : tensor<i32>
  %r = "chlo.broadcast_select"(%a, %b, %c) : (tensor<2x1xi1>, tensor<2x3xi32>, tensor<i32>) -> tensor<2x3xi32>
  check.expect_eq_const %r, dense<[[1, 2, 3], [0, 0, 0]]> : tensor<2x3xi32>
  return
}
