package org.ulpgate.interpreter.lowering.accurate;

import static org.ulpgate.interpreter.lowering.Term.abs;
import static org.ulpgate.interpreter.lowering.Term.atan2;
import static org.ulpgate.interpreter.lowering.Term.exp;
import static org.ulpgate.interpreter.lowering.Term.expm1;
import static org.ulpgate.interpreter.lowering.Term.log1p;
import static org.ulpgate.interpreter.lowering.Term.max;
import static org.ulpgate.interpreter.lowering.Term.min;
import static org.ulpgate.interpreter.lowering.Term.select;
import static org.ulpgate.interpreter.lowering.Term.sign;
import static org.ulpgate.interpreter.lowering.Term.sqrt;

import java.math.BigDecimal;
import org.ulpgate.interpreter.lowering.Term;
import org.ulpgate.interpreter.lowering.parts.TwoTerm;

/**
 * The hyperbolic functions, and the inverse circular and hyperbolic ones.
 *
 * <p>Each inverse calls one primitive on a rounded argument, works out exactly what that argument
 * missed, and adds the first-order correction. That leaves two roundings, the primitive's and the
 * sum's: 1 ulp in all.
 */
final class Elementary {
  /** From here on exp(-x) is lost beside exp(x), and 1 beside exp(x), in f32 and f64. */
  private static final double ONE_SIDED = 64;

  private Elementary() {}

  /**
   * With m = expm1(|x|) and q = m / (m + 1), sinh |x| = (m + q) / 2. Below 1 it is taken as m - m q
   * / 2, where the errors of q count for less. Within 2 ulp.
   */
  static Term sinh(Term x) {
    Term a = abs(x);
    Term m = expm1(reduced(a));
    Term q = m.div(m.add(1));
    Term half = m.mul(0.5);
    Term usual = select(a.lt(1), m.sub(half.mul(q)), half.add(q.mul(0.5)));
    return sign(x).mul(unlessOneSided(a, m, usual));
  }

  /** With e = exp(|x|), cosh(x) = e / 2 + 1 / (2 e). Within 1.1 ulp, and never below 1. */
  static Term cosh(Term x) {
    Term a = abs(x);
    Term e = exp(reduced(a));
    return unlessOneSided(a, e, e.mul(0.5).add(x.like(0.5).div(e)));
  }

  /** exp(a) overflows before exp(a) / 2 does, so a large a gives up a little over log(4). */
  private static Term reduced(Term a) {
    return select(a.gt(ONE_SIDED), a.sub(shift(a)), a);
  }

  /** For a large a, exp(a) / 2 = 2 e exp(shift - log(4)), given e = exp(a - shift). */
  private static Term unlessOneSided(Term a, Term e, Term usual) {
    BigDecimal log2 = new BigDecimal(TwoTerm.LN2);
    double excess = new BigDecimal(shift(a)).subtract(log2.add(log2)).doubleValue();
    return select(a.gt(ONE_SIDED), e.add(e.mul(StrictMath.expm1(excess))).mul(2), usual);
  }

  /** log(4), rounded up to so few bits that it can be taken exactly from any a below 1024. */
  private static double shift(Term a) {
    int bits = a.format().precision() - 10;
    return Math.scalb(Math.ceil(Math.scalb(StrictMath.log(4), bits)), -bits);
  }

  /** acos(x) = atan2(sqrt(1 - x^2), x). */
  static Term acos(Term x) {
    Term leg = lessAFewUlps(otherLeg(x));
    return atan2(leg, x).add(x.mul(shortfall(leg, x)));
  }

  /** asin(x) = atan2(x, sqrt(1 - x^2)). */
  static Term asin(Term x) {
    Term leg = otherLeg(x).mul(1 + fewUlps(x));
    return unlessTiny(x, atan2(x, leg).sub(x.mul(shortfall(leg, x))));
  }

  private static Term otherLeg(Term x) {
    return sqrt(x.like(1).sub(x).mul(x.add(1)));
  }

