package org.ulpgate.interpreter.lowering.accurate;

import static org.ulpgate.interpreter.lowering.Term.abs;
import static org.ulpgate.interpreter.lowering.Term.exp;
import static org.ulpgate.interpreter.lowering.Term.expm1;
import static org.ulpgate.interpreter.lowering.Term.log1p;
import static org.ulpgate.interpreter.lowering.Term.max;
import static org.ulpgate.interpreter.lowering.Term.min;
import static org.ulpgate.interpreter.lowering.Term.pow;
import static org.ulpgate.interpreter.lowering.Term.roundEven;
import static org.ulpgate.interpreter.lowering.Term.select;
import static org.ulpgate.interpreter.lowering.Term.sign;

import java.util.ArrayList;
import java.util.List;
import org.ulpgate.interpreter.lowering.Term;
import org.ulpgate.interpreter.lowering.parts.Formulas;

/**
 * Hurwitz's zeta function, the sum over k >= 0 of (q + k)^-s: a few terms, then Euler and
 * Maclaurin's formula about a midpoint. It is within 16 ulp for all s > 1 and q > 0.
 *
 * <p>For q < 0 it is the sum over all integers k, which has period 1, less the terms with k < 0.
 * The two cancel only around the roots of an odd s, just above the half-integers. There the error
 * is a few ulp of zeta(s, 1 - q), not of the result.
 *
 * <p>It is +infinity at s = 1 and NaN below. For q <= 0 it is NaN unless s is an integer, and at
 * the poles it is +infinity for an even s and NaN for an odd one.
 */
final class HurwitzZeta {
  /** The Bernoulli numbers B2, B4, ... */
  private static final double[] BERNOULLI = {
    1.0 / 6, -1.0 / 30, 1.0 / 42, -1.0 / 30, 5.0 / 66, -691.0 / 2730, 7.0 / 6, -3617.0 / 510
  };

  /** Above this base, the leading power is base^(1 - s). It is zero wherever 1 - s is inexact. */
  static final double LARGE_BASE = 1 + 0x1p-10;

  private final Term s;
  private final Term q;

  /** The order, capped where all terms but the first have vanished, so that nothing overflows. */
  private final Term order;

  /** (-1)^s, or NaN if s is no integer. */
  private final Term alternation;

  /** The coefficients of h, where zeta(s, w + 1/2) = w^(1 - s) h(1 / w^2). */
  private final List<Term> tail = new ArrayList<>();

  HurwitzZeta(Term s, Term q, Term alternation) {
    this.s = s;
    this.q = q;
    this.alternation = alternation;
    order = min(s, s.like(s.pick(0x1p25, 0x1p60))).called("order");
    tail.add(s.like(-1).div(integralPower()));
    Term rising = order;
    double factorial = 1;
    for (int j = 1; j <= s.pick(3, 8); j++) {
      factorial *= (2 * j - 1) * (2 * j);
      tail.add(rising.mul((Math.scalb(2.0, -2 * j) - 1) * BERNOULLI[j - 1] / factorial));
      rising = rising.mul(order.add(2 * j - 1).mul(order.add(2 * j)));
    }
  }

  static Term of(Term s, Term q) {
    Term atPole = max(q, q.like(Double.POSITIVE_INFINITY));
    Term value = new HurwitzZeta(s, q, minusOneTo(s)).value();
    return select(s.gt(1), value, select(s.eq(1), atPole, s.like(Double.NaN)));
  }

  /** (-1)^n, or NaN unless n is a finite integer. */
  static Term minusOneTo(Term n) {
    return pow(n.like(-1), n.rem(n.like(2)));
  }

  /** zeta(s, q), for s > 1. */
  Term value() {
    Term start = start();
    Term exponent = select(start.gt(LARGE_BASE), s.like(1).sub(s), s.neg());
    Term direct = pow(start, exponent).mul(relativeSum()).called("direct");
    return select(q.gt(0), direct, periodic().sub(alternation.mul(direct)));
  }

