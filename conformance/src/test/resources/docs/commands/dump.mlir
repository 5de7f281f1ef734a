// -----// IR Dump After ConvertElementwiseToLinalgPass (convert-elementwise-to-linalg) //----- //
#map = affine_map<(d0) -> (d0)>
module {
  func.func @main(%arg0: tensor<4xf16>) -> tensor<4xf16> {
    %0 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg0 : tensor<4xf16>) outs(%arg0 : tensor<4xf16>) {
    ^bb0(%in: f16, %out: f16):
      %1 = math.tanh %in : f16
      linalg.yield %1 : f16
    } -> tensor<4xf16>
    return %0 : tensor<4xf16>
  }
}


// -----// IR Dump After OneShotBufferizePass (one-shot-bufferize) //----- //
#map = affine_map<(d0) -> (d0)>
module {
  func.func @main(%arg0: memref<4xf16, strided<[?], offset: ?>>) -> memref<4xf16, strided<[?], offset: ?>> {
    linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg0 : memref<4xf16, strided<[?], offset: ?>>) outs(%arg0 : memref<4xf16, strided<[?], offset: ?>>) {
    ^bb0(%in: f16, %out: f16):
      %0 = math.tanh %in : f16
      linalg.yield %0 : f16
    }
    return %arg0 : memref<4xf16, strided<[?], offset: ?>>
  }
}


// -----// IR Dump After ConvertLinalgToLoopsPass (convert-linalg-to-loops) //----- //
module {
  func.func @main(%arg0: memref<4xf16, strided<[?], offset: ?>>) -> memref<4xf16, strided<[?], offset: ?>> {
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %c1 = arith.constant 1 : index
    scf.for %arg1 = %c0 to %c4 step %c1 {
      %0 = memref.load %arg0[%arg1] : memref<4xf16, strided<[?], offset: ?>>
      %1 = math.tanh %0 : f16
      memref.store %1, %arg0[%arg1] : memref<4xf16, strided<[?], offset: ?>>
    }
    return %arg0 : memref<4xf16, strided<[?], offset: ?>>
  }
}


