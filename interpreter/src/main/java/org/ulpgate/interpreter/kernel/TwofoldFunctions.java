package org.ulpgate.interpreter.kernel;

import static org.ulpgate.interpreter.kernel.Twofold.ZERO;
import static org.ulpgate.interpreter.kernel.Twofold.number;
import static org.ulpgate.interpreter.kernel.Twofold.select;
import static org.ulpgate.interpreter.kernel.TwofoldSeries.LN2;
import static org.ulpgate.interpreter.kernel.TwofoldSeries.atan2;
import static org.ulpgate.interpreter.kernel.TwofoldSeries.exp;
import static org.ulpgate.interpreter.kernel.TwofoldSeries.exponentOf;
import static org.ulpgate.interpreter.kernel.TwofoldSeries.log;
import static org.ulpgate.interpreter.kernel.TwofoldSeries.powerOfTwo;
import static org.ulpgate.interpreter.kernel.TwofoldSeries.sin;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ulpgate.numerics.oracle.ComplexFunction;
import org.ulpgate.numerics.oracle.MathFunction;
import org.ulpgate.numerics.oracle.RealFunction;

/**
 * What {@link Estimates} is for narrow formats, for f64. A formula here need only be true: the
 * balls track its error, and the oracle takes the lanes where it does badly.
 */
public final class TwofoldFunctions {
  private static final Twofold ONE = Twofold.of(1);
  private static final Expr HALF = number(0.5);

  private TwofoldFunctions() {}

  /** A ball that holds a function's value, if there is a formula for it. */
  public static Optional<Twofold> of(MathFunction function, List<Twofold> x) {
    if (function instanceof RealFunction real) {
      return Optional.ofNullable(real(real, x.get(0), x.get(x.size() - 1)));
    }
    boolean isReal = function.equals(ComplexFunction.DIVIDE.real());
    return isReal || function.equals(ComplexFunction.DIVIDE.imag())
        ? Optional.of(quotient(x.get(0), x.get(1), x.get(2), x.get(3), isReal))
        : Optional.empty();
  }

  /** The finished estimate for arguments that are floats; it is exactly NaN outside the domain. */
  public static Optional<Twofold> atFloats(MathFunction function, List<Expr> arguments) {
    List<Twofold> balls = arguments.stream().map(Twofold::of).toList();
    Expr undefined = isUndefined(function, balls.get(0).high());
    return of(function, balls)
        .map(ball -> select(undefined, Twofold.of(Double.NaN), ball.checked()));
  }

  private static Expr isUndefined(MathFunction function, Expr x) {
    if (!(function instanceof RealFunction real) || function.arity() > 1) {
      return Expr.bool(false);
    }
    Expr defined =
        switch (real) {
          case LOG, LOG2, RSQRT -> x.ge(number(0));
          case LOG1P -> x.ge(number(-1));
          case ACOSH -> x.ge(number(1));
          case ASIN, ACOS, ATANH -> x.abs().le(number(1));
          default -> x.eq(x);
        };
    return defined.not();
  }

  private static @Nullable Twofold real(RealFunction function, Twofold x, Twofold y) {
    return switch (function) {
      case EXP -> exp(x, false);
      case EXP2 -> exp(x.mul(LN2), false);
      case EXPM1 -> likeItsArgument(x, exp(x, true));
      case LOG -> log(x, false);
      case LOG2 -> log(x, false).div(LN2);
      case LOG1P -> likeItsArgument(x, log(x, true));
      case POW -> exp(log(x, false).mul(y), false);
      case LOGISTIC -> ONE.div(exp(x.neg(), false).add(1));
      case SIN -> likeItsArgument(x, sin(x, 0));
      case COS -> sin(x, 1);
      case TAN -> likeItsArgument(x, sin(x, 0).div(sin(x, 1)));
      case ATAN2 -> atan2(x, y);
      case ATAN -> likeItsArgument(x, atan2(x, ONE));
      case ASIN -> likeItsArgument(x, atan2(x, cosineFor(x)));
      case ACOS -> atan2(cosineFor(x), x);
      case SINH ->
          odd(x, a -> exp(a, true).add(exp(a, true).div(exp(a, true).add(1))).scaled(HALF));
      case COSH -> exp(x.abs(), false).add(ONE.div(exp(x.abs(), false))).scaled(HALF);
      case TANH -> odd(x, a -> exp(a.add(a), true).div(exp(a.add(a), true).add(2)));
      case ASINH ->
          odd(x, a -> logOfTwiceIfHuge(a, a.add(a.mul(a).div(a.mul(a).add(1).sqrt().add(1)))));
      case ACOSH ->
          logOfTwiceIfHuge(x, x.add(-1).add(x.add(-1).mul(x.add(1)).sqrt()))
              .onlyIf(x.high().gt(ZERO));
      case ATANH -> odd(x, a -> log(a.add(a).div(ONE.sub(a)), true).scaled(HALF));
      case RSQRT -> ONE.div(x.sqrt());
      case HYPOT -> x.mul(x).add(y.mul(y)).sqrt();
      default -> null;
    };
  }

  private static Twofold cosineFor(Twofold sine) {
    return ONE.sub(sine).mul(ONE.add(sine)).sqrt();
  }

  /** Near zero these functions are x, give or take x squared. */
  private static Twofold likeItsArgument(Twofold x, Twofold elsewhere) {
    Expr size = x.high().abs().add(x.radius());
    return select(size.lt(number(0x1p-100)), x.widened(size.mul(number(0x1p-99))), elsewhere);
  }

  private static Twofold odd(Twofold x, UnaryOperator<Twofold> ofPositive) {
    Expr oneSign = x.high().abs().gt(x.radius().mul(number(2)));
    return likeItsArgument(x, ofPositive.apply(x.abs()).negIf(x.high().lt(ZERO)).onlyIf(oneSign));
  }

  /** Past 2^80, asinh and acosh differ from {@code log(1 + x) + log 2} by less than 2^-79. */
  private static Twofold logOfTwiceIfHuge(Twofold x, Twofold otherwiseLog1pOf) {
    Expr huge = x.high().sub(x.radius()).gt(number(0x1p80));
    Twofold log = log(select(huge, x, otherwiseLog1pOf), true);
    return select(huge, log.add(LN2).widened(number(0x1p-78)), log);
  }

  /** A part of {@code (a + bi) / (c + di)}, with both numbers first scaled to about 1. */
  private static Twofold quotient(Twofold a, Twofold b, Twofold c, Twofold d, boolean realPart) {
    Expr above = exponentOfLarger(a, b);
    Expr below = exponentOfLarger(c, d);
    Twofold p = a.scaled(powerOfTwo(above.neg()));
    Twofold q = b.scaled(powerOfTwo(above.neg()));
    Twofold r = c.scaled(powerOfTwo(below.neg()));
    Twofold s = d.scaled(powerOfTwo(below.neg()));
    Twofold numerator = realPart ? p.mul(r).add(q.mul(s)) : q.mul(r).sub(p.mul(s));
    Expr shift = above.sub(below);
    return numerator
        .div(r.mul(r).add(s.mul(s)))
        .scaled(powerOfTwo(shift))
        .onlyIf(shift.abs().lt(number(1022)));
  }

  private static Expr exponentOfLarger(Twofold a, Twofold b) {
    Expr larger = a.high().abs().max(b.high().abs());
    return exponentOf(larger.max(number(0x1p-1000)).min(number(0x1p1000)));
  }
}
