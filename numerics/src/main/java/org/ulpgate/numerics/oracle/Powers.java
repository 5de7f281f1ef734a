package org.ulpgate.numerics.oracle;

import java.util.Optional;

/** Powers and roots, exact wherever the result is a float. Special values are those of C99. */
final class Powers {
  /** No power above {@code 2^this} of a number other than 1 is both exact and in range. */
  private static final int MAX_EXACT_EXPONENT = 12;

  private Powers() {}

  static Real pow(Real x, Real y) {
    if (y.isZero() || (x.isExact() && x.add(-1).isZero())) {
      return x.like(1);
    }
    if (x.isUnknown() || y.isUnknown()) {
      return Real.unknown(x.tier);
    }
    if (x.isNaN() || y.isNaN()) {
      boolean mayBeOne = x.equalTo(x.like(1)).orElse(true) || y.equalTo(x.like(0)).orElse(true);
      return mayBeOne ? Real.unknown(x.tier) : x.like(Double.NaN);
    }
    if (x.signBit() > 0 || y.isInfinite()) {
      return ofMagnitude(x.abs(), y);
    }
    Optional<Boolean> whole = WholeNumbers.isInteger(y);
    if (whole.isEmpty()) {
      return Real.unknown(x.tier);
    }
    if (x.signBit() == 0) {
      boolean small = whole.get() && y.exponent() <= MAX_EXACT_EXPONENT;
      return small ? integerPower(x, (int) y.estimate()) : Real.unknown(x.tier);
    }
    if (!whole.get() && !(x instanceof Special)) {
      return x.like(Double.NaN);
    }
    return ofMagnitude(x.abs(), y).negateIf(whole.get() && WholeNumbers.isOdd(y));
  }

  /** By multiplications and exact square roots where those do, else {@code exp(y log x)}. */
  private static Real ofMagnitude(Real x, Real y) {
    if (y.exponent() <= MAX_EXACT_EXPONENT && WholeNumbers.isDouble(y)) {
      Real base = x;
      double power = y.estimate();
      for (int i = 0; i < MAX_EXACT_EXPONENT && power != Math.rint(power) && base.isExact(); i++) {
        base = base.sqrt();
        power *= 2;
      }
      if (power == Math.rint(power)) {
        return integerPower(base, (int) power);
      }
    }
    Real log = Exponentials.log(x);
    return log.isZero() ? x : Exponentials.exp(y.multiply(log));
  }

  static Real integerPower(Real x, int n) {
    if (n <= 0) {
      return n == 0 ? x.like(1) : integerPower(x, -n).reciprocal();
    }
    Real power = x;
    for (int bit = Integer.highestOneBit(n) >> 1; bit != 0; bit >>= 1) {
      power = (n & bit) == 0 ? power.square() : power.square().multiply(x);
    }
    return power;
  }

  /** {@code c (x / c^3)^(1/3)} for a short c near the root, which is c itself for a cube. */
  static Real cbrt(Real x) {
    if (x instanceof Special) {
      return x;
    }
    if (x instanceof Span span) {
      return span.map(Powers::cbrt, true);
    }
    int third = Math.floorDiv(x.exponent(), 3);
    if (x.signum() == 0) {
      return Ball.aroundZero(x.tier, third + 1);
    }
    Real reduced = x.scalb(-3 * third);
    Real seed = x.like((float) Math.cbrt(reduced.estimate()));
    Real cube = integerPower(seed, 3);
    Real log = Exponentials.log1p(reduced.subtract(cube).divide(cube));
    return seed.add(seed.multiply(Exponentials.expm1(log.divide(3)))).scalb(third);
  }

  static Real hypot(Real x, Real y) {
    if (x.isInfinite() || y.isInfinite()) {
      return x.like(Double.POSITIVE_INFINITY);
    }
    if (x.isUnknown() || y.isUnknown()) {
      return Real.unknown(x.tier);
    }
    return x.isZero() ? y.abs() : y.isZero() ? x.abs() : x.square().add(y.square()).sqrt();
  }
}
