func.func @main() {
  %x = stablehlo.constant dense<1.0> : tensor<f32>
  %y = chlo.asinh %x : tensor<f32> -> tensor<f32>
  check.expect_almost_eq_const %y, dense<0.881374> : tensor<f32>
  return
}
