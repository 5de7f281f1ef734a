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

  /** Whether two terms of an odd or even series reach the tier's precision. */
  static boolean isTiny(Real x) {
    return x.exponent() < -x.tier.bits() / 4;
  }
}
