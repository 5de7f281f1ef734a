package org.ulpgate.interpreter.estimate;

import static org.ulpgate.interpreter.estimate.DoubleDouble.number;
import static org.ulpgate.numerics.oracle.RealFunction.ASIN;
import static org.ulpgate.numerics.oracle.RealFunction.ASINH;
import static org.ulpgate.numerics.oracle.RealFunction.ATAN;
import static org.ulpgate.numerics.oracle.RealFunction.ATANH;
import static org.ulpgate.numerics.oracle.RealFunction.EXPM1;
import static org.ulpgate.numerics.oracle.RealFunction.LOG1P;
import static org.ulpgate.numerics.oracle.RealFunction.SIN;
import static org.ulpgate.numerics.oracle.RealFunction.SINH;
import static org.ulpgate.numerics.oracle.RealFunction.TAN;
import static org.ulpgate.numerics.oracle.RealFunction.TANH;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.numerics.oracle.ComplexFunction;
import org.ulpgate.numerics.oracle.MathFunction;
import org.ulpgate.numerics.oracle.RealFunction;

/**
 * What {@link Estimates} is for narrow formats, for f64, to about 62 bits: an argument reduction,
 * then a Taylor series. There are no tables, which a vector unit would have to gather from. A
 * formula need only be true: the balls track its error, and the oracle takes the lanes where it
 * does badly.
 */
public final class DoubleDoubleFunctions extends RealFormulas<DoubleDouble> {
  static final DoubleDouble LOG_TWO = DoubleDouble.of(LN2);
  private static final DoubleDouble RIGHT_ANGLE = DoubleDouble.of(HALF_PI);
  private static final List<DoubleDouble> TWO_OVER_PI =
      List.of(DoubleDouble.of(BigDecimal.ONE.divide(HALF_PI, MathContext.DECIMAL128)));

  /** Below 2^-100 these functions are x, give or take x squared. */
  private static final Set<RealFunction> LIKE_X_NEAR_ZERO =
      EnumSet.of(EXPM1, LOG1P, SIN, TAN, ASIN, ATAN, SINH, TANH, ASINH, ATANH);

  static final DoubleDoubleFunctions INSTANCE = new DoubleDoubleFunctions();

  private DoubleDoubleFunctions() {}

  /** A ball that holds a function's value, if there is a formula for it. */
  static Optional<DoubleDouble> of(MathFunction function, List<DoubleDouble> x) {
    if (function instanceof RealFunction real) {
      return Optional.ofNullable(
          LIKE_X_NEAR_ZERO.contains(real)
              ? likeXNearZero(real, x.get(0))
              : INSTANCE.apply(real, x.get(0), x.get(x.size() - 1)));
    }
    boolean isReal = function.equals(ComplexFunction.DIVIDE.real());
    return isReal || function.equals(ComplexFunction.DIVIDE.imag())
        ? Optional.of(scaledQuotient(x.get(0), x.get(1), x.get(2), x.get(3), isReal))
        : Optional.empty();
  }

