func.func @main(%x: tensor<24xf32>) -> tensor<f32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %e = stablehlo.logistic %x : tensor<24xf32>
  %y = stablehlo.reduce(%e init: %zero) applies stablehlo.add across dimensions = [0] : (tensor<24xf32>, tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
