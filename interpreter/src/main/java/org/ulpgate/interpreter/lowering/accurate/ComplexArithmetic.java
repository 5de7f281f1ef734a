package org.ulpgate.interpreter.lowering.accurate;

import static org.ulpgate.interpreter.lowering.Term.max;
import static org.ulpgate.interpreter.lowering.Term.select;
import static org.ulpgate.interpreter.lowering.parts.Exponents.ldexp;
import static org.ulpgate.interpreter.lowering.parts.Exponents.maxExponent;
import static org.ulpgate.interpreter.lowering.parts.Exponents.overflowGap;
import static org.ulpgate.interpreter.lowering.parts.Exponents.overflowingOnlyIf;
import static org.ulpgate.interpreter.lowering.parts.Exponents.powerOfTwo;
import static org.ulpgate.interpreter.lowering.parts.Exponents.significand;
import static org.ulpgate.interpreter.lowering.parts.Formulas.isInfinite;
import static org.ulpgate.interpreter.lowering.parts.Formulas.timesSignOf;

import org.ulpgate.interpreter.lowering.Term;
import org.ulpgate.interpreter.lowering.parts.Exponents;
import org.ulpgate.interpreter.lowering.parts.TwoTerm;

/**
 * Complex multiply, divide, abs and sqrt, with the special values of C99's Annex G. The first three
 * rest on one exact sum of two products whose exponent is kept apart, so a part may cancel to any
 * depth and nothing leaves the range before the result does.
 */
final class ComplexArithmetic {
  private static final double INFINITY = Double.POSITIVE_INFINITY;

  /** {@code value 2^exponent}; a value is under 8, and at least 2^-2p unless it is zero. */
  private record Dot(ThreeTerm value, Term rounded, Term exponent) {
    /** {@code ab + cd}. */
    static Dot of(Term a, Term b, Term c, Term d) {
      Term left = Exponents.exponent(a).add(Exponents.exponent(b));
      Term right = Exponents.exponent(c).add(Exponents.exponent(d));
      Term exponent = max(left, right);
      TwoTerm ab = product(a, b, left.sub(exponent));
      TwoTerm cd = product(c, d, right.sub(exponent));
      ThreeTerm value = ThreeTerm.sum(ab, cd);
      // Only the high terms know the sign of a zero.
      Term rounded = select(value.rounded().eq(0), ab.hi().add(cd.hi()), value.rounded());
      return new Dot(value, rounded, exponent);
    }

    static Dot norm(ComplexTerm z) {
      return of(z.re(), z.re(), z.im(), z.im());
    }

    /** A product far below the other is kept from vanishing, since it may break a tie. */
    private static TwoTerm product(Term a, Term b, Term shift) {
      TwoTerm product =
          a.equals(b)
              ? TwoTerm.square(significand(a))
              : TwoTerm.product(significand(a), significand(b));
      return product.scaled(inReach(a, shift));
    }
  }

  private ComplexArithmetic() {}

  /** Within 0.51 ulp in each part, and 0.76 where it is subnormal. */
  static ComplexTerm multiply(ComplexTerm z, ComplexTerm w) {
    ComplexTerm u = directionIfInfinite(z);
    ComplexTerm v = directionIfInfinite(w);
    return new ComplexTerm(
            rounded(Dot.of(u.re(), v.re(), u.im().neg(), v.im())),
            rounded(Dot.of(u.re(), v.im(), u.im(), v.re())))
        .times(oneUnless(z.isInfinite().or(w.isInfinite()), z.re().like(INFINITY)));
  }

  /** {@code z conj(w) / |w|^2}; three roundings leave each part within 2.5 ulp. */
  static ComplexTerm divide(ComplexTerm z, ComplexTerm w) {
    ComplexTerm u = directionIfInfinite(z);
    ComplexTerm v = directionIfInfinite(w);
    Term infinity = z.re().like(INFINITY);
    Term factor = oneUnless(z.isInfinite(), infinity).div(oneUnless(w.isInfinite(), infinity));
    ComplexTerm quotient =
        new ComplexTerm(
            quotient(Dot.of(u.re(), v.re(), u.im(), v.im()), Dot.norm(v)),
            quotient(Dot.of(u.im(), v.re(), u.re().neg(), v.im()), Dot.norm(v)));
    return ComplexTerm.select(
        w.extent().eq(0), z.times(timesSignOf(infinity, w.re())), quotient.times(factor));
  }