  /** sqrt(1 - x^2) - leg = (1 - x^2 - leg^2) / (2 leg), to first order. */
  private static Term shortfall(Term leg, Term x) {
    TwoTerm parts = TwoTerm.split(x);
    TwoTerm legSquared = TwoTerm.roughSquare(leg);
    Term head = parts.hi().mul(parts.hi());
    // Taking the larger square first keeps both differences exact.
    Term heads = x.like(1).sub(max(head, legSquared.hi())).sub(min(head, legSquared.hi()));
    Term cross = parts.hi().mul(parts.lo()).mul(2);
    Term residual = heads.sub(cross).sub(parts.lo().mul(parts.lo())).sub(legSquared.lo());
    return residual.div(nonzero(leg.mul(2)));
  }

  /**
   * With d = x - 1 and r = sqrt(x^2 - 1), acosh(x) = log1p(t) for t = d + r, the root of d = t (t -
   * 2 d) / 2. NaN below 1.
   */
  static Term acosh(Term x) {
    Term d = x.sub(1);
    Term root = sqrt(d).mul(sqrt(x.add(1)));
    Term t = lessAFewUlps(d.add(root));
    Term residual = minus(d, TwoTerm.roughProduct(t, t.mul(0.5).sub(d)));
    return correctedLog(x, t, residual.div(nonzero(t.add(1).mul(root))));
  }

  /**
   * With a = |x| and r = sqrt(a^2 + 1), asinh(a) = log1p(t) for t = a + a^2 / (1 + r), the root of
   * a - t = t (t - 2 a) / 2.
   */
  static Term asinh(Term x) {
    Term a = abs(x);
    // A large a does not use t, but inf / inf would leave the bits of a NaN for a proof to rule
    // out.
    Term square = min(a.mul(a), x.like(x.format().maxFinite()));
    Term root = sqrt(square.add(1));
    Term t = lessAFewUlps(a.add(square.div(root.add(1))));
    Term residual = minus(a.sub(t), TwoTerm.roughProduct(t, t.mul(0.5).sub(a)));
    return unlessTiny(x, sign(x).mul(correctedLog(a, t, residual.div(t.add(1).mul(root)))));
  }

  /** log1p(t) + correction; for a large a, where t may overflow, log1p(a) + log(2). */
  private static Term correctedLog(Term a, Term t, Term correction) {
    Term large = a.gt(Math.scalb(1.0, a.format().precision()));
    Term log2 = TwoTerm.constant(a, TwoTerm.LN2).hi();
    return log1p(select(large, a, t)).add(select(large, log2, correction));
  }

  /**
   * With a = |x|, atanh(a) = log1p(2 q) / 2 for q = a / (1 - a). Infinite at 1 and NaN beyond it.
   */
  static Term atanh(Term x) {
    Term a = abs(x);
    TwoTerm d = TwoTerm.fastDifference(x.like(1), a);
    Term q = lessAFewUlps(a.div(d.hi()));
    Term residual = minus(a, TwoTerm.roughProduct(q, d.hi())).sub(q.mul(d.lo()));
    Term inside = log1p(q.mul(2)).mul(0.5).add(residual.div(a.add(1)));
    // The root is 0 at 1 and NaN beyond.
    return unlessTiny(x, select(a.lt(1), sign(x).mul(inside), x.div(sqrt(d.hi()))));
  }

  private static Term minus(Term a, TwoTerm nearby) {
    return a.sub(nearby.hi()).sub(nearby.lo());
  }

  /**
   * Makes the primitive err toward zero. Its result then never lies in a higher binade than the
   * true one, where its rounding would count double.
   */
  private static Term lessAFewUlps(Term argument) {
    return argument.mul(1 - fewUlps(argument));
  }

  private static double fewUlps(Term x) {
    return Math.scalb(1.0, 2 - x.format().precision());
  }

  /** A divisor that turns 0 / 0 into 0. */
  private static Term nonzero(Term divisor) {
    return max(divisor, divisor.like(divisor.format().minNormal()));
  }

  /** f(x) = x + O(x^3) rounds to a tiny x, whose correction might underflow. */
  private static Term unlessTiny(Term x, Term usual) {
    return select(abs(x).lt(Math.scalb(1.0, -(x.format().precision() + 1) / 2)), x, usual);
  }
}
