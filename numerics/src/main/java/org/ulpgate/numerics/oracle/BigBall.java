package org.ulpgate.numerics.oracle;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import org.ulpgate.numerics.precise.Directed;
import org.ulpgate.numerics.precise.Enclosure;
import org.ulpgate.numerics.precise.Tier;

/**
 * The ball {@code (middle +- radius) * 2^scale} on big integers. Each operation is done exactly or
 * to one unit, then cut to the tier's precision, so a result that fits stays exact.
 */
final class BigBall extends Ball {
  private static final int RADIUS_BITS = 30;

  final BigInteger middle;
  final BigInteger radius;
  final int scale;

  private BigBall(Tier tier, BigInteger middle, BigInteger radius, int scale) {
    super(tier);
    this.middle = middle;
    this.radius = radius;
    this.scale = scale;
  }

  static Real exactly(Tier tier, double value) {
    int scale = Math.getExponent(value) - 52;
    long significand = (long) Math.scalb(value, -scale);
    int zeros = Long.numberOfTrailingZeros(significand);
    return new BigBall(tier, BigInteger.valueOf(significand >> zeros), ZERO, scale + zeros);
  }

  static Real ofRadius(Tier tier, int exponent) {
    return create(tier, ZERO, ONE, exponent);
  }

  static Real create(Tier tier, BigInteger middle, BigInteger radius, int scale) {
    if (middle.signum() == 0 && radius.signum() == 0) {
      return new Special(tier, 0);
    }
    int excess = Math.max(middle.bitLength() - tier.bits(), radius.bitLength() - RADIUS_BITS);
    if (excess <= 0) {
      return new BigBall(tier, middle, radius, scale).limited();
    }
    boolean exact = radius.signum() == 0 && middle.getLowestSetBit() >= excess;
    BigInteger reach = exact ? ZERO : radius.shiftRight(excess).add(TWO);
    return new BigBall(tier, middle.shiftRight(excess), reach, scale + excess).limited();
  }

  @Override
  Real plus(Ball ball) {
    BigBall other = (BigBall) ball;
    // Bits far below the larger operand's precision go into the radius.
    int floor = Math.max(exponent(), other.exponent()) - 2 * tier.bits();
    int target = Math.max(Math.min(scale, other.scale), floor);
    BigInteger sum =
        middle.shiftLeft(scale - target).add(other.middle.shiftLeft(other.scale - target));
    return create(tier, sum, radiusAt(target).add(other.radiusAt(target)), target);
  }

  /** The radius in units of {@code 2^target}, with what truncating the midpoint there loses. */
  BigInteger radiusAt(int target) {
    BigInteger shifted = radius.shiftLeft(scale - target);
    return target > scale ? shifted.add(TWO) : shifted;
  }

  @Override
  Real times(Ball ball) {
    BigBall other = (BigBall) ball;
    BigInteger reach = most().multiply(other.radius).add(other.middle.abs().multiply(radius));
    return create(tier, middle.multiply(other.middle), reach, scale + other.scale);
  }

  @Override
  Real over(Ball ball) {
    BigBall other = (BigBall) ball;
    int shift = tier.bits() + 2 + other.middle.bitLength() - most().bitLength();
    BigInteger[] parts = middle.shiftLeft(shift).divideAndRemainder(other.middle);
    BigInteger reach = parts[1].signum() == 0 ? ZERO : ONE;
    if (!isExact() || !other.isExact()) {
      BigInteger spread =
          parts[0].abs().add(ONE).multiply(other.radius).add(radius.shiftLeft(shift));
      reach = spread.divide(other.least()).add(TWO);
    }
    return create(tier, parts[0], reach, scale - other.scale - shift);
  }

  @Override
  Real root() {
    int shift = 2 * tier.bits() + 2 - middle.bitLength();
    shift += (scale - shift) & 1;
    BigInteger square = middle.shiftLeft(shift);
    BigInteger root = floorSqrt(square);
    boolean exact = isExact() && root.multiply(root).equals(square);
    BigInteger reach = exact ? ZERO : radius.shiftLeft(shift).divide(root).add(TWO);
    return create(tier, root, reach, (scale - shift) / 2);
  }

  /** Newton's method with doubling precision, which the JDK's own square root lacks. */
  private static BigInteger floorSqrt(BigInteger square) {
    if (square.bitLength() < 63) {
      return square.sqrt();
    }
    int half = square.bitLength() / 4 - 1;
    BigInteger seed = floorSqrt(square.shiftRight(2 * half)).shiftLeft(half);
    // A Newton step never lands below the root's floor.
    BigInteger root = seed.add(square.divide(seed)).shiftRight(1);
    while (root.multiply(root).compareTo(square) > 0) {
      root = root.subtract(ONE);
    }
    return root;
  }

  private BigInteger most() {
    return middle.abs().add(radius);
  }

  private BigInteger least() {
    return middle.abs().subtract(radius);
  }

  @Override
  Real midpoint() {
    return create(tier, middle, ZERO, scale);
  }

  @Override
  Real nearestInteger() {
    return scale >= 0
        ? create(tier, middle, ZERO, scale)
        : create(tier, middle.shiftRight(-scale - 1).add(ONE).shiftRight(1), ZERO, 0);
  }

  @Override
  public Enclosure enclosure() {
    // One more unit far down makes the ends of an inexact ball open.
    int extra = tier.bits();
    BigInteger reach = isExact() ? ZERO : radius.shiftLeft(extra).add(ONE);
    BigInteger whole = middle.shiftLeft(extra);
    int dropped = whole.abs().bitLength() - 53;
    BigInteger head = whole.shiftRight(dropped - 1).add(ONE).shiftRight(1);
    BigInteger rest = whole.subtract(head.shiftLeft(dropped));
    int outer = Math.abs(exponent()) < 300 ? 0 : exponent();
    int unit = scale - extra - outer;
    return new Enclosure(
        Math.scalb(head.doubleValue(), dropped + unit),
        roundDown(rest.subtract(reach), unit),
        0 - roundDown(rest.add(reach).negate(), unit),
        outer);
  }

  private static double roundDown(BigInteger value, int exponent) {
    int dropped = Math.max(0, value.bitLength() - 53);
    return Directed.scalbDown(value.shiftRight(dropped).doubleValue(), exponent + dropped);
  }

  @Override
  public Real negate() {
    return new BigBall(tier, middle.negate(), radius, scale);
  }

  @Override
  public int signum() {
    return middle.abs().compareTo(radius) > 0 ? middle.signum() : 0;
  }

  @Override
  int exponent() {
    int bits = Math.max(middle.bitLength(), radius.bitLength());
    return bits + (isExact() || middle.signum() == 0 ? 0 : 1) + scale;
  }

  @Override
  int lowExponent() {
    return signum() == 0 ? -UNBOUNDED : least().bitLength() - 1 + scale;
  }

  @Override
  double estimate() {
    return roundDown(middle.abs(), scale) * middle.signum();
  }

  @Override
  Real scalb(int exponent) {
    return new BigBall(tier, middle, radius, scale + exponent).limited();
  }

  @Override
  boolean isExact() {
    return radius.signum() == 0;
  }
}
