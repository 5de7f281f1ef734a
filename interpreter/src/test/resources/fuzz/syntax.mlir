// Forms that the self-checking programs lack, with functions that take arguments.
#here = loc("model.py":3:4)
#twos = dense<"0x0000004000000040"> : tensor<2xf32>
!pair = tensor<2xf32>
module @m attributes {mhlo.num_partitions = 1 : i32} {
  func.func public @functions(%x: !pair {jax.name = "x\22"} loc(#here)) -> (!pair {a = [unit, @s::@t]}) {
    %two = stablehlo.constant #twos
    %blob = stablehlo.constant dense_resource<ones> : !pair
    %0 = chlo.acos %x : !pair -> !pair loc(#here)
    %1 = chlo.atan %0 : !pair -> !pair
    %2 = "chlo.cosh"(%1) : (!pair) -> !pair
    %3 = chlo.broadcast_add %2, %two : (!pair, !pair) -> !pair
    %4 = "chlo.constant_like"(%3) <{value = 2.5 : f32}> : (!pair) -> !pair
    %5 = stablehlo.clamp %blob, %3, %4 : !pair
    %6 = stablehlo.reduce_precision %5, format = e5m10 : !pair
    return %6 : !pair
  }
  func.func @dynamic(%x: tensor<?xf16>, %y: tensor<?x?xf16>) -> tensor<?x?xf16> {
    %0 = chlo.erf %x : tensor<?xf16> -> tensor<?xf16>
    %1 = chlo.broadcast_multiply %0, %y {broadcast_dimensions = array<i64: 1>} : (tensor<?xf16>, tensor<?x?xf16>) -> tensor<?x?xf16>
    %shape = shape.shape_of %1 : tensor<?x?xf16> -> tensor<2xindex>
    %2 = stablehlo.dynamic_broadcast_in_dim %x, %shape, dims = [0] : (tensor<?xf16>, tensor<2xindex>) -> tensor<?x?xf16>
    return %2 : tensor<?x?xf16>
  }
  "func.func"() <{function_type = (i32, vector<2xf32>) -> (i32, vector<2xf16>), sym_name = "generic"}> ({
  ^bb0(%n: i32, %v: vector<2xf32>):
    %shift = "arith.constant"() <{value = 20 : i8}> : () -> i8
    %0 = tosa.apply_scale %n, %n, %shift {rounding_mode = DOUBLE_ROUND} : (i32, i32, i8) -> i32
    %1:2 = arith.mulsi_extended %0, %n : i32
    %2 = arith.addi %1#0, %1#1 overflow<nsw, nuw> : i32
    %3 = math.fma %v, %v, %v fastmath<nnan,contract> : vector<2xf32>
    %4 = arith.truncf %3 toward_zero : vector<2xf32> to vector<2xf16>
    "func.return"(%2, %4) : (i32, vector<2xf16>) -> ()
  }) : () -> ()
  func.func @complex(%z: tensor<complex<f32>>) -> tensor<complex<f32>> {
    %c = "chlo.constant_like"(%z) {value = #complex.number<:f32 1.0, -2.0> : complex<f32>} : (tensor<complex<f32>>) -> tensor<complex<f32>>
    %0 = stablehlo.divide %z, %c : tensor<complex<f32>>
    return %0 : tensor<complex<f32>>
  }
  func.func @unknown(%x: tensor<2x!quant.uniform<i8:f32, 0.5>>, %m: memref<4xf32>) -> tensor<f32> {
    %0 = stablehlo.dot_general %x, %x, contracting_dims = [0] x [0] : (tensor<2xf32>, tensor<2xf32>) -> tensor<f32>
    return %0 : tensor<f32>
  }
  func.func private @declared(tensor<*xf32>) -> tuple<tensor<f32>, tuple<>>
}
{-# dialect_resources: { builtin: { ones: "0x040000000000803F0000803F" } } #-}
