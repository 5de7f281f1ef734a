package org.ulpgate.numerics.oracle;

import static org.ulpgate.numerics.oracle.Exponentials.exp;

import org.apache.commons.math3.special.Erf;
import org.ulpgate.numerics.oracle.TaylorTable.Start;

/**
 * The error function, its complement and its inverse.
 *
 * <p>The series is DLMF 7.6.2, and the continued fraction is in DLMF 7.9.
 */
final class ErrorIntegrals {
  /** From {@code y'' = -2x y'}. Cramer's bound on Hermite functions bounds coefficient 9. */
  private static final TaylorTable ERF =
      new TaylorTable(
          -1,
          1,
          128,
          0.012,
          c -> new Start(series(c), closeSlope(c)),
          (c, k, current, following) -> hermite(c, k, k, current, following).negate());

  /**
   * {@code exp(x^2) erfc(x)}, from {@code y'' = 2x y' + 2y}. It is completely monotone, so
   * coefficient 9 is at most its value at 0, {@code 1 / gamma(5.5)}.
   */
  private static final TaylorTable SCALED_ERFC =
      new TaylorTable(
          0.5,
          8,
          128,
          0.02,
          ErrorIntegrals::startOfScaledErfc,
          (c, k, current, following) -> hermite(c, k, k + 1, current, following));

  private ErrorIntegrals() {}

  private static Real hermite(Real center, int k, int weight, Real current, Real following) {
    Real sum = following.multiply(center).multiply(k + 1).add(current.multiply(weight));
    return sum.divide((k + 1) * (k + 2) / 2.0);
  }

  private static Start startOfScaledErfc(Real x) {
    Real peak = Constant.TWO_OVER_SQRT_PI.at(x.tier);
    Real value =
        isFar(x) ? fraction(x) : series(x).complement().multiply(peak).divide(closeSlope(x));
    return new Start(value, value.multiply(x).scalb(1).subtract(peak));
  }

  static Real erf(Real x) {
    if (isInTail(x)) {
      return tail(x.abs()).complement().negateIf(x.signum() < 0);
    }
    if (Series.isTiny(x)) {
      return x.plusPower(3, -3).multiply(Constant.TWO_OVER_SQRT_PI.at(x.tier));
    }
    Real value = ERF.at(x.ball());
    return value != null ? value : series(x);
  }

  static Real erfc(Real x) {
    if (!isInTail(x)) {
      return erf(x).complement();
    }
    return x.signum() > 0 ? tail(x) : tail(x.negate()).negate().add(2);
  }

  private static boolean isInTail(Real x) {
    return x.signum() != 0 && (x.tier.isBig() ? isFar(x) : Math.abs(x.estimate()) > 0.5);
  }

  /** Short of here, {@code 1 - erf(x)} loses under a fifth of the tier's bits. */
  private static boolean isFar(Real x) {
    double estimate = x.estimate();
    return estimate * estimate > x.tier.bits() / 8.0;
  }

  /** {@code erf'(x)}. */
  private static Real slope(Real x) {
    return exp(x.square().negate()).multiply(Constant.TWO_OVER_SQRT_PI.at(x.tier));
  }

  /** {@code erf'(x)} for a moderate x, with all the bits that a table would lose. */
  private static Real closeSlope(Real x) {
    return x.square().negate() instanceof Ball power
        ? CoreSeries.exp(power, CoreSeries::expOfRest)
            .multiply(Constant.TWO_OVER_SQRT_PI.at(x.tier))
        : slope(x);
  }

  /** {@code erf'(x) (x + 2x^3/3 + 4x^5/15 + ...)}, whose terms have one sign. */
  private static Real series(Real x) {
    if (x instanceof Special) {
      return x;
    }
    Real ratio = x.square().scalb(1).ball();
    if (ratio.exponent() > 12) {
      return Ball.aroundZero(x.tier, 0);
    }
    int settled = (int) Math.ceil(ratio.enclosure().upper());
    return Series.sum(x, settled, (term, k) -> term.multiply(ratio).divide(2 * k + 1))
        .multiply(closeSlope(x));
  }

