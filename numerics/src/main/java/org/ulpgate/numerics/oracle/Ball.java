package org.ulpgate.numerics.oracle;

import org.jspecify.annotations.Nullable;
import org.ulpgate.numerics.precise.Tier;

/** A finite number within a known radius of a midpoint. An exact zero is never a ball. */
abstract sealed class Ball extends Real permits DoubleDoubleBall, BigBall {
  /** A ball whose exponent passes this becomes a {@link Span}, so exponents never overflow. */
  static final int MAX_EXPONENT = 1 << 27;

  /** The exponent of the one finite end of such a span. */
  static final int SATURATED = 1 << 25;

  Ball(Tier tier) {
    super(tier);
  }

  /** Any number of magnitude up to {@code 2^exponent}. */
  static Real aroundZero(Tier tier, int exponent) {
    int scale = Math.max(exponent, -MAX_EXPONENT / 2);
    return tier.isBig()
        ? BigBall.ofRadius(tier, scale)
        : DoubleDoubleBall.create(tier, 0, 0, 1, scale);
  }

  abstract Real plus(Ball other);

  abstract Real times(Ball other);

  /** The quotient by a ball that excludes zero. */
  abstract Real over(Ball other);

  /** The square root of a positive ball. */
  abstract Real root();

  /** This ball plus a whole multiple of another. */
  Real plusMultiple(double factor, Ball other) {
    return add(other.multiply(factor));
  }

  abstract Real midpoint();

  /** An exact integer next to the midpoint. */
  abstract Real nearestInteger();

  @Override
  public final Real sqrt() {
    int sign = signum();
    return sign > 0 ? root() : sign < 0 ? like(Double.NaN) : unknown(tier);
  }

  @Override
  final Real ball() {
    return this;
  }

  @Override
  final @Nullable Ball anchor() {
    return canAnchor() ? this : null;
  }

  /** Whether a tail added to this ball is worth keeping apart, which needs the ball to be exact. */
  boolean canAnchor() {
    return isExact();
  }

  /** This ball, or a looser value where its exponent is out of range. */
  final Real limited() {
    int exponent = exponent();
    if (Math.abs(exponent) <= MAX_EXPONENT) {
      return this;
    }
    if (signum() == 0) {
      return exponent > 0 ? unknown(tier) : aroundZero(tier, -SATURATED);
    }
    Real huge = Span.open(like(1).scalb(SATURATED), like(Double.POSITIVE_INFINITY));
    return (exponent > 0 ? huge : huge.reciprocal()).negateIf(signum() < 0);
  }
}
