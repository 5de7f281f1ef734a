// Exact ops of floats, on shapes that are known only at run time.
func.func @main(%a: tensor<?x?xf32>, %b: tensor<?xf32>)
    -> (tensor<?x?xf32>, tensor<?x?xcomplex<f32>>, tensor<?x?xf32>) {
  %add = chlo.broadcast_add %a, %b : (tensor<?x?xf32>, tensor<?xf32>) -> tensor<?x?xf32>
  %complex = chlo.broadcast_complex %a, %b
    : (tensor<?x?xf32>, tensor<?xf32>) -> tensor<?x?xcomplex<f32>>
  %like = "chlo.constant_like"(%a) {value = 1.5 : f32} : (tensor<?x?xf32>) -> tensor<?x?xf32>
  return %add, %complex, %like : tensor<?x?xf32>, tensor<?x?xcomplex<f32>>, tensor<?x?xf32>
}
