package org.ulpgate.numerics.oracle;

import static org.ulpgate.numerics.oracle.Exponentials.exp;
import static org.ulpgate.numerics.oracle.Exponentials.expm1;
import static org.ulpgate.numerics.oracle.Exponentials.log;
import static org.ulpgate.numerics.oracle.Exponentials.log1p;

/** The hyperbolic functions and their inverses. Special values are those of C99. */
final class Hyperbolic {
  private Hyperbolic() {}

  static Real sinh(Real x) {
    if (Series.isTiny(x)) {
      return x.plusPower(3, 6);
    }
    if (x.exponent() < 0) {
      Real excess = expm1(x);
      return excess.add(excess.divide(excess.add(1))).scalb(-1);
    }
    if (isOneSided(x)) {
      return halfExp(x).negateIf(x.signum() < 0);
    }
    Real growth = exp(x);
    return growth.subtract(growth.reciprocal()).scalb(-1);
  }

  static Real cosh(Real x) {
    if (x.exponent() < 0) {
      return sinh(x.scalb(-1)).square().scalb(1).add(1);
    }
    if (isOneSided(x)) {
      return halfExp(x);
    }
    Real growth = exp(x);
    return growth.add(growth.reciprocal()).scalb(-1);
  }

  /** Whether {@code exp(-2|x|)} is below the tier's precision. */
  private static boolean isOneSided(Real x) {
    return x.lowExponent() > Math.getExponent((double) x.tier.bits());
  }

  private static Real halfExp(Real x) {
    return exp(x.abs().subtract(Constant.LN_2.at(x.tier)).widen(-x.tier.bits()));
  }

  static Real tanh(Real x) {
    if (Series.isTiny(x)) {
      return x.plusPower(3, -3);
    }
    if (x.exponent() < 0) {
      Real excess = expm1(x.scalb(1));
      return excess.divide(excess.add(2));
    }
    boolean negative = x.signum() < 0;
    Real decay = exp(x.negateIf(!negative).scalb(1));
    return decay.multiply(x.like(-2).divide(decay.add(1))).add(1).negateIf(negative);
  }

  static Real asinh(Real x) {
    if (Series.isTiny(x)) {
      return x.plusPower(3, -6);
    }
    int sign = x.signum() | 1;
    Real size = x.timesSign(sign);
    return (isHuge(x) ? logOfTwice(size) : log(size.add(size.square().add(1).sqrt())))
        .timesSign(sign);
  }

  static Real acosh(Real x) {
    if (x.signum() < 0) {
      return x.like(Double.NaN);
    }
    if (isHuge(x)) {
      return logOfTwice(x);
    }
    Real excess = x.add(-1);
    return log1p(excess.add(excess.sqrt().multiply(x.add(1).sqrt())));
  }

  private static boolean isHuge(Real x) {
    return x.lowExponent() > x.tier.bits() / 2;
  }

  /** Both asinh and acosh are within {@code 1/x^2} of log(2x). */
  private static Real logOfTwice(Real x) {
    return log(x.scalb(1)).widen(-x.tier.bits());
  }

  static Real atanh(Real x) {
    if (Series.isTiny(x)) {
      return x.plusPower(3, 3);
    }
    boolean negative = x.signum() < 0;
    Real size = x.negateIf(negative);
    return log1p(size.scalb(1).divide(size.complement())).scalb(-1).negateIf(negative);
  }
}
