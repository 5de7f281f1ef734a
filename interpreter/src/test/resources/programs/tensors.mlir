// Products, windows, indexing, transforms and quantised types. The values are worked out from the spec.
!bytes = !quant.uniform<u8<1:200>:f32, 0.5:3>
!weights = !quant.uniform<i8:f32:1, {0.5, 0.25:-128}>

func.func @products() {
  %a = stablehlo.constant dense<[[1, 2, 3], [4, 5, -6]]> : tensor<2x3xi8>
  %0 = stablehlo.dot_general %a, %a, contracting_dims = [1] x [1], precision = [DEFAULT, HIGH] : (tensor<2x3xi8>, tensor<2x3xi8>) -> tensor<2x2xi32>
  check.expect_eq_const %0, dense<[[14, -4], [-4, 77]]> : tensor<2x2xi32>
  %1 = stablehlo.dot_general %a, %a, batching_dims = [1] x [1], contracting_dims = [0] x [0] : (tensor<2x3xi8>, tensor<2x3xi8>) -> tensor<3xi8>
  check.expect_eq_const %1, dense<[17, 29, 45]> : tensor<3xi8>
  %2 = stablehlo.dot %a, %1 : (tensor<2x3xi8>, tensor<3xi8>) -> tensor<2xi8>
  check.expect_eq_const %2, dense<[-46, -57]> : tensor<2xi8>
  %3 = stablehlo.einsum %a, %2, config = "ij,i->j" : (tensor<2x3xi8>, tensor<2xi8>) -> tensor<3xi32>
  check.expect_eq_const %3, dense<[-274, -377, 204]> : tensor<3xi32>
  %e = stablehlo.constant dense<> : tensor<2x0xf32>
  %4 = stablehlo.dot_general %e, %e, contracting_dims = [1] x [1] : (tensor<2x0xf32>, tensor<2x0xf32>) -> tensor<2x2xf32>
  check.expect_eq_const %4, dense<0.0> : tensor<2x2xf32>
  return
}

// With x = 1 + 2^-9 + 2^-12, bf16 keeps 1 and tf32 keeps 1 + 2^-9. Three products drop only (x - 1)^2.
func.func @algorithms() {
  %x = stablehlo.constant dense<1.002197265625> : tensor<1xf32>
  %0 = stablehlo.dot_general %x, %x, contracting_dims = [0] x [0], algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false> : (tensor<1xf32>, tensor<1xf32>) -> tensor<f32>
  check.expect_eq_const %0, dense<1.0> : tensor<f32>
  %1 = stablehlo.dot_general %x, %x, contracting_dims = [0] x [0], algorithm = <lhs_precision_type = tf32, rhs_precision_type = tf32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false> : (tensor<1xf32>, tensor<1xf32>) -> tensor<f32>
  check.expect_eq_const %1, dense<1.003910064697265625> : tensor<f32>
  %2 = stablehlo.dot_general %x, %x, contracting_dims = [0] x [0], algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false> : (tensor<1xf32>, tensor<1xf32>) -> tensor<f32>
  check.expect_eq_const %2, dense<1.00439453125> : tensor<f32>
  return
}

func.func @windows() {
  %x = stablehlo.constant dense<[[[1.0, 2.0, 3.0, 4.0]]]> : tensor<1x1x4xf32>
  %k = stablehlo.constant dense<[[[1.0, 10.0]], [[0.0, -1.0]]]> : tensor<2x1x2xf32>
  %0 = stablehlo.convolution(%x, %k) dim_numbers = [b, f, 0]x[o, i, 0]->[f, 0, b], window = {stride = [2], pad = [[1, 1]], reverse = [true]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x4xf32>, tensor<2x1x2xf32>) -> tensor<2x3x1xf32>
  check.expect_eq_const %0, dense<[[[1.0], [23.0], [40.0]], [[0.0], [-2.0], [-4.0]]]> : tensor<2x3x1xf32>
  %v = stablehlo.constant dense<[1, 5, 2, 3]> : tensor<4xi32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %1 = "stablehlo.reduce_window"(%v, %zero) <{window_dimensions = array<i64: 2>, window_dilations = array<i64: 2>, padding = dense<[[1, 0]]> : tensor<1x2xi64>}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %s = stablehlo.add %a, %b : tensor<i32>
    stablehlo.return %s : tensor<i32>
  }) : (tensor<4xi32>, tensor<i32>) -> tensor<3xi32>
  check.expect_eq_const %1, dense<[5, 3, 8]> : tensor<3xi32>
  %2 = "stablehlo.select_and_scatter"(%v, %1, %zero) <{window_dimensions = array<i64: 2>}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %c = stablehlo.compare GE, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %c : tensor<i1>
  }, {
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %s = stablehlo.add %a, %b : tensor<i32>
    stablehlo.return %s : tensor<i32>
  }) : (tensor<4xi32>, tensor<3xi32>, tensor<i32>) -> tensor<4xi32>
  check.expect_eq_const %2, dense<[0, 8, 0, 8]> : tensor<4xi32>
  return
}

