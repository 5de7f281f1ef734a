package org.ulpgate.interpreter.lowering;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.eval.ScalarFunction.NotElementwiseException;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.lowering.builtin.LoweringSets;

class ClassicTest {
  private static final LoweringSet CLASSIC = LoweringSets.named("classic").orElseThrow();

  private static LoweringSet.Lowered lower(String op, String type) {
    return CLASSIC.apply(Modules.ofOneOp("chlo." + op, ElementType.named(type).orElseThrow()));
  }

  private static long run(String op, String type, long input) throws NotElementwiseException {
    ModuleOp module = lower(op, type).module();
    assertThat(Modules.print(module)).doesNotContain("chlo.");
    return ScalarFunction.of(module, module.entry()).kernel().evaluate(input)[0];
  }

  /** The true values are from mpmath. Each branch of each formula has a row. */
  @ParameterizedTest
  @CsvSource({
    "acos, 0.3, 1.2661036727794992",
    "acos, -1, 3.141592653589793",
    "acosh, 2.5, 1.566799236972411",
    "acosh, 1e+200, 461.2101657793691",
    "asin, -0.6, -0.6435011087932844",
    "asinh, -1e-09, -1e-09",
    "asinh, 3, 1.8184464592320668",
    "asinh, -1e+200, -461.2101657793691",
    "atan, 7, 1.4288992721907328",
    "atanh, 0.4, 0.42364893019360184",
    "tan, 1, 1.5574077246549023",
    "erf, 0.5, 0.5204998778130465",
    "erf, -1.2, -0.9103139782296353",
    "erf, 3, 0.9999779095030014",
    "erf, 9, 1.0",
    "erf, 30, 1.0"
  })
  void formulasAreNearTheTrueValues(String op, double x, double expected)
      throws NotElementwiseException {
    double got = Double.longBitsToDouble(run(op, "f64", Double.doubleToLongBits(x)));
    assertThat(Math.abs(got - expected)).isLessThanOrEqualTo(4 * Math.ulp(expected));
  }

  @Test
  void flawsAreKept() throws NotElementwiseException {
    // The correctly rounded value is 0x00fd8f59.
    assertThat(run("erf", "f32", 0x00e0b62f)).isEqualTo(0x00fd8f34);
    assertThat(Float.intBitsToFloat((int) run("erf", "f32", 0x40671065))).isGreaterThan(1);
  }

  @ParameterizedTest
  @CsvSource({
    "is_inf, 0xFC00, 1",
    "is_inf, 0x7E00, 0",
    "is_pos_inf, 0xFC00, 0",
    "is_pos_inf, 0x7C00, 1",
    "is_neg_inf, 0xFC00, 1"
  })
  void infinitiesAreTold(String op, long bits, long expected) throws NotElementwiseException {
    assertThat(run(op, "f16", bits)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"erf, bf16, not bf16", "acos, c64, for real types", "sinh, f32, has no lowering"})
  void decliningGivesTheReason(String op, String type, String reason) {
    LoweringSet.Lowered lowered = lower(op, type);
    assertThat(lowered.rewritten()).isZero();
    assertThat(lowered.declined()).singleElement().asString().contains("chlo." + op, reason);
  }

  @ParameterizedTest
  @CsvSource({
    "*x, 3x, '', ranked",
    "3x3x, 3x, {broadcast_dimensions = array<i64: 0>}, pad the lower rank"
  })
  void broadcastsDeclineWhatShapeOpsCannotExpress(
      String left, String right, String attributes, String reason) {
    String text =
        "func.func @f(%a: A, %b: B) { %0 = chlo.broadcast_add %a, %b "
            + attributes
            + " : (A, B) -> A return }";
    ModuleOp module =
        Modules.parse(
            "t",
            text.replace("A", "tensor<" + left + "f32>").replace("B", "tensor<" + right + "f32>"));
    assertThat(CLASSIC.apply(module).declined()).singleElement().asString().contains(reason);
  }

  @Test
  void constantsFollowADynamicShape() throws NotElementwiseException {
    ModuleOp fixed = Modules.ofOneOp("chlo.asinh", ElementType.F32);
    ModuleOp open = Modules.parse("t", Modules.print(fixed).replace("<f32>", "<?x2xf32>"));
    ModuleOp lowered = CLASSIC.apply(open).module();
    ModuleOp reference = CLASSIC.apply(fixed).module();
    assertThat(Modules.print(lowered)).contains("dynamic_broadcast_in_dim");
    assertThat(ScalarFunction.of(lowered, lowered.entry()).kernel())
        .isEqualTo(ScalarFunction.of(reference, reference.entry()).kernel());
  }
}
