package org.ulpgate.interpreter.estimate;

import static org.ulpgate.interpreter.estimate.DoubleDouble.number;
import static org.ulpgate.interpreter.kernel.ScalarType.I64;
import static org.ulpgate.numerics.oracle.RealFunction.ATAN2;
import static org.ulpgate.numerics.oracle.RealFunction.COS;
import static org.ulpgate.numerics.oracle.RealFunction.EXP;
import static org.ulpgate.numerics.oracle.RealFunction.EXPM1;
import static org.ulpgate.numerics.oracle.RealFunction.LOG;
import static org.ulpgate.numerics.oracle.RealFunction.LOG1P;
import static org.ulpgate.numerics.oracle.RealFunction.SIN;

import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Numeric;
import org.ulpgate.numerics.oracle.RealFunction;

/**
 * The real functions in terms of exp, log, sine and atan2, for each kind of estimate. The oracle
 * has formulas of its own, so that the tests of one against the other mean something.
 */
abstract class RealFormulas<T extends Numeric<T>> {
  static final BigDecimal LN2 = new BigDecimal("0.6931471805599453094172321214581765680755");
  static final BigDecimal HALF_PI = new BigDecimal("1.5707963267948966192313216916397514420986");

  /** Adding this rounds to a whole number, which then stands in the low bits. */
  static final Expr ROUNDER = number(0x1.8p52);

  /** The functions that this kind has a method for; else null. */
  abstract @Nullable T core(RealFunction function, T x, T y);

  abstract T constant(BigDecimal value);

  abstract T of(Expr value);

  abstract T select(Expr condition, T whenTrue, T whenFalse);

  abstract T timesSignOf(T magnitude, T x);

  /** The function, if there is a formula for it. One of one argument ignores y. */
  final @Nullable T apply(RealFunction function, T x, T y) {
    T own = core(function, x, y);
    if (own != null) {
      return own;
    }
    T one = x.like(1);
    return switch (function) {
      case EXP2 -> call(EXP, x.mul(constant(LN2)));
      case LOG2 -> call(LOG, x).div(constant(LN2));
      case POW -> call(EXP, call(LOG, x).mul(y));
      case LOGISTIC -> one.div(call(EXP, x.neg()).add(one));
      case TAN -> call(SIN, x).div(call(COS, x));
      case ATAN -> apply(ATAN2, x, one);
      case ASIN -> apply(ATAN2, x, otherLeg(x));
      case ACOS -> apply(ATAN2, otherLeg(x), x);
      case SINH -> odd(x, a -> halved(call(EXPM1, a).add(call(EXPM1, a).div(call(EXP, a)))));
      case COSH -> halved(call(EXP, x.abs()).add(one.div(call(EXP, x.abs()))));
      case TANH -> odd(x, a -> call(EXPM1, a.add(a)).div(call(EXPM1, a.add(a)).add(a.like(2))));
      case ASINH -> odd(x, a -> log1pUnlessHuge(a, expm1OfAsinh(a)));
      case ACOSH -> log1pUnlessHuge(x, x.sub(one).add(x.sub(one).sqrt().mul(x.add(one).sqrt())));
      case ATANH -> odd(x, a -> halved(call(LOG1P, a.add(a).div(one.sub(a)))));
      case RSQRT -> one.div(x.sqrt());
      case HYPOT -> norm(x, y).sqrt();
      default -> null;
    };
  }

  final T call(RealFunction function, T x) {
    return Objects.requireNonNull(apply(function, x, x));
  }

  /** For a formula that is true on both sides of zero, but cancels on the left. */
  private T odd(T x, UnaryOperator<T> formula) {
    return timesSignOf(formula.apply(x.abs()), x);
  }

  T halved(T x) {
    return x.mul(x.like(0.5));
  }

  private T otherLeg(T x) {
    return x.like(1).sub(x).mul(x.like(1).add(x)).sqrt();
  }

  /**
   * Past 2^110, asinh and acosh differ from {@code log(1 + x) + log 2} by less than 2^-109, which
   * the radius of the constant covers. A ball that also reaches below that has no logarithm.
   */
  private T log1pUnlessHuge(T x, T argument) {
    Expr huge = x.midpoint().gt(number(0x1p111));
    T log = call(LOG1P, select(huge, x, argument));
    return select(huge, log.add(constant(LN2)), log);
  }

  static <T extends Numeric<T>> T expm1OfAsinh(T x) {
    return x.add(x.mul(x).div(x.fma(x, x.like(1)).sqrt().add(x.like(1))));
  }

  static <T extends Numeric<T>> T norm(T x, T y) {
    return x.mul(x).add(y.mul(y));
  }

  /** A part of {@code (a + bi) / (c + di)}. */
  static <T extends Numeric<T>> T quotient(T a, T b, T c, T d, boolean realPart) {
    return (realPart ? a.mul(c).add(b.mul(d)) : b.mul(c).sub(a.mul(d))).div(norm(c, d));
  }

  /**
   * The sine or cosine, from what is left of {@code x * 2/pi} after its whole part.
   *
   * @param twoOverPi as a sum, less any leading bits that add only whole turns
   * @param series at z, the sum over k of {@code (-z)^k / (2k + n)!}, for n = 0 or 1
   */
  final T sine(boolean cosine, T x, List<T> twoOverPi, BiFunction<T, Integer, T> series) {
    Expr whole = x.midpoint().fma(twoOverPi.get(0).midpoint(), ROUNDER);
    // Where the first step rounds at all, the later terms are too small to cancel it.
    T rest = of(whole.sub(ROUNDER).neg());
    for (T piece : twoOverPi) {
      rest = x.fma(piece, rest);
    }
    T angle = rest.mul(constant(HALF_PI));
    T square = angle.mul(angle);
    Expr quadrant = cosine ? whole.asInteger().add(Expr.bits(I64, 1)) : whole.asInteger();
    T value =
        select(hasBit(quadrant, 1), series.apply(square, 0), angle.mul(series.apply(square, 1)));
    return select(hasBit(quadrant, 2), value.neg(), value);
  }

  /** The denominators of that series. */
  static IntToDoubleFunction wave(int n) {
    return k -> (k % 2 == 0 ? 1 : -1) * factorial(2 * k + n);
  }

  static double factorial(int n) {
    return n <= 1 ? 1 : n * factorial(n - 1);
  }

  /** The sum of {@code z^(k - from) / denominator(k)} in doubles, for k below {@code to}. */
  static Expr series(Expr z, int from, int to, IntToDoubleFunction denominator) {
    return z.horner(
        IntStream.range(from, to).mapToDouble(k -> 1 / denominator.applyAsDouble(k)).toArray());
  }

  private static Expr hasBit(Expr integer, int bit) {
    return integer.and(integer.like(bit)).eq(integer.like(bit));
  }
}
