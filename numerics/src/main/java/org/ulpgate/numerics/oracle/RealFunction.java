package org.ulpgate.numerics.oracle;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.ulpgate.numerics.oracle.Definition.binary;
import static org.ulpgate.numerics.oracle.Definition.unary;

import java.util.Locale;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.precise.Tier;

/** The real functions that the oracle knows. */
public enum RealFunction implements MathFunction {
  EXP,
  EXP2,
  EXPM1,
  LOG,
  LOG2,
  LOG10,
  LOG1P,
  SIN,
  COS,
  TAN,
  ASIN,
  ACOS,
  ATAN,
  /** Of (y, x). */
  ATAN2,
  SINH,
  COSH,
  TANH,
  ASINH,
  ACOSH,
  ATANH,
  CBRT,
  RSQRT,
  POW,
  HYPOT,
  LOGISTIC,
  ERF,
  ERFC,
  ERF_INV,
  LGAMMA,
  DIGAMMA,
  /** Of (n, x). */
  POLYGAMMA,
  /** Hurwitz's, of (s, q). */
  ZETA,
  BESSEL_I1E;

  /** Made on first use, since linking every formula would slow each start. */
  @SuppressWarnings("ImmutableEnumChecker")
  private @Nullable Definition definition;

  @SuppressWarnings("ImmutableEnumChecker")
  private float identityReach = -1;

  private Definition define() {
    return switch (this) {
      case EXP ->
          unary(Exponentials::exp).rising().from(0).near(Math::exp).solves((x, y) -> y).levelsOff();
      case EXP2 ->
          unary(Exponentials::exp2)
              .rising()
              .from(0)
              .near(x -> Math.pow(2, x))
              .solves((x, y) -> y.multiply(Constant.LN_2.jet()))
              .levelsOff();
      case EXPM1 ->
          unary(Exponentials::expm1)
              .rising()
              .from(-1)
              .near(Math::expm1)
              .slope(EXP::apply)
              .levelsOff();
      case LOG -> unary(Exponentials::log).rising().near(Math::log).slope(Jet::reciprocal);
      case LOG2 ->
          unary(Exponentials::log2)
              .rising()
              .near(x -> Math.log(x) / Math.log(2))
              .slope(x -> x.multiply(Constant.LN_2.jet()).reciprocal());
      case LOG10 ->
          unary(Exponentials::log10)
              .rising()
              .near(Math::log10)
              .slope(x -> x.multiply(Constant.LN_10.jet()).reciprocal());
      case LOG1P ->
          unary(Exponentials::log1p).rising().near(Math::log1p).slope(x -> x.add(1).reciprocal());
      case SIN -> unary(Circular::sin).odd().within(1).near(Math::sin).slope(COS::apply);
      case COS ->
          unary(Circular::cos).even().within(1).near(Math::cos).slope(x -> SIN.apply(x).negate());
      case TAN -> unary(Circular::tan).odd().near(Math::tan).solves((x, y) -> y.square().add(1));
      case ASIN ->
          unary(Circular::asin)
              .odd()
              .rising()
              .within(Math.PI / 2)
              .near(Math::asin)
              .slope(x -> oneLessSquare(x).sqrt().reciprocal());
      case ACOS ->
          unary(Circular::acos)
              .falling()
              .within(Math.PI)
              .from(0)
              .near(Math::acos)
              .slope(x -> oneLessSquare(x).sqrt().reciprocal().negate());
      case ATAN ->
          unary(Circular::atan)
              .odd()
              .rising()
              .within(Math.PI / 2)
              .near(Math::atan)
              .slope(x -> x.square().add(1).reciprocal());
      case ATAN2 ->
          binary(Circular::atan2, RealFunction::atan2)
              .odd()
              .monotone()
              .within(Math.PI)
              .near(Math::atan2);
      case SINH -> unary(Hyperbolic::sinh).odd().rising().near(Math::sinh).slope(COSH::apply);
      case COSH ->
          unary(Hyperbolic::cosh).even().rising().from(1).near(Math::cosh).slope(SINH::apply);
      case TANH ->
          unary(Hyperbolic::tanh)
              .odd()
              .rising()
              .within(1)
              .near(Math::tanh)
              .solves((x, y) -> oneLessSquare(y))
              .levelsOff();
      case ASINH ->
          unary(Hyperbolic::asinh).odd().rising().slope(x -> x.square().add(1).sqrt().reciprocal());
      case ACOSH ->
          unary(Hyperbolic::acosh)
              .rising()
              .from(0)
              .slope(x -> oneLessSquare(x).negate().sqrt().reciprocal());
      case ATANH ->
          unary(Hyperbolic::atanh).odd().rising().slope(x -> oneLessSquare(x).reciprocal());
      case CBRT ->
          unary(Powers::cbrt)
              .odd()
              .rising()
              .near(Math::cbrt)
              .solves((x, y) -> y.divide(x.multiply(3)));
      case RSQRT ->
          unary(x -> x.sqrt().reciprocal())
              .falling()
              .near(x -> 1 / Math.sqrt(x))
              .solves((x, y) -> y.divide(x.multiply(-2)));
      case POW -> binary(Powers::pow, RealFunction::pow).near(Math::pow);
      case HYPOT ->
          binary(Powers::hypot, (x, y) -> x.square().add(y.square()).sqrt())
              .even()
              .monotone()
              .from(0)
              .near(Math::hypot);
      case LOGISTIC ->
          unary(Exponentials::logistic)
              .rising()
              .within(1)
              .from(0)
              .near(x -> 1 / (1 + Math.exp(-x)))
              .solves((x, y) -> y.multiply(y.negate().add(1)))
              .levelsOff();
      case ERF ->
          unary(ErrorIntegrals::erf)
              .odd()
              .rising()
              .within(1)
              .slope(RealFunction::gaussian)
              .levelsOff();
      case ERFC ->
          unary(ErrorIntegrals::erfc)
              .falling()
              .within(2)
              .from(0)
              .slope(x -> gaussian(x).negate())
              .levelsOff();
      case ERF_INV ->
          unary(ErrorIntegrals::erfInv).odd().rising().solves((x, y) -> gaussian(y).reciprocal());
      case LGAMMA -> unary(Gamma::lgamma).slope(DIGAMMA::apply);
      case DIGAMMA -> unary(Gamma::digamma).slope(x -> POLYGAMMA.apply(x.like(1), x));
      case POLYGAMMA -> binary(Zeta::polygamma, (n, x) -> atOrder(n, x, u -> apply(n.add(1), u)));
      case ZETA ->
          binary(Zeta::zeta, (s, q) -> atOrder(s, q, u -> apply(s.add(1), u).multiply(s).negate()));
      case BESSEL_I1E -> unary(Bessel::i1e).odd().expands((x, unused) -> Bessel.i1e(x));
    };
  }

