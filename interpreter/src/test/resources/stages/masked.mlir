#map = affine_map<(d0)[s0] -> (-d0 + s0, 8)>
module {
  func.func @main(%arg0: tensor<?xf16>) -> tensor<?xf16> {
    %0 = ub.poison : f16
    %c8 = arith.constant 8 : index
    %c0 = arith.constant 0 : index
    %dim = tensor.dim %arg0, %c0 : tensor<?xf16>
    %1 = tensor.empty(%dim) : tensor<?xf16>
    %dim_0 = tensor.dim %arg0, %c0 : tensor<?xf16>
    %2 = scf.for %arg1 = %c0 to %dim_0 step %c8 iter_args(%arg2 = %1) -> (tensor<?xf16>) {
      %7 = affine.min #map(%arg1)[%dim_0]
      %extracted_slice = tensor.extract_slice %arg0[%arg1] [%7] [1] : tensor<?xf16> to tensor<?xf16>
      %extracted_slice_5 = tensor.extract_slice %arg2[%arg1] [%7] [1] : tensor<?xf16> to tensor<?xf16>
      %8 = vector.create_mask %7 : vector<8xi1>
      %9 = vector.mask %8 { vector.transfer_read %extracted_slice[%c0], %0 {in_bounds = [true]} : tensor<?xf16>, vector<8xf16> } : vector<8xi1> -> vector<8xf16>
      %10 = math.absf %9 : vector<8xf16>
      %11 = vector.mask %8 { vector.transfer_write %10, %extracted_slice_5[%c0] {in_bounds = [true]} : vector<8xf16>, tensor<?xf16> } : vector<8xi1> -> tensor<?xf16>
      %inserted_slice = tensor.insert_slice %11 into %arg2[%arg1] [%7] [1] : tensor<?xf16> into tensor<?xf16>
      scf.yield %inserted_slice : tensor<?xf16>
    }
    %dim_1 = tensor.dim %2, %c0 : tensor<?xf16>
    %3 = tensor.empty(%dim_1) : tensor<?xf16>
    %dim_2 = tensor.dim %2, %c0 : tensor<?xf16>
    %4 = scf.for %arg1 = %c0 to %dim_2 step %c8 iter_args(%arg2 = %3) -> (tensor<?xf16>) {
      %7 = affine.min #map(%arg1)[%dim_2]
      %extracted_slice = tensor.extract_slice %2[%arg1] [%7] [1] : tensor<?xf16> to tensor<?xf16>
      %extracted_slice_5 = tensor.extract_slice %arg2[%arg1] [%7] [1] : tensor<?xf16> to tensor<?xf16>
      %8 = vector.create_mask %7 : vector<8xi1>
      %9 = vector.mask %8 { vector.transfer_read %extracted_slice[%c0], %0 {in_bounds = [true]} : tensor<?xf16>, vector<8xf16> } : vector<8xi1> -> vector<8xf16>
      %10 = math.sqrt %9 : vector<8xf16>
      %11 = vector.mask %8 { vector.transfer_write %10, %extracted_slice_5[%c0] {in_bounds = [true]} : vector<8xf16>, tensor<?xf16> } : vector<8xi1> -> tensor<?xf16>
      %inserted_slice = tensor.insert_slice %11 into %arg2[%arg1] [%7] [1] : tensor<?xf16> into tensor<?xf16>
      scf.yield %inserted_slice : tensor<?xf16>
    }
    %dim_3 = tensor.dim %4, %c0 : tensor<?xf16>
    %5 = tensor.empty(%dim_3) : tensor<?xf16>
    %dim_4 = tensor.dim %4, %c0 : tensor<?xf16>
    %6 = scf.for %arg1 = %c0 to %dim_4 step %c8 iter_args(%arg2 = %5) -> (tensor<?xf16>) {
      %7 = affine.min #map(%arg1)[%dim_4]
      %extracted_slice = tensor.extract_slice %4[%arg1] [%7] [1] : tensor<?xf16> to tensor<?xf16>
      %extracted_slice_5 = tensor.extract_slice %arg0[%arg1] [%7] [1] : tensor<?xf16> to tensor<?xf16>
      %extracted_slice_6 = tensor.extract_slice %arg2[%arg1] [%7] [1] : tensor<?xf16> to tensor<?xf16>
      %8 = vector.create_mask %7 : vector<8xi1>
      %9 = vector.mask %8 { vector.transfer_read %extracted_slice[%c0], %0 {in_bounds = [true]} : tensor<?xf16>, vector<8xf16> } : vector<8xi1> -> vector<8xf16>
      %10 = vector.mask %8 { vector.transfer_read %extracted_slice_5[%c0], %0 {in_bounds = [true]} : tensor<?xf16>, vector<8xf16> } : vector<8xi1> -> vector<8xf16>
      %11 = arith.mulf %9, %10 : vector<8xf16>
      %12 = vector.mask %8 { vector.transfer_write %11, %extracted_slice_6[%c0] {in_bounds = [true]} : vector<8xf16>, tensor<?xf16> } : vector<8xi1> -> tensor<?xf16>
      %inserted_slice = tensor.insert_slice %12 into %arg2[%arg1] [%7] [1] : tensor<?xf16> into tensor<?xf16>
      scf.yield %inserted_slice : tensor<?xf16>
    }
    return %6 : tensor<?xf16>
  }
}

