package org.ulpgate.numerics.oracle;

import org.ulpgate.numerics.precise.Enclosure;
import org.ulpgate.numerics.precise.Tier;

/** NaN, an infinity, a signed zero, or a value of which nothing is known. */
final class Special extends Real {
  /** NaN where nothing is known. */
  final double value;

  final boolean known;

  Special(Tier tier, double value) {
    this(tier, value, true);
  }

  private Special(Tier tier, double value, boolean known) {
    super(tier);
    this.value = value;
    this.known = known;
  }

  static Special anything(Tier tier) {
    return new Special(tier, Double.NaN, false);
  }

  /** A double that acts as the value does beside a special one: itself, or its sign. */
  static double proxy(Real x) {
    return x instanceof Special special ? special.value : x.signum();
  }

  /** Whether {@link #proxy} can stand for the value. */
  static boolean hasProxy(Real x) {
    return x instanceof Special special ? special.known : x.signum() != 0;
  }

  static Real sum(Real a, Real b) {
    if (a.isNaN() || b.isNaN()) {
      return a.like(Double.NaN);
    }
    if (a.isUnknown() || b.isUnknown()) {
      return anything(a.tier);
    }
    if (a.isZero() != b.isZero()) {
      return a.isZero() ? b : a;
    }
    return a.like(proxy(a) + proxy(b));
  }

  static Real product(Real a, Real b) {
    boolean vanishes = (a.isZero() && b.isFinite()) || (b.isZero() && a.isFinite());
    return result(a, b, proxy(a) * proxy(b), vanishes);
  }

  static Real quotient(Real a, Real b) {
    return result(a, b, proxy(a) / proxy(b), a.isFinite() && b.isInfinite());
  }

  private static Real result(Real a, Real b, double value, boolean vanishes) {
    if (a.isNaN() || b.isNaN() || (hasProxy(a) && hasProxy(b))) {
      return a.like(value);
    }
    return vanishes ? Ball.aroundZero(a.tier, -Ball.SATURATED) : anything(a.tier);
  }

  /** The image of this value under a function that takes it to a double exactly. */
  Real mapTo(double image) {
    return known ? like(image) : this;
  }

  @Override
  public Enclosure enclosure() {
    return known ? Enclosure.exactly(value) : Enclosure.UNKNOWN;
  }

  @Override
  public Real negate() {
    return mapTo(-value);
  }

  @Override
  public Real sqrt() {
    return mapTo(Math.sqrt(value));
  }

  @Override
  public int signum() {
    return (int) Math.signum(value);
  }

  @Override
  int signBit() {
    return Double.isNaN(value) ? 0 : (int) Math.copySign(1, value);
  }

  @Override
  int exponent() {
    return value == 0 ? -UNBOUNDED : UNBOUNDED;
  }

  @Override
  int lowExponent() {
    return Double.isInfinite(value) ? UNBOUNDED : -UNBOUNDED;
  }

  @Override
  double estimate() {
    return value;
  }

  @Override
  Real ball() {
    return this;
  }

  @Override
  Real scalb(int exponent) {
    return this;
  }

  @Override
  boolean isExact() {
    return value == 0;
  }
}
