package org.ulpgate.interpreter.estimate;

import static org.ulpgate.interpreter.estimate.DoubleDouble.signBit;
import static org.ulpgate.interpreter.estimate.RealFormulas.norm;
import static org.ulpgate.interpreter.estimate.RealFormulas.quotient;
import static org.ulpgate.interpreter.estimate.ScaledBall.ONE;
import static org.ulpgate.interpreter.estimate.ScaledBall.atan2;
import static org.ulpgate.interpreter.estimate.ScaledBall.select;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.oracle.ComplexFunction;
import org.ulpgate.numerics.oracle.MathFunction;
import org.ulpgate.numerics.oracle.RealFunction;

/**
 * Estimates of complex functions at finite floats of any size. A formula here need only be true:
 * the balls track its error, and the oracle takes the lanes where it does badly, as on the axes.
 */
final class ComplexBalls {
  /** Past this, exp times the least sine overflows, and its inverse vanishes. */
  private static final double EXP_REACH = 3000;

  private record Value(ScaledBall re, ScaledBall im) {
    Value overI() {
      return new Value(im, re.neg());
    }
  }

  private ComplexBalls() {}

  /**
   * A ball that holds the modulus or one part of a complex function, if there is a formula for it.
   * Far outside the range of f64 it may hold another such value instead, so it is for outputs only.
   */
  static Optional<ScaledBall> of(MathFunction part, List<Expr> arguments) {
    if (part == RealFunction.HYPOT) {
      return Optional.of(norm(ball(arguments.get(0)), ball(arguments.get(1))).sqrt());
    }
    for (ComplexFunction function : ComplexFunction.values()) {
      boolean isReal = part.equals(function.real());
      if (isReal || part.equals(function.imag())) {
        return Optional.ofNullable(value(function, arguments)).map(z -> isReal ? z.re : z.im);
      }
    }
    return Optional.empty();
  }

  private static @Nullable Value value(ComplexFunction function, List<Expr> arguments) {
    Expr x = arguments.get(0);
    Expr y = arguments.get(1);
    return switch (function) {
      case DIVIDE -> divide(arguments.stream().map(ScaledBall::of).toList());
      case SQRT -> sqrt(x, y);
      case EXP -> exp(x, y);
      case SINH, COSH -> hyperbolic(x, y, function == ComplexFunction.SINH);
      case SIN -> hyperbolic(y.neg(), x, true).overI();
      case COS -> hyperbolic(y.neg(), x, false);
      case LOG -> log(ball(x), ball(y), normPlus(x, y, ONE.neg()));
      case LOG1P -> log(ball(x).add(ONE), ball(y), normPlus(x, y, ball(x).scalb(1)));
      case ATANH -> atanh(x, y);
      case ATAN -> atanh(y.neg(), x).overI();
      case ASIN -> asin(x, y);
      case ASINH -> asin(y.neg(), x).overI();
      case ACOS, ACOSH -> acos(x, y, function == ComplexFunction.ACOSH);
      default -> null;
    };
  }

  private static Value divide(List<ScaledBall> z) {
    return new Value(
        quotient(z.get(0), z.get(1), z.get(2), z.get(3), true),
        quotient(z.get(0), z.get(1), z.get(2), z.get(3), false));
  }

  private static Value sqrt(Expr x, Expr y) {
    Value root = upperRoot(ball(x), ball(y.abs()));
    return new Value(root.re, root.im.negIf(signBit(y)));
  }

  /** For y not negative. The product of the parts is y / 2. */
  private static Value upperRoot(ScaledBall x, ScaledBall y) {
    Expr left = x.seemsNegative();
    ScaledBall larger = norm(x, y).sqrt().add(x.negIf(left)).scalb(-1).sqrt();
    ScaledBall smaller = y.div(larger).scalb(-1);
    return new Value(select(left, smaller, larger), select(left, larger, smaller));
  }

  private static Value exp(Expr x, Expr y) {
    ScaledBall size = exponentials(x).get(0);
    return polar(size, size, y);
  }

  private static Value hyperbolic(Expr x, Expr y, boolean isSinh) {
    ScaledBall power = exponentials(x.abs()).get(0);
    ScaledBall excess = exponentials(x.abs()).get(1);
    ScaledBall sinh = excess.add(excess.div(power)).scalb(-1).negIf(signBit(x));
    ScaledBall cosh = power.add(ONE.div(power)).scalb(-1);
    return isSinh ? polar(sinh, cosh, y) : polar(cosh, sinh, y);
  }

  private static List<ScaledBall> exponentials(Expr x) {
    return ScaledBall.exponentials(
        x.max(x.like(-EXP_REACH)).min(x.like(EXP_REACH)).convert(ScalarType.F64));
  }

  private static Value polar(ScaledBall a, ScaledBall b, Expr angle) {
    return new Value(
        a.mul(ScaledBall.wave(RealFunction.COS, angle)),
        b.mul(ScaledBall.wave(RealFunction.SIN, angle)));
  }

  /** Given the norm less 1. Inside the unit circle it takes the logarithm of the inverse. */
  private static Value log(ScaledBall x, ScaledBall y, ScaledBall excess) {
    Expr inside = excess.seemsNegative();
    ScaledBall log = select(inside, excess.neg().div(norm(x, y)), excess).log1p();
    return new Value(log.scalb(-1).negIf(inside), atan2(y, x));
  }

  private static Value atanh(Expr x, Expr y) {
    ScaledBall size = ball(x.abs());
    ScaledBall ratio = size.scalb(2).div(norm(ONE.sub(size), ball(y)));
    return new Value(
        ratio.log1p().scalb(-2).negIf(signBit(x)),
        atan2(ball(y).scalb(1), normPlus(x, y, ONE.neg()).neg()).scalb(-1));
  }

  private static Value asin(Expr x, Expr y) {
    Value kernel = arcsineKernel(x, y);
    return new Value(atan2(ball(x), kernel.re), kernel.im.negIf(signBit(y)));
  }

  private static Value acos(Expr x, Expr y, boolean hyperbolic) {
    Value kernel = arcsineKernel(x, y);
    ScaledBall angle = atan2(kernel.re, ball(x));
    return hyperbolic
        ? new Value(kernel.im, angle.negIf(signBit(y)))
        : new Value(angle, kernel.im.negIf(signBit(y)).neg());
  }

  /**
   * For {@code z = sin(u + iv)}: {@code cos u cosh v} and |v|. The root of {@code |z|^2 - 1 +
   * 2|y|i} is {@code sinh|v| + i cos u}.
   */
  private static Value arcsineKernel(Expr x, Expr y) {
    Value root = upperRoot(normPlus(x, y, ONE.neg()), ball(y.abs()).scalb(1));
    ScaledBall cosh = root.re.fma(root.re, ONE).sqrt();
    return new Value(root.im.mul(cosh), RealFormulas.expm1OfAsinh(root.re).log1p());
  }

  private static ScaledBall normPlus(Expr x, Expr y, ScaledBall addend) {
    return ball(x).mul(ball(x)).add(ball(y).mul(ball(y)), addend);
  }

  private static ScaledBall ball(Expr x) {
    return ScaledBall.of(x);
  }
}
