func.func @main() {
  %x = stablehlo.constant dense<[1.0, 0.0, -1.0]> : tensor<3xf32>
  %y = chlo.acos %x : tensor<3xf32> -> tensor<3xf32>
  check.expect_almost_eq_const %y, dense<[0.0, 1.570796, 3.141593]> : tensor<3xf32>
  return
}
