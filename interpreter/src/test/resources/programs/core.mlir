func.func @integer_casts() {
  %a = arith.constant dense<[-1, 127, -128]> : tensor<3xi8>
  %signed = arith.index_cast %a : tensor<3xi8> to tensor<3xindex>
  %back = arith.index_cast %signed : tensor<3xindex> to tensor<3xi16>
  check.expect_eq_const %back, dense<[-1, 127, -128]> : tensor<3xi16>
  %unsigned = arith.extui %a : tensor<3xi8> to tensor<3xi9>
  check.expect_eq_const %unsigned, dense<[255, 127, 128]> : tensor<3xi9>
  %low = arith.trunci %a : tensor<3xi8> to tensor<3xi1>
  %float = arith.sitofp %low : tensor<3xi1> to tensor<3xf16>
  check.expect_eq_const %float, dense<[-1.0, -1.0, 0.0]> : tensor<3xf16>
  return
}

func.func @integer_math() {
  %a = arith.constant dense<[0, 12, -128]> : tensor<3xi8>
  %trailing = math.cttz %a : tensor<3xi8>
  check.expect_eq_const %trailing, dense<[8, 2, 7]> : tensor<3xi8>
  %size = math.absi %a : tensor<3xi8>
  check.expect_eq_const %size, dense<[0, 12, -128]> : tensor<3xi8>
  %n = arith.constant dense<[0, 2, -1]> : tensor<3xi8>
  %power = math.ipowi %a, %n : tensor<3xi8>
  check.expect_eq_const %power, dense<[1, -112, 0]> : tensor<3xi8>
  return
}

func.func @float_math() {
  %x = arith.constant dense<[-2.5, 1.0e-40, 7.9]> : tensor<3xf32>
  %whole = math.trunc %x : tensor<3xf32>
  check.expect_eq_const %whole, dense<[-2.0, 0.0, 7.0]> : tensor<3xf32>
  %normal = math.isnormal %x : tensor<3xf32>
  check.expect_eq_const %normal, dense<[true, false, true]> : tensor<3xi1>
  %low = arith.constant dense<-1.0> : tensor<3xf32>
  %high = arith.constant dense<2.0> : tensor<3xf32>
  %clamped = math.clampf %x to [%low, %high] : tensor<3xf32>
  check.expect_eq_const %clamped, dense<[-1.0, 1.0e-40, 2.0]> : tensor<3xf32>
  %sine, %cosine = math.sincos %high : tensor<3xf32>
  check.expect_eq_const %sine, dense<0.909297426826> : tensor<3xf32>
  check.expect_eq_const %cosine, dense<-0.416146836547> : tensor<3xf32>
  return
}

func.func @scaling() {
  %x = arith.constant dense<[3.0, -6.0]> : tensor<2xf4E2M1FN>
  %scale = arith.constant dense<8.0> : tensor<2xf8E8M0FNU>
  %up = arith.scaling_extf %x, %scale : tensor<2xf4E2M1FN>, tensor<2xf8E8M0FNU> to tensor<2xf32>
  check.expect_eq_const %up, dense<[24.0, -48.0]> : tensor<2xf32>
  %down = arith.scaling_truncf %up, %scale : tensor<2xf32>, tensor<2xf8E8M0FNU> to tensor<2xf4E2M1FN>
  check.expect_eq %down, %x : tensor<2xf4E2M1FN>
  return
}

// (1 + 2i)^3 = -11 - 2i, and the real part has the low bits.
func.func @complex() {
  %z = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %three = arith.constant 3 : i32
  %cube = complex.powi %z, %three : complex<f32>, i32
  %conjugate = complex.conj %cube : complex<f32>
  %bits = complex.bitcast %conjugate : complex<f32> to i64
  %listed = tensor.splat %bits : tensor<1xi64>
  check.expect_eq_const %listed, dense<0x40000000c1300000> : tensor<1xi64>
  %back = complex.bitcast %bits : i64 to complex<f32>
  %angle = complex.angle %back : complex<f32>
  %angles = tensor.splat %angle : tensor<1xf32>
  check.expect_eq_const %angles, dense<2.961739153797> : tensor<1xf32>
  return
}

// Halves round upward, and the result saturates. The input is 100, 255, 127 and 0, less 128.
func.func @rescale() {
  %x = "tosa.const"() {values = dense<[[100, -1], [127, 0]]> : tensor<2x2xi8>} : () -> tensor<2x2xi8>
  %m = "tosa.const"() {value = dense<1073741824> : tensor<2xi32>} : () -> tensor<2xi32>
  %s = "tosa.const"() {values = dense<[31, 29]> : tensor<2xi8>} : () -> tensor<2xi8>
  %in = "tosa.const"() {values = dense<-128> : tensor<1xi8>} : () -> tensor<1xi8>
  %out = "tosa.const"() {values = dense<3> : tensor<1xi8>} : () -> tensor<1xi8>
  %r = tosa.rescale %x, %m, %s, %in, %out {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = true, input_unsigned = true, output_unsigned = false} : (tensor<2x2xi8>, tensor<2xi32>, tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x2xi8>
  check.expect_eq_const %r, dense<[[-11, 127], [3, -128]]> : tensor<2x2xi8>
  return
}

func.func @rescale_with_attributes() {
  %x = arith.constant dense<[-300, 1, 9000]> : tensor<3xi48>
  %r = "tosa.rescale"(%x) {input_zp = 0 : i32, output_zp = 128 : i32, multiplier = [16384 : i32], shift = array<i8: 16>, scale32 = false, double_round = false, per_channel = false} : (tensor<3xi48>) -> tensor<3xui8>
  check.expect_eq_const %r, dense<[53, 128, 255]> : tensor<3xui8>
  return
}

func.func @newer_than_mlir_22() {
  %a = arith.constant dense<[3, 5, -1]> : tensor<3xi8>
  %b = arith.constant dense<[5, 5, 1]> : tensor<3xi8>
  %difference, %borrow = arith.subui_extended %a, %b : tensor<3xi8>, tensor<3xi1>
  check.expect_eq_const %difference, dense<[-2, 0, -2]> : tensor<3xi8>
  check.expect_eq_const %borrow, dense<[true, false, false]> : tensor<3xi1>
  %wide = arith.extui %b nneg : tensor<3xi8> to tensor<3xi32>
  check.expect_eq_const %wide, dense<[5, 5, 1]> : tensor<3xi32>
  %x = arith.constant dense<[0x83FF, 0x0400, 0x3C07]> : tensor<3xf16>
  %flushed = arith.flush_denormals %x : tensor<3xf16>
  %bits = arith.bitcast %flushed : tensor<3xf16> to tensor<3xi16>
  check.expect_eq_const %bits, dense<[0x8000, 0x0400, 0x3C07]> : tensor<3xi16>
  %down = arith.convertf %flushed toward_zero : tensor<3xf16> to tensor<3xbf16>
  check.expect_eq_const %down, dense<[0.0, 6.103515625e-5, 1.0]> : tensor<3xbf16>
  return
}
