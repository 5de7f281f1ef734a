module {
  func.func @main(%x: f32) -> f32 {
    %one = arith.constant 1.0 : f32
    %fraction = arith.constant 23 : i32
    %bits = arith.bitcast %x : f32 to i32
    %field = arith.shrui %bits, %fraction : i32
    %exponent = arith.sitofp %field : i32 to f32
    %log = math.log2 %x : f32
    %rough = math.fma %exponent, %one, %log : f32
    %large = arith.cmpf ogt, %x, %one : f32
    %result = arith.select %large, %rough, %log : f32
    return %result : f32
  }
}
