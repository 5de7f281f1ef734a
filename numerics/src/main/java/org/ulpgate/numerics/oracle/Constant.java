package org.ulpgate.numerics.oracle;

import java.math.BigInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ulpgate.numerics.precise.Tier;

/** A mathematical constant, computed once for each tier that asks. */
final class Constant {
  static final Constant PI = new Constant(tier -> fixed(tier, scaledPi(tier.bits())));
  static final Constant HALF_PI = new Constant(tier -> PI.at(tier).scalb(-1));
  static final Constant LN_2 =
      new Constant(tier -> fixed(tier, arctangentOfInverse(3, true, tier.bits() + 1)));
  static final Constant LN_10 = new Constant(tier -> Exponentials.log(Real.of(tier, 10.0)));
  static final Constant SQRT_PI = new Constant(tier -> PI.at(tier).sqrt());

  static final Constant TWO_OVER_SQRT_PI =
      new Constant(tier -> SQRT_PI.at(tier).reciprocal().scalb(1));

  private static final int GUARD_BITS = 24;

  private static volatile BigInteger longestPi = BigInteger.valueOf(3);

  private final Function<Tier, Real> definition;

  /** Values are immutable, so a race costs no more than computing one twice. */
  private final @Nullable Real[] values = new Real[Tier.values().length];

  /** The definition is asked for big tiers only; the others are cut from the first of those. */
  Constant(Function<Tier, Real> definition) {
    this.definition = definition;
  }

  Real at(Tier tier) {
    Real value = values[tier.ordinal()];
    if (value == null) {
      value =
          tier.isBig()
              ? definition.apply(tier)
              : DoubleDoubleBall.around(tier, at(Tier.BITS_192).enclosure());
      values[tier.ordinal()] = value;
    }
    return value;
  }

  Jet jet() {
    return Jet.of(at(Tier.DOUBLE), Jet.MAX_TERMS);
  }

  /** An integer within 2 of {@code pi * 2^bits}, by Machin's formula. */
  static BigInteger scaledPi(int bits) {
    BigInteger pi = longestPi;
    if (pi.bitLength() - 2 < bits) {
      BigInteger fifth = arctangentOfInverse(5, false, bits + 8);
      pi = fifth.subtract(arctangentOfInverse(239, false, bits + 6)).shiftRight(4);
      longestPi = pi;
    }
    return pi.shiftRight(pi.bitLength() - 2 - bits);
  }

  private static Real fixed(Tier tier, BigInteger scaled) {
    return BigBall.create(tier, scaled, BigInteger.TWO, -tier.bits());
  }

  /** An integer within 2 of {@code 2^bits} times atan(1/n) or atanh(1/n). */
  private static BigInteger arctangentOfInverse(int n, boolean hyperbolic, int bits) {
    BigInteger ratio = BigInteger.valueOf((hyperbolic ? 1L : -1L) * n * n);
    BigInteger power = BigInteger.ONE.shiftLeft(bits + GUARD_BITS).divide(BigInteger.valueOf(n));
    BigInteger sum = BigInteger.ZERO;
    // Each term is off by under 3 units, which the guard bits absorb.
    for (long k = 1; power.signum() != 0; k += 2) {
      sum = sum.add(power.divide(BigInteger.valueOf(k)));
      power = power.divide(ratio);
    }
    return sum.shiftRight(GUARD_BITS);
  }
}
