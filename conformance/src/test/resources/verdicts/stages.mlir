// A vector loop and its scalar remainder.
// CHECK verdict=pass coverage=exhaustive
func.func @source(%x: tensor<?xi8>) -> tensor<?xi8> {
  %r = math.absi %x : tensor<?xi8>
  return %r : tensor<?xi8>
}
func.func @lowered(%m: memref<?xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi8>
  %step = arith.constant 4 : index
  %left = arith.remui %n, %step : index
  %end = arith.subi %n, %left : index
  %c4 = arith.constant 4 : index
  scf.for %j = %c0 to %end step %step {
    %stop = arith.addi %j, %step : index
    scf.for %i = %j to %stop step %c4 {
      %x = vector.load %m[%i] : memref<?xi8>, vector<4xi8>
      %a = math.absi %x : vector<4xi8>
      %k = arith.constant dense<0> : vector<4xi8>
      %y = arith.ori %a, %k : vector<4xi8>
      vector.store %y, %m[%i] : memref<?xi8>, vector<4xi8>
    }
  }
  scf.for %i = %end to %n step %c1 {
    %x = memref.load %m[%i] : memref<?xi8>
    %y = math.absi %x : i8
    memref.store %y, %m[%i] : memref<?xi8>
  }
  return
}
// -----
// A fault in one lane.
// CHECK verdict=fail defects.mismatch.count=128
func.func @source(%x: tensor<?xi8>) -> tensor<?xi8> {
  %r = math.absi %x : tensor<?xi8>
  return %r : tensor<?xi8>
}
func.func @lowered(%m: memref<?xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi8>
  %step = arith.constant 4 : index
  %left = arith.remui %n, %step : index
  %end = arith.subi %n, %left : index
  %c4 = arith.constant 4 : index
  scf.for %j = %c0 to %end step %step {
    %stop = arith.addi %j, %step : index
    scf.for %i = %j to %stop step %c4 {
      %x = vector.load %m[%i] : memref<?xi8>, vector<4xi8>
      %a = math.absi %x : vector<4xi8>
      %k = arith.constant dense<[0, 0, 1, 0]> : vector<4xi8>
      %y = arith.ori %a, %k : vector<4xi8>
      vector.store %y, %m[%i] : memref<?xi8>, vector<4xi8>
    }
  }
  scf.for %i = %end to %n step %c1 {
    %x = memref.load %m[%i] : memref<?xi8>
    %y = math.absi %x : i8
    memref.store %y, %m[%i] : memref<?xi8>
  }
  return
}
// -----
// A fault in the remainder.
// CHECK verdict=fail defects.mismatch.count=127
func.func @source(%x: tensor<?xi8>) -> tensor<?xi8> {
  %r = math.absi %x : tensor<?xi8>
  return %r : tensor<?xi8>
}
func.func @lowered(%m: memref<?xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi8>
  %step = arith.constant 4 : index
  %left = arith.remui %n, %step : index
  %end = arith.subi %n, %left : index
  %c4 = arith.constant 4 : index
  scf.for %j = %c0 to %end step %step {
    %stop = arith.addi %j, %step : index
    scf.for %i = %j to %stop step %c4 {
      %x = vector.load %m[%i] : memref<?xi8>, vector<4xi8>
      %a = math.absi %x : vector<4xi8>
      %k = arith.constant dense<0> : vector<4xi8>
      %y = arith.ori %a, %k : vector<4xi8>
      vector.store %y, %m[%i] : memref<?xi8>, vector<4xi8>
    }
  }
  scf.for %i = %end to %n step %c1 {
    %x = memref.load %m[%i] : memref<?xi8>
    %y = arith.maxsi %x, %x : i8
    memref.store %y, %m[%i] : memref<?xi8>
  }
  return
}
// -----
// A fault in a loop whose step no constant tells.
// CHECK verdict=fail
func.func @source(%x: tensor<?xi8>) -> tensor<?xi8> {
  %r = math.absi %x : tensor<?xi8>
  return %r : tensor<?xi8>
}
func.func @lowered(%m: memref<?xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi8>
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  %half = arith.muli %c9, %c2 : index
  %step = arith.muli %half, %half : index
  %left = arith.remui %n, %step : index
  %end = arith.subi %n, %left : index
  %c4 = arith.constant 4 : index
  scf.for %j = %c0 to %end step %step {
    %stop = arith.addi %j, %step : index
    scf.for %i = %j to %stop step %c4 {
      %x = vector.load %m[%i] : memref<?xi8>, vector<4xi8>
      %a = math.absi %x : vector<4xi8>
      %k = arith.constant dense<[0, 1, 0, 0]> : vector<4xi8>
      %y = arith.ori %a, %k : vector<4xi8>
      vector.store %y, %m[%i] : memref<?xi8>, vector<4xi8>
    }
  }
  scf.for %i = %end to %n step %c1 {
    %x = memref.load %m[%i] : memref<?xi8>
    %y = math.absi %x : i8
    memref.store %y, %m[%i] : memref<?xi8>
  }
  return
}
// -----
// A loop that stops one short leaves that element as it was.
// CHECK verdict=fail defects.mismatch.count=127
func.func @source(%x: tensor<?xi8>) -> tensor<?xi8> {
  %r = math.absi %x : tensor<?xi8>
  return %r : tensor<?xi8>
}
func.func @lowered(%m: memref<?xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi8>
  %last = arith.subi %n, %c1 : index
  scf.for %i = %c0 to %last step %c1 {
    %x = memref.load %m[%i] : memref<?xi8>
    %y = math.absi %x : i8
    memref.store %y, %m[%i] : memref<?xi8>
  }
  return
}
// -----
// One that goes one too far is undefined.
// CHECK verdict=fail defects.undefined.count=256
func.func @source(%x: tensor<?xi8>) -> tensor<?xi8> {
  %r = math.absi %x : tensor<?xi8>
  return %r : tensor<?xi8>
}
func.func @lowered(%m: memref<?xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi8>
  %past = arith.addi %n, %c1 : index
  scf.for %i = %c0 to %past step %c1 {
    %x = memref.load %m[%i] : memref<?xi8>
    %y = math.absi %x : i8
    memref.store %y, %m[%i] : memref<?xi8>
  }
  return
}
// -----
// An element of the output is never written.
// CHECK verdict=fail defects.poison.count=256
func.func @source(%x: tensor<?xi8>) -> tensor<?xi8> {
  %r = math.absi %x : tensor<?xi8>
  return %r : tensor<?xi8>
}
func.func @lowered(%m: memref<?xi8>, %out: memref<?xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi8>
  scf.for %i = %c1 to %n step %c1 {
    %x = memref.load %m[%i] : memref<?xi8>
    %y = math.absi %x : i8
    memref.store %y, %out[%i] : memref<?xi8>
  }
  return
}
// -----
// A bound that only long tensors meet.
// CHECK verdict=fail
func.func @source(%x: tensor<?xi8>) -> tensor<?xi8> {
  %r = math.absi %x : tensor<?xi8>
  return %r : tensor<?xi8>
}
func.func @lowered(%m: memref<?xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi8>
  %most = arith.constant 700 : index
  %end = arith.minui %n, %most : index
  scf.for %i = %c0 to %end step %c1 {
    %x = memref.load %m[%i] : memref<?xi8>
    %y = math.absi %x : i8
    memref.store %y, %m[%i] : memref<?xi8>
  }
  return
}
// -----
// One that is too large to try leaves a search.
// CHECK verdict=pass coverage=search
func.func @source(%x: tensor<?xi8>) -> tensor<?xi8> {
  %r = math.absi %x : tensor<?xi8>
  return %r : tensor<?xi8>
}
func.func @lowered(%m: memref<?xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi8>
  %most = arith.constant 700000 : index
  %end = arith.minui %n, %most : index
  scf.for %i = %c0 to %end step %c1 {
    %x = memref.load %m[%i] : memref<?xi8>
    %y = math.absi %x : i8
    memref.store %y, %m[%i] : memref<?xi8>
  }
  return
}
// -----
// An element from another position.
// CHECK verdict=fail coverage=search
func.func @source(%x: tensor<?xi8>) -> tensor<?xi8> {
  %r = math.absi %x : tensor<?xi8>
  return %r : tensor<?xi8>
}
func.func @lowered(%m: memref<?xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi8>
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %m[%c0] : memref<?xi8>
    %y = math.absi %x : i8
    memref.store %y, %m[%i] : memref<?xi8>
  }
  return
}
// -----
// A lowering for one size of all that the source takes.
// CHECK verdict=fail
func.func @source(%x: tensor<?xi8>) -> tensor<?xi8> {
  %r = math.absi %x : tensor<?xi8>
  return %r : tensor<?xi8>
}
func.func @lowered(%m: memref<4xi8>) {
  linalg.map { math.absi } ins(%m : memref<4xi8>) outs(%m : memref<4xi8>)
  return
}
// -----
// A result that was freed.
// CHECK verdict=fail defects.undefined.count=256
func.func @source(%x: tensor<?xi8>) -> tensor<?xi8> {
  %r = math.absi %x : tensor<?xi8>
  return %r : tensor<?xi8>
}
func.func @lowered(%m: memref<?xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi8>
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %m[%i] : memref<?xi8>
    %y = math.absi %x : i8
    memref.store %y, %m[%i] : memref<?xi8>
  }
  memref.dealloc %m : memref<?xi8>
  return
}
// -----
// A table.
// CHECK verdict=pass coverage=exhaustive
func.func @source(%x: i4) -> i4 {
  %r = math.ctpop %x : i4
  return %r : i4
}
memref.global "private" constant @t : memref<16xi4> = dense<[0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]>
func.func @lowered(%x: i4) -> i4 {
  %t = memref.get_global @t : memref<16xi4>
  %i = arith.index_castui %x : i4 to index
  %r = memref.load %t[%i] : memref<16xi4>
  return %r : i4
}
// -----
// One wrong entry.
// CHECK verdict=fail defects.mismatch.count=1 defects.mismatch.example.input=0xb
func.func @source(%x: i4) -> i4 {
  %r = math.ctpop %x : i4
  return %r : i4
}
memref.global "private" constant @t : memref<16xi4> = dense<[0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 2, 2, 3, 3, 4]>
func.func @lowered(%x: i4) -> i4 {
  %t = memref.get_global @t : memref<16xi4>
  %i = arith.index_castui %x : i4 to index
  %r = memref.load %t[%i] : memref<16xi4>
  return %r : i4
}
// -----
// A table that is one entry short.
// CHECK verdict=fail defects.undefined.count=1 defects.undefined.example.input=0xf
func.func @source(%x: i4) -> i4 {
  %r = math.ctpop %x : i4
  return %r : i4
}
memref.global "private" constant @t : memref<15xi4> = dense<[0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3]>
func.func @lowered(%x: i4) -> i4 {
  %t = memref.get_global @t : memref<15xi4>
  %i = arith.index_castui %x : i4 to index
  %r = memref.load %t[%i] : memref<15xi4>
  return %r : i4
}
// -----
// A loop on the data.
// CHECK verdict=pass coverage=exhaustive
func.func @source(%x: i16) -> i16 {
  %r = math.ctpop %x : i16
  return %r : i16
}
func.func @lowered(%x: i16) -> i16 {
  %zero = arith.constant 0 : i16
  %one = arith.constant 1 : i16
  %rest, %r = scf.while (%v = %x, %n = %zero) : (i16, i16) -> (i16, i16) {
    %go = arith.cmpi ne, %v, %zero : i16
    scf.condition(%go) %v, %n : i16, i16
  } do {
  ^bb0(%v: i16, %n: i16):
    %u = arith.subi %v, %one : i16
    %w = arith.andi %v, %u : i16
    %m = arith.addi %n, %one : i16
    scf.yield %w, %m : i16, i16
  }
  return %r : i16
}
// -----
// One that runs for ever at a single input is never passed.
// CHECK verdict=unsupported
func.func @source(%x: i16) -> i16 {
  %r = arith.constant 0 : i16
  return %r : i16
}
func.func @lowered(%x: i16) -> i16 {
  %zero = arith.constant 0 : i16
  %one = arith.constant 1 : i16
  %rest, %r = scf.while (%v = %x, %n = %zero) : (i16, i16) -> (i16, i16) {
    %odd = arith.constant 12345 : i16
    %go = arith.cmpi eq, %v, %odd : i16
    scf.condition(%go) %v, %n : i16, i16
  } do {
  ^bb0(%v: i16, %n: i16):
    %w = arith.ori %v, %zero : i16
    %m = arith.addi %n, %one : i16
    scf.yield %w, %m : i16, i16
  }
  return %r : i16
}
// -----
// A division is undefined only where its branch is taken.
// CHECK verdict=pass
func.func @source(%x: i8) -> i8 {
  %z = arith.constant 0 : i8
  %c = arith.cmpi ne, %x, %z : i8
  %r = arith.extui %c : i1 to i8
  return %r : i8
}
func.func @lowered(%x: i8) -> i8 {
  %z = arith.constant 0 : i8
  %c = arith.cmpi eq, %x, %z : i8
  %r = scf.if %c -> i8 {
    scf.yield %z : i8
  } else {
    %q = arith.divui %x, %x : i8
    scf.yield %q : i8
  }
  return %r : i8
}
// -----
// Memory that only one arm writes.
// CHECK verdict=fail defects.poison.count=1
func.func @source(%x: i8) -> i8 {
  %r = math.absi %x : i8
  return %r : i8
}
func.func @lowered(%x: i8) -> i8 {
  %z = arith.constant 0 : i8
  %m = memref.alloca() : memref<i8>
  %c = arith.cmpi ne, %x, %z : i8
  scf.if %c {
    %a = math.absi %x : i8
    memref.store %a, %m[] : memref<i8>
  }
  %r = memref.load %m[] : memref<i8>
  return %r : i8
}
// -----
// A sum in linalg has no order.
// CHECK verdict=pass
func.func @source(%x: tensor<4xf32>) -> tensor<f32> {
  %z = arith.constant dense<-0.0> : tensor<f32>
  %r = linalg.reduce { arith.addf } ins(%x : tensor<4xf32>) outs(%z : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}
func.func @lowered(%x: vector<4xf32>) -> f32 {
  %y = vector.shuffle %x, %x [3, 1, 2, 0] : vector<4xf32>, vector<4xf32>
  %r = vector.reduction <add>, %y : vector<4xf32> into f32
  return %r : f32
}
// -----
// What SPIR-V leaves undefined is unspecified.
// CHECK verdict=pass defects.unspecified.count=31744
func.func @source(%x: f16) -> f16 {
  %r = math.sqrt %x : f16
  return %r : f16
}
func.func @lowered(%x: f16) -> f16 {
  %r = spirv.GL.Sqrt %x : f16
  return %r : f16
}
// -----
// A function of libm.
// CHECK verdict=pass
func.func private @erff(f32) -> f32
func.func @source(%x: f16) -> f16 {
  %r = math.erf %x : f16
  return %r : f16
}
func.func @lowered(%x: f16) -> f16 {
  %w = arith.extf %x : f16 to f32
  %e = call @erff(%w) : (f32) -> f32
  %r = arith.truncf %e : f32 to f16
  return %r : f16
}
// -----
// An op that is not known, on a path that no input takes.
// CHECK verdict=unsupported
func.func @source(%x: i8) -> i8 {
  %r = math.absi %x : i8
  return %r : i8
}
func.func @lowered(%x: i8) -> i8 {
  %never = arith.constant false
  scf.if %never {
    gpu.barrier
  }
  %r = math.absi %x : i8
  return %r : i8
}
// -----
// TOSA's cast rounds to even and saturates.
// CHECK verdict=fail defects.mismatch.example.input=0x3801
func.func @source(%x: tensor<2xf16>) -> tensor<2xi8> {
  %r = tosa.cast %x : (tensor<2xf16>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}
func.func @lowered(%x: tensor<2xf16>) -> tensor<2xi8> {
  %r = arith.fptosi %x : tensor<2xf16> to tensor<2xi8>
  return %r : tensor<2xi8>
}
