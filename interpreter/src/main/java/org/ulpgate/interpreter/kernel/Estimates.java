package org.ulpgate.interpreter.kernel;

import static org.ulpgate.interpreter.kernel.Expr.select;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ulpgate.numerics.oracle.MathFunction;
import org.ulpgate.numerics.oracle.RealFunction;

/**
 * Quick f64 estimates of functions, mostly from the JDK's vector math. They only propose: a caller
 * widens each by its error and asks the oracle wherever that leaves doubt.
 *
 * <p>NaN is exact. A zero or an infinity has the right sign, but may be an underflow or overflow.
 */
public final class Estimates {
  /**
   * The JDK promises 2.5 ulp at most for each function, and the formulas below add a few roundings
   * without cancellation; this allows 32 ulp. It holds for results between 2^-1000 and 2^1000.
   */
  public static final double RELATIVE_ERROR = 0x1p-47;

  /** Past e^700 or e^-700, a power counts as an overflow or an underflow. */
  private static final double LARGEST_LOGARITHM = 700;

  private Estimates() {}

  /** An estimate of a function of f64 arguments, where there is a quick one. */
  public static Optional<Expr> of(MathFunction function, List<Expr> arguments) {
    return Optional.ofNullable(
        function instanceof RealFunction real ? estimate(real, arguments) : null);
  }

  private static @Nullable Expr estimate(RealFunction function, List<Expr> arguments) {
    Expr x = arguments.get(0);
    Expr one = x.like(1);
    return switch (function) {
      case EXP, EXPM1, LOG, LOG10, LOG1P, ASIN, ACOS, ATAN, SINH, COSH, TANH, CBRT ->
          library(function, x);
      case SIN -> NarrowAngle.suits(x) ? new NarrowAngle(x).sin() : library(function, x);
      case COS -> NarrowAngle.suits(x) ? new NarrowAngle(x).cos() : library(function, x);
      case TAN -> NarrowAngle.suits(x) ? new NarrowAngle(x).tan() : library(function, x);
      case ATAN2, HYPOT -> library(function, x, arguments.get(1));
      case POW -> pow(x, arguments.get(1));
      case EXP2 -> pow(x.like(2), x);
      case LOG2 -> library(RealFunction.LOG, x).div(x.like(StrictMath.log(2)));
      case RSQRT -> one.div(x.sqrt());
      case LOGISTIC -> one.div(one.add(library(RealFunction.EXP, x.neg())));
      case ASINH -> asinh(x.abs()).copySign(x);
      case ACOSH -> acosh(x);
      case ATANH -> atanh(x.abs()).copySign(x);
      default -> null;
    };
  }

  /** The library is slow at a negative base and out of range, so it is shown neither. */
  private static Expr pow(Expr x, Expr y) {
    Expr one = x.like(1);
    Expr zero = x.like(0);
    Expr logarithm = y.mul(library(RealFunction.LOG, x.abs()));
    Expr inRange = logarithm.abs().lt(x.like(LARGEST_LOGARITHM));
    Expr beyond = select(logarithm.lt(zero), zero, logarithm.mul(x.like(Double.POSITIVE_INFINITY)));
    Expr power = library(RealFunction.POW, select(inRange, x.abs(), one), select(inRange, y, one));
    Expr isOne = y.eq(zero).or(x.eq(one)).or(x.abs().eq(one).and(y.isInfinite()));
    Expr size = select(isOne, one, select(inRange, power, beyond));
    Expr isOdd = isWhole(y).and(isWhole(y.mul(y.like(0.5))).not());
    Expr isUndefined = x.lt(zero).and(x.isFinite()).and(isWhole(y).not());
    return select(isUndefined, x.like(Double.NaN), select(isOdd, size.copySign(x), size));
  }

  private static Expr isWhole(Expr x) {
    return x.apply(Primitive.ROUND_EVEN).eq(x);
  }

  private static Expr asinh(Expr x) {
    Expr one = x.like(1);
    Expr excess = x.mul(x.div(one.add(x.fma(x, one).sqrt())));
    return logOfTwiceIfHuge(x, x.add(excess));
  }

  private static Expr acosh(Expr x) {
    Expr above = x.sub(x.like(1));
    return logOfTwiceIfHuge(x, above.add(above.sqrt().mul(x.add(x.like(1)).sqrt())));
  }

  private static Expr logOfTwiceIfHuge(Expr x, Expr otherwiseLog1pOf) {
    Expr huge = x.gt(x.like(0x1p100));
    Expr log = library(RealFunction.LOG1P, select(huge, x, otherwiseLog1pOf));
    return select(huge, log.add(x.like(StrictMath.log(2))), log);
  }

  private static Expr atanh(Expr x) {
    return library(RealFunction.LOG1P, x.add(x).div(x.like(1).sub(x))).mul(x.like(0.5));
  }

  private static Expr library(RealFunction function, Expr... arguments) {
    return Expr.invoke(Primitive.ESTIMATE, function, arguments);
  }
}
