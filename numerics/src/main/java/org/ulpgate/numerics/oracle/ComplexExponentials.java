package org.ulpgate.numerics.oracle;

import org.ulpgate.numerics.oracle.CoreSeries.Angle;

/** The complex exponential and the functions made of it. Special values follow Annex G. */
final class ComplexExponentials {
  private ComplexExponentials() {}

  /** {@code (a cos t, b sin t)}, where a zero factor outweighs NaN and infinity as in Annex G. */
  static Complex polar(Real a, Real b, Angle angle) {
    Real cos = Circular.sin(angle, 1);
    Real sin = Circular.sin(angle, 0);
    if (a.isUnknown() || b.isUnknown() || cos.isUnknown()) {
      return Complex.both(Real.unknown(a.tier));
    }
    if (cos.isNaN()) {
      return new Complex(a.isZero() || a.isInfinite() ? a : cos, b.isZero() ? b : sin);
    }
    return new Complex(product(a, cos), product(b, sin));
  }

  /** A product that is zero whenever the second factor is. */
  static Real product(Real any, Real factor) {
    if (any.isNaN() && !Special.hasProxy(factor)) {
      return Real.unknown(any.tier);
    }
    return factor.isZero() && (any.isNaN() || any.isInfinite())
        ? factor.negateIf(any.signum() < 0)
        : any.multiply(factor);
  }

  static Complex exp(Complex z) {
    Real size = Exponentials.exp(z.re());
    return polar(size, size, Circular.reduce(z.im()));
  }

  /** Near the imaginary axis the real part is {@code expm1(x) cos y - 2 sin(y/2)^2}. */
  static Complex expm1(Complex z) {
    if (z.re().exponent() > 0 || !z.isFinite()) {
      Complex power = exp(z);
      return new Complex(power.re().add(-1), power.im());
    }
    Real excess = Exponentials.expm1(z.re());
    Complex turned = polar(excess, excess.add(1), Circular.reduce(z.im()));
    Real versine = Circular.sin(z.im().scalb(-1)).square().scalb(1);
    return new Complex(turned.re().subtract(versine), turned.im());
  }

  static Complex sinh(Complex z) {
    return polar(Hyperbolic.sinh(z.re()), Hyperbolic.cosh(z.re()), Circular.reduce(z.im()));
  }

  static Complex cosh(Complex z) {
    return polar(Hyperbolic.cosh(z.re()), Hyperbolic.sinh(z.re()), Circular.reduce(z.im()));
  }

  /**
   * {@code (sinh x cosh x, sin y cos y) / (sinh(x)^2 + cos(y)^2)}; away from the imaginary axis the
   * same in {@code t = exp(-2|x|)}, which keeps the real part's side of 1.
   */
  static Complex tanh(Complex z) {
    Real x = z.re();
    if (z.im().isZero() || (x.isInfinite() && !z.im().isFinite())) {
      return new Complex(Hyperbolic.tanh(x), Complex.signed(x.like(0), z.im()));
    }
    Angle angle = Circular.reduce(z.im());
    Real cos = Circular.sin(angle, 1);
    Real mixed = Circular.sin(angle, 0).multiply(cos);
    if (x.lowExponent() < 0) {
      Real sinh = Hyperbolic.sinh(x);
      return new Complex(sinh.multiply(Hyperbolic.cosh(x)), mixed)
          .divide(sinh.square().add(cos.square()));
    }
    Real t = Exponentials.exp(x.abs().scalb(1).negate());
    Real cosOfTwice = cos.square().scalb(1).add(-1);
    Real share = t.scalb(1).divide(t.multiply(t.add(cosOfTwice.scalb(1))).add(1));
    Real size = share.multiply(t.add(cosOfTwice)).complement();
    return new Complex(size.negateIf(x.signum() < 0), share.multiply(mixed).scalb(1));
  }

  /**
   * {@code 1 / (1 + exp(-z))}. With {@code t = exp(-|x|)}, the squared modulus of the denominator
   * is {@code (1 - t)^2 + 4t cos(y/2)^2}, which does not cancel at the poles.
   */
  static Complex logistic(Complex z) {
    Real x = z.re();
    if (z.im().isZero() || (x.isInfinite() && !z.im().isFinite())) {
      return new Complex(Exponentials.logistic(x), Complex.signed(x.like(0), z.im()));
    }
    boolean left = x.signum() < 0;
    Real t = Exponentials.exp(x.negateIf(!left));
    Real gap = Exponentials.expm1(x.negateIf(!left)).negate();
    Real vercosine = Circular.cos(z.im().scalb(-1)).square().scalb(1);
    Real shrunk = t.multiply(vercosine);
    Real re = left ? t.multiply(vercosine.subtract(gap)) : gap.add(shrunk);
    return new Complex(re, t.multiply(Circular.sin(z.im())))
        .divide(gap.square().add(shrunk.scalb(1)));
  }
}
