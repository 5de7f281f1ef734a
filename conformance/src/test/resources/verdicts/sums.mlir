// A sum of three may be grouped either way, and so overflow where the source's own run does not.
// CHECK --samples 400 verdict=pass
// CHECK --at -3e38,3e38,3e38 verdict=pass
// CHECK --at 1e30,-1e30,1e-30 verdict=pass worst.correctly_rounded=0x0da24260
// CHECK --at 1e30,-1e30,1 --flush verdict=pass
// CHECK --at 1e30,-1e30,1 --equal-bits verdict=fail
func.func @source(%x: tensor<3xf32>) -> tensor<f32> {
  %ones = stablehlo.constant dense<1.0> : tensor<3xf32>
  %r = stablehlo.dot %x, %ones : (tensor<3xf32>, tensor<3xf32>) -> tensor<f32>
  return %r : tensor<f32>
}
func.func @lowered(%x: tensor<3xf32>) -> tensor<f32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %y = stablehlo.reverse %x, dims = [0] : tensor<3xf32>
  %r = stablehlo.reduce(%y init: %zero) applies stablehlo.add across dimensions = [0] : (tensor<3xf32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
// -----
// Three terms of size 1 may lose 2 * 2^-24 * 3, which is 3 ulp of their sum of 1. The lowering is
// 6 ulp off. A zero is no term, so with one term it has no excuse.
// CHECK --at 1,1,-1 --max-ulp 3 verdict=pass max_scaled_error=4
// CHECK --at 1,1,-1 --max-ulp 2.9 verdict=fail
// CHECK --at 1,0,0 --max-ulp 5.9 verdict=fail max_scaled_error=12
func.func @source(%x: tensor<3xf32>) -> tensor<f32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %r = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [0] : (tensor<3xf32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
func.func @lowered(%x: tensor<3xf32>) -> tensor<f32> {
  %bias = stablehlo.constant dense<0x35400000> : tensor<f32>
  %r = stablehlo.reduce(%x init: %bias) applies stablehlo.add across dimensions = [0] : (tensor<3xf32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
// -----
// The loss is carried through a function that is not monotone, and stays small.
// CHECK --samples 64 verdict=fail
// CHECK --samples 64 --max-ulp 200 verdict=pass
func.func @source(%x: tensor<4xf32>) -> tensor<f32> {
  %s = stablehlo.dot %x, %x : (tensor<4xf32>, tensor<4xf32>) -> tensor<f32>
  %r = stablehlo.cosine %s : tensor<f32>
  return %r : tensor<f32>
}
func.func @lowered(%x: tensor<4xf32>) -> tensor<f32> {
  %y = stablehlo.reverse %x, dims = [0] : tensor<4xf32>
  %s = stablehlo.dot %y, %y : (tensor<4xf32>, tensor<4xf32>) -> tensor<f32>
  %c = stablehlo.cosine %s : tensor<f32>
  %off = stablehlo.constant dense<1.00001> : tensor<f32>
  %r = stablehlo.multiply %c, %off : tensor<f32>
  return %r : tensor<f32>
}
// -----
// Here the source may give anything, so nothing can be vouched for.
// CHECK --samples 64 --range 1:2 verdict=undecided
func.func @source(%x: tensor<2048xbf16>) -> tensor<bf16> {
  %r = stablehlo.dot %x, %x : (tensor<2048xbf16>, tensor<2048xbf16>) -> tensor<bf16>
  return %r : tensor<bf16>
}
func.func @lowered(%x: tensor<2048xbf16>) -> tensor<bf16> {
  %r = stablehlo.constant dense<1.0> : tensor<bf16>
  return %r : tensor<bf16>
}
// -----
// A conversion inside the source may be skipped only with the flag.
// CHECK --samples 200 verdict=fail
// CHECK --samples 200 --excess-precision verdict=pass
func.func @source(%x: f32) -> f32 {
  %n = arith.truncf %x : f32 to bf16
  %w = arith.extf %n : bf16 to f32
  %r = arith.mulf %w, %x : f32
  return %r : f32
}
func.func @lowered(%x: f32) -> f32 {
  %r = arith.mulf %x, %x : f32
  return %r : f32
}
// -----
// The conversion that gives a result is never skipped.
// CHECK --at 1.0068 --excess-precision verdict=fail
func.func @source(%x: f32) -> bf16 {
  %r = arith.truncf %x : f32 to bf16
  return %r : bf16
}
func.func @lowered(%x: f32) -> bf16 {
  %r = arith.truncf %x toward_zero : f32 to bf16
  return %r : bf16
}
// -----
// A sort cannot be unrolled. Its bits are due all the same.
// CHECK --samples 32 verdict=fail budget.equal_bits=true
func.func @source(%x: tensor<5xf32>) -> tensor<1xf32> {
  %v, %i = chlo.top_k(%x, k = 1) : tensor<5xf32> -> (tensor<1xf32>, tensor<1xi32>)
  return %v : tensor<1xf32>
}
func.func @lowered(%x: tensor<5xf32>) -> tensor<1xf32> {
  %y = stablehlo.slice %x [0:4] : (tensor<5xf32>) -> tensor<4xf32>
  %v, %i = chlo.top_k(%y, k = 1) : tensor<4xf32> -> (tensor<1xf32>, tensor<1xi32>)
  return %v : tensor<1xf32>
}
// -----
// A search of sums proves nothing.
// CHECK --samples 400 verdict=pass
// CHECK --samples 400 --require proof verdict=undecided
func.func @source(%x: tensor<3xf32>) -> tensor<f32> {
  %ones = stablehlo.constant dense<1.0> : tensor<3xf32>
  %r = stablehlo.dot %x, %ones : (tensor<3xf32>, tensor<3xf32>) -> tensor<f32>
  return %r : tensor<f32>
}
func.func @lowered(%x: tensor<3xf32>) -> tensor<f32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %r = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [0] : (tensor<3xf32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
