package org.ulpgate.numerics.asymptotic;

import org.ulpgate.numerics.oracle.Jet;
import org.ulpgate.numerics.oracle.RealFunction;

/** The real functions where their argument has no limit, in terms of exp, log and powers. */
final class AsymptoticForms {
  /** In powers of {@code 1 / x^2}, as many as a series holds. */
  private static final int ERFC_TERMS = Jet.MAX_TERMS / 2;

  private AsymptoticForms() {}

  static Asymptotic apply(RealFunction function, Asymptotic x, Asymptotic y) {
    Asymptotic one = x.like(1);
    return switch (function) {
      case EXP -> x.exp();
      case EXP2 -> x.multiply(x.like(2).log()).exp();
      case LOG -> x.log();
      case LOG2 -> x.log().divide(x.like(2).log());
      case LOG10 -> x.log().divide(x.like(10).log());
      case CBRT -> x.isAlgebraic() ? x.power(1.0 / 3, function::apply) : Asymptotic.UNKNOWN;
      case RSQRT -> one.divide(x.sqrt());
      case HYPOT -> x.multiply(x).add(y.multiply(y)).sqrt();
      case POW -> pow(x, y);
      default -> {
        if (function.arity() > 1) {
          yield x.smooth((a, b) -> function.apply(a, b), y);
        }
        yield x.isUnbounded() ? far(function, x) : x.smooth(function::apply);
      }
    };
  }

  private static Asymptotic pow(Asymptotic x, Asymptotic y) {
    double exponent = y.constant();
    // Beyond a float's precision, a product with the order could round to a whole number.
    return exponent == (float) exponent
        ? x.power(exponent, base -> RealFunction.POW.apply(base, base.like(exponent)))
        : y.multiply(x.log()).exp();
  }

  private static Asymptotic far(RealFunction function, Asymptotic x) {
    Asymptotic one = x.like(1);
    Asymptotic two = x.like(2);
    Asymptotic sign = x.like(x.signum() == 0 ? Double.NaN : x.signum());
    Asymptotic size = x.multiply(sign);
    return switch (function) {
      case EXPM1 -> x.exp().subtract(one);
      case LOG1P -> x.add(one).log();
      case LOGISTIC -> one.divide(x.negate().exp().add(one));
      case SINH -> x.exp().subtract(x.negate().exp()).divide(two);
      case COSH -> x.exp().add(x.negate().exp()).divide(two);
      case TANH ->
          two.divide(size.multiply(two).negate().exp().add(one)).subtract(one).multiply(sign);
      case ASINH -> size.add(x.multiply(x).add(one).sqrt()).log().multiply(sign);
      case ATAN ->
          rightAngle(x).multiply(sign).subtract(one.divide(x).smooth(RealFunction.ATAN::apply));
      case ERF -> one.subtract(erfc(size)).multiply(sign);
      case ERFC -> one.subtract(sign).add(erfc(size).multiply(sign));
      default -> Asymptotic.UNKNOWN;
    };
  }

  private static Asymptotic rightAngle(Asymptotic like) {
    return like.like(0).smooth(RealFunction.ACOS::apply);
  }

  /** DLMF 7.12.1. For a positive x, the error is less than the first term left out. */
  private static Asymptotic erfc(Asymptotic x) {
    Asymptotic one = x.like(1);
    Asymptotic square = x.multiply(x);
    Asymptotic ratio = x.like(-0.5).divide(square);
    Asymptotic sum = Asymptotic.of(Laurent.ONE.multiply(0.5).widen(0.5));
    for (int k = ERFC_TERMS; k > 0; k--) {
      sum = one.add(sum.multiply(ratio).multiply(x.like(2 * k - 1)));
    }
    Asymptotic rootOfPi = rightAngle(x).multiply(x.like(2)).sqrt();
    return square.negate().exp().multiply(sum).divide(x.multiply(rootOfPi));
  }
}
