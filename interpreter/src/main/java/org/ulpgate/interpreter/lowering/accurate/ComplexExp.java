package org.ulpgate.interpreter.lowering.accurate;

import static org.ulpgate.interpreter.lowering.Term.abs;
import static org.ulpgate.interpreter.lowering.Term.cos;
import static org.ulpgate.interpreter.lowering.Term.max;
import static org.ulpgate.interpreter.lowering.Term.min;
import static org.ulpgate.interpreter.lowering.Term.select;
import static org.ulpgate.interpreter.lowering.Term.sin;
import static org.ulpgate.interpreter.lowering.parts.Exponents.ldexp;
import static org.ulpgate.interpreter.lowering.parts.Exponents.maxExponent;
import static org.ulpgate.interpreter.lowering.parts.Formulas.isInfinite;
import static org.ulpgate.interpreter.lowering.parts.Formulas.timesSignOf;

import java.math.BigDecimal;
import java.math.MathContext;
import org.ulpgate.interpreter.lowering.Term;
import org.ulpgate.interpreter.lowering.parts.Exponents;
import org.ulpgate.interpreter.lowering.parts.Formulas;
import org.ulpgate.interpreter.lowering.parts.TwoTerm;

/**
 * Complex exp, sinh and cosh, as {@code (a cos y, b sin y)} with the special values of C99's Annex
 * G. The factors a and b come from one exponential in two terms whose power of two is applied last,
 * so three roundings leave each part within 2.5 ulp over the whole range.
 *
 * <p>A part next to the largest float must be infinite exactly where the true value rounds so. No
 * rounded sine can tell that, so the angle is also reduced and its sine taken in two terms. That
 * costs about half of the ops.
 */
final class ComplexExp {
  /** {@code 2^exponent (1 + excess)}. */
  private record Power(Term exponent, TwoTerm excess) {
    TwoTerm significand() {
      return TwoTerm.fastSum(excess.hi().like(1), excess.hi()).plusSmall(excess.lo());
    }
  }

  /** {@code sinh x} and {@code cosh x}, each over the power of two in {@code exp(|x|) / 2}. */
  private record Hyperbolic(Power half, Term sinh, Term cosh) {}

  private ComplexExp() {}

  static ComplexTerm exp(ComplexTerm z) {
    Term x = z.re();
    Term y = z.im();
    Power power = power(x);
    Term size = power.significand().rounded();
    ComplexTerm value = polar(power, size, size, y);
    Term limit = max(x, x.like(0));
    return ComplexTerm.select(
        isInfinite(x).and(hasNoAngle(z)),
        new ComplexTerm(limit, limit.mul(0)),
        new ComplexTerm(value.re(), select(y.eq(0), y, value.im())));
  }

  static ComplexTerm sinh(ComplexTerm z) {
    Term x = z.re();
    Term y = z.im();
    Hyperbolic of = hyperbolic(x);
    ComplexTerm value = polar(of.half, of.sinh, of.cosh, y);
    Term keepsX = hasNoAngle(z).and(x.eq(0).or(isInfinite(x)));
    return new ComplexTerm(select(keepsX, x, value.re()), select(y.eq(0), y, value.im()));
  }

  static ComplexTerm cosh(ComplexTerm z) {
    Term x = z.re();
    Hyperbolic of = hyperbolic(x);
    ComplexTerm value = polar(of.half, of.cosh, of.sinh, z.im());
    Term vanishes = x.eq(0).or(z.im().eq(0)).and(value.im().isNaN());
    return new ComplexTerm(
        select(hasNoAngle(z).and(isInfinite(x)), abs(x), value.re()),
        select(vanishes, x.like(0), value.im()));
  }

  private static Term hasNoAngle(ComplexTerm z) {
    return z.im().isFinite().not();
  }

  /** {@code (a cos y, b sin y)} times the power of two; where it is large, |a| and |b| match it. */
  private static ComplexTerm polar(Power power, Term a, Term b, Term y) {
    Term cosineIsSmaller = abs(cos(y)).lt(abs(sin(y)));
    Term fromTop = power.exponent.sub(maxExponent(y) + 1);
    // The size of each part over 2^(emax + 1) decides: of the smaller by its square, and of the
    // larger by what its square leaves of the squared modulus.
    TwoTerm angle = QuarterTurns.remainder(y);
    TwoTerm raised = new TwoTerm(ldexp(angle.hi(), fromTop), ldexp(angle.lo(), fromTop));
    TwoTerm sinc = series(TwoTerm.square(angle).neg(), 1, 2, y.pick(8, 12), 5);
    TwoTerm smallerSquared = TwoTerm.square(raised.mul(sinc).mul(power.significand()).normalized());
    Term factor = Exponents.powerOfTwo(y, fromTop, -2, 2);
    Term gap = y.like(Exponents.overflowGap(y));
    TwoTerm limit = new TwoTerm(y.like(1), gap.neg());
    TwoTerm surplus = power.excess.scaled(factor).add(TwoTerm.sum(factor.sub(1), gap)).normalized();
    TwoTerm room = surplus.mul(surplus.add(limit.scaled(y.like(2))));
    Term smallerOverflows = smallerSquared.sub(TwoTerm.square(limit)).rounded().ge(0);
    Term largerOverflows = room.sub(smallerSquared).rounded().ge(0);
    return new ComplexTerm(
        part(a, cos(y), power, select(cosineIsSmaller, smallerOverflows, largerOverflows)),
        part(b, sin(y), power, select(cosineIsSmaller, largerOverflows, smallerOverflows)));
  }

