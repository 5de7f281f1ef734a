package org.ulpgate.interpreter.estimate;

import static org.ulpgate.interpreter.kernel.ScalarType.F64;

import java.math.BigDecimal;
import java.util.List;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Numeric;

/**
 * Double-double ball arithmetic as kernel expressions, which lets SIMD loops estimate f64 results:
 * the true value is within {@code radius} of {@code high + low}.
 *
 * <p>It knows nothing of special values. Overflow, underflow and invalid operations leave a radius
 * that is too wide to decide anything, or NaN once {@link #checked}, and the oracle takes the lane.
 *
 * <p>In the error bounds u is 2^-53, the relative error of one rounding, and a low part is at most
 * u times its high part.
 */
public record DoubleDouble(Expr high, Expr low, Expr radius) implements Numeric<DoubleDouble> {
  /** As the low part or the radius, this very object means exactly zero, and saves the work. */
  static final Expr ZERO = number(0);

  static final Expr UNBOUNDED = number(Double.POSITIVE_INFINITY);

  /** Twice the relative error of one rounding. */
  private static final Expr ROUNDING = number(0x1p-52);

  /** Covers the roundings within a radius, which add up over a few hundred operations. */
  private static final Expr INFLATE = number(1 + 0x1p-30);

  /**
   * Covers underflow. It is multiplied only within an fma that adds it again, since a processor may
   * take a hundred times as long over a subnormal result.
   */
  private static final Expr TINY = number(Double.MIN_NORMAL);

  static Expr number(double value) {
    return Expr.number(F64, value);
  }

  /** A float of any format. */
  static DoubleDouble of(Expr value) {
    return new DoubleDouble(value.convert(F64), ZERO, ZERO);
  }

  static DoubleDouble of(double value) {
    return of(number(value));
  }

  /** A constant given to 34 digits, or 2^-109. Rounding its low part loses u^2 of it. */
  static DoubleDouble of(BigDecimal value) {
    double high = Double.parseDouble(value.toString());
    double low = Double.parseDouble(value.subtract(new BigDecimal(high)).toString());
    return low == 0
        ? of(high)
        : new DoubleDouble(number(high), number(low), number(Math.abs(high) * 0x1p-104));
  }

  static DoubleDouble select(Expr condition, DoubleDouble a, DoubleDouble b) {
    return new DoubleDouble(
        Expr.select(condition, a.high, b.high),
        pick(condition, a.low, b.low),
        pick(condition, a.radius, b.radius));
  }

  private static Expr pick(Expr condition, Expr a, Expr b) {
    return a == b ? a : Expr.select(condition, a, b);
  }

  @Override
  public DoubleDouble like(double value) {
    return of(value);
  }

  @Override
  public Expr midpoint() {
    return high;
  }

  private boolean isDouble() {
    return low == ZERO && radius == ZERO;
  }

  @Override
  public DoubleDouble neg() {
    return new DoubleDouble(high.neg(), low == ZERO ? ZERO : low.neg(), radius);
  }

  DoubleDouble negIf(Expr condition) {
    return select(condition, neg(), this);
  }

  @Override
  public DoubleDouble abs() {
    return isDouble() ? of(high.abs()) : negIf(signBit(high));
  }

  @Override
  public DoubleDouble add(DoubleDouble other) {
    Expr sum = high.add(other.high);
    Expr lost = lost(high, other.high, sum);
    if (isDouble() && other.isDouble()) {
      return new DoubleDouble(sum, lost, ZERO);
    }
    Expr lows = plus(low, other.low);
    Expr rest = plus(lost, lows);
    Expr rounded = low == ZERO || other.low == ZERO ? rest.abs() : lows.abs().add(rest.abs());
    // The sum is above the rest, or else has cancelled and is a multiple of the rest's ulp.
    DoubleDouble total = normalized(sum, rest, rounded.fma(ROUNDING, plus(radius, other.radius)));
    // Exact zeros keep the sign that their sum has.
    return isNonZeroConstant(other.high)
        ? total
        : new DoubleDouble(Expr.select(rest.eq(ZERO), sum, total.high), total.low, total.radius);
  }

  private static boolean isNonZeroConstant(Expr x) {
    return x.isConstant() && Double.longBitsToDouble(x.operation().constant()) != 0;
  }

  /**
   * The polynomial in this ball's midpoint with these coefficients, the lowest first, and then
   * {@code last}. Each term must be under a third of the one before, so nothing cancels and the
   * error is known beforehand. That takes a quarter of the steps of ball arithmetic.
   */
  DoubleDouble polynomial(List<DoubleDouble> constants, DoubleDouble last) {
    Expr head = last.high;
    Expr tail = last.low;
    Expr error = last.radius;
    for (int k = constants.size() - 1; k >= 0; k--) {
      DoubleDouble constant = constants.get(k);
      Expr product = head.mul(high);
      Expr rest = timesPlus(tail, high, timesPlus(head, low, head.fma(high, product.neg())));
      DoubleDouble sum = normalized(constant.high, product, ZERO);
      head = sum.high;
      tail = plus(sum.low.add(rest), constant.low);
      error = error.fma(high.abs(), TINY);
    }
    // In units of a step's constant, the product is under 1/2 and the tail under 6u. The two fma
    // lose 4u^2, the two sums 11u^2, the product of low parts 2u^2, and the constant is good to
    // 4u^2. All steps together lose under 3/2 of those 21u^2, in units of the first constant.
    return normalized(head, tail, constants.get(0).high.abs().fma(number(0x1p-100), error));
  }

