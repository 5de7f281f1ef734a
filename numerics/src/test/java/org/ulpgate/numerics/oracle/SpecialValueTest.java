package org.ulpgate.numerics.oracle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ulpgate.numerics.format.FloatFormat.F64;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.ulpgate.numerics.precise.Tier;

/** Values that the tables lack, as Annex G, StableHLO, XLA or a limit gives them. */
class SpecialValueTest {
  private static final double INFINITY = Double.POSITIVE_INFINITY;

  private static double[] parse(String values) {
    return Arrays.stream(values.replace("inf", "Infinity").split(" ", -1))
        .mapToDouble(Double::parseDouble)
        .toArray();
  }

  @ParameterizedTest
  @CsvSource({
    "ERF_INV, 1, inf",
    "ERF_INV, -1, -inf",
    "ERF_INV, 1.5, NaN",
    "ERF_INV, -0, -0",
    "BESSEL_I1E, -inf, -0",
    "BESSEL_I1E, -0, -0",
    "BESSEL_I1E, NaN, NaN",
    "ZETA, 1 3, inf",
    "ZETA, 0.5 3, NaN",
    "ZETA, 2 -3, inf",
    "ZETA, 3 0, NaN",
    "ZETA, 2.5 -0.5, NaN",
    "ZETA, 2 inf, 0",
    "ZETA, inf 1, 1",
    "ZETA, 1e300 1, 1",
    "ZETA, 1e300 -0.25, inf",
    "ZETA, 1e300 1.5, 0",
    "POLYGAMMA, 0 0, -inf",
    "POLYGAMMA, 1 -2, inf",
    "POLYGAMMA, 2 -2, NaN",
    "POLYGAMMA, 1.5 2, NaN",
    "POLYGAMMA, -1 2, NaN",
    "POLYGAMMA, 1e30 1e28, -inf",
    "POLYGAMMA, 1e30 1e30, -0",
    "POW, -1 1e300, 1",
    "POW, 2 -1075, 0",
    "POW, 0.25 537.5, 0",
    "POW, 134217727 2, 18014398241046528"
  })
  void realFunctions(RealFunction function, String args, String expected) {
    assertThat(function.round(F64, parse(args))).isEqualTo(F64.encode(parse(expected)[0]));
  }

  @ParameterizedTest
  @CsvSource({
    "DIVIDE, 1 -1 0 0, inf -inf",
    "DIVIDE, inf NaN 1 1, inf -inf",
    "DIVIDE, 1 1 inf NaN, 0 0",
    "DIVIDE, inf 0 inf 0, NaN NaN",
    "DIVIDE, 0 0 0 0, NaN NaN",
    "DIVIDE, 1e300 1e300 1e300 1e300, 1 0",
    "POW, 1 inf -2 0, -0 0",
    "POW, NaN 1 0 0, 1 0",
    "POW, 0 0 2 0, 0 0",
    "POW, -4 0 0.5 0, 0 2",
    "POW, 3 4 1.5 0, 2 11",
    "SIGN, 0 0, 0 0",
    "SIGN, NaN inf, NaN NaN",
    "RSQRT, inf 1, 0 -0",
    "RSQRT, -4 0, 0 -0.5",
    "CBRT, 8 -0, 2 -0",
    "LOG1P, -1 0, -inf 0",
    "EXPM1, -inf 0, -1 0",
    "LOGISTIC, 0 0, 0.5 0",
    "LOGISTIC, 1e300 1, 1 0",
    "TANH, -1e300 2, -1 -0",
    "TAN, 1 1e300, 0 1",
    "EXP, 1e300 2, -inf inf",
    "ATAN2, 0 0 -1 0, 3.141592653589793 0",
    "ASIN_ACOS_KERNEL, 1 0, 0 0"
  })
  void complexFunctions(ComplexFunction function, String args, String expected) {
    double[] wanted = parse(expected);
    MathFunction[] parts = {function.real(), function.imag()};
    for (int i = 0; i < parts.length; i++) {
      double got = F64.decode(parts[i].round(F64, parse(args)));
      boolean open = parts[i].latitude(parse(args)) == Latitude.EITHER_SIGN;
      assertThat(F64.encode(open ? Math.copySign(got, wanted[i]) : got))
          .as(parts[i].label())
          .isEqualTo(F64.encode(wanted[i]));
    }
  }

  /** Annex G asks for f(conj z) = conj f(z), which leaves no room for an open sign to go unsaid. */
  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"DIVIDE", "POW", "ATAN2", "ASIN_ACOS_KERNEL"})
  void conjugationCommutes(ComplexFunction function) {
    double[] values = parse("0 -0 0.5 -0.5 1 -1 3 -3 1e300 -1e300 inf -inf NaN");
    for (double x : values) {
      for (double y : Arrays.copyOf(values, values.length - 1)) {
        for (MathFunction part : new MathFunction[] {function.real(), function.imag()}) {
          double value = F64.decode(part.round(F64, x, y));
          if (part.latitude(x, y) == Latitude.NONE) {
            long mirrored = F64.encode(part.equals(function.real()) ? value : -value);
            assertThat(part.round(F64, x, -y))
                .as("%s(%s, %s)", part.label(), x, y)
                .isEqualTo(mirrored);
          }
        }
      }
    }
  }

  @Test
  void aQuotientJustPastATieIsDecided() {
    // The real part is about 3c (1 + 2^-120) (1 - 2^-1600), and 3c is a tie that would round down.
    double c = 0x1.0000000000003p-800;
    long bits = ComplexFunction.DIVIDE.real().round(F64, 3, 3 * 0x1p-920, c, 1);
    assertThat(F64.decode(bits)).isEqualTo(0x1.8000000000005p-799);
  }

  @Test
  void aPartThatMayBeZeroBesideAnInfinityDecidesNothing() {
    Real value =
        ComplexFunction.SIN
            .imag()
            .apply(Real.of(Tier.DOUBLE, INFINITY), Real.between(Tier.DOUBLE, 0, 1));
    assertThat(value.isUnknown()).isTrue();
  }

  @Test
  void latitudeIsGivenOnlyWhereAnnexGGivesIt() {
    assertThat(ComplexFunction.EXP.real().latitude(-INFINITY, INFINITY))
        .isEqualTo(Latitude.EITHER_SIGN);
    assertThat(ComplexFunction.EXP.real().latitude(-INFINITY, 1)).isEqualTo(Latitude.NONE);
    assertThat(ComplexFunction.SQRT.imag().latitude(-4, 0)).isEqualTo(Latitude.NONE);
    assertThat(ComplexFunction.DIVIDE.real().latitude(1, 0, 0, 0)).isEqualTo(Latitude.ANY_INFINITY);
    assertThat(ComplexFunction.DIVIDE.real().latitude(1e300, 0, 1e-300, 0))
        .isEqualTo(Latitude.NONE);
  }
}
