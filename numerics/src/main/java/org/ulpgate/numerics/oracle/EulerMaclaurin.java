package org.ulpgate.numerics.oracle;

import java.math.BigInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.ulpgate.numerics.precise.Tier;

/** The Bernoulli-number series that Stirling's formula, digamma and zeta share. */
final class EulerMaclaurin {
  /** For each tier, {@code B(2k) / (2k)!} from k = 1. */
  private static final AtomicReferenceArray<Real[]> WEIGHTS =
      new AtomicReferenceArray<>(Tier.values().length);

  private EulerMaclaurin() {}

  /** From here on, plus the order s, the series reaches a tier's precision before it diverges. */
  static int threshold(Tier tier) {
    return tier.bits() / 6;
  }

  /**
   * The sum over k of {@code B(2k) / (2k)! g(k)}, where {@code g(k + 1) = g(k) (s + 2k - 1) (s +
   * 2k) / x^2}, to within about {@code 2^tolerance}. For a positive x the summand behind it is
   * completely monotone, so the error is less than the first term left out.
   */
  static Real corrections(Real first, Real s, Real x, int tolerance) {
    Real[] weights = weights(x.tier);
    Real shrink = x.square().reciprocal().ball();
    Real factor = first.ball();
    Real sum = x.like(0);
    for (int k = 1; ; k++) {
      Real term = factor.multiply(weights[k - 1]);
      if (k == weights.length || term.exponent() < tolerance) {
        return sum.add(term.eitherSign());
      }
      sum = sum.add(term);
      factor = factor.multiply(shrink).multiply(s.add(2 * k - 1).multiply(s.add(2 * k)));
    }
  }

  private static Real[] weights(Tier tier) {
    Real[] weights = WEIGHTS.get(tier.ordinal());
    if (weights == null) {
      weights = fromTangentNumbers(tier, tier.bits() / 4 + 4);
      WEIGHTS.set(tier.ordinal(), weights);
    }
    return weights;
  }

  /**
   * {@code |B(2k)| / (2k)! = T(k) / ((2k - 1)! 4^k (4^k - 1))}, by the recurrence of Brent and
   * Harvey, "Fast computation of Bernoulli, Tangent and Secant numbers" (arXiv:1108.0286).
   */
  private static Real[] fromTangentNumbers(Tier tier, int count) {
    BigInteger[] tangent = new BigInteger[count];
    tangent[0] = BigInteger.ONE;
    for (int k = 1; k < count; k++) {
      tangent[k] = times(tangent[k - 1], k);
    }
    for (int k = 1; k < count; k++) {
      for (int j = k; j < count; j++) {
        tangent[j] = times(tangent[j - 1], j - k).add(times(tangent[j], j - k + 2));
      }
    }
    Real[] weights = new Real[count];
    BigInteger factorial = BigInteger.ONE;
    for (int k = 1; k <= count; k++) {
      BigInteger divisor = factorial.shiftLeft(2 * k).subtract(factorial);
      Real size = Real.of(tier, tangent[k - 1]).divide(Real.of(tier, divisor)).scalb(-2 * k);
      weights[k - 1] = size.negateIf(k % 2 == 0);
      factorial = times(factorial, 2 * k * (2 * k + 1));
    }
    return weights;
  }

  private static BigInteger times(BigInteger value, int factor) {
    return value.multiply(BigInteger.valueOf(factor));
  }
}
