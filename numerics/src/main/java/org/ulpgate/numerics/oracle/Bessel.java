package org.ulpgate.numerics.oracle;

/**
 * The scaled Bessel function {@code exp(-|x|) I1(x) = x/2 K(0, 2|x|)}, where {@code K(j, z)} is
 * Kummer's {@code M(3/2 + j, 3 + j, -z)}. Each K is positive and falling, and its derivative is a
 * multiple of the next, so no formula here cancels.
 *
 * <p>DLMF 10.39 relates the modified Bessel functions to Kummer's.
 */
final class Bessel {
  private Bessel() {}

  /** A zero of the same sign at each infinity. */
  static Real i1e(Real x) {
    if (x instanceof Special special) {
      return x.isInfinite() ? special.mapTo(1 / special.value) : x;
    }
    return x.scalb(-1).multiply(kummer(0, x.abs().scalb(1)));
  }

  static Jet i1e(Jet x) {
    return x.multiply(0.5).multiply(kummer(0, x.abs()));
  }

  /** {@code K(j, 2x)}. */
  private static Jet kummer(int j, Jet x) {
    return x.compose(
        kummer(j, x.value().scalb(1)),
        u -> kummer(j + 1, u).multiply(-3 - 2 * j).divide(u.like(3 + j)));
  }

  static Real kummer(int j, Real z) {
    if (z instanceof Span span) {
      return span.map(end -> kummer(j, end), false);
    }
    if (z instanceof Special) {
      return Exponentials.exp(z.negate());
    }
    if (z.estimate() > 0.7 * z.tier.bits() && z.signum() > 0) {
      return asymptotic(j, z);
    }
    if (z.exponent() > 13) {
      return Real.unknown(z.tier);
    }
    // Kummer's transformation: K(j, z) = exp(-z) M(3/2, 3 + j, z).
    int settled = 2 + (int) (2 * z.abs().enclosure().upper());
    return Series.sum(
            z.like(1),
            settled,
            (term, k) -> term.multiply(z).multiply(k + 0.5).divide(k * (k + 2.0 + j)))
        .multiply(Exponentials.exp(z.negate()));
  }

  /**
   * With a = 3/2 + j, K is a multiple of the integral of {@code exp(-zt) t^(a - 1) sqrt(1 - t)}
   * over [0, 1]. The first n terms of the root's binomial series are within {@code 2 t^n} of it for
   * every positive t, if the root counts as 0 past 1; that bounds the error of integrating them to
   * infinity.
   */
  private static Real asymptotic(int j, Real z) {
    Real inverse = z.reciprocal();
    Real moment = z.like(1);
    Real term = moment;
    Real sum = moment;
    for (int n = 1; n == 1 || (n + j < z.estimate() && moment.exponent() > -z.tier.bits()); n++) {
      Real growth = inverse.multiply(n + j + 0.5);
      moment = moment.multiply(growth);
      term = term.multiply(growth).multiply(n - 1.5).divide(n);
      sum = sum.add(term);
    }
    // The last term added is itself below the last moment.
    Real value = sum.add(moment.multiply(3).eitherSign()).multiply(4).multiply(inverse.sqrt());
    for (int k = 0; k <= j; k++) {
      value = value.multiply(inverse).multiply(k == 0 ? 1 : k + 2);
    }
    return value.divide(Constant.SQRT_PI.at(z.tier));
  }
}
