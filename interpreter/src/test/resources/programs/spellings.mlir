!pair = tensor<2xf32>
#values = dense<[1.0, -2.0]> : !pair
module @spellings attributes {note = "a \"quoted\" \E2\82\AC", flag} {
  // MHLO as it was printed in 2020.
  func @old_mhlo() {
    %x = mhlo.constant #values
    %size = mhlo.abs(%x) : (!pair) -> !pair loc(#later)
    %same = "mhlo.compare"(%x, %size) {comparison_direction = "EQ"} : (!pair, !pair) -> tensor<2xi1>
    %wide = "mhlo.broadcast_in_dim"(%same) {broadcast_dimensions = dense<0> : tensor<1xi64>} : (tensor<2xi1>) -> tensor<2x2xi1>
    // Eight booleans to a byte.
    check.expect_eq_const %wide, dense<"0x03"> : tensor<2x2xi1>
    "std.return"() : () -> ()
  }

  "func.func"() <{function_type = () -> (), sym_name = "generic form"}> ({
    %blob = "stablehlo.constant"() <{value = dense<"0x0000803F000000C0"> : !pair}> : () -> !pair
    %resource = stablehlo.constant dense_resource<weights> : !pair
    "check.expect_eq"(%blob, %resource) : (!pair, !pair) -> () loc(fused["a", "b.py":1:2])
    stablehlo.custom_call @check.expect_eq(%blob, %resource) : (!pair, !pair) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}
#later = loc("model.py":3:4)
{-#
  dialect_resources: {
    builtin: {
      weights: "0x040000000000803F000000C0"
    }
  }
#-}
