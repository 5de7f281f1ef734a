// Broadcasting functions that are lowered further.
func.func @main(%a: tensor<1xf32>, %b: tensor<2xf32>)
    -> (tensor<2xf32>, tensor<2xf32>) {
  %zeta = chlo.broadcast_zeta %a, %b : (tensor<1xf32>, tensor<2xf32>) -> tensor<2xf32>
  %polygamma = chlo.broadcast_polygamma %a, %b : (tensor<1xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %zeta, %polygamma
    : tensor<2xf32>, tensor<2xf32>
}
