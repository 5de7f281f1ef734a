func.func @main(%x: f16) -> f16 {
  %y = math.cosh %x : f16
  return %y : f16
}
