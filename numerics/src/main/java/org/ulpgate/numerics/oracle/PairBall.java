package org.ulpgate.numerics.oracle;

import static java.lang.Math.fma;
import static org.ulpgate.numerics.precise.Directed.sumError;

import org.ulpgate.numerics.precise.Enclosure;
import org.ulpgate.numerics.precise.Tier;

/**
 * The ball {@code (hi + lo +- radius) * 2^scale}, with a double-double midpoint.
 *
 * <p>Each operation bounds its own rounding from the terms that it rounded, so a sum or product of
 * two doubles stays exact. The larger of {@code hi} and the radius is kept within {@code 2^+-300},
 * so that no operation overflows, and {@code |lo|} is at most half a step of {@code hi}.
 */
final class PairBall extends Ball {
  /** Covers the roundings made in computing a radius. */
  static final double UP = 1 + 0x1p-48;

  /** Covers whatever underflowed. */
  static final double TINY = 0x1p-1000;

  final double hi;
  final double lo;
  final double radius;
  final int scale;

  private PairBall(Tier tier, double hi, double lo, double radius, int scale) {
    super(tier);
    this.hi = hi;
    this.lo = lo;
    this.radius = radius;
    this.scale = scale;
  }

  /** The ball around {@code a + b}, for any two finite doubles. */
  static Real ofSum(Tier tier, double a, double b, double radius, int scale) {
    double hi = a + b;
    return create(tier, hi, sumError(a, b, hi), radius, scale);
  }

  static Real create(Tier tier, double hi, double lo, double radius, int scale) {
    double size = Math.abs(hi) + radius;
    if (size > 0x1p-300 && size < 0x1p300 && Math.abs(scale) < MAX_EXPONENT / 2) {
      return new PairBall(tier, hi, lo, radius, scale);
    }
    return rescaled(tier, hi, lo, radius, scale);
  }

  private static Real rescaled(Tier tier, double hi, double lo, double radius, int scale) {
    double size = Math.abs(hi) + radius;
    if (size == 0 || !Double.isFinite(size)) {
      return size == 0 ? new Special(tier, 0) : unknown(tier);
    }
    int shift = Math.min(Math.getExponent(size), 1022);
    return new PairBall(tier, hi, lo, radius, scale).withScale(scale + shift).limited();
  }

  /** The ball that holds a bounded enclosure. */
  static Real around(Tier tier, Enclosure value) {
    double radius = (value.above() - value.below()) * UP;
    return ofSum(tier, value.head(), value.below(), radius, value.scale());
  }

  /** {@code 2^exponent}, for a normal result. */
  static double powerOfTwo(int exponent) {
    return Double.longBitsToDouble((long) (exponent + 1023) << 52);
  }

  /** The same ball written with another scale, at which it must not overflow. */
  PairBall withScale(int target) {
    int shift = scale - target;
    if (shift == 0) {
      return this;
    }
    if (shift < -1022) {
      return new PairBall(tier, 0, 0, 0x1p-720, target);
    }
    double factor = powerOfTwo(shift);
    double high = hi * factor;
    double low = lo * factor;
    boolean exact = radius == 0 && Math.abs(lo == 0 ? high : low) >= Double.MIN_NORMAL;
    return new PairBall(tier, high, low, exact ? 0 : radius * factor * UP + TINY, target);
  }

  @Override
  Real plus(Ball ball) {
    PairBall other = (PairBall) ball;
    if (scale != other.scale) {
      int target = exponent() > other.exponent() ? scale : other.scale;
      return withScale(target).plusAligned(other.withScale(target));
    }
    return plusAligned(other);
  }

  private Real plusAligned(PairBall other) {
    double high = hi + other.hi;
    double carry = sumError(hi, other.hi, high);
    double lows = lo + other.lo;
    double low = carry + lows;
    double lost = Math.abs(sumError(lo, other.lo, lows)) + Math.abs(sumError(carry, lows, low));
    return ofSum(tier, high, low, (radius + other.radius + lost) * UP, scale);
  }

  @Override
  Real plusMultiple(double factor, Ball ball) {
    PairBall other = (PairBall) ball;
    if (scale != 0 || other.scale != 0) {
      return super.plusMultiple(factor, ball);
    }
    double product = factor * other.hi;
    double high = hi + product;
    double low =
        sumError(hi, product, high) + (lo + fma(factor, other.lo, fma(factor, other.hi, -product)));
    double lost = 0x1p-103 * (Math.abs(hi) + Math.abs(product));
    return ofSum(tier, high, low, (radius + Math.abs(factor) * other.radius + lost) * UP, 0);
  }

