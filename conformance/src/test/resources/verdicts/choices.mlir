// The zero of maxnumf stays open through later ops.
// CHECK verdict=fail defects.zero_sign.count=1 defects.zero_sign.example.input=0x8000
func.func @source(%x: f16) -> f16 {
  %z = arith.constant 0.0 : f16
  %r = arith.maximumf %x, %z : f16
  return %r : f16
}
func.func @lowered(%x: f16) -> f16 {
  %z = arith.constant 0.0 : f16
  %m = arith.maxnumf %x, %z : f16
  %n = arith.cmpf uno, %x, %x : f16
  %r = arith.select %n, %x, %m : f16
  return %r : f16
}
// -----
// A magnitude closes it.
// CHECK verdict=pass
func.func @source(%x: f16) -> f16 {
  %z = arith.constant 0.0 : f16
  %m = arith.maxnumf %x, %z : f16
  %r = math.absf %m : f16
  return %r : f16
}
func.func @lowered(%x: f16) -> f16 {
  %z = arith.constant 0.0 : f16
  %g = arith.cmpf ogt, %x, %z : f16
  %r = arith.select %g, %x, %z : f16
  return %r : f16
}
// -----
// Either zero of the source's is right, and so is either infinity that follows from it.
// CHECK verdict=pass
func.func @source(%x: f16) -> f16 {
  %z = arith.constant 0.0 : f16
  %o = arith.constant 1.0 : f16
  %m = arith.maxnumf %x, %z : f16
  %r = arith.divf %o, %m : f16
  return %r : f16
}
func.func @lowered(%x: f16) -> f16 {
  %z = arith.constant 0.0 : f16
  %o = arith.constant 1.0 : f16
  %g = arith.cmpf oge, %x, %z : f16
  %m = arith.select %g, %x, %z : f16
  %r = arith.divf %o, %m : f16
  return %r : f16
}
// -----
// At -0 the source gives pi or -pi, and the lowering comes near whichever it takes.
// CHECK verdict=pass
func.func @source(%x: f16) -> f16 {
  %z = arith.constant 0.0 : f16
  %n = arith.constant -1.0 : f16
  %m = arith.maxnumf %x, %z : f16
  %r = math.atan2 %m, %n : f16
  return %r : f16
}
func.func @lowered(%x: f16) -> f16 {
  %z = arith.constant 0.0 : f16
  %n = arith.constant -1.0 : f16
  %m = arith.maxnumf %x, %z : f16
  %k = arith.constant 0.999 : f16
  %a = math.atan2 %m, %n : f16
  %r = arith.mulf %a, %k : f16
  return %r : f16
}
// -----
// What lies between the two is wrong.
// CHECK verdict=fail over_budget.input=0x8000
func.func @source(%x: f16) -> f16 {
  %z = arith.constant 0.0 : f16
  %n = arith.constant -1.0 : f16
  %m = arith.maxnumf %x, %z : f16
  %r = math.atan2 %m, %n : f16
  return %r : f16
}
func.func @lowered(%x: f16) -> f16 {
  %z = arith.constant 0.0 : f16
  %n = arith.constant -1.0 : f16
  %m = arith.maxnumf %x, %z : f16
  %s = arith.constant -32768 : i16
  %b = arith.bitcast %x : f16 to i16
  %e = arith.cmpi eq, %b, %s : i16
  %a = math.atan2 %m, %n : f16
  %r = arith.select %e, %n, %a : f16
  return %r : f16
}
// -----
// Two open zeros need not agree.
// CHECK verdict=fail defects.mismatch.count=1
func.func @source(%x: f16) -> f16 {
  %r = arith.constant 1.0 : f16
  return %r : f16
}
func.func @lowered(%x: f16) -> f16 {
  %z = arith.constant 0.0 : f16
  %o = arith.constant 1.0 : f16
  %e = arith.cmpf oeq, %x, %z : f16
  %p = arith.minnumf %x, %z : f16
  %q = arith.minnumf %z, %x : f16
  %t = arith.mulf %p, %q : f16
  %s = math.copysign %o, %t : f16
  %r = arith.select %e, %s, %o : f16
  return %r : f16
}
// -----
// The sign of a computed NaN is open.
// CHECK verdict=fail defects.mismatch.count=2048
func.func @source(%x: f16) -> f16 {
  %r = arith.constant 1.0 : f16
  return %r : f16
}
func.func @lowered(%x: f16) -> f16 {
  %o = arith.constant 1.0 : f16
  %d = arith.subf %x, %x : f16
  %r = math.copysign %o, %d : f16
  return %r : f16
}
// -----
// So a source that reads it allows either.
// CHECK verdict=pass
func.func @source(%x: f16) -> f16 {
  %o = arith.constant 1.0 : f16
  %d = arith.addf %x, %x : f16
  %r = math.copysign %o, %d : f16
  return %r : f16
}
func.func @lowered(%x: f16) -> f16 {
  %o = arith.constant 1.0 : f16
  %r = math.copysign %o, %x : f16
  return %r : f16
}
// -----
// A payload that a conversion keeps carries into the sign.
// CHECK verdict=fail defects.nan.count=16
func.func @source(%x: f16) -> bf16 {
  %w = arith.extf %x : f16 to f32
  %r = arith.truncf %w : f32 to bf16
  return %r : bf16
}
func.func @lowered(%x: f16) -> bf16 {
  %w = arith.extf %x : f16 to f32
  %b = arith.bitcast %w : f32 to i32
  %s = arith.constant 16 : i32
  %o = arith.constant 1 : i32
  %h = arith.constant 32767 : i32
  %t = arith.shrui %b, %s : i32
  %l = arith.andi %t, %o : i32
  %u = arith.addi %b, %h : i32
  %v = arith.addi %u, %l : i32
  %k = arith.shrui %v, %s : i32
  %n = arith.trunci %k : i32 to i16
  %r = arith.bitcast %n : i16 to bf16
  return %r : bf16
}
// -----
// A test for NaN mends that.
// CHECK verdict=pass coverage=exhaustive
func.func @source(%x: f16) -> bf16 {
  %w = arith.extf %x : f16 to f32
  %r = arith.truncf %w : f32 to bf16
  return %r : bf16
}
func.func @lowered(%x: f16) -> bf16 {
  %w = arith.extf %x : f16 to f32
  %b = arith.bitcast %w : f32 to i32
  %s = arith.constant 16 : i32
  %o = arith.constant 1 : i32
  %h = arith.constant 32767 : i32
  %t = arith.shrui %b, %s : i32
  %l = arith.andi %t, %o : i32
  %u = arith.addi %b, %h : i32
  %v = arith.addi %u, %l : i32
  %k = arith.shrui %v, %s : i32
  %n = arith.trunci %k : i32 to i16
  %f = arith.bitcast %n : i16 to bf16
  %q = arith.constant 0x7FC0 : bf16
  %c = arith.cmpf uno, %w, %w : f32
  %r = arith.select %c, %q, %f : bf16
  return %r : bf16
}
// -----
// Out of range, a conversion is unspecified: from 128 up, from -129 down, and for NaN.
// CHECK verdict=pass defects.unspecified.count=20472
// CHECK --require specified verdict=fail
// CHECK --range 200:300 verdict=undecided
func.func @source(%x: tensor<f16>) -> tensor<i8> {
  %r = stablehlo.convert %x : (tensor<f16>) -> tensor<i8>
  return %r : tensor<i8>
}
func.func @lowered(%x: tensor<f16>) -> tensor<i8> {
  %r = arith.fptosi %x : tensor<f16> to tensor<i8>
  return %r : tensor<i8>
}
// -----
// It is no excuse where a select passes over it.
// CHECK verdict=fail
func.func @source(%x: tensor<f16>) -> tensor<i8> {
  %k = stablehlo.constant dense<100.0> : tensor<f16>
  %a = stablehlo.abs %x : tensor<f16>
  %c = stablehlo.compare LT, %a, %k : (tensor<f16>, tensor<f16>) -> tensor<i1>
  %z = stablehlo.constant dense<0> : tensor<i8>
  %v = stablehlo.convert %x : (tensor<f16>) -> tensor<i8>
  %r = stablehlo.select %c, %v, %z : tensor<i1>, tensor<i8>
  return %r : tensor<i8>
}
func.func @lowered(%x: tensor<f16>) -> tensor<i8> {
  %k = stablehlo.constant dense<100.0> : tensor<f16>
  %a = stablehlo.abs %x : tensor<f16>
  %c = stablehlo.compare LT, %a, %k : (tensor<f16>, tensor<f16>) -> tensor<i1>
  %z = stablehlo.constant dense<0> : tensor<i8>
  %v = stablehlo.convert %x : (tensor<f16>) -> tensor<i8>
  %m = stablehlo.constant dense<200.0> : tensor<f16>
  %d = stablehlo.compare GT, %a, %m : (tensor<f16>, tensor<f16>) -> tensor<i1>
  %e = stablehlo.or %c, %d : tensor<i1>
  %r = stablehlo.select %e, %v, %z : tensor<i1>, tensor<i8>
  return %r : tensor<i8>
}