  /** The verdict on overflow counts only next to the largest float, and holds only there. */
  private static Term part(Term size, Term turn, Power power, Term overflowsIfClose) {
    // Lifted, a subnormal factor still gives a normal product.
    int lift = 2 * size.format().precision();
    Term product = size.mul(turn.mul(Math.scalb(1.0, lift)));
    Term exponent = power.exponent.sub(lift);
    Term share = abs(ldexp(product, exponent.sub(maxExponent(size) + 1)));
    Term overflows = share.gt(1.001).or(share.gt(0.999).and(overflowsIfClose));
    return Exponents.overflowingOnlyIf(overflows, ldexp(product, exponent));
  }

  /**
   * With {@code exp|x| = 2^n (1 + g)} and {@code t = 4^-n}, the two are {@code 1 + g} less or plus
   * {@code t - tg / (1 + g)}. Summed in that form, sinh does not cancel near zero.
   */
  private static Hyperbolic hyperbolic(Term x) {
    Power power = power(abs(x));
    Term one = x.like(1);
    Term root = Exponents.powerOfTwo(x, power.exponent.neg(), -x.format().precision(), 0);
    Term t = root.mul(root);
    TwoTerm g = power.excess;
    TwoTerm rest =
        TwoTerm.quotient(g.hi(), power.significand())
            .plusSmall(g.lo().div(power.significand().hi()))
            .scaled(t);
    Term sinh = TwoTerm.fastDifference(one, t).add(g.add(rest)).rounded();
    Term cosh = TwoTerm.fastSum(one, t).add(g.sub(rest)).rounded();
    return new Hyperbolic(new Power(power.exponent.sub(1), g), timesSignOf(sinh, x), cosh);
  }

  /** {@code exp(x)}, by Cody and Waite's reduction and Taylor's series. */
  private static Power power(Term x) {
    // Past this, even the least sine leaves an overflow.
    double reach = x.pick(200, 1460);
    Term clamped = min(max(x, x.like(-reach)), x.like(reach));
    Term shifter = x.like(Math.scalb(1.5, x.format().fractionBits()));
    Term shifted = clamped.mul(1 / StrictMath.log(2)).add(shifter);
    TwoTerm r = lessMultipleOfLn2(clamped, shifted.sub(shifter));
    TwoTerm excess = TwoTerm.square(r).mul(series(r, 2, 1, x.pick(11, 17), 6)).add(r);
    return new Power(shifted.bits().sub(shifter.bits()), excess.normalized());
  }

  /** Each piece of log 2 is short enough for its product with n to be exact. */
  private static TwoTerm lessMultipleOfLn2(Term x, Term n) {
    int width = x.format().precision() - x.pick(9, 12);
    BigDecimal rest = new BigDecimal(TwoTerm.LN2);
    TwoTerm sum = new TwoTerm(x, x.like(0));
    for (int k = 1; k <= x.pick(5, 3); k++) {
      double piece = Math.scalb(Math.rint(Math.scalb(rest.doubleValue(), k * width)), -k * width);
      rest = rest.subtract(new BigDecimal(piece));
      Term term = n.mul(-piece);
      sum = k == 1 ? new TwoTerm(x.add(term), sum.lo()) : sum.add(term);
    }
    return sum.normalized();
  }

  /** The sum of {@code x^k / (first + k stride)!}; the first few steps keep two terms. */
  private static TwoTerm series(TwoTerm x, int first, int stride, int terms, int wideTerms) {
    double[] tail = new double[terms - wideTerms];
    for (int k = wideTerms; k < terms; k++) {
      tail[k - wideTerms] = inverseFactorial(first + k * stride).doubleValue();
    }
    TwoTerm sum = new TwoTerm(Formulas.horner(x.hi(), tail), x.hi().like(0));
    for (int k = wideTerms - 1; k >= 0; k--) {
      TwoTerm coefficient =
          TwoTerm.constant(x.hi(), inverseFactorial(first + k * stride).toString());
      TwoTerm product = sum.mul(x);
      sum =
          TwoTerm.fastSum(coefficient.hi(), product.hi())
              .plusSmall(coefficient.lo().add(product.lo()));
    }
    return sum;
  }

  private static BigDecimal inverseFactorial(int n) {
    return n <= 1
        ? BigDecimal.ONE
        : inverseFactorial(n - 1).divide(BigDecimal.valueOf(n), MathContext.DECIMAL128);
  }
}
