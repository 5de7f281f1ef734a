func.func @main(%x: f16) -> f16 {
  %twice = arith.addf %x, %x : f16
  return %twice : f16
}
