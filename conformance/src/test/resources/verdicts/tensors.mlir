// The lowering ties the extents of two arguments.
// CHECK verdict=fail
func.func @source(%x: tensor<?xi8>, %y: tensor<?xi8>) -> tensor<?xi8> {
  %r = stablehlo.negate %x : tensor<?xi8>
  return %r : tensor<?xi8>
}
func.func @lowered(%x: tensor<?xi8>, %y: tensor<?xi8>) -> tensor<?xi8> {
  %z = stablehlo.subtract %y, %y : tensor<?xi8>
  %r = stablehlo.subtract %z, %x : tensor<?xi8>
  return %r : tensor<?xi8>
}
// -----
// It takes one size of many.
// CHECK verdict=fail
func.func @source(%x: tensor<?xi8>) -> tensor<?xi8> {
  %r = stablehlo.negate %x : tensor<?xi8>
  return %r : tensor<?xi8>
}
func.func @lowered(%x: tensor<3xi8>) -> tensor<3xi8> {
  %z = stablehlo.constant dense<0> : tensor<3xi8>
  %r = stablehlo.subtract %z, %x : tensor<3xi8>
  return %r : tensor<3xi8>
}
// -----
// It is right at every size.
// CHECK verdict=pass coverage=exhaustive
func.func @source(%x: tensor<?xi8>) -> tensor<?xi8> {
  %r = stablehlo.negate %x : tensor<?xi8>
  return %r : tensor<?xi8>
}
func.func @lowered(%x: tensor<?xi8>) -> tensor<?xi8> {
  %z = stablehlo.subtract %x, %x : tensor<?xi8>
  %r = stablehlo.subtract %z, %x : tensor<?xi8>
  return %r : tensor<?xi8>
}
// -----
// It confuses the first extent with the last.
// CHECK verdict=fail
func.func @source(%x: tensor<?x?x?x?xi8>) -> tensor<?x?x?x?xi8> {
  %r = stablehlo.negate %x : tensor<?x?x?x?xi8>
  return %r : tensor<?x?x?x?xi8>
}
func.func @lowered(%x: tensor<?x?x?x?xi8>) -> tensor<?x?x?x?xi8> {
  %t = stablehlo.transpose %x, dims = [3, 1, 2, 0] : (tensor<?x?x?x?xi8>) -> tensor<?x?x?x?xi8>
  %z = stablehlo.subtract %t, %t : tensor<?x?x?x?xi8>
  %r = stablehlo.subtract %z, %x : tensor<?x?x?x?xi8>
  return %r : tensor<?x?x?x?xi8>
}
// -----
// A maximum that starts from zero shows only where all are negative.
// CHECK --samples 64 verdict=fail
func.func @source(%x: tensor<300xf32>) -> tensor<f32> {
  %i = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %r = stablehlo.reduce(%x init: %i) applies stablehlo.maximum across dimensions = [0] : (tensor<300xf32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
func.func @lowered(%x: tensor<300xf32>) -> tensor<f32> {
  %i = stablehlo.constant dense<0.0> : tensor<f32>
  %r = stablehlo.reduce(%x init: %i) applies stablehlo.maximum across dimensions = [0] : (tensor<300xf32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
// -----
// The first element is left out.
// CHECK --samples 64 verdict=fail
func.func @source(%x: tensor<300xf32>) -> tensor<f32> {
  %i = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %r = stablehlo.reduce(%x init: %i) applies stablehlo.maximum across dimensions = [0] : (tensor<300xf32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
func.func @lowered(%x: tensor<300xf32>) -> tensor<f32> {
  %s = stablehlo.slice %x [1:300] : (tensor<300xf32>) -> tensor<299xf32>
  %i = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %r = stablehlo.reduce(%s init: %i) applies stablehlo.maximum across dimensions = [0] : (tensor<299xf32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
// -----
// The last is.
// CHECK --samples 64 verdict=fail
func.func @source(%x: tensor<300xf32>) -> tensor<f32> {
  %i = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %r = stablehlo.reduce(%x init: %i) applies stablehlo.maximum across dimensions = [0] : (tensor<300xf32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
func.func @lowered(%x: tensor<300xf32>) -> tensor<f32> {
  %s = stablehlo.slice %x [0:299] : (tensor<300xf32>) -> tensor<299xf32>
  %i = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %r = stablehlo.reduce(%s init: %i) applies stablehlo.maximum across dimensions = [0] : (tensor<299xf32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
// -----
// The order of a maximum does not matter.
// CHECK --samples 200 verdict=pass
func.func @source(%x: tensor<300xf32>) -> tensor<f32> {
  %i = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %r = stablehlo.reduce(%x init: %i) applies stablehlo.maximum across dimensions = [0] : (tensor<300xf32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
func.func @lowered(%x: tensor<300xf32>) -> tensor<f32> {
  %s = stablehlo.reverse %x, dims = [0] : tensor<300xf32>
  %i = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %r = stablehlo.reduce(%s init: %i) applies stablehlo.maximum across dimensions = [0] : (tensor<300xf32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
// -----
// An empty tensor leaves no input to search.
// CHECK --samples 50 verdict=pass
func.func @source(%x: tensor<?xi8>) -> tensor<i8> {
  %i = stablehlo.constant dense<0> : tensor<i8>
  %r = stablehlo.reduce(%x init: %i) applies stablehlo.add across dimensions = [0] : (tensor<?xi8>, tensor<i8>) -> tensor<i8>
  return %r : tensor<i8>
}
func.func @lowered(%x: tensor<?xi8>) -> tensor<i8> {
  %i = stablehlo.constant dense<0> : tensor<i8>
  %s = stablehlo.reverse %x, dims = [0] : tensor<?xi8>
  %r = stablehlo.reduce(%s init: %i) applies stablehlo.add across dimensions = [0] : (tensor<?xi8>, tensor<i8>) -> tensor<i8>
  return %r : tensor<i8>
}
// -----
// A reduction in two parts misses the element between them.
// CHECK --samples 2000 verdict=fail
func.func @source(%x: tensor<300xi1>) -> tensor<i1> {
  %z = stablehlo.constant dense<false> : tensor<i1>
  %r = stablehlo.reduce(%x init: %z) applies stablehlo.or across dimensions = [0] : (tensor<300xi1>, tensor<i1>) -> tensor<i1>
  return %r : tensor<i1>
}
func.func @lowered(%x: tensor<300xi1>) -> tensor<i1> {
  %z = stablehlo.constant dense<false> : tensor<i1>
  %a = stablehlo.slice %x [0:117] : (tensor<300xi1>) -> tensor<117xi1>
  %b = stablehlo.slice %x [118:300] : (tensor<300xi1>) -> tensor<182xi1>
  %h = stablehlo.reduce(%a init: %z) applies stablehlo.or across dimensions = [0] : (tensor<117xi1>, tensor<i1>) -> tensor<i1>
  %r = stablehlo.reduce(%b init: %h) applies stablehlo.or across dimensions = [0] : (tensor<182xi1>, tensor<i1>) -> tensor<i1>
  return %r : tensor<i1>
}
// -----
// It is wrong at one small value of a norm, which only small elements lead to.
// CHECK --samples 20000 verdict=fail
func.func @source(%x: tensor<8xf32>) -> tensor<f32> {
  %z = stablehlo.constant dense<0.0> : tensor<f32>
  %q = stablehlo.multiply %x, %x : tensor<8xf32>
  %s = stablehlo.reduce(%q init: %z) applies stablehlo.add across dimensions = [0] : (tensor<8xf32>, tensor<f32>) -> tensor<f32>
  %n = stablehlo.sqrt %s : tensor<f32>
  return %n : tensor<f32>
}
func.func @lowered(%x: tensor<8xf32>) -> tensor<f32> {
  %z = stablehlo.constant dense<0.0> : tensor<f32>
  %q = stablehlo.multiply %x, %x : tensor<8xf32>
  %s = stablehlo.reduce(%q init: %z) applies stablehlo.add across dimensions = [0] : (tensor<8xf32>, tensor<f32>) -> tensor<f32>
  %n = stablehlo.sqrt %s : tensor<f32>
  %k = stablehlo.constant dense<1.7e-19> : tensor<f32>
  %e = stablehlo.compare EQ, %n, %k : (tensor<f32>, tensor<f32>) -> tensor<i1>
  %r = stablehlo.select %e, %z, %n : tensor<i1>, tensor<f32>
  return %r : tensor<f32>
}