  /** The first base of the direct sum: q, or 1 - q if q is not positive. */
  Term start() {
    return select(q.gt(0), q, q.like(1).sub(q)).called("start");
  }

  /**
   * a^s zeta(s, a) at a = {@link #start}, over a if that is large. A term is exp(-s log1p(k / a)),
   * since a power would multiply the rounding error of a + k by s.
   */
  Term relativeSum() {
    int terms = s.pick(5, 9);
    Term a = start();
    Term one = a.like(1);
    Term sum = power(order.neg(), a.like(terms - 1).div(a));
    for (int k = terms - 2; k > 0; k--) {
      sum = sum.add(power(order.neg(), a.like(k).div(a)));
    }
    Term rest =
        power(integralPower(), a.like(terms - 0.5).div(a))
            .mul(Formulas.horner(inverseSquare(a.add(terms - 0.5)), tail));
    Term large = a.gt(LARGE_BASE);
    return sum.add(1)
        .div(select(large, a, one))
        .add(rest.mul(select(large, one, a)))
        .called("relative_sum");
  }

  /**
   * The sum of (q + k)^-s over all integers k. With d the distance to the nearest pole, the terms
   * at k + d and k + 1 - d are taken as a pair, so that it vanishes smoothly at d = 1/2 for an odd
   * s.
   */
  Term periodic() {
    // Minus infinity counts as a pole, like every float near it.
    Term finite = max(q, q.like(-0x1p60));
    Term offset = roundEven(finite).sub(finite);
    Term d = abs(offset).called("to_pole");
    Term gap = q.like(1).sub(d.add(d));
    int pairs = s.pick(4, 8);
    Term rest = pairedTails(d, gap, pairs);
    for (int k = pairs - 1; k > 0; k--) {
      Term base = d.add(k);
      rest = rest.add(pow(base, order.neg()).mul(pair(order.neg(), gap.div(base))));
    }
    Term relative = pair(order.neg(), gap.div(d)).add(rest.mul(pow(d, order)));

    // Near d = 1/2 the first term may overflow though the first pair does not.
    Term root = min(pow(d, s.mul(-0.5)), s.like(s.format().maxFinite()));
    Term sum = select(d.gt(0.25), root.mul(relative).mul(root), pow(d, s.neg()).mul(relative));
    return select(alternation.lt(0), sum.mul(sign(offset)), sum).called("periodic");
  }

  /** zeta(s, k + 1 - d) + (-1)^s zeta(s, k + d), through a divided difference of h. */
  private Term pairedTails(Term d, Term gap, int k) {
    Term nearer = d.add(k - 0.5);
    Term zNearer = inverseSquare(nearer);
    Term zFarther = inverseSquare(nearer.add(gap));
    Term h = tail.get(tail.size() - 1);
    Term slope = h;
    for (int j = tail.size() - 2; j > 0; j--) {
      h = h.mul(zFarther).add(tail.get(j));
      slope = slope.mul(zNearer).add(h);
    }
    h = h.mul(zFarther).add(tail.get(0));
    Term rise = gap.mul(2 * k).mul(zNearer).mul(zFarther).mul(slope);

    Term both = pair(integralPower(), gap.div(nearer)).mul(h).add(alternation.mul(rise));
    return pow(nearer, integralPower()).mul(both);
  }

  /** 1 - s. */
  private Term integralPower() {
    return s.like(1).sub(order);
  }

  /** (1 + step)^exponent + (-1)^s. */
  private Term pair(Term exponent, Term step) {
    return expm1(exponent.mul(log1p(step))).add(alternation.add(1));
  }

  /** (1 + step)^exponent. */
  private static Term power(Term exponent, Term step) {
    return exp(exponent.mul(log1p(step)));
  }

  private static Term inverseSquare(Term w) {
    return pow(w, w.like(-2));
  }
}
