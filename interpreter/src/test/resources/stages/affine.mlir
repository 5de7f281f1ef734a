module {
  func.func @main(%arg0: memref<37xf16>) -> memref<37xf16> {
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<37xf16>
    affine.for %arg1 = 0 to 37 step 8 {
      %0 = ub.poison : f16
      %1 = vector.transfer_read %arg0[%arg1], %0 : memref<37xf16>, vector<8xf16>
      %2 = math.absf %1 : vector<8xf16>
      vector.transfer_write %2, %alloc[%arg1] : vector<8xf16>, memref<37xf16>
    }
    affine.for %arg1 = 0 to 37 step 8 {
      %0 = ub.poison : f16
      %1 = vector.transfer_read %alloc[%arg1], %0 : memref<37xf16>, vector<8xf16>
      %2 = math.sqrt %1 : vector<8xf16>
      vector.transfer_write %2, %alloc[%arg1] : vector<8xf16>, memref<37xf16>
    }
    affine.for %arg1 = 0 to 37 step 8 {
      %0 = ub.poison : f16
      %1 = vector.transfer_read %alloc[%arg1], %0 : memref<37xf16>, vector<8xf16>
      %2 = ub.poison : f16
      %3 = vector.transfer_read %arg0[%arg1], %2 : memref<37xf16>, vector<8xf16>
      %4 = arith.mulf %1, %3 : vector<8xf16>
      vector.transfer_write %4, %alloc[%arg1] : vector<8xf16>, memref<37xf16>
    }
    return %alloc : memref<37xf16>
  }
}

