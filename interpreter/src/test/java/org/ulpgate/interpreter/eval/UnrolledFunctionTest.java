package org.ulpgate.interpreter.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.lowering.builtin.LoweringSets;

class UnrolledFunctionTest {
  private static final List<Shape> SHAPES = List.of(Shape.of(4), Shape.SCALAR);

  /** A function of a vector %x and a scalar %k, whose body gives a vector %r. */
  private static UnrolledFunction unroll(String element, String body) {
    String text =
        "func.func @f(%x: V, %k: S) -> V {\n%zero = stablehlo.constant dense<0> : S\n"
            + body
            + "\nreturn %r : V }";
    ModuleOp module =
        Modules.parse(
            "t",
            text.replace("V", "tensor<4xE>")
                .replace("S", "tensor<E>")
                .replace("E>", element + ">"));
    return UnrolledFunction.of(module, module.entry(), SHAPES);
  }

  private static int[] evaluate(String body, int k) {
    Kernel kernel = unroll("i32", body).elements().kernel();
    return LongStream.of(kernel.evaluate(10, 20, 30, 40, Integer.toUnsignedLong(k)))
        .mapToInt(bits -> (int) bits)
        .toArray();
  }

  private static final String SUM =
      """
      %s = stablehlo.reduce(%x init: %k) applies stablehlo.add across dimensions = [0] : (V, S) -> S
      %r = stablehlo.broadcast_in_dim %s, dims = [] : (S) -> V
      """;

  @Test
  void movesAndConstantsAreSeenThrough() {
    String body =
        """
        %back = stablehlo.reverse %x, dims = [0] : V
        %cut = stablehlo.pad %back, %k, low = [-2], high = [1], interior = [0] : (V, S) -> tensor<3xi32>
        %seven = stablehlo.constant dense<7> : tensor<1xi32>
        %joined = stablehlo.concatenate %seven, %cut, dim = 0 : (tensor<1xi32>, tensor<3xi32>) -> V
        %count = stablehlo.iota dim = 0 : V
        %r = stablehlo.add %joined, %count : V
        """;
    assertThat(evaluate(body, 5)).containsExactly(7, 21, 12, 8);
  }

  @Test
  void onlyAReductionThatRoundsIsInexact() {
    assertThat(evaluate(SUM, 5)).containsOnly(105);
    assertThat(unroll("i32", SUM).elements().exact()).isTrue();
    assertThat(unroll("f32", SUM).elements().exact()).isFalse();
    assertThat(unroll("f32", SUM.replace("add", "maximum")).elements().exact()).isTrue();
  }

  @Test
  void aRegionMayUseValuesFromOutside() {
    String body =
        """
        %r = "stablehlo.map"(%x) ({ ^bb0(%e: S):
          %d = stablehlo.subtract %e, %k : S
          stablehlo.return %d : S
        }) {dimensions = array<i64: 0>} : (V) -> V
        """;
    assertThat(evaluate(body, 1)).containsExactly(9, 19, 29, 39);
  }

  @ParameterizedTest
  @CsvSource({"-9, 10, 20", "0, 10, 20", "1, 20, 30", "2, 30, 40", "9, 30, 40"})
  void anIndexFromTheDataSelects(int k, int first, int second) {
    String body =
        """
        %two = stablehlo.dynamic_slice %x, %k, sizes = [2] : (V, S) -> tensor<2xi32>
        %r = stablehlo.dynamic_update_slice %x, %two, %zero : (V, tensor<2xi32>, S) -> V
        """;
    assertThat(evaluate(body, k)).containsExactly(first, second, 30, 40);
  }

  @Test
  void aBranchIsUndefinedOnlyWhereItIsTaken() {
    String body =
        """
        %r = "stablehlo.case"(%k) ({ stablehlo.return %x : V }, {
          %q = arith.divsi %x, %x : V
          stablehlo.return %q : V
        }) : (S) -> V
        """;
    assertThat(evaluate(body, 0)).containsExactly(10, 20, 30, 40);
    assertThat(evaluate(body, -1)).containsOnly(1);
    Kernel flags = unroll("i32", body).elements().flags();
    assertThat(flags.evaluate(1, 0, 1, 1, 0)).containsOnly(0);
    assertThat(flags.evaluate(1, 0, 1, 1, 1)).containsExactly(0, 0, 0, 0, 1);
  }

  @Test
  void aLoopUnrollsIfItsLengthIsKnownAndSmall() {
    String loop =
        """
        %one = stablehlo.constant dense<1> : S
        %end = stablehlo.constant dense<3> : S
        %n, %r = stablehlo.while(%i = %zero, %v = %x) : S, V cond {
          %more = stablehlo.compare LT, %i, %end : (S, S) -> tensor<i1>
          stablehlo.return %more : tensor<i1>
        } do {
          %next = stablehlo.add %i, %one : S
          %twice = stablehlo.add %v, %v : V
          stablehlo.return %next, %twice : S, V
        }
        """;
    assertThat(evaluate(loop, 0)).containsExactly(80, 160, 240, 320);
    assertThatThrownBy(() -> unroll("i32", loop.replace("%i, %end", "%i, %k")))
        .isInstanceOf(UnsupportedException.class)
        .hasMessageContaining("t:5:1: stablehlo.while on values that depend on the arguments");
    assertThatThrownBy(() -> unroll("i32", loop.replace("<3>", "<2000000000>")))
        .isInstanceOf(UnsupportedException.class)
        .hasMessageContaining("too large");
  }

  @Test
  void dynamicShapesBroadcastOrAreRefused() {
    String text =
        """
        func.func @f(%a: T, %b: T) -> T {
          %r = chlo.broadcast_multiply %a, %b : (T, T) -> T
          return %r : T
        }
        """;
    ModuleOp source = Modules.parse("t", text.replace("T", "tensor<?x?xi8>"));
    ModuleOp module = LoweringSets.named("classic").orElseThrow().apply(source).module();
    UnrolledFunction outer =
        UnrolledFunction.of(module, module.entry(), List.of(Shape.of(2, 1), Shape.of(1, 3)));
    assertThat(outer.resultShapes()).containsExactly(Shape.of(2, 3));
    assertThat(outer.elements().kernel().evaluate(1, 10, 2, 3, 4))
        .containsExactly(2, 3, 4, 20, 30, 40);
    assertThat(outer.elements().computingOps()).isOne();
    assertThatThrownBy(
            () ->
                UnrolledFunction.of(
                    module, module.entry(), List.of(Shape.of(2, 2), Shape.of(1, 3))))
        .isInstanceOf(BadInputException.class);
  }
}
