package org.ulpgate.numerics.oracle;

import static org.ulpgate.numerics.oracle.Complex.signed;

/**
 * The complex logarithm and the inverse functions made of it, in forms that do not cancel. Special
 * values and branch cuts follow Annex G: the sign of a zero chooses the side of a cut.
 *
 * <p>For the cuts, see Kahan, "Branch cuts for complex elementary functions" (1987); for asin and
 * acos, Hull and others, "Implementing the complex arcsine and arccosine functions using exception
 * handling" (1997).
 */
final class ComplexLogarithms {
  private ComplexLogarithms() {}

  static Complex log(Complex z) {
    return new Complex(logOfModulus(z), z.argument());
  }

  static Real logOfModulus(Complex z) {
    if (z.isInfinite()) {
      return z.modulus();
    }
    return halfLog(normLessOne(z), z);
  }

  /** Taking 1 from the larger square first is exact near the unit circle. */
  private static Real normLessOne(Complex z) {
    Real a = z.re().square();
    Real b = z.im().square();
    return a.estimate() > b.estimate() ? a.add(-1).add(b) : b.add(-1).add(a);
  }

  /** {@code log |z|}, given {@code |z|^2 - 1}. */
  private static Real halfLog(Real excess, Complex z) {
    return (excess.exponent() < 0 ? Exponentials.log1p(excess) : Exponentials.log(z.norm()))
        .scalb(-1);
  }

  static Complex log1p(Complex z) {
    Real x = z.re();
    Complex moved = new Complex(x.add(1), z.im());
    if (x.exponent() >= 0 || !z.isFinite()) {
      return log(moved);
    }
    Real excess = x.scalb(1).add(z.im().square()).add(x.square());
    return new Complex(halfLog(excess, moved), moved.argument());
  }

  /** {@code log1p(4x / |1 - z|^2) / 4 + i atan2(2y, 1 - |z|^2) / 2}, for x not negative. */
  static Complex atanh(Complex z) {
    Real y = z.im();
    if (z.isInfinite() || (z.re().isZero() && y.isNaN())) {
      return new Complex(
          signed(y.like(0), z.re()), y.isNaN() ? y : signed(Circular.rightAngles(y, 1), y));
    }
    boolean left = z.re().signBit() < 0;
    Real x = z.re().negateIf(left);
    Real ratio = x.scalb(2).divide(new Complex(x.complement(), y).norm());
    Real inside = x.like(0).subtract(normLessOne(z));
    return new Complex(
        Exponentials.log1p(ratio).scalb(-2).negateIf(left),
        Circular.atan2(y.scalb(1), inside).scalb(-1));
  }

  /**
   * {@code (sqrt(a^2 - x^2), acosh a)}, where a is the mean distance from z to 1 and -1. As Hull,
   * Fairgrieve and Tang do, it forms {@code a - 1} and {@code a - |x|} from positive terms.
   */
  static Complex asinAcosKernel(Complex z) {
    Real x = z.re().abs();
    Real y = z.im().abs();
    if (!z.isFinite()) {
      return new Complex(x.isNaN() ? x : y, z.modulus());
    }
    Real gap = x.add(-1);
    if (gap.signBit() == 0) {
      return Complex.both(Real.unknown(x.tier));
    }
    Real height = y.square();
    Real far = height.divide(Powers.hypot(x.add(1), y).add(x.add(1)));
    Real wide = Powers.hypot(gap, y).add(gap.abs());
    Real narrow = wide.isZero() ? wide : height.divide(wide);
    boolean outside = gap.signum() > 0;
    Real overOne = far.add(outside ? wide : narrow).scalb(-1);
    Real overX = far.add(outside ? narrow : wide).scalb(-1);
    return new Complex(
        overX.multiply(overX.add(x.scalb(1))).sqrt(),
        Exponentials.log1p(overOne.add(overOne.multiply(overOne.add(2)).sqrt())));
  }

  static Complex asin(Complex z) {
    Complex kernel = asinAcosKernel(z);
    Real angle = z.re().isZero() ? z.re() : Circular.atan2(z.re(), kernel.re());
    return new Complex(angle, signed(kernel.im(), z.im()));
  }

  static Complex acos(Complex z) {
    Complex kernel = asinAcosKernel(z);
    Real angle =
        z.re().isZero() ? Circular.rightAngles(z.re(), 1) : Circular.atan2(kernel.re(), z.re());
    return new Complex(angle, signed(kernel.im(), z.im()).negate());
  }

  static Complex acosh(Complex z) {
    Complex kernel = asinAcosKernel(z);
    return new Complex(kernel.im(), signed(Circular.atan2(kernel.re(), z.re()), z.im()));
  }

  /**
   * {@code -i log(u / sqrt(uv))} with {@code u = x + iy} and {@code v = x - iy}; the real atan2 for
   * real arguments. The quotient points along a square root of {@code u conj(v)}, whose parts are
   * sums of exact products, so the direct formula only chooses the root.
   */
  static Complex atan2(Complex y, Complex x) {
    if (y.im().isZero() && x.im().isZero() && !(y.re().isNaN() || x.re().isNaN())) {
      return new Complex(Circular.atan2(y.re(), x.re()), x.re().like(0));
    }
    Complex u = x.add(y.timesI());
    Complex v = x.add(y.overI());
    Complex root = new Complex(u.multiply(v).re(), x.square().im().add(y.square().im())).sqrt();
    if (!x.isFinite() || !y.isFinite() || root.isZero()) {
      return log(u.divide(root)).overI();
    }
    Complex cross = y.multiply(x.conjugate());
    Real along =
        x.re().square().subtract(y.im().square()).add(x.im().square().subtract(y.re().square()));
    Complex half = new Complex(along, cross.re().scalb(1)).sqrt();
    Real agreement = u.multiply(root.conjugate()).multiply(half.conjugate()).re();
    Real side = agreement.like(1).copySign(agreement);
    Real angle = half.multiply(side).argument();
    // |v|^2 - |u|^2 = 4 Im(y conj(x)).
    boolean shrinks = cross.im().signum() < 0;
    Real growth = cross.im().negateIf(shrinks).scalb(2).divide((shrinks ? v : u).norm());
    return new Complex(
        half.im().isZero() && side.signum() < 0 ? angle.abs() : angle,
        Exponentials.log1p(growth).scalb(-2).negateIf(shrinks));
  }
}
