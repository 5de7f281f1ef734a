// Division by zero gives all ones, and the one overflow wraps.
func.func @divide() {
  %a = stablehlo.constant dense<[7, -7, 5, -128]> : tensor<4xi8>
  %b = stablehlo.constant dense<[2, 2, 0, -1]> : tensor<4xi8>
  %r = "stablehlo.divide"(%a, %b) : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
  check.expect_eq_const %r, dense<[3, -3, -1, -128]> : tensor<4xi8>
  return
}

// The remainder by zero is the dividend.
func.func @remainder() {
  %a = stablehlo.constant dense<[200, 9]> : tensor<2xui8>
  %b = stablehlo.constant dense<[7, 0]> : tensor<2xui8>
  %r = "stablehlo.remainder"(%a, %b) : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xui8>
  check.expect_eq_const %r, dense<[4, 9]> : tensor<2xui8>
  return
}

// A negative exponent gives 0 unless the base is 1 or -1; 3^5 wraps.
func.func @power() {
  %a = stablehlo.constant dense<[3, 2, -1, -1, 1, 0]> : tensor<6xi8>
  %b = stablehlo.constant dense<[5, -1, -3, -2, -9, 0]> : tensor<6xi8>
  %r = "stablehlo.power"(%a, %b) : (tensor<6xi8>, tensor<6xi8>) -> tensor<6xi8>
  check.expect_eq_const %r, dense<[-13, 0, -1, 1, 1, 1]> : tensor<6xi8>
  return
}

// Booleans add as or.
func.func @add_booleans() {
  %a = stablehlo.constant dense<[true, true, false]> : tensor<3xi1>
  %b = stablehlo.constant dense<[true, false, false]> : tensor<3xi1>
  %r = "stablehlo.add"(%a, %b) : (tensor<3xi1>, tensor<3xi1>) -> tensor<3xi1>
  check.expect_eq_const %r, dense<[true, true, false]> : tensor<3xi1>
  return
}

// Unsigned values with the top bit set are the larger.
func.func @maximum() {
  %a = stablehlo.constant dense<[3, 1]> : tensor<2xui2>
  %b = stablehlo.constant dense<[1, 2]> : tensor<2xui2>
  %r = "stablehlo.maximum"(%a, %b) : (tensor<2xui2>, tensor<2xui2>) -> tensor<2xui2>
  check.expect_eq_const %r, dense<[3, 2]> : tensor<2xui2>
  return
}

// An oversized shift leaves the sign.
func.func @shift() {
  %a = stablehlo.constant dense<[-8, -8, 7]> : tensor<3xi4>
  %b = stablehlo.constant dense<[1, 4, -1]> : tensor<3xi4>
  %r = "stablehlo.shift_right_arithmetic"(%a, %b) : (tensor<3xi4>, tensor<3xi4>) -> tensor<3xi4>
  check.expect_eq_const %r, dense<[-4, -1, 0]> : tensor<3xi4>
  return
}

// Counted within the width.
func.func @leading_zeros() {
  %a = stablehlo.constant dense<[0, 1, -1]> : tensor<3xi16>
  %r = "stablehlo.count_leading_zeros"(%a) : (tensor<3xi16>) -> tensor<3xi16>
  check.expect_eq_const %r, dense<[16, 15, 0]> : tensor<3xi16>
  return
}

// Two bits hold all three signs.
func.func @sign() {
  %a = stablehlo.constant dense<[-2, -1, 0, 1]> : tensor<4xi2>
  %r = "stablehlo.sign"(%a) : (tensor<4xi2>) -> tensor<4xi2>
  check.expect_eq_const %r, dense<[-1, -1, 0, 1]> : tensor<4xi2>
  return
}

// (2^64 - 1)^2 = (2^64 - 2) 2^64 + 1.
func.func @mulhi() {
  %a = stablehlo.constant dense<18446744073709551615> : tensor<ui64>
  %b = stablehlo.constant dense<18446744073709551615> : tensor<ui64>
  %r = "chlo.mulhi"(%a, %b) : (tensor<ui64>, tensor<ui64>) -> tensor<ui64>
  check.expect_eq_const %r, dense<18446744073709551614> : tensor<ui64>
  return
}