  @Override
  Real times(Ball ball) {
    PairBall other = (PairBall) ball;
    double high = hi * other.hi;
    double carry = fma(hi, other.hi, -high);
    double left = hi * other.lo;
    double right = lo * other.hi;
    double error = 0;
    if (Math.abs(lo) + Math.abs(other.lo) + radius + other.radius != 0) {
      double lost = 0x1p-51 * (Math.abs(left) + Math.abs(right)) + 0x1p-53 * Math.abs(carry);
      error =
          ((Math.abs(hi) + radius) * other.radius + Math.abs(other.hi) * radius + lost) * UP + TINY;
    }
    return ofSum(tier, high, carry + (left + right), error, scale + other.scale);
  }

  @Override
  Real over(Ball ball) {
    PairBall other = (PairBall) ball;
    double high = hi / other.hi;
    double rest = fma(-high, other.hi, hi);
    double low = fma(-high, other.lo, rest + lo) / other.hi;
    double error = 0;
    if (Math.abs(rest) + Math.abs(lo) + Math.abs(other.lo) + radius + other.radius != 0) {
      double lost = 0x1p-50 * (Math.abs(rest) + Math.abs(lo) + Math.abs(high * other.lo));
      error = (radius + Math.abs(high) * other.radius + lost + TINY) / other.least() * UP + TINY;
    }
    return ofSum(tier, high, low, error, scale - other.scale);
  }

  @Override
  Real root() {
    if ((scale & 1) != 0) {
      return withScale(scale - 1).root();
    }
    double high = Math.sqrt(hi);
    double rest = fma(-high, high, hi) + lo;
    double inverse = 1 / high;
    double low = 0.5 * rest * inverse;
    // sqrt(m) - sqrt(m - r) = r / (sqrt(m) + sqrt(m - r)), and sqrt(1 - t) >= 1 - t.
    double spread = radius * inverse * (0.5 + 0.5 * radius * inverse * inverse);
    double error = rest == 0 && radius == 0 ? 0 : (spread + 0x1p-50 * Math.abs(low)) * UP + TINY;
    return ofSum(tier, high, low, error, scale / 2);
  }

  /** A lower bound on the magnitude before scaling; not positive if the ball holds zero. */
  double least() {
    return Math.abs(hi) * (1 - 0x1p-51) - radius;
  }

  @Override
  Real midpoint() {
    return create(tier, hi, lo, 0, scale);
  }

  @Override
  Real nearestInteger() {
    if (exponent() > 900) {
      // Bits of lo below the units' place would need more range than a double has.
      boolean whole = Math.getExponent(lo) + scale >= 52;
      return create(tier, hi, whole ? lo : 0, 0, scale);
    }
    double high = Math.scalb(hi, scale);
    double whole = Math.rint(high);
    return ofSum(tier, whole, whole == high ? Math.rint(Math.scalb(lo, scale)) : 0, 0, 0);
  }

  @Override
  public Enclosure enclosure() {
    double reach = radius == 0 ? 0 : radius * UP + 0x1p-51 * Math.abs(lo) + TINY;
    return new Enclosure(hi, lo - reach, lo + reach, scale);
  }

  @Override
  public Real negate() {
    return new PairBall(tier, -hi, -lo, radius, scale);
  }

  @Override
  int signum() {
    return least() > 0 ? (hi > 0 ? 1 : -1) : 0;
  }

  @Override
  int exponent() {
    return Math.getExponent(Math.abs(hi) + radius) + 1 + scale;
  }

  @Override
  int lowExponent() {
    double least = least();
    return least > 0 ? Math.getExponent(least * (1 - 0x1p-52)) + scale : -UNBOUNDED;
  }

  @Override
  double estimate() {
    return scale == 0 ? hi : Math.scalb(hi, scale);
  }

  @Override
  Real scalb(int exponent) {
    if ((radius == 0 && lo != 0) || Math.abs(exponent) > 64) {
      return create(tier, hi, lo, radius, scale + exponent);
    }
    // Leaving the scale alone keeps later sums on their short path.
    double factor = powerOfTwo(exponent);
    return create(
        tier, hi * factor, lo * factor, radius == 0 ? 0 : radius * factor * UP + TINY, scale);
  }

  @Override
  boolean isCopyOf(Real other) {
    return other instanceof PairBall ball
        && tier == ball.tier
        && hi == ball.hi
        && lo == ball.lo
        && radius == ball.radius
        && scale == ball.scale;
  }

  @Override
  boolean isExact() {
    return radius == 0;
  }
}
