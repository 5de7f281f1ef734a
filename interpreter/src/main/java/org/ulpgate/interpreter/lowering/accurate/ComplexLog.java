package org.ulpgate.interpreter.lowering.accurate;

import static org.ulpgate.interpreter.lowering.Term.abs;
import static org.ulpgate.interpreter.lowering.Term.atan2;
import static org.ulpgate.interpreter.lowering.Term.select;
import static org.ulpgate.interpreter.lowering.Term.sqrt;
import static org.ulpgate.interpreter.lowering.parts.Formulas.timesSignOf;

import org.ulpgate.interpreter.lowering.Term;
import org.ulpgate.interpreter.lowering.parts.TwoTerm;

/**
 * The complex logarithm and the inverse functions made of it, each part within 3 ulp. All rest on
 * {@code |z|^2 - 1} taken from exact squares. Special values follow C99's Annex G, and the sign of
 * a zero chooses the side of a cut.
 */
final class ComplexLog {
  /** For {@code z = sin(u + iv)}: {@code cos u cosh v}, which is to x as cos u is to sin u; |v|. */
  private record Arcsine(Term adjacent, Term height) {}

  private ComplexLog() {}

  static ComplexTerm log(ComplexTerm z) {
    return logarithm(z, normPlus(z, z.re().like(-1)));
  }

  static ComplexTerm log1p(ComplexTerm z) {
    return logarithm(new ComplexTerm(z.re().add(1), z.im()), normPlus(z, z.re().add(z.re())));
  }

  /** {@code log1p(4x / |1 - z|^2) / 4 + i atan2(2y, 1 - |z|^2) / 2}, for x not negative. */
  static ComplexTerm atanh(ComplexTerm z) {
    Term x = abs(z.re());
    Term y = z.im();
    Term zero = x.like(0);
    Term scale = z.bySize(Math.scalb(1.0, -z.shift()), 1, 1);
    TwoTerm gap = TwoTerm.difference(x.like(1), x).scaled(scale);
    TwoTerm distance = TwoTerm.square(gap).add(TwoTerm.square(y.mul(scale)));
    Term ratio = x.mul(scale).mul(4).div(distance.rounded()).mul(scale);
    Term besidePole = x.like(StrictMath.log(2)).sub(Term.log(abs(y))).mul(0.5);
    Term re = select(isBesideOne(z), besidePole, Term.log1p(ratio).mul(0.25));
    Term inside = zero.sub(normPlus(z, x.like(-1)).mul(0.5));
    Term far = z.extent().gt(Math.scalb(4.0, precision(z))).or(z.isInfinite());
    // Far away only the sign of y counts, or that it is NaN.
    Term angle = atan2(select(far, Term.sign(y), y), select(far, x.like(-0x1p60), inside));
    return new ComplexTerm(
        timesSignOf(select(z.isInfinite().or(x.eq(0)), zero, re), z.re()), angle.mul(0.5));
  }

  static ComplexTerm asin(ComplexTerm z) {
    Arcsine kernel = arcsine(z);
    Term angle = select(z.re().eq(0), z.re(), atan2(z.re(), kernel.adjacent));
    return new ComplexTerm(angle, timesSignOf(kernel.height, z.im()));
  }

  static ComplexTerm acos(ComplexTerm z) {
    Arcsine kernel = arcsine(z);
    Term angle = select(z.re().eq(0), z.re().like(Math.PI / 2), atan2(kernel.adjacent, z.re()));
    return new ComplexTerm(angle, timesSignOf(kernel.height.neg(), z.im()));
  }

  static ComplexTerm acosh(ComplexTerm z) {
    Arcsine kernel = arcsine(z);
    return new ComplexTerm(kernel.height, timesSignOf(atan2(kernel.adjacent, z.re()), z.im()));
  }

  /**
   * With {@code q = |z|^2 - 1}, sinh v and cos u are the parts of {@code sqrt(q + 2|y|i)}. The
   * larger comes from a sum of positive terms, and the smaller is |y| over it.
   */
  private static Arcsine arcsine(ComplexTerm z) {
    Term y = abs(z.im());
    Term one = y.like(1);
    Term q = normPlus(z, y.like(-1));
    Term modulus = sqrt(new ComplexTerm(q, y.add(y)).norm());
    TwoTerm larger = TwoTerm.sqrt(TwoTerm.fastSum(modulus, abs(q)).scaled(y.like(0.5)));
    // Lifted, a subnormal y still gives exact products.
    double lift = Math.scalb(1.0, 2 * precision(z));
    TwoTerm liftedSmaller = TwoTerm.quotient(y.mul(lift), larger);
    Term outside = q.gt(0);
    TwoTerm sinh = TwoTerm.select(outside, larger, liftedSmaller.scaled(y.like(1 / lift)));
    TwoTerm liftedCos = TwoTerm.select(outside, liftedSmaller, larger.scaled(y.like(lift)));
    TwoTerm cosh = TwoTerm.sqrt(TwoTerm.square(sinh).add(one));
    Term adjacent = liftedCos.mul(cosh).rounded().mul(1 / lift);
    Term expm1 = TwoTerm.fastSum(cosh.hi().sub(one), cosh.lo()).add(sinh).rounded();

    Term near = z.extent().lt(Math.scalb(4.0, precision(z) / 2));
    Term height = select(isBesideOne(z), sqrt(y), Term.log1p(expm1));
    return new Arcsine(
        select(near, select(isBesideOne(z), sqrt(y), adjacent), y),
        select(near, height, logOfModulus(z, 1)));
  }

  /** {@code log z}, given {@code |z|^2 - 1}. */
  private static ComplexTerm logarithm(ComplexTerm z, Term excess) {
    Term near = excess.gt(-0.75).and(excess.lt(15));
    return new ComplexTerm(
        select(near, Term.log1p(excess).mul(0.5), logOfModulus(z, 0)), atan2(z.im(), z.re()));
  }

  /** {@code log(2^doublings |z|)}, away from the unit circle. */
  private static Term logOfModulus(ComplexTerm z, int doublings) {
    double ln2 = StrictMath.log(2);
    Term offset =
        z.bySize((doublings + z.shift()) * ln2, (doublings - z.shift()) * ln2, doublings * ln2);
    Term log = Term.log(z.times(z.scale()).norm()).mul(0.5).add(offset);
    return select(z.isInfinite(), log.like(Double.POSITIVE_INFINITY), log);
  }

  /** {@code |z|^2 + addend} for |z| up to 2^(p + 3), lifted so that no bit that counts is lost. */
  private static Term normPlus(ComplexTerm z, Term addend) {
    double lift = Math.scalb(16.0, precision(z));
    ThreeTerm norm = z.times(addend.like(lift)).exactNorm();
    return norm.plus(addend.mul(lift * lift)).mul(1 / (lift * lift));
  }

  /** Whether z is so close to 1 or -1, straight above or below, that y^2 is negligible beside y. */
  private static Term isBesideOne(ComplexTerm z) {
    return abs(z.re()).eq(1).and(abs(z.im()).lt(Math.scalb(0.25, -precision(z))));
  }

  private static int precision(ComplexTerm z) {
    return z.re().format().precision();
  }
}
