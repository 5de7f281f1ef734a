package org.ulpgate.conformance.tool.accuracy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.ulpgate.conformance.Command;
import org.ulpgate.conformance.api.Check;
import org.ulpgate.conformance.api.Report;
import org.ulpgate.conformance.api.Ulpgate;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.job.Lookup;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.kernel.MachineModel;

/** Both forms of the portable set. The gate holds their bounds on the IEEE machine. */
class PortableSetTest {
  private static final Ulpgate ULPGATE = new Ulpgate();
  private static final List<String> FORMS = List.of("portable", "portable-fma");

  /** No conversion to an integer is among them, since that may be out of range. */
  private static final String EXACT =
      "func.return|math.(absf|sqrt|roundeven)"
          + "|arith.(constant|(add|sub|mul|div|neg|cmp|minimum|maximum)f|(add|sub|cmp|and)i"
          + "|shli|shr[su]i|select|bitcast|sitofp)"
          + "|stablehlo.(constant|add|subtract|multiply|divide|negate|abs|sign|sqrt|minimum|maximum"
          + "|compare|select|and|shift_.*|bitcast_convert|round_nearest_even|reduce_precision)";

  private static ModuleOp lowered(String op, String type, String form) {
    return ULPGATE.lower(Modules.ofOneOp(op, Lookup.type(type)), form);
  }

  @ParameterizedTest
  @FieldSource("FORMS")
  void whatHasABoundIsMadeOfExactlySpecifiedOps(String form) {
    for (Bound bound : Bound.of(form)) {
      List<Op> ops = lowered(bound.op(), bound.type(), form).entry().body().ops();
      assertThat(ops)
          .filteredOn(op -> !op.name().matches(EXACT))
          .filteredOn(
              op -> !(op.name().equals("stablehlo.convert") && op.resultType().element().isFloat()))
          .extracting(Op::name)
          .as("%s", bound)
          .hasSameElementsAs(form.equals("portable") ? List.of() : List.of("math.fma"));
    }
  }

  /** The expected values are MPFR's: at overflow, underflow, poles and the ends of each piece. */
  @ParameterizedTest
  @CsvSource({
    "math.exp, 709.782712893384, 1.7976931348622732e+308",
    "math.exp, 709.7827128933841, Infinity",
    "math.exp, -745.1332191019411, 5e-324",
    "math.exp, -745.1332191019412, 0.0",
    "math.exp, -708.4, 2.217119081664265e-308",
    "math.exp2, -1074.0, 5e-324",
    "math.exp2, 1023.0, 8.98846567431158e+307",
    "math.exp2, 0.5, 1.4142135623730951",
    "math.expm1, 709.782712893384, 1.7976931348622732e+308",
    "math.expm1, 0.3466, 0.41425091185052865",
    "math.expm1, -37.0, -0.9999999999999999",
    "math.expm1, -0.0, -0.0",
    "math.expm1, 5.0e-324, 5e-324",
    "math.log, 5.0e-324, -744.4400719213812",
    "math.log, 1.7976931348623157e+308, 709.782712893384",
    "math.log, 0.9999999999999999, -1.1102230246251565e-16",
    "math.log, -0.0, -Infinity",
    "math.log, -1.0, NaN",
    "math.log2, 5.0e-324, -1074.0",
    "math.log2, 1.0, 0.0",
    "math.log10, 1.0e+22, 22.0",
    "math.log1p, -0.9999999999999999, -36.7368005696771",
    "math.log1p, 0.4142135623730951, 0.3465735902799727",
    "math.log1p, 1.7976931348623157e+308, 709.782712893384",
    "math.log1p, -0.0, -0.0",
    "math.log1p, -1.0, -Infinity",
    "math.tanh, -0.7500000000000001, -0.6351489523872874",
    "math.tanh, 19.0, 0.9999999999999999",
    "math.tanh, -0.0, -0.0",
    "stablehlo.logistic, -740.0, 4.2e-322",
    "stablehlo.logistic, -4.157294, 0.01540870525291299",
    "math.atan, 0.5625, 0.5123894603107377",
    "math.atan, -1.7777777777777777, -1.0584068664841588",
    "math.atan, 1.0e+300, 1.5707963267948966",
    "math.cbrt, -27.0, -3.0",
    "math.cbrt, 5.0e-324, 1.7031839360032603e-108",
    "math.cbrt, 1.7976931348623157e+308, 5.643803094122362e+102",
    "math.atan2, -0.0 -0.0, -3.141592653589793",
    "math.atan2, 0.0 0.0, 0.0",
    "math.atan2, 5.0e-324 1.0e-323, 0.4636476090008061",
    "math.atan2, 1.7976931348623157e+308 -1.7e+308, 2.3282710164435296",
    "math.atan2, 1.0e-300 1.0e+10, 1e-310",
  })
  void isWithinAStepOfMpfrAtTheHardPlaces(String op, String operands, double expected) {
    for (String form : FORMS) {
      Tensor result = ULPGATE.run(lowered(op, "f64", form), operands.split(" ")).results().get(0);
      Double got = Double.longBitsToDouble(result.bitsAt(0)[0]);
      double step = Double.isFinite(expected) && expected != 0 ? Math.ulp(expected) : 0;
      assertThat(got)
          .as(form)
          .isIn(expected, expected - step, step == 0 ? expected : expected + step);
    }
  }

