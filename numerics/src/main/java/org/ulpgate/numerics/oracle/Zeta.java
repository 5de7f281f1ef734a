package org.ulpgate.numerics.oracle;

import static org.ulpgate.numerics.oracle.Powers.pow;

import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Hurwitz's zeta function, the sum over {@code k >= 0} of {@code (q + k)^-s}, and polygamma.
 *
 * <p>As in XLA, zeta is +infinity at s = 1 and NaN below; for {@code q <= 0} it is NaN unless s is
 * an integer; and at the poles in q it is +infinity for an even s and NaN for an odd one.
 *
 * <p>The summation is that of Johansson, "Rigorous high-precision computation of the Hurwitz zeta
 * function and its derivatives" (arXiv:1309.2877).
 */
final class Zeta {
  /** Up to here n! is multiplied out, which keeps it exact at some tier. */
  private static final int MAX_FACTORIAL = 200;

  private Zeta() {}

  static Real zeta(Real s, Real q) {
    return weighted(s, q.compact(), base -> pow(base, s.negate()));
  }

  /** {@code (-1)^(n + 1) n! zeta(n + 1, x)}; digamma at n = 0; NaN unless n is a natural number. */
  static Real polygamma(Real n, Real x) {
    if (n.isZero()) {
      return Gamma.digamma(x);
    }
    if (n.isUnknown()) {
      return n;
    }
    Optional<Boolean> natural =
        n.isFinite() && n.signum() >= 0 ? WholeNumbers.isInteger(n) : Optional.of(false);
    if (!natural.orElse(false)) {
      return natural.isEmpty() ? Real.unknown(n.tier) : n.like(Double.NaN);
    }
    Real s = n.add(1);
    return weighted(s, x.compact(), base -> factorialOverPower(s, base))
        .negateIf(!WholeNumbers.isOdd(n));
  }

  /**
   * {@code (s - 1)! / base^s}; for a large s in logarithms, as either alone may be out of range.
   */
  private static Real factorialOverPower(Real s, Real base) {
    if (s.estimate() > MAX_FACTORIAL) {
      return Exponentials.exp(Gamma.lgamma(s).subtract(s.multiply(Exponentials.log(base))));
    }
    Real value = pow(base, s.negate());
    for (int k = 2; k < Math.rint(s.estimate()); k++) {
      value = value.multiply(k);
    }
    return value;
  }

  /** Zeta with its largest term, {@code base^-s}, replaced by {@code weight(base)}. */
  private static Real weighted(Real s, Real q, UnaryOperator<Real> weight) {
    Real excess = s.add(-1);
    if (s.isNaN() || q.isNaN() || excess.signum() < 0) {
      return s.like(Double.NaN);
    }
    if (q.isUnknown() || excess.signum() == 0) {
      return excess.isZero() && !q.isUnknown()
          ? s.like(Double.POSITIVE_INFINITY)
          : Real.unknown(s.tier);
    }
    if (q.signum() > 0) {
      Real largest = weight.apply(q);
      return s.isInfinite() || q.isInfinite() ? largest : largest.multiply(relativeSum(s, q));
    }
    Optional<Boolean> whole = s.isInfinite() ? Optional.of(false) : WholeNumbers.isInteger(s);
    if (whole.isEmpty() || q.signBit() == 0) {
      return Real.unknown(s.tier);
    }
    return whole.get() ? reflected(s, q, weight) : s.like(Double.NaN);
  }

  /** With f the fraction of q: {@code zeta(s, f) + (-1)^s (zeta(s, 1 - f) - zeta(s, 1 - q))}. */
  private static Real reflected(Real s, Real q, UnaryOperator<Real> weight) {
    boolean odd = WholeNumbers.isOdd(s);
    Real above = q.subtract(q.floor());
    Real below = above.complement();
    if (q.isInfinite() || above.isZero()) {
      return s.like(odd ? Double.NaN : Double.POSITIVE_INFINITY);
    }
    if (above.signum() <= 0 || below.signum() <= 0) {
      return Real.unknown(s.tier);
    }
    Real beyond = q.complement();
    Real lead = above.subtract(below);
    if (odd && lead.isZero()) {
      return weighted(s, beyond, weight);
    }
    Real base = lead.estimate() < 0 ? above : below;
    Real negative = sumOver(s, below, base).subtract(sumOver(s, beyond, base));
    return weight.apply(base).multiply(sumOver(s, above, base).add(negative.negateIf(odd)));
  }

  /** {@code base^s zeta(s, q)}. */
  private static Real sumOver(Real s, Real q, Real base) {
    return pow(base.divide(q), s).multiply(relativeSum(s, q));
  }

  /**
   * {@code q^s zeta(s, q)} for a positive q: term by term until the rest, which an integral bounds,
   * is negligible, or until Euler and Maclaurin's formula converges.
   */
  private static Real relativeSum(Real s, Real q) {
    int bits = s.tier.bits();
    double far = EulerMaclaurin.threshold(s.tier) + s.estimate();
    Real excess = s.add(-1);
    Real rest = s.like(0);
    Real term = s.like(1);
    Real x = q;
    int k = 0;
    while (x.estimate() < far && k < 4 * bits) {
      rest = k == 0 ? rest : rest.add(term);
      x = q.add(++k);
      term = pow(q.divide(x), s);
      Real most = x.divide(excess).add(1);
      if (term.exponent() + most.exponent() < -bits) {
        return rest.add(Span.closed(term, term.multiply(most))).add(1);
      }
    }
    Real integral = x.divide(excess).add(0.5);
    Real tail =
        integral.add(EulerMaclaurin.corrections(s.divide(x), s, x, integral.exponent() - bits));
    return k == 0 ? tail : rest.add(term.multiply(tail)).add(1);
  }
}
