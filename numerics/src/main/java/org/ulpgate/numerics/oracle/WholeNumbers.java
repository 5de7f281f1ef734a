package org.ulpgate.numerics.oracle;

import java.util.Optional;

/** The operations on a {@link Real} that turn on which integers it lies between. */
final class WholeNumbers {
  private WholeNumbers() {}

  /** An exact integer next to a finite value; zero if no ball holds the value. */
  static Real nearest(Real x) {
    return x.ball() instanceof Ball ball ? ball.nearestInteger() : x.like(0);
  }

  /** Whether a finite value is an integer, or empty where its tier cannot tell. */
  static Optional<Boolean> isInteger(Real x) {
    Real fraction = x.subtract(nearest(x));
    if (fraction.isZero()) {
      return Optional.of(true);
    }
    return isProperFraction(fraction) ? Optional.of(false) : Optional.empty();
  }

  /** Whether an exact integer is odd. */
  static boolean isOdd(Real integer) {
    Real half = integer.scalb(-1);
    Real rest = half.subtract(nearest(half));
    return !rest.isZero() && (Math.abs(rest.estimate()) < 1 || isOdd(rest.scalb(1)));
  }

  private static boolean isProperFraction(Real x) {
    return x.signum() != 0 && (x.exponent() < 0 || x.abs().complement().signum() > 0);
  }

  static Real floor(Real x) {
    if (x instanceof Special || x.isWhole()) {
      return x;
    }
    Real whole = nearest(x);
    Real fraction = x.subtract(whole);
    if (fraction.isZero() || isProperFraction(fraction)) {
      return fraction.signum() < 0 ? whole.add(-1) : whole;
    }
    return x.add(-0.5).widen(-1);
  }

  static Real roundEven(Real magnitude) {
    Real raised = magnitude.add(0.5);
    Real whole = floor(raised);
    if (!raised.subtract(whole).isZero()) {
      return whole;
    }
    return floor(whole.scalb(-1)).scalb(1);
  }

  static Real remainder(Real a, Real b) {
    if (a.isNaN() || b.isNaN() || a.isInfinite() || b.isZero()) {
      return a.like(Double.NaN);
    }
    if (a.isUnknown() || b.signum() == 0) {
      return Real.unknown(a.tier);
    }
    if (a.isZero() || b.isInfinite()) {
      return a;
    }
    if (isDouble(a) && isDouble(b)) {
      return a.like(a.estimate() % b.estimate());
    }
    Real rest = a.subtract(a.divide(b).truncate().multiply(b));
    return rest.isZero() ? rest.copySign(a) : rest;
  }

  /** Whether a value is exactly its own {@link Real#estimate}. */
  static boolean isDouble(Real x) {
    return x.isExact() && x.add(-x.estimate()).isZero();
  }
}
