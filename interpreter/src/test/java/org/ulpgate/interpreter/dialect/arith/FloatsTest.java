package org.ulpgate.interpreter.dialect.arith;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.numerics.format.FloatFormat;

class FloatsTest {
  private static ScalarFunction trace(String arguments, String op, String result) throws Exception {
    String text = "func.func @f(%s) -> %s { %%r = %s return %%r : %s }";
    ModuleOp module = Modules.parse("t", text.formatted(arguments, result, op, result));
    return ScalarFunction.of(module, module.entry());
  }

  private static long bits(double value) {
    return Double.doubleToLongBits(value);
  }

  /** Each predicate on operands that are less, equal, greater and unordered. */
  @ParameterizedTest
  @CsvSource({
    "false, 0000", "oeq, 0100", "ogt, 0010", "oge, 0110", "olt, 1000", "ole, 1100", "one, 1010",
    "ord, 1110", "ueq, 0101", "ugt, 0011", "uge, 0111", "ult, 1001", "ule, 1101", "une, 1011",
    "uno, 0001", "true, 1111"
  })
  void floatsCompare(String predicate, String truths) throws Exception {
    Kernel kernel =
        trace("%a: f64, %b: f64", "arith.cmpf " + predicate + ", %a, %b : f64", "i1").kernel();
    double[] lefts = {-1, -0.0, 1, Double.NaN};
    for (int i = 0; i < lefts.length; i++) {
      assertThat(kernel.evaluate(bits(lefts[i]), bits(0))).containsExactly(truths.charAt(i) - '0');
    }
  }

  /** Each predicate on -1, 0, 1 and 2 against 1. */
  @ParameterizedTest
  @CsvSource({
    "eq, 0010",
    "ne, 1101",
    "slt, 1100",
    "sle, 1110",
    "sgt, 0001",
    "sge, 0011",
    "ult, 0100",
    "ule, 0110",
    "ugt, 1001",
    "uge, 1011"
  })
  void integersCompare(String predicate, String truths) throws Exception {
    Kernel kernel =
        trace("%a: i8, %b: i8", "arith.cmpi " + predicate + ", %a, %b : i8", "i1").kernel();
    for (int i = 0; i < truths.length(); i++) {
      assertThat(kernel.evaluate((i - 1) & 0xff, 1)).containsExactly(truths.charAt(i) - '0');
    }
  }