  @ParameterizedTest
  @FieldSource("FORMS")
  @Tag("long")
  void theBoundsHoldWhereProductsAreFusedAndSubnormalsFlushed(String form) {
    CheckOptions accelerator =
        CheckOptions.DEFAULT.withSamples(3000).with(new MachineModel(true, true, Map.of()));
    for (Bound bound : Bound.of(form)) {
      if (bound.type().equals("f32")) {
        Report report =
            ULPGATE.check(Check.op(bound.op(), "f32", form).with(bound.demandedOf(accelerator)));
        assertThat(report.passed()).as(report::toString).isTrue();
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"tensor<2xf16>, false", "vector<2xf16>, false", "tensor<?xf16>, true"})
  void mathNeedsStableHloOnlyForAShapeThatIsNotKnown(String type, boolean needed) {
    String text = "func.func @main(%x: T) -> T { %y = math.sinh %x : T\n return %y : T }";
    ModuleOp lowered = ULPGATE.lower(ULPGATE.parse(text.replace("T", type)), "portable-fma");
    assertThat(Modules.print(lowered).contains("stablehlo.")).isEqualTo(needed);
    assertThat(ULPGATE.run(lowered, "[1.0, -2.0]").results().get(0).toString())
        .startsWith("dense<[1.175, -3.627]>");
  }

  /** A step short of the least normal number, XLA's result for the second input was flushed. */
  @ParameterizedTest
  @CsvSource({"1.3264032e-38", "1.3264033e-38"})
  void erfInvStaysNormalBesideTheLeastNormalNumber(String x) {
    Tensor result = ULPGATE.run(lowered("chlo.erf_inv", "f32", "portable"), x).results().get(0);
    assertThat(Float.intBitsToFloat((int) result.bitsAt(0)[0])).isEqualTo(Float.MIN_NORMAL);
  }

  @Test
  void theTableShowsTheChosenSet() {
    Command table =
        Command.of(
            "accuracy", "--lowering=portable", "--op=math.exp", "--type=f32", "--samples=999");
    assertThat(table.status()).isZero();
    assertThat(table.out())
        .contains("| portable | ops |", "| exp | f32 | 1 | - | - | - | - | >= 0.");
    assertThat(Command.of("accuracy", "--lowering=classic").err()).contains("has no bounds");
  }

  @ParameterizedTest
  @FieldSource("FORMS")
  @Tag("shared")
  void passesStableHlosSuite(String form) {
    Command conform =
        Command.ulpgate(
            "conform",
            Command.SHARED.resolve("suites/stablehlo"),
            "--lowering=" + form,
            "--exclusions="
                + System.getProperty("ulpgate.root")
                + "/conformance/stablehlo-exclusions.txt");
    assertThat(conform.status()).as(conform.out()).isZero();
  }
}
