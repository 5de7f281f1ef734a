// -NaN < -inf, -0 < +0 and inf < NaN.
func.func @total_order() {
  %a = stablehlo.constant dense<[0xFFC00000, -0.0, 0x7F800000, -1.0]> : tensor<4xf32>
  %b = stablehlo.constant dense<[0xFF800000, 0.0, 0x7FC00000, -2.0]> : tensor<4xf32>
  %r = "stablehlo.compare"(%a, %b) {comparison_direction = #stablehlo<comparison_direction LT>, compare_type = #stablehlo<comparison_type TOTALORDER>} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  check.expect_eq_const %r, dense<[true, true, true, false]> : tensor<4xi1>
  return
}

// NaN is not at least anything.
func.func @unordered() {
  %a = stablehlo.constant dense<[0x7E00, 0.0]> : tensor<2xf16>
  %b = stablehlo.constant dense<[1.0, -0.0]> : tensor<2xf16>
  %r = "stablehlo.compare"(%a, %b) {comparison_direction = #stablehlo<comparison_direction GE>} : (tensor<2xf16>, tensor<2xf16>) -> tensor<2xi1>
  check.expect_eq_const %r, dense<[false, true]> : tensor<2xi1>
  return
}

// Floats truncate and saturate, and NaN gives 0.
func.func @saturate() {
  %a = stablehlo.constant dense<[-1.9, 300.0, -300.0, 0x7FC00000]> : tensor<4xf32>
  %r = "stablehlo.convert"(%a) : (tensor<4xf32>) -> tensor<4xi8>
  check.expect_eq_const %r, dense<[-1, 127, -128, 0]> : tensor<4xi8>
  return
}

// 464 ties down to 448; past it a type without infinity gives NaN.
func.func @to_f8() {
  %a = stablehlo.constant dense<[464.0, 465.0]> : tensor<2xf32>
  %r = "stablehlo.convert"(%a) : (tensor<2xf32>) -> tensor<2xf8E4M3FN>
  check.expect_almost_eq_const %r, dense<[448.0, 0x7F]> : tensor<2xf8E4M3FN>, tolerance = 0.0
  return
}

// 2^60 + 2^36 + 1 is past the tie; through f64 it would round down.
func.func @from_integer() {
  %a = stablehlo.constant dense<1152921573326323713> : tensor<i64>
  %r = "stablehlo.convert"(%a) : (tensor<i64>) -> tensor<f32>
  check.expect_eq_const %r, dense<0x5D800001> : tensor<f32>
  return
}

// As f16 without subnormals: ties to even, overflow, underflow.
func.func @reduce_precision() {
  %a = stablehlo.constant dense<[2049.0, 2051.0, 65520.0, -3.0e-5]> : tensor<4xf32>
  %r = "stablehlo.reduce_precision"(%a) {exponent_bits = 5 : i32, mantissa_bits = 10 : i32} : (tensor<4xf32>) -> tensor<4xf32>
  %bits = stablehlo.bitcast_convert %r : (tensor<4xf32>) -> tensor<4xui32>
  check.expect_eq_const %bits, dense<[0x45000000, 0x45004000, 0x7F800000, 0x80000000]> : tensor<4xui32>
  return
}

// From zero, to zero with its sign, to infinity, and equal arguments.
func.func @next_after() {
  %a = stablehlo.constant dense<[0.0, 0x8001, 65504.0, 0.0, 1.0]> : tensor<5xf16>
  %b = stablehlo.constant dense<[-1.0, 1.0, 0x7C00, -0.0, 0.0]> : tensor<5xf16>
  %r = "chlo.next_after"(%a, %b) : (tensor<5xf16>, tensor<5xf16>) -> tensor<5xf16>
  %bits = stablehlo.bitcast_convert %r : (tensor<5xf16>) -> tensor<5xui16>
  check.expect_eq_const %bits, dense<[0x8001, 0x8000, 0x7C00, 0x8000, 0x3BFF]> : tensor<5xui16>
  return
}

// Where the pattern of -0 is the NaN, the step reaches +0.
func.func @next_after_one_zero() {
  %a = stablehlo.constant dense<0x81> : tensor<f8E5M2FNUZ>
  %b = stablehlo.constant dense<1.0> : tensor<f8E5M2FNUZ>
  %r = "chlo.next_after"(%a, %b) : (tensor<f8E5M2FNUZ>, tensor<f8E5M2FNUZ>) -> tensor<f8E5M2FNUZ>
  %bits = stablehlo.bitcast_convert %r : (tensor<f8E5M2FNUZ>) -> tensor<ui8>
  check.expect_eq_const %bits, dense<0> : tensor<ui8>
  return
}

// Zeros keep their sign.
func.func @sign() {
  %a = stablehlo.constant dense<[-0.0, 0.0, -3.0]> : tensor<3xbf16>
  %r = "stablehlo.sign"(%a) : (tensor<3xbf16>) -> tensor<3xbf16>
  %bits = stablehlo.bitcast_convert %r : (tensor<3xbf16>) -> tensor<3xui16>
  check.expect_eq_const %bits, dense<[0x8000, 0, 0xBF80]> : tensor<3xui16>
  return
}

func.func @sign_of_a_complex_zero() {
  %z = stablehlo.constant dense<(-0.0, -0.0)> : tensor<complex<f32>>
  %s = stablehlo.sign %z : tensor<complex<f32>>
  %re = stablehlo.real %s : (tensor<complex<f32>>) -> tensor<f32>
  %im = stablehlo.imag %s : (tensor<complex<f32>>) -> tensor<f32>
  %a = stablehlo.bitcast_convert %re : (tensor<f32>) -> tensor<ui32>
  %b = stablehlo.bitcast_convert %im : (tensor<f32>) -> tensor<ui32>
  check.expect_eq_const %a, dense<0> : tensor<ui32>
  check.expect_eq_const %b, dense<0> : tensor<ui32>
  return
}

// Rounding an f64 result again would give 0x3D8D31C2.
func.func @atan() {
  %a = stablehlo.constant dense<0x3D8D6B23> : tensor<f32>
  %r = "chlo.atan"(%a) : (tensor<f32>) -> tensor<f32>
  check.expect_eq_const %r, dense<0x3D8D31C3> : tensor<f32>
  return
}

// A requested accuracy changes nothing: the result is correctly rounded.
func.func @accuracy() {
  %a = stablehlo.constant dense<1.0> : tensor<f64>
  %r = "stablehlo.exponential"(%a) {result_accuracy = #stablehlo.result_accuracy<mode = #stablehlo.result_accuracy_mode<HIGHEST>>} : (tensor<f64>) -> tensor<f64>
  check.expect_eq_const %r, dense<2.718281828459045> : tensor<f64>
  return
}

// The lowest bits come first.
func.func @split() {
  %a = stablehlo.constant dense<[1.0]> : tensor<1xf32>
  %r = "stablehlo.bitcast_convert"(%a) : (tensor<1xf32>) -> tensor<1x4xui8>
  check.expect_eq_const %r, dense<[[0, 0, 0x80, 0x3F]]> : tensor<1x4xui8>
  return
}

// No overflow on the way.
func.func @complex_divide() {
  %a = stablehlo.constant dense<(1.0e30, 1.0e30)> : tensor<complex<f32>>
  %b = stablehlo.constant dense<(1.0e30, 1.0e30)> : tensor<complex<f32>>
  %r = "stablehlo.divide"(%a, %b) : (tensor<complex<f32>>, tensor<complex<f32>>) -> tensor<complex<f32>>
  check.expect_eq_const %r, dense<(1.0, 0.0)> : tensor<complex<f32>>
  return
}

// By real part, then by imaginary part.
func.func @complex_maximum() {
  %a = stablehlo.constant dense<[(1.0, 5.0), (1.0, 2.0)]> : tensor<2xcomplex<f32>>
  %b = stablehlo.constant dense<[(2.0, 0.0), (1.0, 1.0)]> : tensor<2xcomplex<f32>>
  %r = "stablehlo.maximum"(%a, %b) : (tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
  check.expect_eq_const %r, dense<[(2.0, 0.0), (1.0, 2.0)]> : tensor<2xcomplex<f32>>
  return
}

// A 3-4-5 triangle.
func.func @complex_abs() {
  %a = stablehlo.constant dense<(-3.0, 4.0)> : tensor<complex<f64>>
  %r = "stablehlo.abs"(%a) : (tensor<complex<f64>>) -> tensor<f64>
  check.expect_eq_const %r, dense<5.0> : tensor<f64>
  return
}