  /** erfc for an x above 1/2. */
  private static Real tail(Real x) {
    if (x.isInfinite()) {
      return x.like(0);
    }
    if (x.lowExponent() > x.tier.bits() / 2) {
      // erfc(x) is within 1 / 2x^2 of exp(-x^2) / (x sqrt(pi)), relative to that.
      Real log = Exponentials.log(x.multiply(Constant.SQRT_PI.at(x.tier))).widen(-x.tier.bits());
      return exp(x.square().add(log).negate());
    }
    Real scaled = SCALED_ERFC.at(x.ball());
    if (scaled == null && !isFar(x)) {
      return series(x).complement();
    }
    return exp(x.square().negate()).multiply(scaled != null ? scaled : fraction(x));
  }

  /**
   * {@code exp(x^2) erfc(x)} for a positive x, by Laplace's fraction {@code x + (1/2)/(x + (2/2)/(x
   * + ...))}. Its denominators grow with depth, as the repeated integrals of erfc are log-concave
   * in their order, so denominator n lies between fixed points n and n + 1.
   */
  private static Real fraction(Real x) {
    int levels = levels(Math.min(x.estimate(), 0x1p400), x.tier.bits());
    Real denominator = fixedPoint(x, levels).hull(fixedPoint(x, levels + 1));
    for (int k = levels; k > 0; k--) {
      denominator = x.add(x.like(k / 2.0).divide(denominator)).ball();
    }
    return denominator.multiply(Constant.SQRT_PI.at(x.tier)).reciprocal();
  }

  /** The positive t with {@code t = x + (n/2) / t}. */
  private static Real fixedPoint(Real x, int n) {
    return x.add(x.square().add(2 * n).sqrt()).scalb(-1);
  }

  /** How deep the fraction must go, from an estimate of how much each level damps an error. */
  private static int levels(double x, int bits) {
    double error = 1;
    int gained = 0;
    int k = 0;
    while (gained < bits) {
      k++;
      double denominator = x + Math.sqrt(x * x + 2 * k);
      error *= 2 * k / (denominator * denominator);
      gained -= Math.getExponent(error);
      error = Math.scalb(error, -Math.getExponent(error));
    }
    return k;
  }

  /**
   * Newton's method from a double-precision seed, the last step in ball arithmetic: the root lies
   * in {@code y + residual / erf'(Y)} once that falls inside the neighbourhood Y of y. Infinite at
   * 1 and -1, NaN beyond.
   */
  static Real erfInv(Real x) {
    Real size = x.abs();
    Real gap = size.complement();
    if (gap.signum() <= 0) {
      boolean outside = gap.signum() < 0 || gap.isNaN();
      return outside ? x.like(Double.NaN) : gap.isZero() ? x.divide(gap) : Real.unknown(x.tier);
    }
    if (Series.isTiny(x)) {
      return x.multiply(Constant.SQRT_PI.at(x.tier)).scalb(-1).plusPower(3, 3);
    }
    // Beyond the exponents of a ball, no step could be told from the next.
    if (x.signum() == 0 || gap.lowExponent() < -Ball.SATURATED) {
      return Real.unknown(x.tier);
    }
    Real y =
        x.like(
            gap.exponent() < -40
                ? seedInTail(gap)
                : Erf.erfInv(Math.min(size.estimate(), Math.nextDown(1.0))));
    Real root = Real.unknown(x.tier);

    for (int steps = 0; steps < 64; steps++) {
      Real residual = y.estimate() < 1 ? size.subtract(erf(y)) : erfc(y).subtract(gap);
      Real step = residual.divide(slope(y));
      int reach = step.exponent() + 1;
      Real bounded = residual.divide(slope(y.widen(reach)));
      root = bounded.exponent() <= reach ? y.add(bounded) : Real.unknown(x.tier);
      if (2 * (y.exponent() - reach) >= x.tier.bits() - 16
          || !(y.add(step).ball() instanceof Ball next)) {
        break;
      }
      y = next.midpoint();
    }
    return root.negateIf(x.signum() < 0);
  }

  /** Near the y with a tiny {@code erfc(y)}, which is about {@code exp(-y^2) / (y sqrt(pi))}. */
  private static double seedInTail(Real gap) {
    double depth = -Exponentials.log(gap).estimate();
    double y = Math.sqrt(depth);
    for (int i = 0; i < 4; i++) {
      y = Math.sqrt(depth - StrictMath.log(y * Math.sqrt(Math.PI)) - 1 / (2 * y * y));
    }
    return y;
  }
}
