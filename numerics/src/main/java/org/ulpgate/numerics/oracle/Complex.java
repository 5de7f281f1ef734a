package org.ulpgate.numerics.oracle;

/**
 * A complex number over {@link Real}, with its algebraic functions. Special values follow Annex G.
 */
record Complex(Real re, Real im) {
  /** Both parts the same. */
  static Complex both(Real part) {
    return new Complex(part, part);
  }

  /** A magnitude with the sign of a value; NaN counts as positive. */
  static Real signed(Real magnitude, Real sign) {
    return sign.isNaN() ? magnitude : magnitude.copySign(sign);
  }

  boolean isInfinite() {
    return re.isInfinite() || im.isInfinite();
  }

  boolean isFinite() {
    return re.isFinite() && im.isFinite();
  }

  boolean isZero() {
    return re.isZero() && im.isZero();
  }

  /** Whether a part is unknown, or may or may not be zero. */
  boolean hasDoubtfulPart() {
    return !Special.hasProxy(re) || !Special.hasProxy(im);
  }

  Complex timesI() {
    return new Complex(im.negate(), re);
  }

  Complex overI() {
    return new Complex(im, re.negate());
  }

  Complex conjugate() {
    return new Complex(re, im.negate());
  }

  Complex add(Complex other) {
    return new Complex(re.add(other.re), im.add(other.im));
  }

  Complex multiply(Complex other) {
    return new Complex(
        re.multiply(other.re).subtract(im.multiply(other.im)),
        re.multiply(other.im).add(im.multiply(other.re)));
  }

  Complex multiply(Real factor) {
    return new Complex(re.multiply(factor), im.multiply(factor));
  }

  Complex divide(Real divisor) {
    return new Complex(re.divide(divisor), im.divide(divisor));
  }

  Complex divide(Complex other) {
    Real infinity = re.like(Double.POSITIVE_INFINITY);
    if (other.isZero()) {
      return multiply(infinity.copySign(other.re));
    }
    if (isInfinite() && other.isFinite()) {
      return direction().multiply(other.conjugate()).multiply(infinity);
    }
    if (isFinite() && other.isInfinite()) {
      return multiply(other.direction().conjugate()).divide(infinity);
    }
    return multiply(other.conjugate()).divide(other.norm());
  }

  /** Of an infinity: 1 for each infinite part and 0 for the other, with their signs. */
  private Complex direction() {
    return new Complex(
        signed(re.like(re.isInfinite() ? 1 : 0), re), signed(im.like(im.isInfinite() ? 1 : 0), im));
  }

  /** The square of the modulus. */
  Real norm() {
    return re.square().add(im.square());
  }

  Real modulus() {
    return Powers.hypot(re, im);
  }

  Real argument() {
    return Circular.atan2(im, re);
  }

  Complex square() {
    return new Complex(re.square().subtract(im.square()), re.multiply(im).scalb(1));
  }

  /** As in StableHLO: NaN in both parts if either is, and +0 in both for any zero. */
  Complex sign() {
    if (re.isNaN() || im.isNaN()) {
      return both(re.like(Double.NaN));
    }
    return isZero() ? both(re.like(0)) : divide(modulus());
  }

  /** The larger part is {@code sqrt((|x| + |z|) / 2)}; the smaller follows by division. */
  Complex sqrt() {
    if (im.isInfinite() || isZero()) {
      return new Complex(im.abs(), im);
    }
    if (re.isNaN()) {
      return both(re);
    }
    boolean left = re.signum() < 0;
    Real larger = re.negateIf(left).add(modulus()).scalb(-1).sqrt();
    Real smaller = im.divide(larger).scalb(-1);
    return left ? new Complex(smaller.abs(), signed(larger, im)) : new Complex(larger, smaller);
  }

  /** {@code 1 / sqrt(z)}. */
  Complex rsqrt() {
    Complex root = sqrt();
    if (isInfinite()) {
      return new Complex(re.like(0), signed(re.like(0), im).negate());
    }
    return isZero()
        ? new Complex(root.re.reciprocal(), re.like(Double.NaN))
        : root.conjugate().divide(modulus());
  }
}
