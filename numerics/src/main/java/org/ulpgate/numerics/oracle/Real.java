package org.ulpgate.numerics.oracle;

import java.math.BigInteger;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ulpgate.numerics.precise.Enclosure;
import org.ulpgate.numerics.precise.Tier;

/**
 * What one tier knows of a value computed with no rounding. NaN, infinities and the signs of zeros
 * follow IEEE 754. The operands of an operation must be of one tier.
 *
 * <p>Most values are a {@link Ball}. An {@link Offset} or a {@link Span} keeps what a ball would
 * lose, and a {@link Special} is everything that is not a finite, non-zero number.
 */
public abstract sealed class Real permits Ball, Offset, Span, Special {
  /** Stands for the exponent of an infinity, and negated for that of zero. */
  static final int UNBOUNDED = 1 << 29;

  final Tier tier;

  Real(Tier tier) {
    this.tier = tier;
  }

  public static Real of(Tier tier, double value) {
    if (value == 0 || !Double.isFinite(value)) {
      return new Special(tier, value);
    }
    return tier.isBig() ? BigBall.exactly(tier, value) : DoubleDoubleBall.exactly(tier, value);
  }

  public static Real of(Tier tier, long value) {
    long low = value & 0xffffffffL;
    return of(tier, (double) (value - low)).add((double) low);
  }

  public static Real of(Tier tier, BigInteger value) {
    Real big = BigBall.create(tier.isBig() ? tier : Tier.BITS_192, value, BigInteger.ZERO, 0);
    return tier.isBig() ? big : DoubleDoubleBall.around(tier, big.enclosure());
  }

  static Real[] allOf(Tier tier, double... values) {
    Real[] all = new Real[values.length];
    for (int i = 0; i < all.length; i++) {
      all[i] = of(tier, values[i]);
    }
    return all;
  }

  /** Any value from {@code lo} to {@code hi}, ends included. Both must be finite. */
  public static Real between(Tier tier, double lo, double hi) {
    return Double.compare(lo, hi) == 0 ? of(tier, lo) : Span.closed(of(tier, lo), of(tier, hi));
  }

  /** Any value within a radius of {@code head + tail}, at a tier of doubles. */
  public static Real around(Tier tier, double head, double tail, double radius) {
    return DoubleDoubleBall.ofSum(tier, head, tail, radius, 0);
  }

  /** Any integer from {@code lo} to a greater {@code hi}, as in a block of large floats. */
  public static Real integersBetween(Tier tier, double lo, double hi) {
    return Span.integers(of(tier, lo), of(tier, hi));
  }

  /** A value that may be anything, NaN included. */
  public static Real unknown(Tier tier) {
    return Special.anything(tier);
  }

  public final Tier tier() {
    return tier;
  }

  public abstract Enclosure enclosure();

  public abstract Real negate();

  public abstract Real sqrt();

  public final Real add(Real other) {
    if (this instanceof Ball a && other instanceof Ball b && !Offset.isDue(a, b)) {
      return a.plus(b);
    }
    return addInGeneral(other);
  }

  final Real add(double other) {
    return add(like(other));
  }

  private Real addInGeneral(Real other) {
    if (this instanceof Special || other instanceof Special) {
      return Special.sum(this, other);
    }
    Real kept = Offset.sum(this, other);
    if (kept != null) {
      return kept;
    }
    if (this instanceof Span || other instanceof Span) {
      return Span.sum(this, other);
    }
    return ball().add(other.ball());
  }

  public final Real subtract(Real other) {
    return add(other.negate());
  }

  public final Real multiply(Real other) {
    if (this instanceof Ball a && other instanceof Ball b) {
      return a.times(b);
    }
    if (this instanceof Special || other instanceof Special) {
      return Special.product(this, other);
    }
    boolean spans = this instanceof Span || other instanceof Span;
    return spans ? Span.product(this, other) : Offset.product(this, other);
  }

  final Real multiply(double other) {
    return multiply(like(other));
  }

  public final Real divide(Real other) {
    if (this instanceof Ball a && other instanceof Ball b) {
      return b.signum() == 0 ? unknown(tier) : a.over(b);
    }
    if (this instanceof Special || other instanceof Special) {
      return Special.quotient(this, other);
    }
    boolean spans = this instanceof Span || other instanceof Span;
    return spans ? Span.quotient(this, other) : Offset.quotient(this, other);
  }

  final Real divide(double other) {
    return divide(like(other));
  }

  /** C's {@code fmod}: the result has the sign of this value. */
  public final Real remainder(Real other) {
    return WholeNumbers.remainder(this, other);
  }

  public final Real abs() {
    int sign = signBit();
    return sign > 0 || isNaN() ? this : sign < 0 ? negate() : eitherSign();
  }

  /** This magnitude with the other's sign. The sign of a NaN is not known. */
  public final Real copySign(Real other) {
    int sign = other.signBit();
    return sign > 0 || isNaN() ? abs() : sign < 0 ? abs().negate() : eitherSign();
  }

  /** NaN if either is; -0 is below +0. */
  public final Real min(Real other) {
    return negate().max(other.negate()).negate();
  }

