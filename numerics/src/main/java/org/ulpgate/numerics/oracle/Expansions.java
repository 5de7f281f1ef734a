package org.ulpgate.numerics.oracle;

import static org.ulpgate.numerics.oracle.RealFunction.COS;
import static org.ulpgate.numerics.oracle.RealFunction.COSH;
import static org.ulpgate.numerics.oracle.RealFunction.EXP;
import static org.ulpgate.numerics.oracle.RealFunction.POLYGAMMA;
import static org.ulpgate.numerics.oracle.RealFunction.SIN;
import static org.ulpgate.numerics.oracle.RealFunction.SINH;
import static org.ulpgate.numerics.taylor.TaylorModel.UNKNOWN;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.ulpgate.numerics.precise.Enclosure;
import org.ulpgate.numerics.precise.Tier;
import org.ulpgate.numerics.taylor.Extent;
import org.ulpgate.numerics.taylor.TaylorModel;

/**
 * The oracle's functions of Taylor models; unknown where a function may not be finite and smooth. A
 * few are Taylor series with Lagrange's remainder, and the rest are integrals or formulas of those.
 */
public final class Expansions {
  private static final Tier TIER = Tier.DOUBLE_DOUBLE;

  private Expansions() {}

  /** A function of one argument ignores {@code v}. */
  public static TaylorModel apply(MathFunction function, TaylorModel u, TaylorModel v) {
    if (!(function instanceof RealFunction f) || u.isUnknown() || v.isUnknown()) {
      return UNKNOWN;
    }
    return switch (f) {
      case EXP, EXPM1 -> series(u, x -> cycle(f.apply(x), EXP.apply(x), EXP.apply(x), 1));
      case SIN -> series(u, x -> cycle(f.apply(x), COS.apply(x), f.apply(x).negate(), -1));
      case COS -> series(u, x -> cycle(f.apply(x), SIN.apply(x).negate(), f.apply(x).negate(), -1));
      case SINH -> series(u, x -> cycle(f.apply(x), COSH.apply(x), f.apply(x), 1));
      case COSH -> series(u, x -> cycle(f.apply(x), SINH.apply(x), f.apply(x), 1));
      case EXP2 -> apply(EXP, u.multiply(of(Constant.LN_2)));
      case LOG -> integral(f, u, Expansions::reciprocal);
      case LOG2 -> divide(apply(RealFunction.LOG, u), of(Constant.LN_2));
      case LOG10 -> divide(apply(RealFunction.LOG, u), of(Constant.LN_10));
      case LOG1P -> integral(f, u, x -> reciprocal(x.add(1)));
      case TAN -> divide(apply(SIN, u), apply(COS, u));
      case ASIN -> integral(f, u, x -> rsqrt(oneLessSquare(x)));
      case ACOS -> integral(f, u, x -> rsqrt(oneLessSquare(x)).negate());
      case ATAN -> integral(f, u, x -> reciprocal(x.multiply(x).add(1)));
      case ATAN2 -> atan2(u, v);
      case TANH -> tanh(u);
      case ASINH -> integral(f, u, x -> rsqrt(x.multiply(x).add(1)));
      case ACOSH -> integral(f, u, x -> rsqrt(oneLessSquare(x).negate()));
      case ATANH -> integral(f, u, x -> reciprocal(oneLessSquare(x)));
      case CBRT -> power(u, number(1).divide(3), f::apply);
      case RSQRT -> rsqrt(u);
      case POW ->
          isExact(v)
              ? power(u, real(v.center()), x -> f.apply(x, real(v.center())))
              : apply(EXP, v.multiply(apply(RealFunction.LOG, u)));
      case HYPOT -> sqrt(u.multiply(u).add(v.multiply(v)));
      case LOGISTIC -> reciprocal(apply(EXP, u.negate()).add(1));
      case ERF -> integral(f, u, Expansions::gaussian);
      case ERFC -> integral(f, u, x -> gaussian(x).negate());
      case ERF_INV -> solution(f, u, y -> reciprocal(gaussian(y)));
      case LGAMMA -> integral(f, u, x -> apply(RealFunction.DIGAMMA, x));
      case DIGAMMA -> series(u, x -> k -> k == 0 ? f.apply(x) : POLYGAMMA.apply(number(k), x));
      case POLYGAMMA ->
          isExact(u) ? series(v, x -> k -> f.apply(real(u.center()).add(k), x)) : UNKNOWN;
      case ZETA -> isExact(u) ? series(v, x -> k -> zeta(real(u.center()), x, k)) : UNKNOWN;
      case BESSEL_I1E -> u.scalb(-1).multiply(series(abs(u), x -> k -> kummer(x, k)));
    };
  }

