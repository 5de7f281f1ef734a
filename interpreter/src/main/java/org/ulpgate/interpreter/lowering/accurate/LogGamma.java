package org.ulpgate.interpreter.lowering.accurate;

import static org.ulpgate.interpreter.lowering.Term.abs;
import static org.ulpgate.interpreter.lowering.Term.exp;
import static org.ulpgate.interpreter.lowering.Term.log;
import static org.ulpgate.interpreter.lowering.Term.pow;
import static org.ulpgate.interpreter.lowering.Term.roundEven;
import static org.ulpgate.interpreter.lowering.Term.select;
import static org.ulpgate.interpreter.lowering.Term.sin;

import org.ulpgate.interpreter.lowering.Term;

/**
 * log |gamma(x)|: within 4 ulp for x > 0, the roots at 1 and 2 included. For x < 0 it is within 4
 * ulp or an absolute floor of 4e-7 in f32 and 8e-16 in f64. It is +infinity at the poles and at
 * both infinities.
 */
final class LogGamma {
  /** log(2 pi) / 2 - 1 / 2. */
  private static final double STIRLING_CONSTANT = 0.4189385332046727;

  /** log(2 / pi) / 2. */
  private static final double REFLECTED_CONSTANT = -0.22579135264472744;

  private LogGamma() {}

  static Term of(Term x) {
    Term a = abs(x);
    Term zero = x.like(0);
    Term shifted = a.lt(0.5);
    Term small = a.lt(4);
    Term remainder = stirlingRemainder(a).called("remainder");

    // lgamma(a) = lead + rest, but lgamma(1 + a) where shifted.
    Term stirling = a.sub(0.5).mul(log(a).sub(1)).called("stirling");
    Term lead = select(small, aroundRoots(a, shifted), stirling);
    Term rest = select(small, zero, remainder.add(STIRLING_CONSTANT));
    Term positive = lead.add(select(shifted, log(a).neg(), rest)).called("positive");

    // 1 / |gamma(-a)| = gamma(1 + a) |sin(pi a)| / pi. Where this can be near 1, the logarithms of
    // its factors would cancel, so Stirling's formula is multiplied out under a single logarithm.
    Term toPole = abs(a.sub(roundEven(a))).called("to_pole");
    Term multiplied = a.ge(2).and(a.lt(x.pick(26, 140)));
    Term scale = select(multiplied, pow(a, a.sub(0.5)).mul(exp(x)), x.like(1 / Math.PI));
    Term product = sin(toPole.mul(Math.PI)).mul(select(shifted, x.like(1), a)).mul(scale);
    Term minor = log(product).add(select(multiplied, remainder.add(REFLECTED_CONSTANT), rest));
    Term negative = select(multiplied, zero, lead).add(minor).neg().called("negative");

    // The formula's own error would move the last x whose result is finite.
    Term infinity = x.like(Double.POSITIVE_INFINITY);
    Term overflows = x.gt(x.pick(0x1.895f1ap121, 0x1.754d9278b51a7p1014));
    return select(
        x.lt(0), select(toPole.gt(0), negative, infinity), select(overflows, infinity, positive));
  }

  /** lgamma(a) - (a - 1/2) log a + a - log(2 pi) / 2, for a >= 2. */
  static Term stirlingRemainder(Term a) {
    Term inverse = a.like(1).div(a);
    return a.pick(GammaTables.STIRLING_F32, GammaTables.STIRLING_F64)
        .at(inverse.mul(inverse))
        .mul(inverse);
  }

  /**
   * lgamma(y) = (y - 1) (y - 2) / d(y) on [1/2, 4], where y is a, or 1 + a if shifted. The fit is
   * only what d lacks of a straight line, so that its rounding errors hardly count.
   */
  private static Term aroundRoots(Term a, Term shifted) {
    Term fromOne = select(shifted, a, a.sub(1));
    Term fromTwo = select(shifted, a.sub(1), a.sub(2));
    Term bend = a.pick(GammaTables.LGAMMA_F32, GammaTables.LGAMMA_F64).at(fromOne.add(0.5));
    return fromOne.mul(fromTwo).div(fromOne.mul(0.5).add(bend).add(1.75)).called("around_roots");
  }
}
