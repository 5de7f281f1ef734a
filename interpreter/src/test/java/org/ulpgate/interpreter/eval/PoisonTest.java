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
          %r = stablehlo.concatenate %p, dim = 0 : (T) -> T | stablehlo.concatenate on line 5 reads
          %r = ub.poison : T | t:5:3: ub.poison gives poison
          %unused = arith.divui %x, %p : T %r = arith.ori %x, %x : T | t:5:3: arith.divui is undefined for its operands at [1]
          """)
  void aRunNamesTheOp(String body, String message) {
    assertThatThrownBy(() -> run(body, 1, 8))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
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