  private static TaylorModel apply(RealFunction function, TaylorModel u) {
    return apply(function, u, u);
  }

  public static TaylorModel divide(TaylorModel u, TaylorModel v) {
    return u.multiply(reciprocal(v));
  }

  public static TaylorModel sqrt(TaylorModel u) {
    return power(u, number(0.5), Real::sqrt);
  }

  /** Unknown where the value may have either sign. */
  public static TaylorModel abs(TaylorModel u) {
    return signum(u) == 0 ? UNKNOWN : u.negateIf(signum(u) < 0);
  }

  /** 1 or -1 where the value is surely a number above or below zero, else 0. */
  public static int signum(TaylorModel u) {
    return u.isUnknown() ? 0 : Extent.of(u).signum();
  }

  private static TaylorModel reciprocal(TaylorModel u) {
    return power(u, number(-1), Real::reciprocal);
  }

  private static TaylorModel rsqrt(TaylorModel u) {
    return power(u, number(-0.5), x -> x.sqrt().reciprocal());
  }

  private static TaylorModel oneLessSquare(TaylorModel x) {
    return x.add(1).multiply(x.negate().add(1));
  }

  private static TaylorModel gaussian(TaylorModel x) {
    return apply(EXP, x.multiply(x).negate()).multiply(of(Constant.TWO_OVER_SQRT_PI));
  }

  private static TaylorModel tanh(TaylorModel u) {
    boolean positive = u.center().head() > 0;
    TaylorModel m = apply(RealFunction.EXPM1, u.negateIf(positive).scalb(1));
    return divide(m, m.add(2)).negateIf(positive);
  }

  private static TaylorModel atan2(TaylorModel y, TaylorModel x) {
    boolean steep = signum(x) == 0 || (signum(y) != 0 && y.exponent() > x.exponent());
    TaylorModel angle = apply(RealFunction.ATAN, steep ? divide(x, y).negate() : divide(y, x));
    if (!steep && signum(x) > 0) {
      return angle;
    }
    TaylorModel turn = of(steep ? Constant.HALF_PI : Constant.PI);
    return signum(y) == 0 ? UNKNOWN : angle.add(turn.negateIf(signum(y) < 0));
  }

  /** Derivatives from the third on are those two before, times a sign. */
  private static IntFunction<Real> cycle(Real value, Real first, Real second, int sign) {
    return k ->
        k == 0 ? value : (k % 2 == 1 ? first : second).negateIf(sign < 0 && (k - 1) % 4 > 1);
  }

  private static Real zeta(Real s, Real x, int order) {
    Real derivative = RealFunction.ZETA.apply(s.add(order), x);
    for (int k = 0; k < order; k++) {
      derivative = derivative.multiply(s.add(k)).negate();
    }
    return derivative;
  }

  /** A derivative of {@code K(0, 2x)}; see {@link Bessel}. */
  private static Real kummer(Real x, int order) {
    Real derivative = Bessel.kummer(order, x.scalb(1));
    for (int j = 0; j < order; j++) {
      derivative = derivative.multiply(-3 - 2 * j).divide(3 + j);
    }
    return derivative;
  }

