package org.ulpgate.interpreter.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.UnsupportedException;

class EvaluatorTest {
  private static Evaluator.Outcome run(String text, Tensor... arguments) {
    ModuleOp module = Modules.parse("t.mlir", text);
    return Evaluator.run(module, module.entry(), List.of(arguments), Limits.DEFAULT);
  }

  private static Evaluator.Outcome check(String type, String got, String expected, String check) {
    return run(
        """
        func.func @main() {
          %a = stablehlo.constant dense<GOT> : T
          %b = stablehlo.constant dense<WANT> : T
          CHECK
          return
        }
        """
            .replace(
                "CHECK",
                check.startsWith("@")
                    ? "stablehlo.custom_call " + check + "(%a, %b) : (T, T) -> ()"
                    : check.replaceFirst("^(\\S+)", "$1 %a, %b")
                        + " : T"
                        + (check.contains("close") ? ", T" : ""))
            .replace("GOT", got)
            .replace("WANT", expected)
            .replaceAll("\\bT\\b", "tensor<" + type + ">"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          f32 | 0.0 | -0.0 | check.expect_eq | true
          f32 | 0x7FC00000 | 0x7FC00000 | check.expect_eq | false
          i64 | 1 | 2 | check.expect_almost_eq | false
          f32 | 0x7FC00000 | 0xFFC00001 | check.expect_almost_eq | true
          f32 | 0x7FC00000 | 1.0 | check.expect_almost_eq | false
          f32 | 0x7F800000 | 0xFF800000 | check.expect_almost_eq | false
          f64 | 1.0 | 1.0005 | check.expect_almost_eq | false
          f64 | 1.0 | 1.0005 | @check.expect_almost_eq | true
          f64 | 1.0 | 1.002 | @check.expect_almost_eq | false
          complex<f32> | (1.0, 1.0) | (1.0, 2.0) | check.expect_almost_eq | false
          f32 | 0x00000001 | 0x00000003 | check.expect_close | false
          f32 | 0x80000001 | 0x00000002 | @check.expect_close | true
          f32 | 0x80000002 | 0x00000002 | @check.expect_close | false
          f32 | 0x7F7FFFFF | 0x7F800000 | @check.expect_close | false
          f32 | 1.0 | 1.0 | check.expect_close , min_ulp_difference = 1 | false
          """)
  void checksPassAndFailAsUpstreamDefines(
      String type, String got, String expected, String check, boolean passes) {
    assertThat(check(type, got, expected, check).failures()).hasSize(passes ? 0 : 1);
  }

  @Test
  void aFailureShowsIndexValuesAndDistance() {
    assertThat(
            check(
                    "2x2xf16",
                    "[[1.0, 1.0], [1.0, 1.0]]",
                    "[[1.0, 1.0], [2.0, 1.0]]",
                    "check.expect_eq")
                .failures())
        .containsExactly(
            "t.mlir:4:3: check.expect_eq failed at index [1, 0]: got 1.0, expected 2.0, distance 1024"
                + " (wanted equality); 1 of 4 elements fail");
  }

  @Test
  void anUnsupportedOpIsNamedBeforeAnythingRuns() {
    String text =
        """
        func.func @main(%x: tensor<2xf32>) -> tensor<f32> {
          %0 = stablehlo.all_gather %x, %x, dims = [0]
            : (tensor<2xf32>, tensor<2xf32>) -> tensor<f32>
          return %0 : tensor<f32>
        }
        """;
    assertThatThrownBy(() -> run(text))
        .isInstanceOf(UnsupportedException.class)
        .hasMessage("t.mlir:2:3: stablehlo.all_gather is not supported");
  }

  @Test
  void dynamicShapesAreCheckedWhenTheyAreKnown() {
    String text =
        """
        func.func @main(%x: tensor<?xi32>, %y: tensor<?xi32>) -> tensor<?xi32> {
          %0 = stablehlo.add %x, %y : tensor<?xi32>
          return %0 : tensor<?xi32>
        }
        """;
    Tensor two = Tensor.of(ElementType.I32, Shape.of(2), 1, 2);
    assertThat(run(text, two, two).results())
        .containsExactly(Tensor.of(ElementType.I32, Shape.of(2), 2, 4));
    assertThatThrownBy(() -> run(text, two, Tensor.of(ElementType.I32, Shape.of(1), 1)))
        .hasMessage("t.mlir:2:3: stablehlo.add mixes the shapes [2] and [1]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          call @main() : () -> () | calls nest past the limit
          %0 = stablehlo.constant dense<1.0> : tensor<1000000x1000000xf32> | past the limit of 1073741824 elements
          %t = stablehlo.constant dense<true> : tensor<i1> stablehlo.while() cond { stablehlo.return %t : tensor<i1> } do { stablehlo.return } | the loop never ends
          %f = stablehlo.constant dense<false> : tensor<i1> %n = stablehlo.constant dense<7> : tensor<i32> stablehlo.custom_call @shape_assertion(%f, %n) {error_message = "b = {0}"} : (tensor<i1>, tensor<i32>) -> () | failed: b = 7
          """)
  void aRunThatCannotFinishIsRefused(String ops, String message) {
    assertThatThrownBy(() -> run("func.func @main() {\n" + ops + "\nreturn\n}"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  /** Large enough for the SIMD engine and all cores, with a last tile that is not full. */
  @Test
  void aLargeTensorGetsTheBitsOfJavaArithmetic() {
    int count = 3_000_017;
    Tensor x = Tensor.allocate(ElementType.F32, Shape.of(count));
    Tensor expected = Tensor.allocate(ElementType.F32, x.shape());
    for (int i = 0; i < count; i++) {
      float value = i * 0.37f;
      x.part(0).set(i, Float.floatToIntBits(value));
      expected.part(0).set(i, Float.floatToIntBits((float) Math.sqrt(value * value + value) / 3));
    }
    String text =
        """
        func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
          %0 = stablehlo.multiply %x, %x : tensor<?xf32>
          %1 = stablehlo.add %0, %x : tensor<?xf32>
          %2 = stablehlo.sqrt %1 : tensor<?xf32>
          %3 = "chlo.constant_like"(%2) {value = 3.0 : f32} : (tensor<?xf32>) -> tensor<?xf32>
          %4 = stablehlo.divide %2, %3 : tensor<?xf32>
          return %4 : tensor<?xf32>
        }
        """;
    assertThat(run(text, x).results().get(0).equals(expected)).isTrue();
  }
}
