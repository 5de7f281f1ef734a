func.func @main(%x: f32) -> f32 {
  %0 = math.log %x : f32
  %1 = arith.mulf %x, %0 : f32
  %2 = arith.negf %1 : f32
  return %2 : f32
}
