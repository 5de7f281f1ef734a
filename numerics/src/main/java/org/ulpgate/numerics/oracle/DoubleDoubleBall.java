package org.ulpgate.numerics.oracle;

import static java.lang.Math.fma;
import static org.ulpgate.numerics.precise.Directed.powerOfTwo;
import static org.ulpgate.numerics.precise.Directed.sumError;

import org.ulpgate.numerics.precise.Directed;
import org.ulpgate.numerics.precise.Enclosure;
import org.ulpgate.numerics.precise.Tier;

/**
 * The ball {@code (hi + lo +- radius) * 2^scale}, with a double-double midpoint.
 *
 * <p>Each operation bounds its own rounding from the terms that it rounded, so a sum or product of
 * two doubles stays exact. The larger of {@code hi} and the radius is kept within {@code 2^+-300},
 * so that no operation overflows, and {@code |lo|} is at most half a step of {@code hi}.
 *
 * <p>In the error bounds u is 2^-53, the relative error of one rounding.
 */
final class DoubleDoubleBall extends Ball {
  /** Covers 32 roundings, where computing a radius takes under ten. */
  static final double UP = 1 + 0x1p-48;

  /** Covers whatever underflowed, which loses 2^-1075 at a time. */
  static final double TINY = 0x1p-1000;

  /** Below {@code 2^-this}, the second term of a series is worked out in doubles. */
  private static final int QUICK_TAIL = 48;

  final double hi;
  final double lo;
  final double radius;
  final int scale;

  private DoubleDoubleBall(Tier tier, double hi, double lo, double radius, int scale) {
    super(tier);
    this.hi = hi;
    this.lo = lo;
    this.radius = radius;
    this.scale = scale;
  }

  /** A finite, non-zero double. */
  static DoubleDoubleBall exactly(Tier tier, double value) {
    int exponent = Math.getExponent(value);
    int scale = Math.abs(exponent) < 300 ? 0 : Math.min(exponent, 1022);
    return new DoubleDoubleBall(tier, value * powerOfTwo(-scale), 0, 0, scale);
  }

  /** The ball around {@code a + b}, for any two finite doubles. */
  static Real ofSum(Tier tier, double a, double b, double radius, int scale) {
    double hi = a + b;
    return create(tier, hi, sumError(a, b, hi), radius, scale);
  }

  static Real create(Tier tier, double hi, double lo, double radius, int scale) {
    double size = Math.abs(hi) + radius;
    if (size > 0x1p-300 && size < 0x1p300 && Math.abs(scale) < MAX_EXPONENT / 2) {
      return new DoubleDoubleBall(tier, hi, lo, radius, scale);
    }
    return rescaled(tier, hi, lo, radius, scale);
  }

  private static Real rescaled(Tier tier, double hi, double lo, double radius, int scale) {
    double size = Math.abs(hi) + radius;
    if (size == 0 || !Double.isFinite(size)) {
      return size == 0 ? new Special(tier, 0) : unknown(tier);
    }
    int shift = Math.min(Math.getExponent(size), 1022);
    DoubleDoubleBall ball =
        new DoubleDoubleBall(tier, hi, lo, radius, scale).withScale(scale + shift);
    return Math.abs(ball.scale) < MAX_EXPONENT / 2 ? ball : ball.limited();
  }

  /** The ball that holds a bounded enclosure. */
  static Real around(Tier tier, Enclosure value) {
    double radius = (value.above() - value.below()) * UP;
    return ofSum(tier, value.head(), value.below(), radius, value.scale());
  }

  /** The same ball written with another scale, at which it must not overflow. */
  DoubleDoubleBall withScale(int target) {
    int shift = scale - target;
    if (shift == 0) {
      return this;
    }
    if (shift < -1022) {
      // Under 2^300 before the shift, so under 2^-722 after it.
      return new DoubleDoubleBall(tier, 0, 0, 0x1p-720, target);
    }
    double factor = powerOfTwo(shift);
    double high = hi * factor;
    double low = lo * factor;
    boolean exact = radius == 0 && Math.abs(lo == 0 ? high : low) >= Double.MIN_NORMAL;
    return new DoubleDoubleBall(tier, high, low, exact ? 0 : radius * factor * UP + TINY, target);
  }

  @Override
  Real plus(Ball ball) {
    DoubleDoubleBall other = (DoubleDoubleBall) ball;
    if (scale != other.scale) {
      int target = exponent() > other.exponent() ? scale : other.scale;
      return withScale(target).plusAligned(other.withScale(target));
    }
    return plusAligned(other);
  }

  private Real plusAligned(DoubleDoubleBall other) {
    double high = hi + other.hi;
    double carry = sumError(hi, other.hi, high);
    double lows = lo + other.lo;
    double low = carry + lows;
    double lost = Math.abs(sumError(lo, other.lo, lows)) + Math.abs(sumError(carry, lows, low));
    return ofSum(tier, high, low, (radius + other.radius + lost) * UP, scale);
  }

