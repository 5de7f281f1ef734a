package org.ulpgate.interpreter.estimate;

import static org.ulpgate.interpreter.estimate.DoubleDouble.UNBOUNDED;
import static org.ulpgate.interpreter.estimate.DoubleDouble.ZERO;
import static org.ulpgate.interpreter.estimate.DoubleDouble.number;
import static org.ulpgate.interpreter.estimate.DoubleDoubleFunctions.LOG_TWO;
import static org.ulpgate.interpreter.estimate.DoubleDoubleFunctions.exponentOf;
import static org.ulpgate.interpreter.estimate.DoubleDoubleFunctions.powerOfTwo;
import static org.ulpgate.interpreter.estimate.RealFormulas.ROUNDER;

import java.util.List;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Numeric;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.oracle.RealFunction;

/**
 * A {@link DoubleDouble} ball times a power of two of any size, so that no formula overflows or
 * underflows. Like a ball it knows nothing of special values, nor of exact zeros.
 *
 * @param exponent a whole number, as an f64
 */
record ScaledBall(DoubleDouble ball, Expr exponent) implements Numeric<ScaledBall> {
  static final ScaledBall ONE = of(DoubleDouble.of(1));

  /** A ratio past 2 to this power is as good as infinite. */
  private static final int VAST = 200;

  private static ScaledBall of(DoubleDouble ball) {
    return new ScaledBall(ball, ZERO);
  }

  /** A finite float of any format. */
  static ScaledBall of(Expr value) {
    Expr x = value.convert(ScalarType.F64);
    Expr small = x.abs().lt(number(1));
    Expr moved = x.mul(Expr.select(small, number(0x1p64), number(0x1p-2)));
    Expr k = exponentOf(moved.abs().max(number(0x1p-1020)));
    Expr exponent = k.add(Expr.select(small, number(-64), number(2)));
    return new ScaledBall(
        DoubleDouble.of(moved.mul(powerOfTwo(k.neg()))),
        Expr.select(x.eq(ZERO), number(-10_000), exponent));
  }

  static ScaledBall select(Expr condition, ScaledBall a, ScaledBall b) {
    return new ScaledBall(
        DoubleDouble.select(condition, a.ball, b.ball),
        Expr.select(condition, a.exponent, b.exponent));
  }

  /** Of the midpoint; a formula that branches on this must be true on both sides. */
  Expr seemsNegative() {
    return ball.high().lt(ZERO);
  }

  @Override
  public ScaledBall neg() {
    return new ScaledBall(ball.neg(), exponent);
  }

  @Override
  public ScaledBall abs() {
    return negIf(seemsNegative());
  }

  @Override
  public ScaledBall like(double value) {
    return of(DoubleDouble.of(value));
  }

  @Override
  public Expr midpoint() {
    return ball.high();
  }

  ScaledBall negIf(Expr condition) {
    return new ScaledBall(ball.negIf(condition), exponent);
  }

  ScaledBall scalb(int n) {
    return new ScaledBall(ball, exponent.add(number(n)));
  }

  @Override
  public ScaledBall mul(ScaledBall other) {
    return new ScaledBall(ball.mul(other.ball), exponent.add(other.exponent));
  }

  @Override
  public ScaledBall div(ScaledBall other) {
    return new ScaledBall(ball.div(other.ball), exponent.sub(other.exponent));
  }

  @Override
  public ScaledBall sqrt() {
    Expr half = exponent.fma(number(0.5), ROUNDER).sub(ROUNDER);
    return new ScaledBall(aligned(half.add(half)).sqrt(), half);
  }

  /** Heads and tails are summed apart, so that the radius shrinks with what cancels. */
  @Override
  public ScaledBall add(ScaledBall other) {
    Expr top = exponent.max(other.exponent);
    DoubleDouble a = aligned(top);
    DoubleDouble b = other.aligned(top);
    return new ScaledBall(exactSum(a.high(), b.high()).add(tails(a, b)), top).normalized();
  }

