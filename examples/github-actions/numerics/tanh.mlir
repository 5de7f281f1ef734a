func.func @main(%x: f16) -> f16 {
  %y = math.tanh %x : f16
  return %y : f16
}
