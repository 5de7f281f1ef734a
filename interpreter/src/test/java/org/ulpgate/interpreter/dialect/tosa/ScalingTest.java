package org.ulpgate.interpreter.dialect.tosa;

import static java.math.BigInteger.ONE;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.lowering.pass.Passes;

/** Holds apply_scale, and its two lowerings, to the formula over unbounded integers. */
class ScalingTest {
  private static ModuleOp program(int width, String rounding) {
    String text =
        """
        func.func @f(%v: T, %m: i32, %s: i8) -> i32 {
          %r = tosa.apply_scale %v, %m, %s {MODE} : (T, i32, i8) -> i32
          return %r : i32
        }
        """;
    return Modules.parse("t", text.replace("T", "i" + width).replace("MODE", rounding));
  }

  private static ScalarFunction trace(ModuleOp module) throws Exception {
    return ScalarFunction.of(module, module.entry());
  }

  private static ScalarFunction lowered(ModuleOp module, String option) throws Exception {
    return trace(
        Passes.parse("tosa-to-arith=include-apply-rescale " + option, false)
            .apply(module)
            .module());
  }

  /** The bits of the result, unless a precondition is broken. */
  private static Optional<Long> expected(int width, long v, long m, int s, boolean twice) {
    if (m < 0 || s < 2 || s > 62 || (width <= 32 && (v < -(1L << (s - 1)) || v >= 1L << (s - 1)))) {
      return Optional.empty();
    }
    long nudge = !twice || s < 32 ? 0 : v >= 0 ? 1 << 30 : -(1 << 30);
    BigInteger round = ONE.shiftLeft(s - 1).add(BigInteger.valueOf(nudge));
    BigInteger result =
        BigInteger.valueOf(v).multiply(BigInteger.valueOf(m)).add(round).shiftRight(s);
    return result.bitLength() < 32
        ? Optional.of(Integer.toUnsignedLong(result.intValue()))
        : Optional.empty();
  }

  @ParameterizedTest
  @CsvSource({
    "16, rounding_mode = DOUBLE_ROUND", "32, rounding_mode = SINGLE_ROUND",
        "32, double_round = true",
    "48, double_round = false", "48, rounding_mode = #tosa.rounding_mode<DOUBLE_ROUND>",
        "64, double_round = true"
  })
  void resultsAndPreconditionsFollowTheFormula(int width, String rounding) throws Exception {
    ModuleOp module = program(width, rounding);
    ScalarFunction op = trace(module);
    List<ScalarFunction> lowerings =
        width > 32 ? List.of() : List.of(lowered(module, ""), lowered(module, "use-32-bit"));
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < 20_000; i++) {
      long v = random.nextLong() >> random.nextInt(64 - width, 64);
      int m = random.nextInt() >>> (random.nextInt(4) * random.nextInt(8));
      int s = random.nextInt(66);
      long[] input = {v & ScalarType.integer(width).mask(), Integer.toUnsignedLong(m), s};
      Optional<Long> due =
          expected(width, v, m, s, rounding.contains("DOUBLE") || rounding.contains("true"));
      assertThat(op.flags().evaluate(input)).containsExactly(0, due.isEmpty() ? 1 : 0);
      if (due.isPresent()) {
        assertThat(op.kernel().evaluate(input)).containsExactly(due.get());
        for (ScalarFunction lowering : lowerings) {
          assertThat(lowering.kernel().evaluate(input)).containsExactly(due.get());
          assertThat(lowering.flags().evaluate(input)).containsOnly(0);
        }
      }
    }
  }

  @Test
  void theLoweringOverflowsOnAWideProduct() throws Exception {
    ModuleOp module = program(48, "rounding_mode = SINGLE_ROUND");
    long[] input = {1L << 32, Integer.MAX_VALUE, 33};
    assertThat(trace(module).kernel().evaluate(input)).containsExactly(1L << 30);
    assertThat(lowered(module, "use-32-bit").kernel().evaluate(input)).containsExactly(0xc0000000L);
  }
}
