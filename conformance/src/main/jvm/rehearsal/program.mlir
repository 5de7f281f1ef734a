func.func @main() {
  %x = stablehlo.constant dense<[0.5, 1.0]> : tensor<2xf32>
  %y = call @formula(%x) : (tensor<2xf32>) -> tensor<2xf32>
  check.expect_almost_eq_const %y, dense<[1.0205, 1.8427]> : tensor<2xf32>
  return
}

func.func private @formula(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = chlo.erf %x : tensor<2xf32> -> tensor<2xf32>
  %1 = stablehlo.add %0, %x : tensor<2xf32>
  return %1 : tensor<2xf32>
}
