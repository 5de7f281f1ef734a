// Comparisons of complex numbers, and the parts of one that a lowering has just put together.
func.func @main(%a: tensor<complex<f32>>, %b: tensor<complex<f32>>, %c: complex<f32>)
    -> (tensor<i1>, tensor<i1>, tensor<f32>, tensor<f32>, f32, f32) {
  %eq = stablehlo.compare EQ, %a, %b : (tensor<complex<f32>>, tensor<complex<f32>>) -> tensor<i1>
  %ne = stablehlo.compare NE, %a, %b : (tensor<complex<f32>>, tensor<complex<f32>>) -> tensor<i1>
  %sum = stablehlo.add %a, %b : tensor<complex<f32>>
  %real = stablehlo.real %sum : (tensor<complex<f32>>) -> tensor<f32>
  %imag = stablehlo.imag %sum : (tensor<complex<f32>>) -> tensor<f32>
  %twice = complex.add %c, %c : complex<f32>
  %re = complex.re %twice : complex<f32>
  %im = complex.im %twice : complex<f32>
  return %eq, %ne, %real, %imag, %re, %im : tensor<i1>, tensor<i1>, tensor<f32>, tensor<f32>, f32, f32
}