  private static TaylorModel power(TaylorModel u, Real exponent, UnaryOperator<Real> value) {
    return series(
        u,
        x -> {
          Real inverse = x.ball().reciprocal();
          List<Real> known = new ArrayList<>(List.of(value.apply(x).ball()));
          return order -> {
            for (int k = known.size() - 1; k < order; k++) {
              known.add(known.get(k).multiply(inverse).multiply(exponent.add(-k)));
            }
            return known.get(order);
          };
        });
  }

  /** Given the derivatives of each order, at a point or over an interval. */
  private static TaylorModel series(TaylorModel u, Function<Real, IntFunction<Real>> derivatives) {
    if (u.isUnknown()) {
      return UNKNOWN;
    }
    Disc disc = Disc.around(u);
    IntFunction<Real> atCenter = derivatives.apply(disc.center);
    List<TaylorModel> terms = new ArrayList<>();
    Real weight = number(1);
    int largest = Integer.MIN_VALUE;
    while (terms.size() <= TaylorModel.DEGREE) {
      TaylorModel term = of(atCenter.apply(terms.size()).ball().multiply(weight));
      if (term.isUnknown()) {
        return UNKNOWN;
      }
      largest = Math.max(largest, term.exponent());
      terms.add(term);
      weight = weight.multiply(disc.radius).divide(terms.size());
      if (terms.size() > 1 && term.exponent() < largest - u.precision()) {
        break;
      }
    }
    Real rest = derivatives.apply(disc.span()).apply(terms.size()).ball().multiply(weight);
    TaylorModel local = TaylorModel.polynomial(terms.toArray(new TaylorModel[0]), u.precision());
    return local.widen(of(rest)).at(disc.position());
  }

  /** Given the derivative in terms of the argument, which must be unknown where f is not smooth. */
  private static TaylorModel integral(
      RealFunction f, TaylorModel u, UnaryOperator<TaylorModel> slope) {
    if (u.isUnknown()) {
      return UNKNOWN;
    }
    Disc disc = Disc.around(u);
    TaylorModel x = TaylorModel.variable(u.precision()).multiply(of(disc.radius));
    TaylorModel rise = slope.apply(x.add(of(disc.center))).integral().multiply(of(disc.radius));
    return rise.add(of(f.apply(disc.center))).at(disc.position());
  }

  /** Given the derivative in terms of the value. Every round of Picard's iteration encloses f. */
  private static TaylorModel solution(
      RealFunction f, TaylorModel u, UnaryOperator<TaylorModel> slope) {
    Disc disc = Disc.around(u);
    TaylorModel start = of(f.apply(disc.center));
    TaylorModel y = of(f.apply(disc.span())).withPrecision(u.precision());
    for (int round = 0; round <= TaylorModel.DEGREE + 2 && !y.isSharp(); round++) {
      y = slope.apply(y).integral().multiply(of(disc.radius)).add(start);
    }
    return y.at(disc.position());
  }

  /** An interval that holds every value of a model. Its center and radius are exact. */
  private record Disc(TaylorModel deviation, Real center, Real radius) {
    static Disc around(TaylorModel u) {
      TaylorModel deviation = u.deviation();
      int scale = Math.max(deviation.exponent(), Math.max(u.exponent() - 120, -(1 << 16)));
      Real radius = number(Math.max(0.5, deviation.size(scale))).scalb(scale);
      return new Disc(deviation, real(u.center()), radius);
    }

    Real span() {
      return Span.closed(center.subtract(radius), center.add(radius));
    }

    /** Where the model lies in the interval, from -1 to 1. */
    TaylorModel position() {
      return deviation.multiply(of(radius.reciprocal()));
    }
  }

  private static boolean isExact(TaylorModel u) {
    return u.deviation().size(0) == 0;
  }

  private static Real number(double value) {
    return Real.of(TIER, value);
  }

  private static Real real(Enclosure exact) {
    return DoubleDoubleBall.ofSum(TIER, exact.head(), exact.below(), 0, exact.scale());
  }

  private static TaylorModel of(Real value) {
    return TaylorModel.of(value.ball().enclosure());
  }

  private static TaylorModel of(Constant constant) {
    return of(constant.at(TIER));
  }
}