  /** The series in the second argument, where the first is a constant. */
  private Jet atOrder(Jet order, Jet x, UnaryOperator<Jet> derivative) {
    Real at = x.value();
    return order.isConstant()
        ? x.compose(apply(at.like(order.middle(0)), at), derivative)
        : Jet.UNKNOWN;
  }

  private static Jet oneLessSquare(Jet x) {
    return x.add(1).multiply(x.negate().add(1));
  }

  private static Jet gaussian(Jet x) {
    return EXP.apply(x.square().negate()).multiply(Constant.TWO_OVER_SQRT_PI.jet());
  }

  private static Jet atan2(Jet y, Jet x) {
    if (x.lower() > 0) {
      return ATAN.apply(y.divide(x));
    }
    double side = y.lower() > 0 ? 0.5 : y.upper() < 0 ? -0.5 : Double.NaN;
    return Constant.PI.jet().multiply(side).subtract(ATAN.apply(x.divide(y)));
  }

  private static Jet pow(Jet x, Jet y) {
    if (y.isConstant()) {
      Real value = Powers.pow(x.value(), x.value().like(y.middle(0)));
      return x.solve(value, (base, power) -> power.multiply(y).divide(base));
    }
    return EXP.apply(y.multiply(LOG.apply(x)));
  }

  private Definition definition() {
    Definition known = definition;
    if (known == null) {
      known = define();
      definition = known;
    }
    return known;
  }

  @Override
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  @Override
  public int arity() {
    return definition().arity();
  }

  @Override
  public Real apply(Real... args) {
    return definition().valueAt(args[0], args[args.length - 1]);
  }

  @Override
  public Jet apply(Jet... args) {
    return definition().jetAt(args[0], args[args.length - 1]);
  }

  @Override
  public long round(FloatFormat format, double... args) {
    if (format == FloatFormat.F64) {
      Real x = Real.of(Tier.DOUBLE_DOUBLE, args[0]);
      OptionalLong bits =
          definition()
              .formula()
              .apply(x, args.length == 1 ? x : x.like(args[1]))
              .enclosure()
              .round(format);
      if (bits.isPresent()) {
        return bits.getAsLong();
      }
    } else {
      double estimate = definition().estimate().applyAsDouble(args[0], args[args.length - 1]);
      long bits = format.encode(estimate * (1 - Definition.ESTIMATE_ERROR));
      if (!Double.isNaN(estimate)
          && bits == format.encode(estimate * (1 + Definition.ESTIMATE_ERROR))) {
        return bits;
      }
    }
    return MathFunction.super.round(format, args);
  }

  @Override
  public Parity parity() {
    return definition().parity();
  }

  @Override
  public boolean monotonePerSign() {
    return definition().trend() != Definition.Trend.NONE;
  }

  @Override
  public boolean monotonePerSign(double reach) {
    return monotonePerSign()
        || (reach < Math.PI / 2 && (this == SIN || this == COS || this == TAN));
  }

  @Override
  public double identityReach() {
    if (identityReach < 0) {
      // The first serves where the next term of the series is cubic, the second where it is square.
      identityReach =
          arity() > 1
              ? 0
              : isIdentityUpTo(0x1p-14) ? 0x1p-14f : isIdentityUpTo(0x1p-27) ? 0x1p-27f : 0;
    }
    return identityReach;
  }

  private boolean isIdentityUpTo(double reach) {
    return Slope.throughZero(this::apply, reach).isWithin(1, 0x1p-25);
  }

  @Override
  public double lowest(FloatFormat format) {
    double end = definition().lowest();
    return end == NEGATIVE_INFINITY ? end : format.round(end);
  }

  @Override
  public double highest(FloatFormat format) {
    double end = definition().highest();
    return end == POSITIVE_INFINITY ? end : format.round(end);
  }
}
