package org.ulpgate.interpreter.estimate;

import static org.ulpgate.interpreter.estimate.DoubleDouble.number;
import static org.ulpgate.interpreter.kernel.ScalarType.F64;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Operation;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.numerics.oracle.MathFunction;
import org.ulpgate.numerics.oracle.RealFunction;

/**
 * Quick f64 estimates of functions, mostly from the JDK's vector math. They only propose: a caller
 * widens each by its error and asks the oracle wherever that leaves doubt.
 *
 * <p>NaN is exact. A zero or an infinity has the right sign, but may be an underflow or overflow.
 */
public final class Estimates extends RealFormulas<Expr> {
  /**
   * The JDK promises 2.5 ulp at most for each function, and the formulas below add a few roundings
   * without cancellation; this allows 32 ulp. It holds for results between 2^-1000 and 2^1000.
   */
  public static final double RELATIVE_ERROR = 0x1p-47;

  /** Past e^700 or e^-700, a power counts as an overflow or an underflow. */
  private static final double LARGEST_LOGARITHM = 700;

  private static final BigInteger TWO_OVER_PI =
      new BigInteger("a2f9836e4e441529fc2757d1f534ddc0db6295993c439041fe5163abdebbc561", 16);

  /** From 2^25 on, an f32 is a multiple of 4, so a leading bit of 2/pi adds only whole turns. */
  private static final int FIRST_BAND = 25;

  private static final int BAND_BITS = 21;

  /**
   * {@code (1 + 2x) exp(x^2) erfc(x)} in {@code (x - 4) / (x + 4)}, as in Shepherd and Laframboise,
   * Math. Comp. 36 (1981): the Chebyshev interpolant for x from 0 to 30, which is good to 2^-53.
   */
  private static final double[] SCALED_ERFC = {
    1.2329951186255526,
    -0.13962111684056233,
    0.015379652102605926,
    0.06809705425467931,
    -0.1010390660355766,
    0.09373283499865132,
    -0.06633036582717249,
    0.03716751553354565,
    -0.01619773389987398,
    0.005031970016276984,
    -0.0007577742638662961,
    -0.0001992569650468089,
    0.0001506254381299878,
    -2.439794204258089e-05,
    -1.1231357709953951e-05,
    5.705899823011518e-06,
    3.0864166507585704e-07,
    -8.181992953728533e-07,
    6.007673598031244e-08,
    1.0188055868845702e-07,
    -9.949204910040078e-09,
    -9.085302642590078e-09
  };

  private Estimates() {}

  /** An estimate of a function of f64 arguments, where there is a quick one. */
  public static Optional<Expr> of(MathFunction function, List<Expr> x) {
    return Optional.ofNullable(
        function instanceof RealFunction real
            ? new Estimates().apply(real, x.get(0), x.get(x.size() - 1))
            : null);
  }

  /** Whether there is one for every call in a kernel. */
  public static boolean cover(Kernel kernel) {
    return kernel.steps().stream()
        .filter(step -> step.primitive() == Primitive.CALL)
        .allMatch(step -> of(step.operation().function(), List.of(Expr.input(F64))).isPresent());
  }

  static Expr of(RealFunction function, Expr x) {
    return new Estimates().call(function, x);
  }

  @Override
  @Nullable Expr core(RealFunction function, Expr x, Expr y) {
    // The library is slow at a large angle. With so few bits, three fma reduce one of any size.
    boolean narrow = x.operation().primitive() == Primitive.CONVERT;
    return switch (function) {
      case EXP, EXPM1, LOG, LOG10, LOG1P, ASIN, ACOS, ATAN, SINH, COSH, TANH, CBRT ->
          library(function, x);
      case SIN, COS -> narrow ? sine(function == RealFunction.COS, x) : library(function, x);
      case TAN -> narrow ? null : library(function, x);
      case ATAN2, HYPOT -> library(function, x, y);
      case ERF -> erf(x);
      case ERFC -> select(x.lt(x.like(0)), x.like(2).sub(erfc(x.abs())), erfc(x.abs()));
      case POW -> pow(x, y);
      case EXP2 -> pow(x.like(2), x);
      default -> null;
    };
  }

  /** Up to 1/2, the first term left out of the series is under 2^-56. */
  private Expr erf(Expr x) {
    Expr sum = series(x.mul(x), 0, 12, k -> (k % 2 == 0 ? 1 : -1) * factorial(k) * (2 * k + 1));
    Expr near = x.mul(sum).mul(x.like(2 / StrictMath.sqrt(Math.PI)));
    return select(x.abs().lt(x.like(0.5)), near, x.like(1).sub(erfc(x.abs())).copySign(x));
  }

  /** For an x that is not negative. At 30 it has underflowed. */
  private static Expr erfc(Expr size) {
    Expr x = size.min(size.like(30));
    Expr four = x.like(4);
    Expr scaled = x.sub(four).div(x.add(four)).horner(SCALED_ERFC).div(x.fma(x.like(2), x.like(1)));
    Expr square = x.mul(x);
    Expr power = library(RealFunction.EXP, square.neg());
    return scaled.mul(power.fma(x.neg().fma(x, square), power));
  }

  /** With the rest within 0.51 right angles, the first term left out is under 2^-53 of the sum. */
  private Expr sine(boolean cosine, Expr x) {
    List<Expr> pieces = List.of(piece(x, 0), piece(x, 53), piece(x, 106));
    return sine(cosine, x, pieces, (z, n) -> series(z, 0, 9 - n, wave(n)));
  }

  /** 53 bits of 2/pi, so many after the first bit that matters for an angle of this size. */
  private static Expr piece(Expr x, int after) {
    Expr piece = bitsOfTwoOverPi(after);
    for (int skip = BAND_BITS; FIRST_BAND + skip <= Float.MAX_EXPONENT; skip += BAND_BITS) {
      Expr reaches = x.abs().ge(x.like(Math.scalb(1.0, FIRST_BAND + skip)));
      piece = Expr.select(reaches, bitsOfTwoOverPi(skip + after), piece);
    }
    return piece;
  }

  private static Expr bitsOfTwoOverPi(int after) {
    long bits = TWO_OVER_PI.shiftRight(TWO_OVER_PI.bitLength() - after - 53).longValue();
    return number(Math.scalb((double) (bits & ~(-1L << 53)), -after - 53));
  }

  /** The library is slow at a negative base and out of range, so it is shown neither. */
  private Expr pow(Expr x, Expr y) {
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

  private static Expr library(RealFunction function, Expr... arguments) {
    return Expr.of(new Operation(Primitive.ESTIMATE, F64, F64, 0, function), List.of(arguments));
  }

  @Override
  Expr constant(BigDecimal value) {
    return number(Double.parseDouble(value.toString()));
  }

  @Override
  Expr of(Expr value) {
    return value;
  }

  @Override
  Expr select(Expr condition, Expr whenTrue, Expr whenFalse) {
    return Expr.select(condition, whenTrue, whenFalse);
  }

  @Override
  Expr timesSignOf(Expr magnitude, Expr x) {
    return magnitude.copySign(x);
  }
}