  /** The same with a third term, which may cancel the sum of the first two. */
  ScaledBall add(ScaledBall second, ScaledBall third) {
    Expr top = exponent.max(second.exponent).max(third.exponent);
    DoubleDouble a = aligned(top);
    DoubleDouble b = second.aligned(top);
    DoubleDouble c = third.aligned(top);
    DoubleDouble heads = exactSum(a.high(), b.high());
    DoubleDouble sum =
        exactSum(heads.high(), c.high()).add(DoubleDouble.of(heads.low())).add(tails(a, b));
    return new ScaledBall(sum.widened(c.low().abs().add(c.radius())), top).normalized();
  }

  /** For an argument above -1. */
  ScaledBall log1p() {
    ScaledBall x = normalized();
    Expr held = clamp(x.exponent, -VAST, VAST);
    Expr beyond = x.exponent.sub(held);
    DoubleDouble log = DoubleDoubleFunctions.log(x.ball.scaled(powerOfTwo(held)), true);
    log = log.add(LOG_TWO.mul(DoubleDouble.of(beyond.max(ZERO))));
    return new ScaledBall(slightlyWider(log).onlyIf(x.isSure()), beyond.min(ZERO));
  }

  static ScaledBall atan2(ScaledBall rise, ScaledBall run) {
    ScaledBall y = rise.normalized();
    ScaledBall x = run.normalized();
    Expr gap = y.exponent.sub(x.exponent);
    Expr held = clamp(gap, -VAST, VAST);
    DoubleDouble angle = DoubleDoubleFunctions.atan2(y.ball.scaled(powerOfTwo(held)), x.ball);
    return new ScaledBall(
        slightlyWider(angle).onlyIf(y.isSure().and(x.isSure().or(gap.gt(ZERO)))),
        Expr.select(x.seemsNegative(), ZERO, gap.sub(held).min(ZERO)));
  }

  /** {@code exp(x)} and {@code exp(x) - 1}, for a float of at most a few thousand. */
  static List<ScaledBall> exponentials(Expr x) {
    Expr k = DoubleDoubleFunctions.doublings(x);
    DoubleDouble excess = DoubleDoubleFunctions.expm1OfRest(DoubleDouble.of(x), k);
    ScaledBall power = new ScaledBall(excess.add(1), k);
    return List.of(power, likeItsArgument(x, select(k.eq(ZERO), of(excess), power.add(ONE.neg()))));
  }

  /** The sine or cosine of a float. One narrower than f64 can do with an estimate, at any size. */
  static ScaledBall wave(RealFunction function, Expr angle) {
    Expr x = angle.convert(ScalarType.F64);
    Expr estimate = Estimates.of(function, x);
    DoubleDouble value =
        angle.type() == ScalarType.F64
            ? DoubleDoubleFunctions.INSTANCE.call(function, DoubleDouble.of(x))
            : DoubleDouble.of(estimate)
                .widened(estimate.abs().mul(number(Estimates.RELATIVE_ERROR)));
    return function == RealFunction.SIN ? likeItsArgument(x, of(value)) : of(value);
  }

  /**
   * The value in the range of f64, for a result of the given type. A zero or an infinity with
   * radius 0 stands for a value far below that range, or above it; see also {@link
   * DoubleDoubleKernel#ROUNDED_ONLY}.
   */
  DoubleDouble finished(ScalarType type, Expr valid) {
    ScaledBall x = normalized();
    DoubleDouble unit = x.ball.checked();
    Expr e = x.exponent;
    Expr factor = powerOfTwo(clamp(e, -1000, 1023));
    DoubleDouble ordinary =
        new DoubleDouble(
            unit.high().mul(factor),
            unit.low().mul(factor),
            unit.radius().fma(factor, number(2 * Double.MIN_VALUE)));
    Expr least = unit.high().abs().mul(number(1 - 0x1p-50)).sub(unit.radius());
    Expr overflows = least.mul(powerOfTwo(clamp(e.sub(number(1024)), -1, 8))).gt(number(1));
    DoubleDouble above = DoubleDouble.of(unit.high().mul(UNBOUNDED)).onlyIf(overflows);
    DoubleDouble vanished = DoubleDouble.of(unit.high().mul(ZERO));
    DoubleDouble below =
        type == ScalarType.F64
            ? DoubleDouble.select(e.lt(number(-1150)), vanished, rounded(unit, e))
            : vanished;
    DoubleDouble result =
        DoubleDouble.select(
            e.gt(number(1023)), above, DoubleDouble.select(e.lt(number(-1000)), below, ordinary));
    return result.onlyIf(valid.and(x.isSure()));
  }