  DoubleDouble add(double value) {
    return add(of(value));
  }

  @Override
  public DoubleDouble mul(DoubleDouble other) {
    Expr product = high.mul(other.high);
    Expr rest = high.fma(other.high, product.neg());
    if (isDouble() && other.isDouble()) {
      Expr exact = product.abs().gt(number(0x1p-960)).or(high.eq(ZERO)).or(other.high.eq(ZERO));
      return new DoubleDouble(product, rest, Expr.select(exact, ZERO, TINY));
    }
    rest = timesPlus(high, other.low, timesPlus(low, other.high, rest));
    // Of the product: u^2 for the low parts' own, and 2u^2 and 3u^2 for the two fma; under 16u^2.
    Expr error = product.abs().fma(number(0x1p-102), TINY);
    error =
        timesPlus(
            high.abs(),
            other.radius,
            timesPlus(radius, plus(other.high.abs(), other.radius), error));
    return normalized(product, rest, error);
  }

  @Override
  public DoubleDouble div(DoubleDouble other) {
    Expr quotient = high.div(other.high);
    Expr remainder =
        timesPlus(quotient.neg(), other.low, plus(quotient.neg().fma(other.high, high), low));
    Expr least = other.high.abs().sub(other.radius);
    Expr inverse = number(1).div(other.high);
    Expr spread = timesPlus(quotient.abs(), other.radius, plus(radius, TINY));
    // The remainder is at most 3u of the dividend. Forming it loses 5u^2, the inverse and the
    // product 6u^2, and leaving out the divisor's low part 3u^2; in all under 64u^2.
    Expr error = spread.add(spread).fma(inverse.abs(), quotient.abs().fma(number(0x1p-100), TINY));
    // The doubling above stands for a divisor that may be half its midpoint.
    Expr bounded = least.gt(other.radius).and(inverse.abs().ge(TINY));
    return normalized(quotient, remainder.mul(inverse), Expr.select(bounded, error, UNBOUNDED));
  }

  @Override
  public DoubleDouble sqrt() {
    Expr root = high.sqrt();
    Expr inverse = number(1).div(root);
    Expr remainder = plus(root.neg().fma(root, high), low);
    // The Newton step is at most 1.5u of the root. It is rounded three times, and leaves out half
    // its square: 6u^2 in all.
    Expr error = plus(radius, TINY).fma(inverse, root.mul(number(0x1p-100)));
    Expr positive = high.gt(radius.mul(number(2)));
    return normalized(
        root, remainder.mul(inverse).mul(number(0.5)), Expr.select(positive, error, UNBOUNDED));
  }

  /** Times a power of two. */
  DoubleDouble scaled(Expr factor) {
    return new DoubleDouble(
        high.mul(factor), low == ZERO ? ZERO : low.mul(factor), timesPlus(radius, factor, TINY));
  }

  DoubleDouble widened(Expr error) {
    return new DoubleDouble(high, low, plus(radius, error));
  }

  DoubleDouble widened(Expr error, double factor) {
    return new DoubleDouble(high, low, timesPlus(error, number(factor), radius));
  }

  /** Unbounded in the lanes where a method's precondition fails. */
  DoubleDouble onlyIf(Expr valid) {
    return new DoubleDouble(high, low, Expr.select(valid, radius, UNBOUNDED));
  }

  /** The finished estimate: its radius is unbounded unless everything is finite. */
  DoubleDouble checked() {
    return new DoubleDouble(high, low, radius.mul(INFLATE))
        .onlyIf(high.abs().add(low.abs()).isFinite());
  }

  /** The double nearest to the lower or the upper end, for a direction of -1 or 1. */
  public Expr roundedEnd(int direction) {
    // The last sum is the rounding itself. The two fma before it each lose at most u of the low
    // part and the radius, and must not cut into the ball.
    Expr reach = low.abs().fma(number(0x1p-51), radius.mul(number(1 + 0x1p-50)));
    Expr end = Expr.select(radius.eq(ZERO), low, reach.fma(number(direction), low));
    return Expr.select(end.eq(ZERO), high, high.add(end));
  }

  /** Exact if the first part is the larger, or a multiple of the second's ulp (fast two-sum). */
  private static DoubleDouble normalized(Expr first, Expr second, Expr radius) {
    Expr sum = first.add(second);
    return new DoubleDouble(sum, first.sub(sum).add(second), radius);
  }

  /** What {@code sum = a + b} lost to rounding (Knuth's two-sum). */
  static Expr lost(Expr a, Expr b, Expr sum) {
    Expr partOfB = sum.sub(a);
    return a.sub(sum.sub(partOfB)).add(b.sub(partOfB));
  }

  static Expr signBit(Expr x) {
    return x.asInteger().lt(x.asInteger().like(0));
  }

  private static Expr plus(Expr a, Expr b) {
    return a == ZERO ? b : b == ZERO ? a : a.add(b);
  }

  private static Expr timesPlus(Expr a, Expr b, Expr addend) {
    return a == ZERO || b == ZERO ? addend : a.fma(b, addend);
  }
}
