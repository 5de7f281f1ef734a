func.func @main(%x: f16) -> f16 {
  %y = math.roundeven %x : f16
  return %y : f16
}
