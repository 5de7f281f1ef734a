// Order can break between the zeros.
// CHECK --require monotonicity verdict=fail breaks.monotonicity.count=1
func.func @source(%x: f16) -> f16 {
  %r = math.exp %x : f16
  return %r : f16
}
func.func @lowered(%x: f16) -> f16 {
  %e = math.exp %x : f16
  %k = arith.constant 1.002 : f16
  %m = arith.mulf %e, %k : f16
  %z = arith.constant 0 : i16
  %b = arith.bitcast %x : f16 to i16
  %n = arith.cmpi slt, %b, %z : i16
  %r = arith.select %n, %m, %e : f16
  return %r : f16
}
// -----
// And across the subnormals that a machine flushes.
// CHECK --require monotonicity --flush --range 0:1 verdict=fail breaks.monotonicity.example.input=0x0400
func.func @source(%x: f16) -> f16 {
  %r = math.exp %x : f16
  return %r : f16
}
func.func @lowered(%x: f16) -> f16 {
  %e = math.exp %x : f16
  %k = arith.constant 1.002 : f16
  %m = arith.mulf %e, %k : f16
  %z = arith.constant 0.0 : f16
  %n = arith.cmpf oeq, %x, %z : f16
  %r = arith.select %n, %m, %e : f16
  return %r : f16
}
// -----
// A pole is no break.
// CHECK --require monotonicity verdict=pass
func.func @source(%x: f16) -> f16 {
  %r = math.rsqrt %x : f16
  return %r : f16
}
func.func @lowered(%x: f16) -> f16 {
  %w = arith.extf %x : f16 to f64
  %s = math.rsqrt %w : f64
  %r = arith.truncf %s : f64 to f16
  return %r : f16
}
// -----
// The ends of an integer range are exact.
// CHECK --range 0:9007199254740993 verdict=fail
// CHECK --range 0:9007199254740992 verdict=pass coverage=proved
// CHECK --range 9007199254740994: verdict=pass
func.func @source(%x: i64) -> i64 {
  return %x : i64
}
func.func @lowered(%x: i64) -> i64 {
  %k = arith.constant 9007199254740993 : i64
  %z = arith.constant 0 : i64
  %e = arith.cmpi eq, %x, %k : i64
  %r = arith.select %e, %z, %x : i64
  return %r : i64
}
// -----
// A finite end takes in no infinity, and one that is not zero no zero.
// CHECK --range 1e-10:1e10 verdict=pass inputs=31743
// CHECK --range 0.1:0.1 inputs=1
func.func @source(%x: f16) -> f16 {
  %r = arith.constant 1.0 : f16
  return %r : f16
}
func.func @lowered(%x: f16) -> f16 {
  %r = arith.divf %x, %x : f16
  return %r : f16
}
// -----
// An input with a NaN lies in no region.
// CHECK verdict=fail regions=
func.func @source(%x: f16) -> f16 {
  %o = arith.constant 1.0 : f16
  %r = math.powf %o, %x : f16
  return %r : f16
}
func.func @lowered(%x: f16) -> f16 {
  %o = arith.constant 1.0 : f16
  %t = arith.constant 2.0 : f16
  %n = arith.cmpf uno, %x, %x : f16
  %r = arith.select %n, %t, %o : f16
  return %r : f16
}
// -----
// A flushed zero is right in f8E4M3FN, which has no infinity.
// CHECK --flush --max-ulp 0.5 verdict=pass
func.func @source(%x: f8E4M3FN, %y: f8E4M3FN) -> f8E4M3FN {
  %r = arith.mulf %x, %y : f8E4M3FN
  return %r : f8E4M3FN
}
func.func @lowered(%x: f8E4M3FN, %y: f8E4M3FN) -> f8E4M3FN {
  %r = arith.mulf %y, %x : f8E4M3FN
  return %r : f8E4M3FN
}
// -----
// A flushed zero is right in f8E4M3FNUZ, which has no infinity.
// CHECK --flush --max-ulp 0.5 verdict=pass
func.func @source(%x: f8E4M3FNUZ, %y: f8E4M3FNUZ) -> f8E4M3FNUZ {
  %r = arith.mulf %x, %y : f8E4M3FNUZ
  return %r : f8E4M3FNUZ
}
func.func @lowered(%x: f8E4M3FNUZ, %y: f8E4M3FNUZ) -> f8E4M3FNUZ {
  %r = arith.mulf %y, %x : f8E4M3FNUZ
  return %r : f8E4M3FNUZ
}
// -----
// Only two of 2^32 inputs are in the range, and the sweep passes over the rest.
// CHECK --range 1.5:3.5 verdict=pass inputs=2
// CHECK --range 0.5:3.5 verdict=fail inputs=3
func.func @source(%x: i32) -> i32 {
  %r = arith.ori %x, %x : i32
  return %r : i32
}
func.func @lowered(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %r = arith.maxsi %x, %two : i32
  return %r : i32
}
