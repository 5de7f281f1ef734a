package org.ulpgate.interpreter.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.Tensor;

class PoisonTest {
  private static final ElementType I8 = ElementType.integer(8);

  /** %p, of line 2, is poison where %x is 8 or more; %q, of line 3, where it is 127. */
  private static ModuleOp program(String body) {
    String text =
        """
        func.func @f(%x: T) -> T { %one = arith.constant dense<1> : T
          %p = arith.shli %one, %x : T
          %q = arith.addi %x, %one overflow<nsw> : T
          %eight = arith.constant dense<8> : T %small = arith.cmpi ult, %x, %eight : T
          BODY
          return %r : T
        }
        """;
    return Modules.parse(
        "t", text.replace("BODY", body).replace("T", "tensor<2xi8>").replace("B", "tensor<2xi1>"));
  }

  private static long[] run(String body, long... x) {
    ModuleOp module = program(body);
    List<Tensor> arguments = List.of(Tensor.of(I8, Shape.of(2), x).compacted());
    return Evaluator.run(module, module.entry(), arguments, Limits.DEFAULT)
        .results()
        .get(0)
        .integers();
  }

  private static ScalarFunction trace(String body) throws Exception {
    ModuleOp module = program(body);
    return ScalarFunction.of(module, module.entry());
  }

  @ParameterizedTest
  @ValueSource(strings = {"arith", "stablehlo"})
  void selectDropsTheArmThatItDoesNotChoose(String dialect) throws Exception {
    String body = "%r = " + dialect + ".select %small, %p, %q : B, T";
    assertThat(run(body, 3, 9)).containsExactly(8, 10);
    assertThat(trace(body).flags().evaluate(9)).containsExactly(0, 0);
    assertThat(trace(body).flags().evaluate(127)).containsExactly(1, 0);
    assertThatThrownBy(() -> run(body, 3, 127))
        .hasMessage("t:3:3: arith.addi gives poison, which reaches a result at [1]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %r = arith.andi %p, %eight : T | t:2:3: arith.shli gives poison, which reaches a result at [1]
          %c = arith.cmpi eq, %p, %p : T %r = arith.select %c, %x, %x : B, T | t:2:3: arith.shli gives poison
          %r = stablehlo.reverse %p, dims = [0] : T | reaches a result at [0]
          %r = stablehlo.concatenate %p, dim = 0 : (T) -> T | t:2:3: arith.shli gives poison, which reaches a result at [1]
          %w = stablehlo.bitcast_convert %p : (T) -> tensor<i16> %r = arith.ori %x, %x : T | stablehlo.bitcast_convert on line 5 reads
          %n = arith.subi %one, %x : T %w = arith.extui %n nneg : T to tensor<2xi9> %r = arith.trunci %w : tensor<2xi9> to T | arith.extui gives poison, which reaches a result at [1]
          %f = arith.sitofp %x : T to tensor<2xf32> %g = arith.constant dense<2.0> : tensor<2xf32> %c = math.clampf %f to [%f, %g] : tensor<2xf32> %r = arith.fptosi %c : tensor<2xf32> to T | math.clampf gives poison, which reaches a result at [1]
          %r = ub.poison : T | t:5:3: ub.poison gives poison
          %unused = arith.divui %x, %p : T %r = arith.ori %x, %x : T | t:5:3: arith.divui is undefined for its operands at [1]
          """)
  void aRunNamesTheOp(String body, String message) {
    assertThatThrownBy(() -> run(body, 1, 8))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  /**
   * Each makes a %w of two elements, of which only the second is poison, and the first is given.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %c = stablehlo.concatenate %x, %p, dim = 0 : (T, T) -> tensor<4xi8> %w = stablehlo.slice %c [2:4] : (tensor<4xi8>) -> T | 2
          %w = stablehlo.pad %x, %bad, low = [-1], high = [1], interior = [0] : (T, S) -> T | 8
          %w = stablehlo.pad %p, %zero, low = [0], high = [0], interior = [0] : (T, S) -> T | 2
          %w = stablehlo.dynamic_update_slice %x, %last, %three : (T, tensor<1xi8>, S) -> T | 1
          %m = stablehlo.broadcast_in_dim %p, dims = [0] : (T) -> tensor<2x3xi8> %w = stablehlo.reduce(%m init: %three) applies stablehlo.add across dimensions = [1] : (tensor<2x3xi8>, S) -> T | 9
          %m = stablehlo.broadcast_in_dim %x, dims = [0] : (T) -> tensor<2x1xi8> %w = stablehlo.reduce(%m init: %three) applies arith.shli across dimensions = [1] : (tensor<2x1xi8>, S) -> T | 6
          %w = "stablehlo.map"(%p) ({ ^bb0(%e: S): %s = stablehlo.add %e, %e : S stablehlo.return %s : S }) {dimensions = array<i64: 0>} : (T) -> T | 4
          """)
  void poisonStaysWithItsElement(String making, long first) {
    String scalars =
        """
        %zero = arith.constant dense<0> : S %three = arith.constant dense<3> : S
        %last = stablehlo.slice %p [1:2] : (T) -> tensor<1xi8>
        %bad = stablehlo.reshape %last : (tensor<1xi8>) -> S
        """;
    String start = (scalars + making).replace("S", "tensor<i8>");
    assertThat(run(start + " %r = arith.select %small, %w, %one : B, T", 1, 8))
        .containsExactly(first, 1);
    assertThatThrownBy(() -> run(start + " %r = arith.ori %w, %w : T", 1, 8))
        .hasMessageEndingWith("arith.shli gives poison, which reaches a result at [1]");
  }

  @Test
  void aRegionMayDropPoison() {
    String body =
        """
        %r = "stablehlo.map"(%small, %p, %x) ({ ^bb0(%c: tensor<i1>, %a: S, %b: S):
          %s = stablehlo.select %c, %a, %b : tensor<i1>, S
          stablehlo.return %s : S }) {dimensions = array<i64: 0>} : (B, T, T) -> T
        """;
    assertThat(run(body.replace("S", "tensor<i8>"), 3, 9)).containsExactly(8, 9);
  }

  @Test
  void splatsAndConstantsArePoisonToo() throws Exception {
    assertThatThrownBy(() -> run("%r = arith.ori %p, %p : T", 9, 9)).hasMessageContaining("poison");
    assertThat(trace("%r = arith.shrui %x, %eight : T").flags().evaluate(0)).containsExactly(1, 0);
  }

  @Test
  void anUnusedResultIsStillUndefined() throws Exception {
    ScalarFunction function = trace("%unused = arith.remsi %one, %x : T %r = arith.ori %x, %x : T");
    assertThat(function.flags().evaluate(0)).containsExactly(0, 1);
    assertThat(function.flags().evaluate(5)).containsExactly(0, 0);
  }

  @Test
  void poisonOverMinusOneMayOverflow() throws Exception {
    ScalarFunction function = trace("%r = arith.divsi %p, %x : T");
    assertThat(function.flags().evaluate(0xff)).containsExactly(1, 1);
    assertThat(function.flags().evaluate(9)).containsExactly(1, 0);
  }

  @Test
  void safeConstantsLeaveNoFlags() throws Exception {
    String body =
        "%s = arith.shli %x, %one : T %d = arith.divsi %s, %eight : T %r = arith.select %small, %s, %d : B, T";
    assertThat(trace(body).hasFlags()).isFalse();
  }
}
