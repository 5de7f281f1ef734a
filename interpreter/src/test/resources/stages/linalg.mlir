#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d2)>
#map2 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map3 = affine_map<(d0, d1, d2) -> (d0, d1)>
#map4 = affine_map<(d0, d1) -> (d1, d0)>
#map5 = affine_map<(d0, d1) -> (d1)>
module {
  func.func @main(%arg0: tensor<3x4xi8>, %arg1: tensor<4x2xi8>) -> tensor<3xi32> {
    %c0_i32 = arith.constant 0 : i32
    %cst = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
    %0 = tensor.empty() : tensor<3x2xi32>
    %1 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel", "parallel"]} outs(%0 : tensor<3x2xi32>) {
    ^bb0(%out: i32):
      linalg.yield %c0_i32 : i32
    } -> tensor<3x2xi32>
    %2 = linalg.generic {indexing_maps = [#map1, #map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg0, %arg1 : tensor<3x4xi8>, tensor<4x2xi8>) outs(%1 : tensor<3x2xi32>) {
    ^bb0(%in: i8, %in_0: i8, %out: i32):
      %4 = arith.extsi %in : i8 to i32
      %5 = arith.extsi %in_0 : i8 to i32
      %6 = arith.muli %4, %5 : i32
      %7 = arith.addi %out, %6 : i32
      linalg.yield %7 : i32
    } -> tensor<3x2xi32>
    %3 = linalg.generic {indexing_maps = [#map4, #map5], iterator_types = ["reduction", "parallel"]} ins(%2 : tensor<3x2xi32>) outs(%cst : tensor<3xi32>) {
    ^bb0(%in: i32, %out: i32):
      %4 = arith.muli %in, %in : i32
      %5 = arith.subi %4, %in : i32
      %6 = arith.maxsi %5, %out : i32
      linalg.yield %6 : i32
    } -> tensor<3xi32>
    return %3 : tensor<3xi32>
  }
}