  @Override
  Real plusMultiple(double factor, Ball ball) {
    DoubleDoubleBall other = (DoubleDoubleBall) ball;
    if (scale != 0 || other.scale != 0) {
      return super.plusMultiple(factor, ball);
    }
    double product = factor * other.hi;
    double high = hi + product;
    double low =
        sumError(hi, product, high) + (lo + fma(factor, other.lo, fma(factor, other.hi, -product)));
    // The three roundings in the low part are of at most 2u, 2u and 3u times these sizes: 7u^2.
    double lost = 0x1p-103 * (Math.abs(hi) + Math.abs(product));
    return ofSum(tier, high, low, (radius + Math.abs(factor) * other.radius + lost) * UP, 0);
  }

  @Override
  Real times(Ball ball) {
    DoubleDoubleBall other = (DoubleDoubleBall) ball;
    double high = hi * other.hi;
    double carry = fma(hi, other.hi, -high);
    double left = hi * other.lo;
    double right = lo * other.hi;
    double error = 0;
    if (Math.abs(lo) + Math.abs(other.lo) + radius + other.radius != 0) {
      // Each cross term is rounded three times, and the product of the low parts is under u of one.
      double lost = 0x1p-51 * (Math.abs(left) + Math.abs(right)) + 0x1p-53 * Math.abs(carry);
      error =
          ((Math.abs(hi) + radius) * other.radius + Math.abs(other.hi) * radius + lost) * UP + TINY;
    }
    return ofSum(tier, high, carry + (left + right), error, scale + other.scale);
  }

  @Override
  Real over(Ball ball) {
    DoubleDoubleBall other = (DoubleDoubleBall) ball;
    double high = hi / other.hi;
    double rest = fma(-high, other.hi, hi);
    double low = fma(-high, other.lo, rest + lo) / other.hi;
    double error = 0;
    if (Math.abs(rest) + Math.abs(lo) + Math.abs(other.lo) + radius + other.radius != 0) {
      // Three roundings of the remainder, and u of it for the low part of the divisor: under 8u.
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
    // The Newton step is rounded three times, and leaves out under u of itself: under 8u.
    double error = rest == 0 && radius == 0 ? 0 : (spread + 0x1p-50 * Math.abs(low)) * UP + TINY;
    return ofSum(tier, high, low, error, scale / 2);
  }

  @Override
  Real widen(int exponent) {
    int relative = Math.max(exponent - scale, -1000);
    return relative > 0
        ? super.widen(exponent)
        : create(tier, hi, lo, (radius + powerOfTwo(relative)) * UP, scale);
  }

  @Override
  Real plusPower(int order, double divisor) {
    int exponent = exponent();
    if (!canAnchor() || exponent > -QUICK_TAIL) {
      return super.plusPower(order, divisor);
    }
    // So small a tail needs no more than double precision: three roundings, under 8u.
    double tail = (order == 2 ? hi : hi * hi) * hi / divisor;
    double size = Math.abs(tail) * (powerOfTwo(Math.max((order - 1) * exponent, -60)) + 0x1p-50);
    return Offset.of(this, create(tier, tail, 0, size, order * scale));
  }

  /** A lower bound on the magnitude before scaling; not positive if the ball holds zero. */
  double least() {
    // One u for the low part, and one for each of the two roundings here.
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
    // Each end rounds once, by u of the low part and the reach, and must stay open.
    double reach = radius == 0 ? 0 : radius * UP + 0x1p-51 * Math.abs(lo) + TINY;
    return new Enclosure(hi, lo - reach, lo + reach, scale);
  }

  /** The enclosure of this double plus a far smaller ball of known sign. */
  Enclosure enclosureWith(DoubleDoubleBall tail) {
    int shift = tail.scale - scale;
    if (tail.exponent() - scale < -1000) {
      double middle = Math.copySign(TINY / 2, tail.hi);
      return new Enclosure(hi, middle - TINY / 2, middle + TINY / 2, scale);
    }
    double reach =
        tail.radius * UP + (tail.radius == 0 && tail.lo == 0 ? 0 : 0x1p-51 * Math.abs(tail.hi));
    return new Enclosure(
        hi,
        Directed.scalbDown(tail.hi - reach, shift),
        -Directed.scalbDown(-tail.hi - reach, shift),
        scale);
  }

  @Override
  public Real negate() {
    return new DoubleDoubleBall(tier, -hi, -lo, radius, scale);
  }

  /** Without a branch, since signs of inputs are often random. */
  @Override
  Real timesSign(int sign) {
    return new DoubleDoubleBall(tier, sign * hi, sign * lo, radius, scale);
  }

  @Override
  public int signum() {
    return least() > 0 ? (int) (Double.doubleToRawLongBits(hi) >> 63) | 1 : 0;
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
    return Directed.scalb(hi, scale);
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
    return other instanceof DoubleDoubleBall ball
        && tier == ball.tier
        && hi == ball.hi
        && lo == ball.lo
        && radius == ball.radius
        && scale == ball.scale;
  }

  /** A pair is seldom a tie or a power of two, so its tail would only slow things down. */
  @Override
  boolean canAnchor() {
    return radius == 0 && lo == 0;
  }

  @Override
  boolean isExact() {
    return radius == 0;
  }
}
