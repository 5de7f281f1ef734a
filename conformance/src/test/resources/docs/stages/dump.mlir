// -----// IR Dump After ConvertElementwiseToLinalgPass (convert-elementwise-to-linalg) //----- //
#map = affine_map<(d0) -> (d0)>
module {
  func.func @main(%arg0: tensor<?xf16>) -> tensor<?xf16> {
    %0 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg0 : tensor<?xf16>) outs(%arg0 : tensor<?xf16>) {
    ^bb0(%in: f16, %out: f16):
      %1 = math.log1p %in : f16
      linalg.yield %1 : f16
    } -> tensor<?xf16>
    return %0 : tensor<?xf16>
  }
}


// -----// IR Dump After OneShotBufferizePass (one-shot-bufferize) //----- //
#map = affine_map<(d0) -> (d0)>
module {
  func.func @main(%arg0: memref<?xf16>) -> memref<?xf16> {
    linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg0 : memref<?xf16>) outs(%arg0 : memref<?xf16>) {
    ^bb0(%in: f16, %out: f16):
      %0 = math.log1p %in : f16
      linalg.yield %0 : f16
    }
    return %arg0 : memref<?xf16>
  }
}


// -----// IR Dump After ConvertLinalgToLoopsPass (convert-linalg-to-loops) //----- //
func.func @main(%arg0: memref<?xf16>) -> memref<?xf16> {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %dim = memref.dim %arg0, %c0 : memref<?xf16>
  scf.for %arg1 = %c0 to %dim step %c1 {
    %0 = memref.load %arg0[%arg1] : memref<?xf16>
    %1 = math.log1p %0 : f16
    memref.store %1, %arg0[%arg1] : memref<?xf16>
  }
  return %arg0 : memref<?xf16>
}

// -----// IR Dump After ConvertMathToLLVMPass (convert-math-to-llvm) //----- //
module {
  func.func @main(%arg0: memref<?xf16>) -> memref<?xf16> {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %dim = memref.dim %arg0, %c0 : memref<?xf16>
    scf.for %arg1 = %c0 to %dim step %c1 {
      %0 = memref.load %arg0[%arg1] : memref<?xf16>
      %1 = llvm.mlir.constant(1.000000e+00 : f16) : f16
      %2 = llvm.fadd %1, %0 : f16
      %3 = llvm.intr.log(%2) : (f16) -> f16
      memref.store %3, %arg0[%arg1] : memref<?xf16>
    }
    return %arg0 : memref<?xf16>
  }
}


// -----// IR Dump After CSE (cse) //----- //
func.func @main(%arg0: memref<?xf16>) -> memref<?xf16> {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %dim = memref.dim %arg0, %c0 : memref<?xf16>
  scf.for %arg1 = %c0 to %dim step %c1 {
    %0 = memref.load %arg0[%arg1] : memref<?xf16>
    %1 = llvm.mlir.constant(1.000000e+00 : f16) : f16
    %2 = llvm.fadd %1, %0 : f16
    %3 = llvm.intr.log(%2) : (f16) -> f16
    memref.store %3, %arg0[%arg1] : memref<?xf16>
  }
  return %arg0 : memref<?xf16>
}