// A gather moves a slice to fit. A scatter drops what lies outside.
func.func @indexing() {
  %v = stablehlo.constant dense<[1, 5, 2, 5]> : tensor<4xi32>
  %at = stablehlo.constant dense<[3, -1, 9223372036854775807]> : tensor<3xi64>
  %0 = "stablehlo.gather"(%v, %at) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 2>}> : (tensor<4xi32>, tensor<3xi64>) -> tensor<3x2xi32>
  check.expect_eq_const %0, dense<[[2, 5], [1, 5], [2, 5]]> : tensor<3x2xi32>
  %1 = "stablehlo.scatter"(%v, %at, %0) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %s = stablehlo.subtract %a, %b : tensor<i32>
    stablehlo.return %s : tensor<i32>
  }) : (tensor<4xi32>, tensor<3xi64>, tensor<3x2xi32>) -> tensor<4xi32>
  check.expect_eq_const %1, dense<[-4, 5, 2, 3]> : tensor<4xi32>
  %values, %places = chlo.top_k(%v, k = 3) : tensor<4xi32> -> (tensor<3xi32>, tensor<3xi32>)
  check.expect_eq_const %values, dense<[5, 5, 2]> : tensor<3xi32>
  check.expect_eq_const %places, dense<[1, 3, 2]> : tensor<3xi32>
  return
}

func.func @linear_algebra() {
  %a = stablehlo.constant dense<[[4.0, 2.0], [2.0, 10.0]]> : tensor<2x2xf64>
  %l = stablehlo.cholesky %a, lower = true : tensor<2x2xf64>
  check.expect_eq_const %l, dense<[[2.0, 0.0], [1.0, 3.0]]> : tensor<2x2xf64>
  %u = stablehlo.cholesky %a : tensor<2x2xf64>
  %x = "stablehlo.triangular_solve"(%l, %a) <{left_side = true, lower = true, unit_diagonal = false, transpose_a = #stablehlo<transpose NO_TRANSPOSE>}> : (tensor<2x2xf64>, tensor<2x2xf64>) -> tensor<2x2xf64>
  check.expect_eq %x, %u : tensor<2x2xf64>
  %v = stablehlo.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf64>
  %f = stablehlo.fft %v, type = RFFT, length = [3] : (tensor<3xf64>) -> tensor<2xcomplex<f64>>
  check.expect_almost_eq_const %f, dense<[(6.0, 0.0), (-1.5, 0.8660254037844386)]> : tensor<2xcomplex<f64>>, tolerance = 1.0e-14
  %back = stablehlo.fft %f, type = IRFFT, length = [3] : (tensor<2xcomplex<f64>>) -> tensor<3xf64>
  check.expect_almost_eq %back, %v, tolerance = 1.0e-14 : tensor<3xf64>
  return
}

// The known answers of Random123 for a key and a counter of zero.
func.func @random_bits() {
  %zero = stablehlo.constant dense<0> : tensor<2xui64>
  %s, %0 = stablehlo.rng_bit_generator %zero, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<2xui32>)
  check.expect_eq_const %0, dense<[0x6b200159, 0x99ba4efe]> : tensor<2xui32>
  check.expect_eq_const %s, dense<[0, 1]> : tensor<2xui64>
  %t, %1 = stablehlo.rng_bit_generator %zero, algorithm = PHILOX : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  check.expect_eq_const %1, dense<[0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8]> : tensor<4xui32>
  return
}