  /** NaN if either is; -0 is below +0. */
  public final Real max(Real other) {
    if (isNaN() || other.isNaN()) {
      return like(Double.NaN);
    }
    if (isZero() && other.isZero()) {
      return add(other);
    }
    return lessThan(other).map(less -> less ? other : this).orElseGet(() -> hull(other));
  }

  public final Real floor() {
    return WholeNumbers.floor(this);
  }

  public final Real ceil() {
    return negate().floor().negate();
  }

  public final Real truncate() {
    return abs().floor().copySign(this);
  }

  public final Real roundEven() {
    return WholeNumbers.roundEven(abs()).copySign(this);
  }

  public final Real roundAway() {
    return abs().add(0.5).floor().copySign(this);
  }

  /** IEEE's {@code <}, or empty where this tier cannot tell. */
  public final Optional<Boolean> lessThan(Real other) {
    return compare(other, true, false);
  }

  /** IEEE's {@code <=}, or empty where this tier cannot tell. */
  public final Optional<Boolean> lessOrEqual(Real other) {
    return compare(other, true, true);
  }

  /** IEEE's {@code ==}, or empty where this tier cannot tell. */
  public final Optional<Boolean> equalTo(Real other) {
    return compare(other, false, true);
  }

  private Optional<Boolean> compare(Real other, boolean ifLess, boolean ifEqual) {
    if (isNaN() || other.isNaN()) {
      return Optional.of(false);
    }
    Real gap = subtract(other);
    // The difference of equal infinities is NaN.
    if (gap.isZero() || gap.isNaN()) {
      return Optional.of(ifEqual);
    }
    return gap.signum() == 0 ? Optional.empty() : Optional.of(ifLess && gap.signum() < 0);
  }

  /** 1 or -1 where the value is surely above or below zero, else 0. */
  public abstract int signum();

  /** As {@link #signum}, but a zero has a sign too. */
  int signBit() {
    return signum();
  }

  /** An {@code e} with {@code |value| <= 2^e}. */
  abstract int exponent();

  /** An {@code e} with {@code |value| >= 2^e}; {@code -UNBOUNDED} where the value may be zero. */
  abstract int lowExponent();

  /** A double near the value, for choosing among formulas that are all valid. */
  abstract double estimate();

  /** The value as a {@link Ball}, or as a {@link Special} where no ball holds it. */
  abstract Real ball();

  /** The value times {@code 2^exponent}, for an exponent within {@code +-UNBOUNDED}. */
  abstract Real scalb(int exponent);

  /** Whether the value is one known finite number. */
  boolean isExact() {
    return false;
  }

  /** Whether the value is known to be an integer, though not which. */
  boolean isWhole() {
    return false;
  }

  /** The exact number of which this value is a small change, if there is one. */
  @Nullable Ball anchor() {
    return null;
  }

  /** The value less its {@link #anchor}. */
  Real tail() {
    return like(0);
  }

  /** Whether the other surely says the same as this does, at the same tier. */
  @SuppressWarnings("ReferenceEquality")
  boolean isCopyOf(Real other) {
    return this == other;
  }

  /** The value as a ball where that loses little, since long formulas run faster on balls. */
  final Real compact() {
    return this instanceof Span && exponent() - lowExponent() <= 2 ? ball() : this;
  }

  final boolean isNaN() {
    return this instanceof Special special && special.known && Double.isNaN(special.value);
  }

  final boolean isUnknown() {
    return this instanceof Special special && !special.known;
  }

  final boolean isZero() {
    return this instanceof Special special && special.value == 0;
  }

  final boolean isInfinite() {
    return this instanceof Special special && Double.isInfinite(special.value);
  }

  /** Whether the value is surely a finite number. */
  final boolean isFinite() {
    return !(this instanceof Special special) || special.value == 0;
  }

  final Real like(double value) {
    return of(tier, value);
  }

  final Real square() {
    return multiply(this);
  }

  final Real reciprocal() {
    return like(1).divide(this);
  }

  /** One less this value. */
  final Real complement() {
    return negate().add(1);
  }

  /** This value times 1 or -1. */
  Real timesSign(int sign) {
    return negateIf(sign < 0);
  }

  final Real negateIf(boolean condition) {
    return condition ? negate() : this;
  }

  /** This value, give or take {@code 2^exponent}. */
  Real widen(int exponent) {
    return add(Ball.aroundZero(tier, exponent));
  }

  /**
   * {@code x + x^order / divisor + ...} for a tiny x and an order of 2 or 3, where the later terms
   * come to less than {@code x^(order - 1)} times the second. It knows on which side of x it lies.
   */
  Real plusPower(int order, double divisor) {
    if (isZero()) {
      return this;
    }
    Real power = order == 2 ? square() : square().multiply(this);
    return add(
        power.divide(
            like(divisor).widen((order - 1) * exponent() + Math.getExponent(divisor) + 2)));
  }

  /** A ball that holds both this value and its negative. */
  final Real eitherSign() {
    return ball().multiply(Ball.aroundZero(tier, 0));
  }

  /** A ball that holds both values and all between them. */
  final Real hull(Real other) {
    Real a = ball().scalb(-1);
    Real b = other.ball().scalb(-1);
    if (!a.isFinite() || !b.isFinite()) {
      return unknown(tier);
    }
    return a.add(b).ball().add(a.subtract(b).eitherSign()).ball();
  }

  @Override
  public final String toString() {
    return enclosure().toString();
  }
}
