func.func @main(%x: f16) -> f16 {
  %two = arith.constant 2.0 : f16
  %twice = arith.mulf %x, %two : f16
  return %twice : f16
}
