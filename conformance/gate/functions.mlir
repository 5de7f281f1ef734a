// Broadcasting functions that StableHLO has too.
func.func @main(%a: tensor<2x1xf32>, %b: tensor<2xf32>)
    -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %atan2 = chlo.broadcast_atan2 %a, %b : (tensor<2x1xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %power = chlo.broadcast_power %a, %b : (tensor<2x1xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %atan2, %power
    : tensor<2x2xf32>, tensor<2x2xf32>
}
