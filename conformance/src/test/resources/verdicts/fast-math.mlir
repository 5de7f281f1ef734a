// nsz frees the sign of a zero.
// CHECK verdict=pass
func.func @source(%x: f16) -> f16 {
  %z = arith.constant 0.0 : f16
  %r = arith.addf %x, %z fastmath<nsz> : f16
  return %r : f16
}
func.func @lowered(%x: f16) -> f16 {
  return %x : f16
}
// -----
// It frees nothing else.
// CHECK verdict=fail defects.zero_sign=
func.func @source(%x: f16) -> f16 {
  %z = arith.constant 0.0 : f16
  %r = arith.mulf %x, %z fastmath<nsz> : f16
  return %r : f16
}
func.func @lowered(%x: f16) -> f16 {
  %r = arith.constant 0.0 : f16
  return %r : f16
}
// -----
// A lowering may not add it where it shows.
// CHECK verdict=fail defects.fast_math.count=2
// CHECK --allow fast_math verdict=pass
func.func @source(%x: f16) -> f16 {
  %t = arith.constant 2.0 : f16
  %r = arith.mulf %x, %t : f16
  return %r : f16
}
func.func @lowered(%x: f16) -> f16 {
  %r = arith.addf %x, %x fastmath<nsz> : f16
  return %r : f16
}
// -----
// Where it cannot show, it does no harm; nor does a lone reassoc.
// CHECK verdict=pass
func.func @source(%x: f16) -> f16 {
  %o = arith.constant 1.0 : f16
  %a = math.absf %x : f16
  %r = arith.addf %a, %o : f16
  return %r : f16
}
func.func @lowered(%x: f16) -> f16 {
  %o = arith.constant 1.0 : f16
  %a = math.absf %x : f16
  %r = arith.addf %o, %a fastmath<nsz,reassoc,arcp,contract> : f16
  return %r : f16
}
// -----
// arcp replaces equal bits by the budget.
// CHECK verdict=pass budget.max_ulp=4
// CHECK --equal-bits verdict=fail
func.func @source(%x: f16) -> f16 {
  %k = arith.constant 3.0 : f16
  %r = arith.divf %x, %k fastmath<arcp> : f16
  return %r : f16
}
func.func @lowered(%x: f16) -> f16 {
  %k = arith.constant 0.33333 : f16
  %r = arith.mulf %x, %k : f16
  return %r : f16
}
// -----
// Added flags fail though every result is right.
// CHECK verdict=fail defects.fast_math.count=65536
// CHECK --allow fast_math verdict=pass
func.func @source(%x: f16) -> f16 {
  %r = math.exp %x : f16
  return %r : f16
}
func.func @lowered(%x: f16) -> f16 {
  %r = math.exp %x fastmath<afn> : f16
  return %r : f16
}
// -----
// A flag on one op of the source is no licence for another.
// CHECK verdict=fail defects.fast_math.count=65536
func.func @source(%x: f16) -> f16 {
  %e = math.exp %x : f16
  %r = math.sin %e fastmath<afn> : f16
  return %r : f16
}
func.func @lowered(%x: f16) -> f16 {
  %e = math.exp %x fastmath<afn> : f16
  %r = math.sin %e fastmath<afn> : f16
  return %r : f16
}
// -----
// reassoc frees the order of a sum, where it cancels or overflows too.
// CHECK --samples 50000 verdict=pass
func.func @source(%x: f16, %y: f16, %z: f16) -> f16 {
  %s = arith.addf %x, %y fastmath<reassoc> : f16
  %r = arith.addf %s, %z fastmath<reassoc> : f16
  return %r : f16
}
func.func @lowered(%x: f16, %y: f16, %z: f16) -> f16 {
  %s = arith.addf %y, %z : f16
  %r = arith.addf %x, %s : f16
  return %r : f16
}
// -----
// It does not free a term.
// CHECK --samples 5000 verdict=fail
func.func @source(%x: f16, %y: f16, %z: f16) -> f16 {
  %s = arith.addf %x, %y fastmath<reassoc> : f16
  %r = arith.addf %s, %z fastmath<reassoc> : f16
  return %r : f16
}
func.func @lowered(%x: f16, %y: f16, %z: f16) -> f16 {
  %k = arith.constant 1.02 : f16
  %t = arith.mulf %z, %k : f16
  %s = arith.addf %y, %t : f16
  %r = arith.addf %x, %s : f16
  return %r : f16
}
// -----
// Flags do not keep a machine from fusing.
// CHECK --range -100:100 verdict=pass
// CHECK --range -100:100 --fma verdict=fail
func.func @source(%x: f16) -> f16 {
  %o = arith.constant 1.0 : f16
  %w = arith.extf %x : f16 to f32
  %p = arith.mulf %w, %w : f32
  %t = arith.truncf %p : f32 to f16
  %r = arith.subf %t, %o : f16
  return %r : f16
}
func.func @lowered(%x: f16) -> f16 {
  %o = arith.constant 1.0 : f16
  %p = arith.mulf %x, %x fastmath<nnan,ninf> : f16
  %r = arith.subf %p, %o fastmath<nnan,ninf> : f16
  return %r : f16
}
