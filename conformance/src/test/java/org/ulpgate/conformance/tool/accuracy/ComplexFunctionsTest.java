package org.ulpgate.conformance.tool.accuracy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ulpgate.conformance.api.Check;
import org.ulpgate.conformance.api.Report;
import org.ulpgate.conformance.api.Ulpgate;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.job.Lookup;
import org.ulpgate.conformance.spec.Refinement;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.ComplexFunction;

/** The accurate complex lowerings. */
class ComplexFunctionsTest {
  private static final Ulpgate ULPGATE = new Ulpgate();
  private static final CheckOptions BRIEF = CheckOptions.DEFAULT.withSamples(1500).withMaxUlp(3);

  private static Kernel lowered(String op, String type) {
    ModuleOp lowered = ULPGATE.lower(Modules.ofOneOp(op, Lookup.type(type)), "accurate");
    return Refinement.elementwise(lowered).kernel();
  }

  private static double[] numbers(String words) {
    return Arrays.stream(words.split(" ")).mapToDouble(Double::parseDouble).toArray();
  }

  private static double[] run(Kernel kernel, double... parts) {
    FloatFormat format = kernel.outputTypes().get(0).format();
    long[] input = Arrays.stream(parts).mapToLong(format::encode).toArray();
    return Arrays.stream(kernel.evaluate(input)).mapToDouble(format::decode).toArray();
  }

  private static void assertPasses(String op, String type) {
    Report report = ULPGATE.check(Check.op(op, type, "accurate").with(BRIEF));
    assertThat(report.passed()).as(report::toString).isTrue();
  }

  static Stream<String> ops() {
    return Bound.of("accurate").stream().filter(bound -> !bound.isReal()).map(Bound::op).distinct();
  }

  @ParameterizedTest
  @MethodSource("ops")
  void staysWithinThreeUlpWithNoDefectInC64(String op) {
    assertPasses(op, "c64");
  }

  @Tag("long")
  @ParameterizedTest
  @MethodSource("ops")
  void staysWithinThreeUlpWithNoDefectInC128(String op) {
    assertPasses(op, "c128");
  }

  @Tag("long")
  @ParameterizedTest
  @ValueSource(strings = {"mul", "div", "abs", "sqrt", "exp", "log", "log1p"})
  void theComplexDialectGetsTheSameLowerings(String name) {
    assertPasses("complex." + name, "c64");
  }

  /** The expected values are MPC's: where a part cancels, at the ends of the range, and on cuts. */
  @ParameterizedTest
  @CsvSource({
    "stablehlo.multiply, 1.0000000000000002 1.0 0.9999999999999998 1.0, -4.930380657631324e-32, 2.0",
    "stablehlo.multiply, 1e+200 1e-200 1e-200 1e+100, 1.0, 1e+300",
    "stablehlo.multiply, 1.4e+154 6e+153 1.4e+154 6e+153, 1.5999999999999998e+308, 1.68e+308",
    "stablehlo.divide, 1e+200 1e+200 1e+200 3e+200, 0.4, -0.2",
    "stablehlo.divide, 8.98846567431158e+307 1.1125369292536007e-308 6.270570637641398e+203 1.5947511921756108e-204, 1.4334366349937947e+104, -3.645561009778199e-304",
    "stablehlo.divide, 5e-324 1e-323 1.5e-323 5e-324, 0.5, 0.5",
    "stablehlo.sqrt, -4.0 -0.0, 0.0, -2.0",
    "stablehlo.sqrt, 1.7976931348623157e+308 1.7976931348623157e+308, 1.4730945569055652e+154, 6.1017574412827024e+153",
    "stablehlo.sqrt, 5e-324 5e-324, 2.4421097261308304e-162, 1.0115549693666347e-162",
    "stablehlo.log, 0.6 0.8, 2.2204460492503132e-17, 0.9272952180016123",
    "stablehlo.log, -1.7976931348623157e+308 -1.7976931348623157e+308, 710.1292864836639, -2.356194490192345",
    "stablehlo.log_plus_one, -1.465412771857565 -0.8850937531085948, -4.802958057315768e-20, -2.05489724033629",
    "stablehlo.log_plus_one, -3.111507638930571e-61 7.888609052210118e-31, 4.840739893561648e-122, 7.888609052210118e-31",
    "stablehlo.exponential, 1400.0 1e-320, Infinity, 1.0286552088939738e+288",
    "stablehlo.exponential, -740.0 2.0, -1.73e-322, 3.8e-322",
    "stablehlo.exponential, -Infinity -0.0, 0.0, -0.0",
    "chlo.sinh, -5.8e-17 -4.2e+128, 1.3169769682543619e-17, -0.9738796066560942",
    "chlo.cosh, -710.7 0.8, 1.5671417683407406e+308, -1.6135895890477161e+308",
    "chlo.cosh, 1e-200 1e-110, 1.0, 1e-310",
    "chlo.asin, 2.0 -0.0, 1.5707963267948966, -1.3169578969248168",
    "chlo.asin, 1.0 1e-320, 1.5707963267948966, 9.99994433575849e-161",
    "chlo.acos, 1000.0 1e-310, 1.0000005e-313, -7.600902209541989",
    "chlo.acos, 0.0 NaN, 1.5707963267948966, NaN",
    "chlo.acosh, -2e-16 -0.0, 0.0, -1.5707963267948968",
    "chlo.acosh, -Infinity Infinity, Infinity, 2.356194490192345",
    "chlo.asinh, -0.0 710.0, -7.258411654661591, 1.5707963267948966",
    "chlo.atanh, 1.0 1e-300, 345.73433753938684, 0.7853981633974483",
    "chlo.atanh, 0.6 -0.8, 0.34657359027997264, -0.7853981633974483",
    "chlo.atanh, 1e+300 -0.0, 1e-300, -1.5707963267948966",
    "chlo.atan, -0.0 3.0, -1.5707963267948966, 0.34657359027997264",
  })
  void agreesWithMpcAtTheHardPlaces(String op, String parts, double re, double im) {
    double[] got = run(lowered(op, "c128"), numbers(parts));
    double[] expected = {re, im};
    for (int part = 0; part < 2; part++) {
      if (expected[part] == 0 || !Double.isFinite(expected[part])) {
        assertThat(Double.toString(got[part])).isEqualTo(Double.toString(expected[part]));
      } else {
        assertThat(got[part]).isCloseTo(expected[part], within(3 * Math.ulp(expected[part])));
      }
    }
  }

