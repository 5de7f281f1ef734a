package org.ulpgate.interpreter.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.eval.ScalarFunction.NotElementwiseException;
import org.ulpgate.interpreter.ir.DataFlow;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.ModuleOp;

class ScalarFunctionTest {
  private static final String SIZE =
      "%n = stablehlo.get_dimension_size %x, dim = 0 : (T) -> tensor<i32> ";

  /** A function of %x and %y that returns %r; T is their type. */
  private static ModuleOp module(String shape, String ops) {
    String text =
        "func.func @main(%x: T, %y: T) -> T {\n"
            + ops
            + "\nreturn %r : T\n}\n"
            + "func.func private @twice(%x: T) -> T { %r = stablehlo.add %x, %x : T return %r : T }";
    return Modules.parse(
        "t.mlir", text.replace("SIZE", SIZE).replaceAll("\\bT\\b", "tensor<" + shape + "i32>"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          '' | %r = stablehlo.subtract %x, %y : T | 4 | 1
          *x | %r = stablehlo.subtract %x, %y : T | 4 | 1
          ?x3x | %r = call @twice(%y) : (T) -> T | 6 | 1
          2x2x | %r = stablehlo.composite "a.b" %x {decomposition = @twice} : (T) -> T | 14 | 1
          2x2x | %r = stablehlo.reshape %x : (T) -> T | 7 | 0
          2x2x | %r = chlo.broadcast_add %x, %y : (T, T) -> T | 10 | 1
          2x | %c = stablehlo.constant dense<[5, 5]> : T %r = stablehlo.add %x, %c : T | 12 | 1
          2x | %c = stablehlo.constant dense<5> : tensor<i32> %r = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> T | 5 | 0
          ?x | SIZE %s = stablehlo.reshape %n : (tensor<i32>) -> tensor<1xi32> %c = stablehlo.constant dense<5> : tensor<i32> %r = stablehlo.dynamic_broadcast_in_dim %c, %s, dims = [] : (tensor<i32>, tensor<1xi32>) -> T | 5 | 0
          """)
  void findsTheFunctionOfOneElement(String shape, String ops, long at7And3, int computingOps)
      throws NotElementwiseException {
    ModuleOp module = module(shape, ops);
    ScalarFunction function = ScalarFunction.of(module, module.entry());
    assertThat(function.kernel().evaluate(7, 3)).containsExactly(at7And3);
    assertThat(function.computingOps()).isEqualTo(computingOps);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2x2x | %r = stablehlo.transpose %x, dims = [1, 0] : (T) -> T
          2x2x | %r = stablehlo.broadcast_in_dim %x, dims = [1, 0] : (T) -> T
          ?x | %r = stablehlo.reverse %x, dims = [0] : T
          2x | %i = stablehlo.iota dim = 0 : T %r = stablehlo.add %x, %i : T
          2x | %c = stablehlo.constant dense<[1, 2]> : T %r = stablehlo.add %x, %c : T
          2x | %r = stablehlo.constant dense<[1, 2]> : T
          2x | %s = stablehlo.slice %x [0:1] : (T) -> tensor<1xi32> %r = stablehlo.broadcast_in_dim %s, dims = [0] : (tensor<1xi32>) -> T
          2x | %c = stablehlo.constant dense<0> : tensor<i32> %r = stablehlo.pad %x, %c, low = [1], high = [-1], interior = [0] : (T, tensor<i32>) -> T
          2x | %c = stablehlo.constant dense<0> : tensor<i32> %s = stablehlo.reduce(%x init: %c) applies stablehlo.add across dimensions = [0] : (T, tensor<i32>) -> tensor<i32> %r = chlo.broadcast_add %x, %s : (T, tensor<i32>) -> T
          ?x | SIZE %r = chlo.broadcast_add %x, %n : (T, tensor<i32>) -> T
          ?x | SIZE %r = "stablehlo.case"(%n) ({ stablehlo.return %y : T }, { stablehlo.return %x : T }) : (tensor<i32>) -> T
          ?x | %r = chlo.broadcast_add %x, %y : (T, T) -> T
          ?x | %s = stablehlo.constant dense<1> : tensor<1xi32> %r = stablehlo.dynamic_reshape %x, %s : (T, tensor<1xi32>) -> T
          2x | check.expect_eq %x, %y : T %r = stablehlo.abs %x : T
          """)
  void refusesAFunctionThatIsNotElementwise(String shape, String ops) {
    ModuleOp module = module(shape, ops);
    assertThatThrownBy(() -> ScalarFunction.of(module, module.entry()))
        .isInstanceOf(NotElementwiseException.class)
        .hasMessageStartingWith("t.mlir:");
  }

  @ParameterizedTest
  @CsvSource({
    "stablehlo.divide, f32, true", "stablehlo.multiply, c64, false", "stablehlo.power, i8, true",
    "stablehlo.power, f32, false", "chlo.conj, c64, true", "chlo.erf, f16, false"
  })
  void tellsWhetherEveryOpIsExactlySpecified(String op, String type, boolean exact)
      throws NotElementwiseException {
    ModuleOp module = Modules.ofOneOp(op, ElementType.named(type).orElseThrow());
    assertThat(ScalarFunction.of(module, module.entry()).exact()).isEqualTo(exact);
  }

  @Test
  void everyListedOpHasAKernelInEveryListedType() throws NotElementwiseException {
    for (OpDefinition op : Dialects.elementwise()) {
      for (ElementType type : Modules.typesOf(op)) {
        if (!(op.name().endsWith("remainder") && type.isComplex())) {
          ModuleOp module = Modules.ofOneOp(op.name(), type);
          ScalarFunction function = ScalarFunction.of(module, module.entry());
          assertThat(function.kernel().evaluate(1, 1, 1, 1))
              .hasSize(function.results().stream().mapToInt(ElementType::partCount).sum());
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %a = stablehlo.abs %y : T %b = stablehlo.add %x, %x : T %r = stablehlo.subtract %b, %a : T | true
          %b = call @twice(%x) : (T) -> T %a = stablehlo.abs %y : T %r = stablehlo.subtract %b, %a : T | true
          %a = stablehlo.abs %y : T %b = stablehlo.add %x, %x : T %r = stablehlo.subtract %a, %b : T | false
          %a = stablehlo.abs %x : T %b = stablehlo.add %x, %x : T %r = stablehlo.subtract %b, %a : T | false
          %a = mhlo.abs %y : T %b = stablehlo.add %x, %x : T %r = stablehlo.subtract %b, %a : T | false
          %a = stablehlo.abs %y {k = 1} : T %b = stablehlo.add %x, %x : T %r = stablehlo.subtract %b, %a : T | false
          """)
  void dataFlowIgnoresOnlyNamesAndOrder(String ops, boolean same) {
    ModuleOp source =
        module(
            "2x",
            "%0 = stablehlo.add %x, %x : T %1 = stablehlo.abs %y : T %r = stablehlo.subtract %0, %1 : T");
    ModuleOp other = module("2x", ops);
    assertThat(DataFlow.same(source, source.entry(), other, other.entry())).isEqualTo(same);
  }

  @Test
  void aHugeConstantIsNotReadElementByElement() {
    ModuleOp module =
        module("3000000000x", "%r = stablehlo.constant dense<1> : T check.expect_eq %r, %r : T");
    assertThatThrownBy(() -> ScalarFunction.of(module, module.entry()))
        .isInstanceOf(NotElementwiseException.class)
        .hasMessageContaining("check.expect_eq");
  }
}
