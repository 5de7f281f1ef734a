package org.ulpgate.interpreter.lowering.accurate;

import static org.ulpgate.interpreter.lowering.Term.abs;
import static org.ulpgate.interpreter.lowering.Term.log;
import static org.ulpgate.interpreter.lowering.Term.log1p;
import static org.ulpgate.interpreter.lowering.Term.pow;
import static org.ulpgate.interpreter.lowering.Term.roundEven;
import static org.ulpgate.interpreter.lowering.Term.select;

import org.ulpgate.interpreter.lowering.Term;
import org.ulpgate.interpreter.lowering.parts.TwoTerm;

/**
 * The digamma function: within 4 ulp for x > 0, the root at 1.46 included. For x < 0 it is within 4
 * ulp or an absolute floor of 1e-7 in f32 and 2e-16 in f64. It is -1 / x at the zeros, and NaN at
 * the other poles and at -infinity.
 */
final class Digamma {
  private static final String ROOT_LESS_ONE = "0.461632144968362341262659542325721328";

  /** log 2 as nine bits, whose multiples are exact, and the rest. */
  private static final double LN2_HEAD = 355.0 / 512;

  private static final double LN2_TAIL = -2.1219444005469057e-4;

  private Digamma() {}

  static Term of(Term x) {
    Term a = abs(x);
    Term zero = x.like(0);
    Term shifted = a.lt(1);
    Term near = ofOnePlus(select(shifted, a, a.sub(1))).called("near");

    // With w = |x - 1/2| >= 3/2, log w + excess is digamma(x), or digamma(1 - x) if x < 0.
    Term w = abs(x.sub(0.5));
    Term z = x.like(1).div(w.mul(w));
    Term excess = x.pick(GammaTables.DIGAMMA_FAR_F32, GammaTables.DIGAMMA_FAR_F64).at(z).mul(z);
    Term recurrence = select(shifted, x.like(1).div(x), zero);
    Term positive = select(x.lt(2), near.sub(recurrence), log(w).add(excess)).called("positive");

    // digamma(x) = digamma(1 - x) - pi cot(pi x) has a root between each two poles. Both sides are
    // therefore a short head and a small tail, and the heads cancel exactly.
    Term exponent = roundEven(log(w).mul(1 / LN2_HEAD));
    Term power = pow(x.like(2), exponent);
    Term logFraction = log1p(a.sub(power).add(0.5).div(power));
    Term head = select(shifted, zero, exponent.mul(LN2_HEAD));
    Term tail = select(shifted, near, exponent.mul(LN2_TAIL).add(excess).add(logFraction));
    TwoTerm cotangent = piCotPi(roundEven(x).sub(x));
    Term negative = cotangent.hi().add(head).add(cotangent.lo().add(tail)).called("negative");

    // Just below zero 1 / x swamps the rest, and the recurrence overflows at the right place.
    return select(x.lt(-0x1p-60), negative, positive);
  }

  /** digamma(1 + t) = (1 + t - root) / d(t) on [0, 1]; the fit is what d lacks of a line. */
  private static Term ofOnePlus(Term t) {
    TwoTerm root = TwoTerm.constant(t, ROOT_LESS_ONE);
    Term bend = t.pick(GammaTables.DIGAMMA_F32, GammaTables.DIGAMMA_F64).at(t);
    return t.sub(root.hi()).sub(root.lo()).div(t.mul(0.5).add(bend).add(0.8125));
  }

  /**
   * pi cot(pi r) = 1 / r - 4 r + r (1 - 4 r^2) c(r^2) for |r| <= 1/2, where the last term is below
   * 0.15.
   */
  private static TwoTerm piCotPi(Term r) {
    Term one = r.like(1);
    Term inverse = TwoTerm.split(one.div(r)).hi();
    TwoTerm halves = TwoTerm.split(r);
    Term residual = one.sub(inverse.mul(halves.hi())).sub(inverse.mul(halves.lo()));
    Term square = r.mul(r);
    Term fitted = r.pick(GammaTables.COTANGENT_F32, GammaTables.COTANGENT_F64).at(square);
    Term bend = fitted.mul(r.mul(4).mul(r.like(0.25).sub(square)));
    return TwoTerm.fastDifference(inverse, r.mul(4)).plusSmall(residual.div(r)).plusSmall(bend);
  }
}
