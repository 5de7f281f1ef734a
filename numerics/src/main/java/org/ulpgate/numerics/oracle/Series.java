package org.ulpgate.numerics.oracle;

/** Power series summed to a tier's precision, with the omitted terms added to the radius. */
final class Series {
  /** Makes term {@code k} from the one before it; the first term is number 0. */
  interface Step {
    Real next(Real previous, int k);
  }

  private Series() {}

  /** Sums terms that each, past term {@code settled}, are at most half the one before. */
  static Real sum(Real first, int settled, Step step) {
    Real term = first;
    Real sum = first;
    for (int k = 1; term.isFinite(); k++) {
      term = step.next(term, k).ball();
      sum = sum.add(term);
      if (k >= settled && term.exponent() < sum.exponent() - first.tier.bits()) {
        return sum.widen(term.exponent());
      }
    }
    return Real.unknown(first.tier);
  }

  /** Whether {@link #odd} reaches the tier's precision. */
  static boolean isTiny(Real x) {
    return x.exponent() < -x.tier.bits() / 4;
  }

  /**
   * {@code x + x^3 / divisor + ...} for a tiny x, where the later terms come to less than {@code
   * x^2} times the second. The result knows on which side of x it lies.
   */
  static Real odd(Real x, double divisor) {
    return x.isZero()
        ? x
        : x.add(x.square().multiply(x).divide(roughly(x, divisor, 2 * x.exponent() + 1)));
  }

  /** A value that is off by at most {@code 2^exponent} of itself. */
  static Real roughly(Real like, double value, int exponent) {
    return like.like(value).widen(exponent + Math.getExponent(value) + 1);
  }
}
