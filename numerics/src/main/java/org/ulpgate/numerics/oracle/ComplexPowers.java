package org.ulpgate.numerics.oracle;

import static org.ulpgate.numerics.oracle.ComplexExponentials.polar;
import static org.ulpgate.numerics.oracle.ComplexExponentials.product;

import org.ulpgate.numerics.oracle.CoreSeries.Angle;

/** Principal complex powers, {@code exp(w log z)}, with exact zeros and ties where they occur. */
final class ComplexPowers {
  /** Up to this exponent, whole powers are multiplied out. */
  private static final int MAX_EXACT_EXPONENT = 7;

  private ComplexPowers() {}

  static Complex cbrt(Complex z) {
    Real size = Powers.cbrt(z.modulus());
    return polar(size, size, Circular.reduce(z.argument().divide(3)));
  }

  /** 1 where w is zero or z is 1, whatever the other is. */
  static Complex pow(Complex z, Complex w) {
    Real c = w.re();
    Real d = w.im();
    if (w.isZero() || (z.im().isZero() && z.re().add(-1).isZero())) {
      return new Complex(c.like(1), c.like(0));
    }
    if (!w.isFinite() && z.im().isZero() && !Special.hasProxy(z.re().add(-1))) {
      return Complex.both(Real.unknown(c.tier));
    }
    boolean onAxis = z.re().isZero() || z.im().isZero();
    if (d.isZero()
        && !onAxis
        && z.isFinite()
        && c.exponent() <= MAX_EXACT_EXPONENT
        && WholeNumbers.isDouble(c)) {
      Complex base = z;
      double power = c.estimate();
      for (int i = 0; i < 4 && power != Math.rint(power) && isExact(base); i++) {
        base = base.sqrt();
        power *= 2;
      }
      if (power == Math.rint(power)) {
        return integerPower(base, (int) power);
      }
    }
    Complex log = ComplexLogarithms.log(z);
    Real size =
        d.isZero()
            ? Powers.pow(z.modulus(), c)
            : Exponentials.exp(product(log.re(), c).subtract(product(d, log.im())));
    Real twist = product(log.re(), d);
    boolean eighth = onAxis || z.isInfinite() || z.re().abs().subtract(z.im().abs()).isZero();
    if (eighth && twist.isZero() && c.isFinite() && log.im().signum() != 0) {
      // The angle is a known multiple of pi, so its sine or cosine may be exactly zero.
      double halfTurns = Math.rint(log.im().estimate() * 4 / Math.PI) / 4;
      return polar(size, size, Circular.timesPi(c.multiply(halfTurns)));
    }
    Angle angle = Circular.reduce(product(c, log.im()).add(twist));
    return polar(size, size, angle);
  }

  private static boolean isExact(Complex z) {
    return z.re().isExact() && z.im().isExact();
  }

  private static Complex integerPower(Complex z, int n) {
    if (n < 0) {
      Complex power = integerPower(z, -n);
      return power.conjugate().divide(power.norm());
    }
    if (n == 1) {
      return z;
    }
    Complex even = integerPower(z, n / 2).square();
    return n % 2 == 0 ? even : even.multiply(z);
  }
}
