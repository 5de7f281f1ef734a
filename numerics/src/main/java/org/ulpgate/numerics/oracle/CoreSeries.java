package org.ulpgate.numerics.oracle;

import java.math.BigInteger;
import java.util.function.Function;

/**
 * The few functions from which all others are built, by argument reduction and Taylor series. These
 * hold for any ball at any tier; a result is unknown where a ball is too wide.
 *
 * <p>The reductions are the usual ones; see Johansson, "Efficient implementation of elementary
 * functions in the medium-precision range" (arXiv:1410.7176), section 3.
 */
final class CoreSeries {
  /** An angle as {@code rest} plus a number of right angles, of which the last two bits count. */
  record Angle(int quadrant, Real rest) {}

  /** Past this exponent, reducing an angle would take too many digits of pi. */
  private static final int MAX_ANGLE_EXPONENT = 1 << 13;

  private CoreSeries() {}

  /** For {@code |x| <= 2^26}: {@code 2^n (1 + expm1(x - n log 2))}. */
  static Real exp(Ball x, Function<Ball, Real> ofRest) {
    double n = Math.rint(x.estimate() * (1 / Math.log(2)));
    Real rest = n == 0 ? x : x.plusMultiple(-n, (Ball) Constant.LN_2.at(x.tier));
    return rest.ball() instanceof Ball ball && ball.exponent() <= 8
        ? ofRest.apply(ball).scalb((int) n)
        : Real.unknown(x.tier);
  }

  static Real expOfRest(Ball x) {
    return expm1(x).add(1);
  }

  /** For {@code |x| <= 1}: the series at {@code x / 2^k}, then k doublings. */
  static Real expm1(Ball x) {
    int halvings = Math.max(0, x.exponent() + (int) Math.sqrt(x.tier.bits()) / 2);
    Real small = x.scalb(-halvings);
    Real value = Series.sum(small, 0, (term, k) -> term.multiply(small).divide(k + 1));
    for (int i = 0; i < halvings; i++) {
      value = value.multiply(value.add(2));
    }
    return value;
  }

  /** For a positive x: {@code n log 2 + log1p(x / 2^n - 1)}. */
  static Real log(Ball x) {
    int top = x.exponent();
    int n = top + Math.getExponent(x.scalb(-top).estimate() * Math.sqrt(2));
    Real rest = x.scalb(-n).add(-1).ball();
    Real small = rest instanceof Ball ball ? log1p(ball) : rest;
    return Constant.LN_2.at(x.tier).multiply(n).add(small);
  }

  /** For {@code |x| <= 1/2}: {@code 2 atanh(x / (2 + x))}. */
  static Real log1p(Ball x) {
    return arctangent(x.divide(x.add(2)), false).scalb(1);
  }

  /** For {@code |x|} up to about 1. */
  static Real atan(Ball x) {
    return arctangent(x, true);
  }

  /** atan or atanh: halves the angle until the series is short. */
  private static Real arctangent(Real x, boolean circular) {
    int halvings = Math.max(0, Math.min(x.exponent(), 1) + (int) Math.sqrt(x.tier.bits()) / 4);
    Real tangent = x;
    for (int i = 0; i < halvings; i++) {
      tangent = tangent.divide(tangent.square().negateIf(!circular).add(1).sqrt().add(1));
    }
    Real ratio = tangent.square().negateIf(circular);
    if (ratio.exponent() >= 0) {
      return Real.unknown(x.tier);
    }
    return Series.sum(
            tangent, 0, (term, k) -> term.multiply(ratio).multiply(2 * k - 1).divide(2 * k + 1))
        .scalb(halvings);
  }

  /** For {@code |x|} up to about pi/4. */
  static Real sin(Ball x) {
    Real ratio = x.square().negate();
    return ratio.exponent() <= 3
        ? Series.sum(x, 1, (term, k) -> term.multiply(ratio).divide(2.0 * k * (2 * k + 1)))
        : Ball.aroundZero(x.tier, 0);
  }

  /** For {@code |x|} up to about pi/4: {@code 1 - 2 sin(x/2)^2}. */
  static Real cos(Ball x) {
    return x.scalb(-1) instanceof Ball half
        ? sin(half).square().scalb(1).complement()
        : Real.unknown(x.tier);
  }

  /** Takes out the nearest multiple of pi/2, with as many digits of pi as that needs. */
  static Angle reduce(Ball x) {
    if (x instanceof BigBall big
        && x.exponent() > 16
        && x.exponent() < MAX_ANGLE_EXPONENT
        && (big.isExact() || big.scale < 0)) {
      int bits = x.exponent() + 2 * x.tier.bits();
      BigInteger right = Constant.scaledPi(bits - 1);
      BigInteger scaled = big.middle.shiftLeft(big.scale + bits);
      BigInteger count = scaled.add(right.shiftRight(1).multiply(sign(scaled))).divide(right);
      BigInteger radius = big.radiusAt(-bits).add(count.abs().shiftLeft(1));
      BigInteger rest = scaled.subtract(count.multiply(right));
      return new Angle(count.intValue(), BigBall.create(x.tier, rest, radius, -bits));
    }
    double count = x.exponent() > 50 ? 0 : Math.rint(x.estimate() / (Math.PI / 2));
    return new Angle((int) (long) count, x.subtract(Constant.PI.at(x.tier).multiply(count / 2)));
  }

  private static BigInteger sign(BigInteger value) {
    return BigInteger.valueOf(value.signum());
  }
}
