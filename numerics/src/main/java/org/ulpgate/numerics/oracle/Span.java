package org.ulpgate.numerics.oracle;

import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ulpgate.numerics.precise.Enclosure;

/**
 * A finite number between two ends, for ranges too wide for a ball: a block of inputs, or a value
 * such as exp(-1e30) that is known only to lie between 0 and some tiny number. Monotone operations
 * act on the ends; any other falls back on the ball around them.
 */
final class Span extends Real {
  /** A bound, which the value never equals if it is open. */
  private record End(Real at, boolean open) {
    End map(UnaryOperator<Real> function) {
      return new End(function.apply(at), open);
    }

    End with(End other, BinaryOperator<Real> operation) {
      return new End(operation.apply(at, other.at), open || other.open);
    }

    End outermost(boolean upward) {
      if (!(at instanceof Span span)) {
        return this;
      }
      End outer = upward ? span.high : span.low;
      return new End(outer.at, open || outer.open);
    }

    boolean isBound() {
      return at.isFinite() || (open && at.isInfinite());
    }

    /** Whether an enclosure, whose ends are open, must step past this end to hold it. */
    boolean isTouched(Enclosure value) {
      return !open && value.isExact();
    }
  }

  private final End low;
  private final End high;

  /** Of the magnitude, for the values that {@link Extremes} works on. */
  final @Nullable Real logarithm;

  private final boolean whole;

  private Span(End low, End high, @Nullable Real logarithm, boolean whole) {
    super(low.at.tier);
    this.low = low;
    this.high = high;
    this.logarithm = logarithm;
    this.whole = whole;
  }

  static Real integers(Real low, Real high) {
    return new Span(new End(low, false), new End(high, false), null, true);
  }

  @Override
  boolean isWhole() {
    return whole;
  }

  static Real exponential(Real low, Real high, Real logarithm) {
    return new Span(new End(low, true), new End(high, true), logarithm, false);
  }

  static Real closed(Real low, Real high) {
    return from(new End(low, false), new End(high, false));
  }

  static Real open(Real low, Real high) {
    return from(new End(low, true), new End(high, true));
  }

  private static Real from(End low, End high) {
    return low.isBound() && high.isBound()
        ? new Span(low.outermost(false), high.outermost(true), null, false)
        : unknown(low.at.tier);
  }

  private static End end(Real x, boolean upward) {
    return new End(x, false).outermost(upward);
  }

  static Real sum(Real a, Real b) {
    Real extreme = Extremes.sum(a, b);
    if (extreme != null) {
      return extreme;
    }
    return from(
        end(a, false).with(end(b, false), Real::add), end(a, true).with(end(b, true), Real::add));
  }

  static Real product(Real a, Real b) {
    return onMagnitudes(a, b, Real::multiply, true);
  }

  static Real quotient(Real a, Real b) {
    return onMagnitudes(a, b, Real::divide, false);
  }

  private static Real onMagnitudes(Real a, Real b, BinaryOperator<Real> operation, boolean rising) {
    Real extreme = Extremes.product(a, b, !rising);
    if (extreme != null) {
      return extreme;
    }
    if (a.signum() == 0 || b.signum() == 0) {
      return operation.apply(a.ball(), b.ball());
    }
    Real left = a.abs();
    Real right = b.abs();
    // A lower end of zero may carry either sign, which a division would turn into an infinity's.
    BinaryOperator<Real> unsigned = (x, y) -> operation.apply(x, y).abs();
    End low = end(left, false).with(end(right, !rising), unsigned);
    End high = end(left, true).with(end(right, rising), unsigned);
    return from(low, high).negateIf(a.signum() != b.signum());
  }

  /**
   * The image under a function that is strictly monotone here and whose domain, within each sign,
   * is one interval that reaches zero or infinity.
   */
  Real map(UnaryOperator<Real> function, boolean rising) {
    End first = inward(low, 0.0).map(function);
    End second = inward(high, -0.0).map(function);
    if (first.at.isNaN() && second.at.isNaN() && signum() != 0) {
      return first.at;
    }
    return rising ? between(first, second) : between(second, first);
  }

  /** Between two extreme values on one side of 1, the logarithm is known too. */
  private static Real between(End low, End high) {
    if (low.at instanceof Span a
        && high.at instanceof Span b
        && a.logarithm != null
        && b.logarithm != null
        && a.signum() > 0
        && b.signum() > 0
        && a.logarithm.signum() == b.logarithm.signum()) {
      return new Span(a.low, b.high, closed(a.logarithm, b.logarithm), false);
    }
    return from(low, high);
  }

  /** An open end at zero is a limit from inside the span, so it takes that side's sign. */
  private End inward(End end, double zero) {
    return end.open && end.at.isZero() ? new End(like(zero), true) : end;
  }

  @Override
  public Real sqrt() {
    return signum() < 0 ? like(Double.NaN) : map(Real::sqrt, true);
  }

  @Override
  public Real negate() {
    return new Span(high.map(Real::negate), low.map(Real::negate), logarithm, whole);
  }

  @Override
  Real scalb(int exponent) {
    return logarithm != null
        ? multiply(like(1).scalb(exponent))
        : map(x -> x.scalb(exponent), true);
  }

  @Override
  public Enclosure enclosure() {
    Enclosure first = low.at.enclosure();
    Enclosure second = high.at.enclosure();
    // Where the ends are too far apart for one scale, a large value keeps its inner end.
    boolean vast = lowExponent() > 0 && exponent() - lowExponent() > 900;
    boolean firstLeads =
        vast
            ? signum() > 0
            : high.at.isInfinite() || (low.at.isFinite() && low.at.exponent() > high.at.exponent());
    Enclosure lead = firstLeads ? first : second;
    // A head far from one end would blur that end, and perhaps its sign.
    boolean near = signum() != 0 && exponent() - lowExponent() <= 4;
    boolean endless = low.at.isInfinite() != high.at.isInfinite();
    double head = near || vast || endless ? lead.head() : 0;
    double below = first.belowFrom(head, lead.scale());
    double above = second.aboveFrom(head, lead.scale());
    return new Enclosure(
        head,
        low.isTouched(first) ? Math.nextDown(below) : below,
        high.isTouched(second) ? Math.nextUp(above) : above,
        lead.scale());
  }

  @Override
  public int signum() {
    if (low.at.signum() > 0 || (low.open && low.at.isZero())) {
      return 1;
    }
    return high.at.signum() < 0 || (high.open && high.at.isZero()) ? -1 : 0;
  }

  @Override
  int exponent() {
    return Math.max(low.at.exponent(), high.at.exponent());
  }

  @Override
  int lowExponent() {
    int sign = signum();
    return sign == 0 ? -UNBOUNDED : (sign > 0 ? low : high).at.lowExponent();
  }

  @Override
  double estimate() {
    return low.at.estimate() / 2 + high.at.estimate() / 2;
  }

  @Override
  Real ball() {
    Real hull = low.at.hull(high.at);
    // Two zeros of opposite signs do not make one known zero.
    return hull.isZero() ? Ball.aroundZero(tier, -Ball.SATURATED) : hull;
  }
}
