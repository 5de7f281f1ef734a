package org.ulpgate.conformance.tool.accuracy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ulpgate.conformance.api.Check;
import org.ulpgate.conformance.api.Report;
import org.ulpgate.conformance.api.Ulpgate;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.kernel.MachineModel;

/** The accurate hyperbolic and inverse functions, and the ops that need no approximation. */
class ElementaryTest {
  private static final Ulpgate ULPGATE = new Ulpgate();
  private static final CheckOptions BRIEF = CheckOptions.DEFAULT.withSamples(3000);

  private static void assertPasses(String op, String type, CheckOptions options) {
    Report report = ULPGATE.check(Check.op(op, type, "accurate").with(options));
    assertThat(report.passed()).as(report::toString).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"sinh", "cosh", "acos", "asin", "acosh", "asinh", "atanh"})
  void staysWithinItsBound(String name) {
    MachineModel accelerator = new MachineModel(true, true, Map.of());
    for (Bound bound : Bound.of("accurate")) {
      if (bound.isReal() && bound.op().equals("chlo." + name)) {
        assertPasses(bound.op(), bound.type(), bound.demandedOf(BRIEF));
        assertPasses(
            bound.op(), bound.type(), BRIEF.with(accelerator).withMaxUlp(bound.maxUlp() + 1));
      }
    }
    assertPasses("chlo." + name, "bf16", BRIEF.withMaxUlp(0.51));
  }

  /** The expected values are MPFR's: at the ends of each domain, and where a binade ends. */
  @ParameterizedTest
  @CsvSource({
    "sinh, 710.4758600739439, 1.7976931348621744e+308",
    "sinh, -0.75, -0.82231673193583",
    "sinh, 5e-324, 5e-324",
    "sinh, 64.5, 5.140011457760233e+27",
    "cosh, -710.4758600739439, 1.7976931348621744e+308",
    "cosh, 1e-08, 1.0",
    "cosh, 1.25, 1.8884238771610158",
    "acos, 0.9999999999999999, 1.4901161193847656e-08",
    "acos, -1.0, 3.141592653589793",
    "acos, 1.0, 0.0",
    "acos, -0.4161468365471424, 2.0",
    "asin, 0.9999999999999999, 1.5707963118937354",
    "asin, -1.0, -1.5707963267948966",
    "asin, 0.479425538604203, 0.5",
    "acosh, 1.0000000000000002, 2.1073424255447014e-08",
    "acosh, 1.0, 0.0",
    "acosh, 1.7976931348623157e+308, 710.475860073944",
    "acosh, 9007199254740992.0, 37.42994775023705",
    "asinh, -1.7976931348623157e+308, -710.475860073944",
    "asinh, 0.5210953054937474, 0.5",
    "asinh, 2e-08, 2e-08",
    "atanh, 0.9999999999999999, 18.714973875118524",
    "atanh, -0.46211715726000974, -0.49999999999999994",
    "atanh, 1.0, Infinity",
  })
  void isWithinAStepOfMpfrAtTheHardPlaces(String name, String x, double expected) {
    ModuleOp lowered = ULPGATE.lower(Modules.ofOneOp("chlo." + name, ElementType.F64), "accurate");
    Tensor result = ULPGATE.run(lowered, x).results().get(0);
    double step = expected == 0 || Double.isInfinite(expected) ? 0 : Math.ulp(expected);
    assertThat(Double.longBitsToDouble(result.bitsAt(0)[0])).isCloseTo(expected, within(step));
  }

  @ParameterizedTest
  @CsvSource({
    "next_after, f8E5M2",
    "next_after, bf16",
    "next_after, f64",
    "mulhi, i8",
    "mulhi, ui8",
    "mulhi, i64",
    "mulhi, ui64",
    "square, f32",
    "square, c64",
    "conj, f32",
    "tan, f32"
  })
  void meetsTheDefaultBudget(String name, String type) {
    assertPasses("chlo." + name, type, BRIEF);
  }
}
