func.func @main(%x: tensor<24xf32>) -> tensor<f32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %one = stablehlo.constant dense<1.0> : tensor<24xf32>
  %n = stablehlo.negate %x : tensor<24xf32>
  %e = stablehlo.exponential %n : tensor<24xf32>
  %d = stablehlo.add %one, %e : tensor<24xf32>
  %s = stablehlo.divide %one, %d : tensor<24xf32>
  %y = stablehlo.reduce(%s init: %zero) applies stablehlo.add across dimensions = [0] : (tensor<24xf32>, tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