  /** Between each two neighbouring values of a format, at both signs. */
  @ParameterizedTest
  @EnumSource(
      names = {"F32", "F64"},
      mode = EnumSource.Mode.EXCLUDE)
  void truncfPicksTheNeighbourThatItsModeNames(FloatFormat format) throws Exception {
    for (Rounding mode :
        List.of(
            Rounding.DOWNWARD, Rounding.UPWARD, Rounding.TOWARD_ZERO, Rounding.TO_NEAREST_AWAY)) {
      String op = "arith.truncf %a " + mode + " : f64 to " + format;
      Kernel kernel = trace("%a: f64", op, format.toString()).kernel();
      int stride = format.width() > 8 ? 61 : 1;
      for (long low = format.encode(format.maxFinite()) - 1; low >= 0; low -= stride) {
        double below = format.decode(low);
        double above = format.decode(low + 1);
        double middle = (below + above) / 2;
        for (double size :
            new double[] {
              below, Math.nextUp(below), Math.nextDown(middle), middle, Math.nextDown(above)
            }) {
          for (int sign = format.isSigned() ? -1 : 1; sign <= 1; sign += 2) {
            boolean outward = mode == (sign < 0 ? Rounding.DOWNWARD : Rounding.UPWARD);
            boolean grows =
                mode == Rounding.TO_NEAREST_AWAY ? size >= middle : outward && size > below;
            assertThat(kernel.evaluate(bits(sign * size)))
                .containsExactly(format.encode(sign * (grows ? above : below)));
          }
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "toward_zero, 1e9, 0x7bff",
    "downward, 1e9, 0x7bff",
    "upward, 65505, 0x7c00",
    "downward, -65505, 0xfc00",
    "to_nearest_away, 65519, 0x7bff",
    "to_nearest_away, 65520, 0x7c00",
    "toward_zero, Infinity, 0x7c00",
    "upward, 1e-30, 0x0001",
    "upward, -1e-30, 0x8000",
    "upward, NaN, 0x7e00"
  })
  void truncfAtTheEnds(String mode, double x, long expected) throws Exception {
    Kernel kernel = trace("%a: f64", "arith.truncf %a " + mode + " : f64 to f16", "f16").kernel();
    assertThat(kernel.evaluate(bits(x))).containsExactly(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "fptosi, f32, i8, 127.99, 0",
    "fptosi, f32, i8, 128, 1",
    "fptosi, f32, i8, -128.99, 0",
    "fptosi, f32, i8, -129, 1",
    "fptosi, f32, i8, NaN, 1",
    "fptosi, f32, i32, -2147483648, 0",
    "fptosi, f32, i32, 2147483648, 1",
    "fptosi, f32, i32, -2147483904, 1",
    "fptosi, f32, i24, -8388609, 1",
    "fptosi, f32, i25, -16777216, 0",
    "fptosi, f64, i32, -2147483648.9, 0",
    "fptosi, f64, i64, -0x1p63, 0",
    "fptosi, f16, i32, 65504, 0",
    "fptosi, f16, i32, -Infinity, 1",
    "fptosi, f32, i1, -1, 0",
    "fptosi, f32, i1, 1, 1",
    "fptoui, f32, i8, -0.99, 0",
    "fptoui, f32, i8, -1, 1",
    "fptoui, f32, i8, 255.9, 0",
    "fptoui, f64, i64, 0x1p64, 1"
  })
  void aFloatOutOfRangeGivesPoison(String op, String from, String to, double x, long poison)
      throws Exception {
    ScalarFunction cast = trace("%a: " + from, "arith." + op + " %a : " + from + " to " + to, to);
    long input = FloatFormat.named(from).orElseThrow().encode(x);
    assertThat(cast.flags().evaluate(input)).containsExactly(poison, 0);
  }

  @ParameterizedTest
  @CsvSource({
    "nnan, 0, 0, 1",
    "nnan, 1, 0, 0",
    "ninf, 1, 0, 1",
    "ninf, 1, Infinity, 1",
    "ninf, NaN, 1, 0",
    "fast, NaN, 1, 1",
    "fast, 1, 2, 0",
    "'nsz, arcp,afn', 0, 0, 0"
  })
  void fastMathRulesOutOperandsAndResults(String flags, double a, double b, long poison)
      throws Exception {
    ScalarFunction divide =
        trace("%a: f64, %b: f64", "arith.divf %a, %b fastmath<" + flags + "> : f64", "f64");
    assertThat(divide.flags().evaluate(bits(a), bits(b))).containsExactly(poison, 0);
  }

  @Test
  void onlyTwoOppositeZerosLeaveASignOpen() throws Exception {
    ScalarFunction max = trace("%a: f64, %b: f64", "arith.maxnumf %a, %b : f64", "f64");
    Kernel other = max.behaviours(false).others(false).runs().get(0);
    assertThat(other.evaluate(bits(0), bits(-0.0))[0]).isEqualTo(bits(-0.0));
    assertThat(other.evaluate(bits(-0.0), bits(-0.0))[0]).isEqualTo(bits(-0.0));
    assertThat(max.kernel().evaluate(bits(Double.NaN), bits(-3))).containsExactly(bits(-3));
    ScalarFunction ordered = trace("%a: f64, %b: f64", "arith.maxf %a, %b : f64", "f64");
    assertThat(ordered.behaviours(false).others(false).runs()).isEmpty();
  }

  /** The values are from mpmath. No f32 holds these exponents, and their parity matters. */
  @ParameterizedTest
  @CsvSource({
    "i32, -1, 16777217, -1",
    "i32, -1.00000012, 16777217, -7.389056",
    "i64, -1, 9007199254740993, -1",
    "i8, 2, -3, 0.125"
  })
  void powersTakeTheirWholeExponent(String type, float x, long n, float expected) throws Exception {
    Kernel kernel =
        trace("%a: f32, %n: " + type, "math.fpowi %a, %n : f32, " + type, "f32").kernel();
    long exponent = n & ElementType.named(type).orElseThrow().scalar().mask();
    assertThat(kernel.evaluate(FloatFormat.F32.encode(x), exponent))
        .containsExactly(FloatFormat.F32.encode(expected));
  }
}
