// A test is its own source. This expansion must give the same bits on every input.
// RUN: mlir-opt --math-expand-ops %s | ulpgate check %s -

func.func @main(%x: f16) -> f16 {
  %y = math.roundeven %x : f16
  return %y : f16
}
