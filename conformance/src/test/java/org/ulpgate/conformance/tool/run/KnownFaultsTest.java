package org.ulpgate.conformance.tool.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.ModuleOp;

/** The right values at inputs that real compilers and interpreters once got wrong. */
class KnownFaultsTest {
  @ParameterizedTest
  @CsvSource({
    "chlo.acos, f32, bf800000, 40490fdb",
    "chlo.acosh, f32, c95e55dd, 7fc00000",
    "math.ceil, f32, be800000, 80000000",
    "complex.abs, c128, 01a56e1fc2f8f359 01a56e1fc2f8f359, 01ae4e8d12762225",
    "complex.div, c128, 7fefffffffffffff ffefffffffffffff 4000000000000000 4000000000000000, 0 ffdfffffffffffff",
    "chlo.erf, f32, 4078a3d7, 3f7fffff",
    "math.expm1, f32, b3bbbd4d, b3bbbd4c",
    "math.powf, f32, 0 0, 3f800000",
    "math.tanh, f32, 42480000, 3f800000",
    "arith.ceildivsi, i8, 80 07, ee"
  })
  void anOpGivesTheRightValue(String op, String type, String input, String right) throws Exception {
    assertThat(run(Modules.ofOneOp(op, ElementType.named(type).orElseThrow()), input))
        .isEqualTo(bits(right));
  }

  @ParameterizedTest
  @CsvSource({"3f880001, 39", "42fc7a2a, 70"})
  void narrowingToEightBitsRoundsOnce(String input, String right) throws Exception {
    String program =
        """
        func.func @main(%x: f32) -> f8E4M3FN {
          %r = arith.truncf %x : f32 to f8E4M3FN
          return %r : f8E4M3FN
        }
        """;
    assertThat(run(Modules.parse("narrow", program), input)).isEqualTo(bits(right));
  }

  private static long[] run(ModuleOp module, String input)
      throws ScalarFunction.NotElementwiseException {
    return ScalarFunction.of(module, module.entry()).kernel().evaluate(bits(input));
  }

  private static long[] bits(String patterns) {
    return Arrays.stream(patterns.split(" "))
        .mapToLong(hex -> Long.parseUnsignedLong(hex, 16))
        .toArray();
  }
}
