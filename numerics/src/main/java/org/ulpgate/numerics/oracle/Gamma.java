package org.ulpgate.numerics.oracle;

import static org.ulpgate.numerics.oracle.Exponentials.log;

import org.ulpgate.numerics.oracle.CoreSeries.Angle;

/**
 * The logarithm of the gamma function and its derivative: reflection to positive arguments, the
 * recurrence up to large ones, and Stirling's series there.
 *
 * <p>DLMF 5.11.1 and 5.11.2 give the series, and 5.11(ii) bounds their remainders.
 */
final class Gamma {
  private static final Constant LOG_SQRT_TWO_PI =
      new Constant(tier -> log(Constant.PI.at(tier).scalb(1)).scalb(-1));

  private Gamma() {}

  /** {@code log |gamma(x)|}: +infinity at the poles and at both infinities, +0 at 1 and 2. */
  static Real lgamma(Real argument) {
    Real x = standIn(argument);
    if (x instanceof Special special) {
      return special.mapTo(Double.isNaN(special.value) ? Double.NaN : Double.POSITIVE_INFINITY);
    }
    if (x.signum() == 0) {
      return Real.unknown(x.tier);
    }
    if (x.signum() < 0) {
      Real sine = Circular.sin(Circular.timesPi(x), 0).abs();
      Real reflection = log(Constant.PI.at(x.tier).divide(sine));
      return sine.isZero() ? reflection : reflection.subtract(lgamma(x.complement()));
    }
    if (x.isExact() && (x.add(-1).isZero() || x.add(-2).isZero())) {
      return x.like(0);
    }
    int steps = stepsUp(x);
    Real product = x.like(1);
    for (int k = 0; k < steps; k++) {
      product = product.multiply(x.add(k).ball());
    }
    Real large = x.add(steps).compact();
    Real leading = large.add(-0.5).multiply(log(large).add(-1)).add(-0.5);
    int tolerance = Math.max(large.lowExponent(), 4) - 4 - x.tier.bits();
    return leading
        .add(LOG_SQRT_TWO_PI.at(x.tier))
        .add(EulerMaclaurin.corrections(large.reciprocal(), x.like(0), large, tolerance))
        .subtract(log(product));
  }

  /** -infinity at +0, +infinity at -0, and NaN at the other poles and at -infinity. */
  static Real digamma(Real argument) {
    Real x = standIn(argument);
    if (x instanceof Special special) {
      return special.mapTo(x.isZero() ? -1 / special.value : Math.log(special.value));
    }
    if (x.signum() == 0) {
      return Real.unknown(x.tier);
    }
    if (x.signum() < 0) {
      Angle angle = Circular.timesPi(x);
      Real cotangent = Circular.sin(angle, 1).divide(Circular.sin(angle, 0));
      return cotangent.isInfinite()
          ? x.like(Double.NaN)
          : digamma(x.complement()).subtract(cotangent.multiply(Constant.PI.at(x.tier)));
    }
    int steps = stepsUp(x);
    Real large = x.add(steps).compact();
    Real inverse = large.reciprocal();
    Real value =
        log(large)
            .subtract(inverse.scalb(-1))
            .subtract(
                EulerMaclaurin.corrections(inverse.square(), x.like(1), large, -x.tier.bits()));
    for (int k = steps - 1; k >= 0; k--) {
      value = value.subtract(x.add(k).ball().reciprocal());
    }
    return value;
  }

  /** Every negative integer is a pole alike. */
  private static Real standIn(Real x) {
    return x.isWhole() && x.signum() < 0 ? x.like(-1) : x.compact();
  }

  private static int stepsUp(Real x) {
    return (int) Math.max(0, Math.ceil(EulerMaclaurin.threshold(x.tier) - x.estimate()));
  }
}
