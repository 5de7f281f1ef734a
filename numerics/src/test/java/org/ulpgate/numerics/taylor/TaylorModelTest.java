package org.ulpgate.numerics.taylor;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.Expansions;
import org.ulpgate.numerics.oracle.Multiples;
import org.ulpgate.numerics.oracle.Real;
import org.ulpgate.numerics.oracle.RealFunction;
import org.ulpgate.numerics.precise.Tier;

class TaylorModelTest {
  private static final int PRECISION = 75;

  /** The oracle's values at 192 bits, which are held to MPFR's, share no series with the models. */
  @ParameterizedTest
  @EnumSource
  void holdsEachFunctionAndIsSharpOnNarrowIntervals(RealFunction function) {
    Random random = new Random(function.ordinal());
    int sharp = 0;
    for (int i = 0; i < Integer.getInteger("ulpgate.intervals", 60); i++) {
      int scale = i % 5 == 0 ? random.nextInt(-1000, 1000) : random.nextInt(-3, 4);
      double center = Math.scalb(random.nextInt(-1024, 2048) / 1024.0, scale);
      double radius = Math.scalb(1.0, scale - random.nextInt(12));
      double other = i % 2 == 0 ? 3 : -0.75;
      boolean variesLast = function.arity() == 1 || i % 4 < 2;
      TaylorModel x = TaylorModel.variable(PRECISION).multiply(radius).add(center);
      TaylorModel first = variesLast && function.arity() == 2 ? TaylorModel.of(other) : x;
      TaylorModel model = Expansions.apply(function, first, variesLast ? x : TaylorModel.of(other));
      for (double t = -1; t <= 1 && !model.isUnknown(); t += 0.5) {
        Real at = Real.of(Tier.BITS_192, center + radius * t);
        Real fixed = Real.of(Tier.BITS_192, other);
        Real exact =
            function.arity() == 1
                ? function.apply(at)
                : variesLast ? function.apply(fixed, at) : function.apply(at, fixed);
        TaylorModel due = TaylorModel.of(exact.enclosure());
        TaylorModel gap = model.at(TaylorModel.of(t)).subtract(due);

        assertThat(exact.enclosure().head()).as("at %s +- %s", center, radius).isFinite();
        assertThat(Expansions.signum(gap)).as("at %s + %s * %s", center, radius, t).isZero();
        sharp += gap.exponent() < due.exponent() - 64 ? 1 : 0;
      }
    }
    assertThat(sharp).isGreaterThan(10);
  }

  @Test
  void cancelsSharedErrorsOfEveryOrder() {
    TaylorModel x = TaylorModel.variable(PRECISION).scalb(-4).add(1.5);
    TaylorModel low = TaylorModel.symbol(1, PRECISION).scalb(-27);
    TaylorModel high = x.subtract(low);
    TaylorModel square =
        high.multiply(high).add(high.multiply(low).scalb(1)).add(low.multiply(low));

    assertThat(square.subtract(x.multiply(x)).size(0)).isLessThan(0x1p-100);
    assertThat(low.subtract(TaylorModel.symbol(2, PRECISION).scalb(-27)).size(-26))
        .isBetween(1.0, 1.001);
  }

  /** The worst case of f64 is from Muller's Elementary Functions; 355/113 is Zu Chongzhi's. */
  @Test
  void findsTheFloatsNearestToMultiples() {
    assertThat(Multiples.ofHalfPi().nearest(FloatFormat.F64))
        .contains(Math.scalb(6381956970095103.0, 797));
    assertThat(Multiples.of(new BigDecimal("3.14159265358979")).nearest(FloatFormat.F16))
        .contains(355.0);
  }
}