  /** The finished estimate for arguments that are floats; it is exactly NaN outside the domain. */
  public static Optional<DoubleDouble> atFloats(MathFunction function, List<Expr> arguments) {
    List<DoubleDouble> balls = arguments.stream().map(DoubleDouble::of).toList();
    Expr undefined = isUndefined(function, balls.get(0).high());
    return of(function, balls)
        .map(ball -> DoubleDouble.select(undefined, DoubleDouble.of(Double.NaN), ball.checked()));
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

  private static DoubleDouble likeXNearZero(RealFunction function, DoubleDouble x) {
    Expr size = x.high().abs().add(x.radius());
    Expr tiny = size.lt(number(0x1p-100));
    // Powers of a tiny x would be subnormal, and slow the whole vector down.
    DoubleDouble elsewhere = INSTANCE.call(function, DoubleDouble.select(tiny, x.like(0.25), x));
    return DoubleDouble.select(tiny, x.widened(size.mul(number(0x1p-99))), elsewhere);
  }

  @Override
  @Nullable DoubleDouble core(RealFunction function, DoubleDouble x, DoubleDouble y) {
    return switch (function) {
      case EXP, EXPM1 -> exp(x, function == EXPM1);
      case LOG, LOG1P -> log(x, function == LOG1P);
      case SIN, COS -> sine(function == RealFunction.COS, x);
      case ATAN2 -> atan2(x, y);
      default -> null;
    };
  }

  /**
   * The sum of {@code z^k / denominator(k)} for k below {@code terms}, the first few in
   * double-double and the rest in doubles. The caller keeps each term under a third of the one
   * before, and takes enough of them that the first left out is under 2^-54 of the first in
   * doubles.
   */
  private static DoubleDouble series(
      DoubleDouble z, int wideTerms, int terms, IntToDoubleFunction denominator) {
    List<DoubleDouble> constants = new ArrayList<>();
    for (int k = 0; k < wideTerms; k++) {
      BigDecimal divisor = new BigDecimal(denominator.applyAsDouble(k));
      constants.add(DoubleDouble.of(BigDecimal.ONE.divide(divisor, MathContext.DECIMAL128)));
    }
    // The tail's coefficients, Horner's rule, the low part of z and the terms left out cost under
    // 8u of its first term.
    DoubleDouble tail =
        DoubleDouble.of(series(z.high(), wideTerms, terms, denominator))
            .widened(number(Math.abs(0x1p-50 / denominator.applyAsDouble(wideTerms))));
    // The slope is under 9/4 of the second coefficient.
    double slope = Math.abs(2.5 / denominator.applyAsDouble(1));
    return z.polynomial(constants, tail)
        .widened(z.radius(), slope)
        .onlyIf(z.radius().lt(number(0x1p-30)));
  }

  /** Two to a whole power from -1022 to 1023. */
  static Expr powerOfTwo(Expr exponent) {
    return exponent.add(number(0x1p52 + 1023)).asInteger().shiftLeft(52).bitcast(exponent.type());
  }

  /** The exponent of a positive normal number. */
  static Expr exponentOf(Expr value) {
    Expr field = value.asInteger().shiftRightUnsigned(52);
    return field.or(number(0x1p52).asInteger()).bitcast(value.type()).sub(number(0x1p52 + 1023));
  }

  /** The k for which {@code x - k log 2} is least. */
  static Expr doublings(Expr x) {
    return x.fma(number(1 / StrictMath.log(2)), ROUNDER).sub(ROUNDER);
  }

  /** {@code exp(x - k log 2) - 1}. */
  static DoubleDouble expm1OfRest(DoubleDouble x, Expr k) {
    DoubleDouble r = x.sub(LOG_TWO.mul(DoubleDouble.of(k)));
    return r.mul(series(r, 5, 17, n -> factorial(n + 1)));
  }

  /** {@code exp(x)}, or {@code exp(x) - 1}. */
  private static DoubleDouble exp(DoubleDouble x, boolean lessOne) {
    Expr k = doublings(x.high());
    DoubleDouble small = expm1OfRest(x, k);
    DoubleDouble power = small.add(1).scaled(powerOfTwo(k));
    return (lessOne ? DoubleDouble.select(k.eq(number(0)), small, power.add(-1)) : power)
        .onlyIf(k.abs().lt(number(1020)));
  }

  /** {@code log(x)}, or {@code log(1 + x)}, as {@code k log 2 + 2 atanh(f / (f + 2))}. */
  static DoubleDouble log(DoubleDouble x, boolean ofOnePlus) {
    DoubleDouble u = ofOnePlus ? x.add(1) : x;
    Expr k = exponentOf(u.high().mul(number(Math.sqrt(2))));
    DoubleDouble f = u.scaled(powerOfTwo(k.neg())).add(-1);
    f = ofOnePlus ? DoubleDouble.select(k.eq(number(0)), x, f) : f;
    DoubleDouble s = f.div(f.add(2));
    DoubleDouble twiceAtanh = s.mul(series(s.mul(s), 3, 14, n -> (2 * n + 1) / 2.0));
    Expr normal = u.high().ge(number(0x1p-1021)).and(u.high().lt(number(0x1p1022)));
    return LOG_TWO.mul(DoubleDouble.of(k)).add(twiceAtanh).onlyIf(normal);
  }

  /** Large arguments lose bits, and say so. */
  private DoubleDouble sine(boolean cosine, DoubleDouble x) {
    return sine(cosine, x, TWO_OVER_PI, (z, n) -> series(z, 4 - n, 12 - n, wave(n)))
        .onlyIf(x.high().abs().lt(number(0x1p40)));
  }

  /** The angle of a point off the horizontal axis, from a ratio of at most tan(pi / 8). */
  static DoubleDouble atan2(DoubleDouble y, DoubleDouble x) {
    Expr steep = y.high().abs().gt(x.high().abs());
    DoubleDouble rise = DoubleDouble.select(steep, x.abs(), y.abs());
    DoubleDouble run = DoubleDouble.select(steep, y.abs(), x.abs());
    Expr diagonal = rise.high().gt(run.high().mul(number(Math.sqrt(2) - 1)));
    DoubleDouble t =
        DoubleDouble.select(diagonal, rise.sub(run), rise)
            .div(DoubleDouble.select(diagonal, rise.add(run), run));
    DoubleDouble angle = t.mul(series(t.mul(t), 5, 27, n -> n % 2 == 0 ? 2 * n + 1 : -2 * n - 1));
    angle = DoubleDouble.select(diagonal, angle.add(RIGHT_ANGLE.scaled(number(0.5))), angle);
    angle = DoubleDouble.select(steep, RIGHT_ANGLE.sub(angle), angle);
    angle =
        DoubleDouble.select(
            x.high().lt(number(0)), RIGHT_ANGLE.scaled(number(2)).sub(angle), angle);
    Expr offAxis =
        y.high().abs().gt(y.radius().mul(number(2))).and(run.high().gt(number(0x1p-960)));
    return angle.negIf(y.high().lt(number(0))).onlyIf(offAxis);
  }

  /** A part of {@code (a + bi) / (c + di)}, with both numbers first scaled to about 1. */
  private static DoubleDouble scaledQuotient(
      DoubleDouble a, DoubleDouble b, DoubleDouble c, DoubleDouble d, boolean realPart) {
    Expr above = exponentOfLarger(a, b);
    Expr below = exponentOfLarger(c, d);
    DoubleDouble p = a.scaled(powerOfTwo(above.neg()));
    DoubleDouble q = b.scaled(powerOfTwo(above.neg()));
    DoubleDouble r = c.scaled(powerOfTwo(below.neg()));
    DoubleDouble s = d.scaled(powerOfTwo(below.neg()));
    Expr shift = above.sub(below);
    return quotient(p, q, r, s, realPart)
        .scaled(powerOfTwo(shift))
        .onlyIf(shift.abs().lt(number(1022)));
  }

  private static Expr exponentOfLarger(DoubleDouble a, DoubleDouble b) {
    Expr larger = a.high().abs().max(b.high().abs());
    return exponentOf(larger.max(number(0x1p-1000)).min(number(0x1p1000)));
  }

  @Override
  DoubleDouble constant(BigDecimal value) {
    return DoubleDouble.of(value);
  }

  @Override
  DoubleDouble of(Expr value) {
    return DoubleDouble.of(value);
  }

  @Override
  DoubleDouble select(Expr condition, DoubleDouble whenTrue, DoubleDouble whenFalse) {
    return DoubleDouble.select(condition, whenTrue, whenFalse);
  }

  @Override
  DoubleDouble timesSignOf(DoubleDouble magnitude, DoubleDouble x) {
    return magnitude.negIf(DoubleDouble.signBit(x.high()));
  }

  @Override
  DoubleDouble halved(DoubleDouble x) {
    return x.scaled(number(0.5));
  }
}