func.func @batch_norm() {
  %x = stablehlo.constant dense<[[1.0], [5.0]]> : tensor<2x1xf32>
  %three = stablehlo.constant dense<3.0> : tensor<1xf32>
  %y, %mean, %variance = "stablehlo.batch_norm_training"(%x, %three, %three) {epsilon = 12.0 : f32, feature_index = 1 : i64} : (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>)
  check.expect_eq_const %y, dense<[[1.5], [4.5]]> : tensor<2x1xf32>
  check.expect_eq_const %variance, dense<4.0> : tensor<1xf32>
  %z = "stablehlo.batch_norm_inference"(%x, %three, %variance, %mean, %variance) {epsilon = 0.0 : f32, feature_index = 1 : i64} : (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x1xf32>
  check.expect_eq_const %z, dense<[[1.0], [7.0]]> : tensor<2x1xf32>
  %dx, %dscale, %doffset = "stablehlo.batch_norm_grad"(%x, %three, %mean, %variance, %z) {epsilon = 12.0 : f32, feature_index = 1 : i64} : (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<2x1xf32>) -> (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>)
  check.expect_eq_const %dx, dense<[[-1.6875], [1.6875]]> : tensor<2x1xf32>
  check.expect_eq_const %dscale, dense<3.0> : tensor<1xf32>
  check.expect_eq_const %doffset, dense<8.0> : tensor<1xf32>
  return
}

func.func @quantized() {
  %w = stablehlo.constant() <{value = dense<[[1, 127], [3, -124]]> : tensor<2x2xi8>}> : () -> tensor<2x2x!weights>
  %x = stablehlo.constant dense<[2.0, -1.25]> : tensor<2xf32>
  %0 = stablehlo.dot_general %x, %w, contracting_dims = [0] x [0] : (tensor<2xf32>, tensor<2x2x!weights>) -> tensor<2xf32>
  check.expect_eq_const %0, dense<[-0.875, 126.25]> : tensor<2xf32>
  %1 = stablehlo.uniform_quantize %0 : (tensor<2xf32>) -> tensor<2x!bytes>
  %2 = stablehlo.reverse %1, dims = [0] : tensor<2x!bytes>
  %3 = stablehlo.negate %2 : tensor<2x!bytes>
  %4 = stablehlo.bitcast_convert %3 : (tensor<2x!bytes>) -> tensor<2xui8>
  check.expect_eq_const %4, dense<[1, 5]> : tensor<2xui8>
  %5 = stablehlo.uniform_dequantize %2 : (tensor<2x!bytes>) -> tensor<2xf32>
  %due = stablehlo.constant dense<[98.5, -1.0]> : tensor<2xf32>
  %held = stablehlo.custom_call @check.eq(%due, %5) : (tensor<2xf32>, tensor<2xf32>) -> tensor<i1>
  check.expect_eq_const %held, dense<true> : tensor<i1>
  return
}

func.func @tokens() -> !stablehlo.token {
  %0 = stablehlo.create_token : !stablehlo.token
  %1 = stablehlo.after_all %0, %0 : !stablehlo.token
  %id = stablehlo.replica_id : tensor<ui32>
  check.expect_eq_const %id, dense<0> : tensor<ui32>
  return %1 : !stablehlo.token
}

func.func @linalg_and_vector() {
  %a = arith.constant dense<[[-1, 2], [3, 4]]> : tensor<2x2xi8>
  %c = arith.constant dense<100> : tensor<2x2xi32>
  %0 = linalg.matmul ins(%a, %a : tensor<2x2xi8>, tensor<2x2xi8>) outs(%c : tensor<2x2xi32>) -> tensor<2x2xi32>
  check.expect_eq_const %0, dense<[[107, 106], [109, 122]]> : tensor<2x2xi32>
  %1 = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %a : tensor<2x2xi8>, tensor<2x2xi8>) outs(%c : tensor<2x2xi32>) -> tensor<2x2xi32>
  check.expect_eq_const %1, dense<[[65134, 622], [622, 120]]> : tensor<2x2xi32>
  %v = arith.constant dense<[1.5, 2.0]> : vector<2xf16>
  %one = arith.constant 1.0 : f32
  %2 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<add>} %v, %v, %one : vector<2xf16>, vector<2xf16> into f32
  %3 = tensor.splat %2 : tensor<1xf32>
  check.expect_eq_const %3, dense<7.25> : tensor<1xf32>
  return
}
