package org.ulpgate.numerics.asymptotic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.Jet;
import org.ulpgate.numerics.oracle.RealFunction;
import org.ulpgate.numerics.precise.Tier;

/** The expected values are mpmath's, at 3,000 bits. */
class AsymptoticTest {
  private static Asymptotic call(RealFunction function, Asymptotic x) {
    return x.call(function, x);
  }

  private static void assertValue(double due, double at, UnaryOperator<Asymptotic> formula) {
    Zone zone = Zone.around(at).orElseThrow();
    Jet value = formula.apply(zone.variable()).at(zone.at(Jet.constant(at)));
    assertThat(List.of(value.lower(), value.upper()))
        .allSatisfy(end -> assertThat(end).isCloseTo(due, withinPercentage(1e-12)));
  }

  @Test
  void leadingPowersCancelExactly() {
    assertValue(1.6363644884325754e-91, 0x1p-100, x -> x.subtract(call(RealFunction.TANH, x)));
    assertValue(
        -3.1346516021927665e-38,
        0x1p-60,
        x ->
            x.like(1)
                .subtract(call(RealFunction.COS, x))
                .divide(x.multiply(x))
                .subtract(x.like(0.5)));
    assertValue(
        4.0389678347315804e-28, 0x1p90, x -> x.multiply(x).add(x.like(1)).sqrt().subtract(x));
  }

  @Test
  void anExponentialComesBackFromItsOverflowOrUnderflow() {
    assertValue(
        5.148200222412014e-131,
        300,
        x -> call(RealFunction.LOG1P, call(RealFunction.EXP, x)).subtract(x));
    assertValue(
        -1398.61370563888,
        -700,
        x ->
            call(
                RealFunction.LOG,
                x.like(1)
                    .subtract(call(RealFunction.TANH, x).multiply(call(RealFunction.TANH, x)))));
    assertValue(
        5.641895835474742e-07,
        1e6,
        x -> call(RealFunction.ERFC, x).multiply(call(RealFunction.EXP, x.multiply(x))));
  }

  @Test
  void aFunctionLevelsOffAtAnExponential() {
    assertValue(1e30, 1e30, x -> x.multiply(call(RealFunction.TANH, call(RealFunction.EXP, x))));
  }

  @Test
  void aValueBelowEveryDoubleKeepsItsSign() {
    Zone zone = Zone.around(0x1p100).orElseThrow();
    Asymptotic x = zone.variable();
    Asymptotic gap = x.subtract(call(RealFunction.LOG1P, call(RealFunction.EXP, x)));
    assertThat(
            gap.valueAt(zone.between(0x1p100, 0x1p101), Tier.DOUBLE)
                .enclosure()
                .round(FloatFormat.F64))
        .hasValue(FloatFormat.F64.encode(-0.0));
  }

  @Test
  void whatHasNoSuchFormIsUnknown() {
    Asymptotic x = Zone.around(100).orElseThrow().variable();
    assertThat(
            List.of(
                call(RealFunction.SIN, x),
                call(RealFunction.LOG, x),
                x.sqrt(),
                x.like(1).divide(x.subtract(x.like(1000))),
                x.divide(x.subtract(x))))
        .allMatch(Asymptotic::isUnknown);
  }
}
