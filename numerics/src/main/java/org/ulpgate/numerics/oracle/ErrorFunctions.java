package org.ulpgate.numerics.oracle;

import static org.ulpgate.numerics.oracle.Exponentials.exp;

import org.apache.commons.math3.special.Erf;

/** The error function, its complement and its inverse. */
final class ErrorFunctions {
  private ErrorFunctions() {}

  static Real erf(Real x) {
    if (isInTail(x)) {
      return tail(x.abs()).complement().negateIf(x.signum() < 0);
    }
    return x instanceof Special ? x : series(x);
  }

  static Real erfc(Real x) {
    if (!isInTail(x)) {
      return erf(x).complement();
    }
    return x.signum() > 0 ? tail(x) : tail(x.negate()).negate().add(2);
  }

  /** Short of the tail, {@code 1 - erf(x)} loses under a fifth of the tier's bits. */
  private static boolean isInTail(Real x) {
    double estimate = x.estimate();
    return x.signum() != 0 && estimate * estimate > x.tier.bits() / 8.0;
  }

  /** {@code erf'(x)}. */
  private static Real slope(Real x) {
    return exp(x.square().negate()).scalb(1).divide(Constant.SQRT_PI.at(x.tier));
  }

  /** {@code erf'(x) (x + 2x^3/3 + 4x^5/15 + ...)}, whose terms have one sign. */
  private static Real series(Real x) {
    Real ratio = x.square().scalb(1).ball();
    if (ratio.exponent() > 12) {
      return Ball.aroundZero(x.tier, 0);
    }
    int settled = (int) Math.ceil(ratio.enclosure().upper());
    return Series.sum(x, settled, (term, k) -> term.multiply(ratio).divide(2 * k + 1))
        .multiply(slope(x));
  }

  /**
   * erfc for a positive x, by Laplace's fraction {@code x + (1/2)/(x + (2/2)/(x + ...))}. The part
   * left out after n levels lies between 0 and {@code (n + 1) / 2x}.
   */
  private static Real tail(Real x) {
    if (x.isInfinite()) {
      return x.like(0);
    }
    int levels = levels(x.estimate(), x.tier.bits());
    Real denominator = x.hull(x.add(x.like((levels + 1) / 2.0).divide(x)));
    for (int k = levels; k > 0; k--) {
      denominator = x.add(x.like(k / 2.0).divide(denominator)).ball();
    }
    return slope(x).scalb(-1).divide(denominator);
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
      return Series.odd(x.multiply(Constant.SQRT_PI.at(x.tier)).scalb(-1), 3);
    }
    if (x.signum() == 0) {
      return Real.unknown(x.tier);
    }
    Real y = x.like(Erf.erfInv(Math.min(size.estimate(), Math.nextDown(1.0))));
    Real root = Real.unknown(x.tier);
    for (int goodBits = 48; goodBits < 2 * x.tier.bits(); goodBits *= 2) {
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
}