  /** In units of the least normal number, adding 1 makes a subnormal number round as it should. */
  private static DoubleDouble rounded(DoubleDouble unit, Expr exponent) {
    Expr offset = Expr.select(exponent.lt(number(-1022)), number(1), ZERO);
    DoubleDouble size =
        unit.abs().scaled(powerOfTwo(clamp(exponent.add(number(1022)), -VAST, VAST)));
    DoubleDouble moved = size.add(DoubleDouble.of(offset)).checked();
    Expr end = moved.roundedEnd(-1);
    Expr head = end.sub(offset).mul(number(Double.MIN_NORMAL)).copySign(unit.high());
    // Just under 1 the steps are finer than a subnormal number's.
    Expr agree = end.eq(moved.roundedEnd(1)).and(end.ge(number(1)));
    return new DoubleDouble(head, ZERO, number(DoubleDoubleKernel.ROUNDED_ONLY)).onlyIf(agree);
  }

  /** Near zero the function is x, give or take x squared. */
  private static ScaledBall likeItsArgument(Expr x, ScaledBall elsewhere) {
    ScaledBall same = of(x);
    ScaledBall near = new ScaledBall(slightlyWider(same.ball), same.exponent);
    return select(x.abs().lt(number(0x1p-100)), near, elsewhere);
  }

  /** Where a ratio past 2^100 is taken for infinite, under 2^-99 of the value is lost. */
  private static DoubleDouble slightlyWider(DoubleDouble ball) {
    return ball.widened(ball.high().abs().add(ball.radius()).mul(number(0x1p-98)));
  }

  /** With the far end of the ball from 1 to 2, unless the ball is next to nothing or unbounded. */
  private ScaledBall normalized() {
    Expr size = ball.high().abs().add(ball.radius());
    Expr k =
        exponentOf(Expr.select(size.lt(number(0x1p1000)), size.max(number(0x1p-1000)), number(1)));
    return new ScaledBall(ball.scaled(powerOfTwo(k.neg())), exponent.add(k));
  }

  /** Of a normalized ball: whether it has one sign, and a size close to 1. */
  private Expr isSure() {
    Expr size = ball.high().abs();
    return size.gt(number(0.75)).and(size.lt(number(2))).and(ball.radius().lt(number(0.25)));
  }

  /** The value over 2^top, for a top that is not far below the exponent. */
  private DoubleDouble aligned(Expr top) {
    Expr gap = exponent.sub(top);
    DoubleDouble moved = ball.scaled(powerOfTwo(gap.max(number(-3 * VAST))));
    // Where the shift is cut short, the true value lies between this and zero.
    return moved.widened(
        Expr.select(gap.lt(number(-3 * VAST)), moved.high().abs().mul(number(2)), ZERO));
  }

  private static DoubleDouble exactSum(Expr a, Expr b) {
    return DoubleDouble.of(a).add(DoubleDouble.of(b));
  }

  private static DoubleDouble tails(DoubleDouble a, DoubleDouble b) {
    return exactSum(a.low(), b.low()).widened(a.radius().add(b.radius()));
  }

  private static Expr clamp(Expr x, int lowest, int highest) {
    return x.max(number(lowest)).min(number(highest));
  }
}