  /** Within 1 ulp. */
  static Term abs(ComplexTerm z) {
    Term x = z.re();
    Dot norm = Dot.norm(z);
    Term result = ldexp(Term.sqrt(norm.value.hi()), norm.exponent.shiftRight(1));
    double gap = overflowGap(x);
    ThreeTerm limit = new ThreeTerm(x.like(1), x.like(-2 * gap), x.like(gap * gap));
    Term toTop = norm.exponent.like(2 * (maxExponent(x) + 1)).sub(norm.exponent);
    Term overflows = norm.value.reaches(limit.scaled(inReach(x, toTop)));
    return select(z.isInfinite(), x.like(INFINITY), overflowingOnlyIf(overflows, result));
  }

  /** The larger part is {@code sqrt((|x| + |z|) / 2)} and the smaller y over twice that: 3 ulp. */
  static ComplexTerm sqrt(ComplexTerm z) {
    Term y = z.im();
    ComplexTerm scaled = z.times(z.scale());
    Term root = Term.sqrt(Term.abs(scaled.re()).add(Term.sqrt(scaled.norm())).mul(0.5));
    double back = Math.scalb(1.0, z.shift() / 2);
    Term larger = select(z.isInfinite(), y.like(INFINITY), root.mul(z.bySize(back, 1 / back, 1)));
    Term smaller = select(isInfinite(y).or(larger.eq(0)), y, y.div(larger.add(larger)));
    return ComplexTerm.select(
        z.re().lt(0),
        new ComplexTerm(Term.abs(smaller), timesSignOf(larger, y)),
        new ComplexTerm(larger, smaller));
  }

  private static Term rounded(Dot x) {
    Term one = x.rounded.like(1);
    ThreeTerm limit = new ThreeTerm(one, one.like(-overflowGap(one)), one.like(0));
    return withExponent(x.rounded, x.exponent, x.value, limit);
  }

  private static Term quotient(Dot dividend, Dot divisor) {
    ThreeTerm norm = divisor.value;
    double gap = overflowGap(norm.hi());
    TwoTerm rest =
        TwoTerm.difference(norm.mid(), norm.hi().mul(gap))
            .plusSmall(norm.lo().sub(norm.mid().mul(gap)));
    return withExponent(
        dividend.rounded.div(norm.hi()),
        dividend.exponent.sub(divisor.exponent),
        dividend.value,
        new ThreeTerm(norm.hi(), rest.hi(), rest.lo()));
  }

  /** {@code x 2^exponent}, which overflows where the witness, scaled alike, reaches the limit. */
  private static Term withExponent(Term x, Term exponent, ThreeTerm witness, ThreeTerm limit) {
    Term toTop = exponent.like(maxExponent(x) + 1).sub(exponent);
    return overflowingOnlyIf(witness.reaches(limit.scaled(inReach(x, toTop))), ldexp(x, exponent));
  }

  /** A power of two, held to where it can matter beside the value of a {@link Dot}. */
  private static Term inReach(Term model, Term exponent) {
    return powerOfTwo(model, exponent, -3 * model.format().precision(), 4);
  }

  /** Of an infinity, 1 for each infinite part and 0 for the other, with their signs. */
  private static ComplexTerm directionIfInfinite(ComplexTerm z) {
    return ComplexTerm.select(
        z.isInfinite(), new ComplexTerm(direction(z.re()), direction(z.im())), z);
  }

  private static Term direction(Term x) {
    return timesSignOf(select(isInfinite(x), x.like(1), x.like(0)), x);
  }

  private static Term oneUnless(Term condition, Term value) {
    return select(condition, value, value.like(1));
  }
}
