// No double holds the source's error in ulps, yet the lowering's is larger.
// CHECK --at 1000 verdict=fail
func.func @source(%x: f64) -> f64 {
  %c = arith.constant 0.1 : f64
  %s = arith.addf %x, %c : f64
  %t = arith.subf %s, %x : f64
  %e = arith.subf %t, %c : f64
  %r = math.sinh %e : f64
  return %r : f64
}
func.func @lowered(%x: f64) -> f64 {
  %c = arith.constant 0.1 : f64
  %s = arith.addf %x, %c : f64
  %t = arith.subf %s, %x : f64
  %e = arith.subf %t, %c : f64
  %k = arith.constant -1.0e9 : f64
  %r = arith.mulf %e, %k : f64
  return %r : f64
}
// -----
// A smaller one is excused, on the other side of the exact value too.
// CHECK --at 1000 verdict=pass
func.func @source(%x: f64) -> f64 {
  %c = arith.constant 0.1 : f64
  %s = arith.addf %x, %c : f64
  %t = arith.subf %s, %x : f64
  %e = arith.subf %t, %c : f64
  %r = math.sinh %e : f64
  return %r : f64
}
func.func @lowered(%x: f64) -> f64 {
  %c = arith.constant 0.1 : f64
  %s = arith.addf %x, %c : f64
  %t = arith.subf %s, %x : f64
  %e = arith.subf %t, %c : f64
  %k = arith.constant -0.5 : f64
  %r = arith.mulf %e, %k : f64
  return %r : f64
}
// -----
// The exact value is NaN and the source runs to pi/2: another number is wrong.
// CHECK --at 0.001 verdict=fail
func.func @source(%x: f16) -> f16 {
  %o = arith.constant 1.0 : f16
  %p = arith.mulf %x, %x : f16
  %s = arith.addf %p, %o : f16
  %r = math.asin %s : f16
  return %r : f16
}
func.func @lowered(%x: f16) -> f16 {
  %r = arith.constant 1.5 : f16
  return %r : f16
}
// -----
// One near that is right.
// CHECK --at 0.001 verdict=pass
func.func @source(%x: f16) -> f16 {
  %o = arith.constant 1.0 : f16
  %p = arith.mulf %x, %x : f16
  %s = arith.addf %p, %o : f16
  %r = math.asin %s : f16
  return %r : f16
}
func.func @lowered(%x: f16) -> f16 {
  %r = arith.constant 1.572 : f16
  return %r : f16
}
// -----
// So is NaN.
// CHECK --at 0.001 verdict=pass
func.func @source(%x: f16) -> f16 {
  %o = arith.constant 1.0 : f16
  %p = arith.mulf %x, %x : f16
  %s = arith.addf %p, %o : f16
  %r = math.asin %s : f16
  return %r : f16
}
func.func @lowered(%x: f16) -> f16 {
  %r = arith.constant 0x7E00 : f16
  return %r : f16
}
// -----
// The exact value is infinite and the source runs to -10: another number is wrong.
// CHECK --at 0.1 verdict=fail
func.func @source(%x: f16) -> f16 {
  %k = arith.constant 1024.0 : f16
  %s = arith.addf %x, %k : f16
  %t = arith.subf %s, %k : f16
  %d = arith.subf %t, %x : f16
  %o = arith.constant 1.0 : f16
  %e = math.exp2 %o : f16
  %h = arith.constant 0.5 : f16
  %n = arith.mulf %e, %h : f16
  %r = arith.divf %n, %d : f16
  return %r : f16
}
func.func @lowered(%x: f16) -> f16 {
  %r = arith.constant -500.0 : f16
  return %r : f16
}
// -----
// One near that is right.
// CHECK --at 0.1 verdict=pass
func.func @source(%x: f16) -> f16 {
  %k = arith.constant 1024.0 : f16
  %s = arith.addf %x, %k : f16
  %t = arith.subf %s, %k : f16
  %d = arith.subf %t, %x : f16
  %o = arith.constant 1.0 : f16
  %e = math.exp2 %o : f16
  %h = arith.constant 0.5 : f16
  %n = arith.mulf %e, %h : f16
  %r = arith.divf %n, %d : f16
  return %r : f16
}
func.func @lowered(%x: f16) -> f16 {
  %r = arith.constant -10.01 : f16
  return %r : f16
}
// -----
// A dead op relaxes nothing.
// CHECK --range 1:100 verdict=fail budget.equal_bits=true
func.func @source(%x: f16) -> f16 {
  %d = math.exp %x : f16
  %r = math.floor %x : f16
  return %r : f16
}
func.func @lowered(%x: f16) -> f16 {
  %k = arith.constant 1.001 : f16
  %f = math.floor %x : f16
  %r = arith.mulf %f, %k : f16
  return %r : f16
}
// -----
// Nor does a dead part of a complex value.
// CHECK --range 1:100 verdict=fail
func.func @source(%x: f16) -> f16 {
  %d = math.exp %x : f16
  %f = math.floor %x : f16
  %c = complex.create %f, %d : complex<f16>
  %r = complex.re %c : complex<f16>
  return %r : f16
}
func.func @lowered(%x: f16) -> f16 {
  %k = arith.constant 1.001 : f16
  %f = math.floor %x : f16
  %r = arith.mulf %f, %k : f16
  return %r : f16
}
// -----
// Nor does another result.
// CHECK --range 1:5 verdict=fail output=1 budget.equal_bits=true
func.func @source(%x: f16) -> (f16, f16) {
  %d = math.exp %x : f16
  %r = math.floor %x : f16
  return %d, %r : f16, f16
}
func.func @lowered(%x: f16) -> (f16, f16) {
  %d = math.exp %x : f16
  %k = arith.constant 1.001 : f16
  %f = math.floor %x : f16
  %r = arith.mulf %f, %k : f16
  return %d, %r : f16, f16
}
// -----
// Allowed poison hides no other result.
// CHECK --allow poison verdict=fail output=1
func.func @source(%x: i8) -> (i8, i8) {
  %r = arith.addi %x, %x : i8
  return %x, %r : i8, i8
}
func.func @lowered(%x: i8) -> (i8, i8) {
  %p = ub.poison : i8
  return %p, %x : i8, i8
}
// -----
// Nor another element.
// CHECK --allow poison --samples 500 verdict=fail defects.mismatch.example.index=1
func.func @source(%x: tensor<2xi32>) -> tensor<2xi32> {
  %r = stablehlo.reverse %x, dims = [0] : tensor<2xi32>
  return %r : tensor<2xi32>
}
func.func @lowered(%x: tensor<2xi32>) -> tensor<2xi32> {
  %s = arith.constant dense<[32, 0]> : tensor<2xi32>
  %r = arith.shli %x, %s : tensor<2xi32>
  return %r : tensor<2xi32>
}
// -----
// Nor does it skip the proof.
// CHECK --allow poison verdict=fail defects.mismatch.count=1
func.func @source(%x: i64) -> i64 {
  %o = arith.constant 1 : i64
  %r = arith.addi %x, %o : i64
  return %r : i64
}
func.func @lowered(%x: i64) -> i64 {
  %o = arith.constant 1 : i64
  %m = arith.constant 6364136223846793005 : i64
  %k = arith.constant 1442695040888963407 : i64
  %h = arith.muli %x, %m : i64
  %e = arith.cmpi eq, %h, %k : i64
  %s = arith.addi %x, %o overflow<nsw> : i64
  %r = arith.select %e, %x, %s : i64
  return %r : i64
}
// -----
// The rest is proved.
// CHECK --allow poison verdict=pass coverage=proved
func.func @source(%x: i64) -> i64 {
  %o = arith.constant 1 : i64
  %r = arith.addi %x, %o : i64
  return %r : i64
}
func.func @lowered(%x: i64) -> i64 {
  %o = arith.constant 1 : i64
  %r = arith.addi %x, %o overflow<nsw> : i64
  return %r : i64
}
// -----
// Equal bits can be demanded of any source.
// CHECK --at 12 verdict=pass
// CHECK --at 12 --equal-bits verdict=fail
func.func @source(%x: f16) -> f16 {
  %e = math.exp %x : f16
  %r = math.log %e : f16
  return %r : f16
}
func.func @lowered(%x: f16) -> f16 {
  return %x : f16
}
// -----
// The source's own run needs no oracle, which cannot tell the sign of this zero.
// CHECK --range 1:1.01 verdict=pass
func.func @source(%x: f16) -> f16 {
  %e = math.exp %x : f16
  %s = arith.addf %e, %e : f16
  %t = arith.subf %s, %e : f16
  %d = arith.subf %t, %e : f16
  return %d : f16
}
func.func @lowered(%x: f16) -> f16 {
  %e = math.exp %x : f16
  %s = arith.addf %e, %e : f16
  %t = arith.subf %s, %e : f16
  %d = arith.subf %t, %e : f16
  %n = arith.negf %d : f16
  %r = arith.negf %n : f16
  return %r : f16
}
// -----
// Complex addition is exactly specified.
// CHECK --samples 2000 verdict=fail budget.equal_bits=true
func.func @source(%x: complex<f32>) -> complex<f32> {
  %r = complex.add %x, %x : complex<f32>
  return %r : complex<f32>
}
func.func @lowered(%x: complex<f32>) -> complex<f32> {
  %k = arith.constant 2.0000002 : f32
  %a = complex.re %x : complex<f32>
  %b = complex.im %x : complex<f32>
  %p = arith.mulf %a, %k : f32
  %q = arith.addf %b, %b : f32
  %r = complex.create %p, %q : complex<f32>
  return %r : complex<f32>
}
// -----
// Poison in the source excuses no undefined behaviour.
// CHECK verdict=fail defects.undefined.count=1
func.func @source(%x: i8) -> i8 {
  %o = arith.constant 1 : i8
  %r = arith.addi %x, %o overflow<nsw> : i8
  return %r : i8
}
func.func @lowered(%x: i8) -> i8 {
  %o = arith.constant 1 : i8
  %m = arith.constant 127 : i8
  %d = arith.subi %m, %x : i8
  %q = arith.divui %d, %d : i8
  %r = arith.addi %x, %q : i8
  return %r : i8
}