  /** By MPFR, the real part is finite, and overflows once the second number moves by one step. */
  @ParameterizedTest
  @CsvSource({
    "stablehlo.exponential, c64, 88.722855 0.005573564, 0.0055735637",
    "chlo.cosh, c64, 89.41603 0.009446766, 0.009446765",
    "stablehlo.abs, c64, 3.4028233e+38 1.4389314e+35, 1.4389315e+35",
    "stablehlo.multiply, c64, 3.402806e+38 -7.02087e+37 0.58735335 2.0, -7.0208707e+37",
    "stablehlo.divide, c64, 3.4020598e+38 3.190961e+38 0.9999998 0.9375, 3.1909611e+38",
    "stablehlo.exponential, c128, 709.7827128934154 7.918822599681822e-06, 7.91882259968182e-06",
    "chlo.cosh, c128, 710.4758600739468 2.398827639639672e-06, 2.3988276396396715e-06",
    "stablehlo.abs, c128, 1.797693134862315e+308 5.682532516808715e+300, 5.682532516808716e+300",
    "stablehlo.multiply, c128, 1.7912461541583734e+308 -1.2893961407884866e+306 1.0 0.5, -1.2893961407884867e+306",
    "stablehlo.divide, c128, 1.7976931313936858e+308 1.1940213830606831e+308 1.0000000000000007 0.6641964385817356, 1.1940213830606833e+308",
  })
  void overflowStartsAtExactlyTheRightInput(String op, String type, String parts, double next) {
    Kernel kernel = lowered(op, type);
    double[] input = numbers(parts);
    assertThat(run(kernel, input)[0]).isFinite();
    input[1] = next;
    assertThat(run(kernel, input)[0]).isInfinite();
  }

  /**
   * A search seldom comes within an ulp of overflow at a huge angle, so this looks for such inputs.
   */
  @ParameterizedTest
  @ValueSource(strings = {"c64", "c128"})
  void expOverflowsRightlyAtAnglesOfEverySize(String type) {
    Kernel kernel = lowered("stablehlo.exponential", type);
    FloatFormat format = kernel.outputTypes().get(0).format();
    Random random = new Random(1);
    int top = Math.getExponent(format.maxFinite());
    for (int found = 0; found < 60; ) {
      double y = format.round(Math.scalb(random.nextDouble(1, 1.9), random.nextInt(top + 1)));
      double cos = Math.abs(StrictMath.cos(y));
      double x = format.round(StrictMath.log(format.maxFinite()) - StrictMath.log(cos));
      double quarter = StrictMath.exp(x / 2) * cos * (StrictMath.exp(x / 2) / 4);
      if (Math.abs(quarter / (format.maxFinite() / 4) - 1) < Math.scalb(2.0, -format.precision())) {
        found++;
        double due = format.decode(ComplexFunction.EXP.real().round(format, x, y));
        assertThat(Double.isInfinite(run(kernel, x, y)[0]))
            .as("%s", List.of(x, y))
            .isEqualTo(Double.isInfinite(due));
      }
    }
  }
}
