package org.ulpgate.interpreter.kernel;

import static org.ulpgate.interpreter.kernel.Expr.select;
import static org.ulpgate.interpreter.kernel.ScalarType.F64;

import java.math.BigInteger;

/**
 * Sine, cosine and tangent in f64, to 8 ulp, of an angle that is an f32 or narrower. With so few
 * bits in the angle, three fma reduce one of any size, where the JDK's vector math is slow at a
 * large one.
 */
final class NarrowAngle {
  private static final BigInteger TWO_OVER_PI =
      new BigInteger("a2f9836e4e441529fc2757d1f534ddc0db6295993c439041fe5163abdebbc561", 16);

  private static final int PIECE_BITS = 53;
  private static final int PIECES = 3;

  /** From 2^25 on, an f32 is a multiple of 4, so a leading bit of 2/pi adds only whole turns. */
  private static final int FIRST_BAND = 25;

  private static final int BAND_BITS = 21;

  /** Adding this rounds to a whole number, which then stands in the low bits. */
  private static final Expr ROUNDER = Expr.number(F64, 0x1.8p52);

  /** With the rest within 0.51 right angles, the first term left out is under 2^-53 of the sum. */
  private static final int LAST_POWER = 16;

  private final Expr rightAngles;
  private final Expr sinOfRest;
  private final Expr cosOfRest;

  /** The angle has been converted to f64. */
  NarrowAngle(Expr x) {
    Expr whole = x.fma(piece(x, 0), ROUNDER);
    // Where this step rounds at all, the later terms are too small to cancel it.
    Expr rest = x.fma(piece(x, 0), whole.sub(ROUNDER).neg());
    for (int k = 1; k < PIECES; k++) {
      rest = x.fma(piece(x, k), rest);
    }
    Expr radians = rest.mul(x.like(Math.PI / 2));
    this.rightAngles = whole.asInteger();
    this.sinOfRest = radians.mul(series(radians.mul(radians), 1));
    this.cosOfRest = series(radians.mul(radians), 0);
  }

  static boolean suits(Expr x) {
    return x.operation().primitive() == Primitive.CONVERT && x.operation().operandType() != F64;
  }

  Expr sin() {
    return sinAfter(rightAngles);
  }

  Expr cos() {
    return sinAfter(rightAngles.add(rightAngles.like(1)));
  }

  Expr tan() {
    return sin().div(cos());
  }

  private Expr sinAfter(Expr quadrant) {
    Expr isEven = quadrant.and(quadrant.like(1)).eq(quadrant.like(0));
    Expr sign = quadrant.and(quadrant.like(2)).shiftLeft(Long.SIZE - 2);
    return select(isEven, sinOfRest, cosOfRest).asInteger().xor(sign).bitcast(F64);
  }

  /** A piece of 2/pi, counted from the first bit that matters for an angle of this size. */
  private static Expr piece(Expr x, int index) {
    Expr piece = x.like(bitsOfTwoOverPi(index * PIECE_BITS));
    for (int skipped = BAND_BITS;
        FIRST_BAND + skipped <= Float.MAX_EXPONENT;
        skipped += BAND_BITS) {
      Expr reaches = x.abs().ge(x.like(Math.scalb(1.0, FIRST_BAND + skipped)));
      piece = select(reaches, x.like(bitsOfTwoOverPi(skipped + index * PIECE_BITS)), piece);
    }
    return piece;
  }

  private static double bitsOfTwoOverPi(int after) {
    int last = after + PIECE_BITS;
    long bits = TWO_OVER_PI.shiftRight(TWO_OVER_PI.bitLength() - last).longValue();
    return Math.scalb((double) (bits & ~(-1L << PIECE_BITS)), -last);
  }

  /** Taylor's series of cos(x) from power 0, or of sin(x) / x from power 1. */
  private static Expr series(Expr square, int firstPower) {
    double[] terms = new double[(LAST_POWER - firstPower) / 2 + 1];
    terms[0] = 1;
    for (int k = 1; k < terms.length; k++) {
      int power = firstPower + 2 * k;
      terms[k] = -terms[k - 1] / (power * (power - 1));
    }
    return square.horner(terms);
  }
}
