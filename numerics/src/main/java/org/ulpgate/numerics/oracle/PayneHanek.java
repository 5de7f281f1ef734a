package org.ulpgate.numerics.oracle;

import java.math.BigInteger;
import org.ulpgate.numerics.oracle.CoreSeries.Angle;
import org.ulpgate.numerics.precise.Directed;

/**
 * Payne and Hanek's reduction of an angle of any size: of 2/pi, only the 192 bits that reach the
 * last two bits of the quotient and its fraction are multiplied in. See their "Radian reduction for
 * trigonometric functions", SIGNUM Newsletter 18(1), 1983.
 */
final class PayneHanek {
  static final int MAX_EXPONENT = 1025;

  /** Zero bits before the binary point, so that a window may start there. */
  private static final int PADDING = 64;

  private static final long[] TWO_OVER_PI = digits(21);

  private PayneHanek() {}

  private static long[] digits(int words) {
    int bits = 64 * words - PADDING;
    BigInteger all = BigInteger.ONE.shiftLeft(2 * bits + 9).divide(Constant.scaledPi(bits + 8));
    long[] digits = new long[words];
    for (int i = 0; i < words; i++) {
      digits[i] = all.shiftRight(64 * (words - 1 - i)).longValue();
    }
    return digits;
  }

  /** For a midpoint from 1/2 to {@code 2^MAX_EXPONENT}; the fraction is good to {@code 2^-135}. */
  static Angle reduce(DoubleDoubleBall x) {
    int unit = Math.getExponent(x.hi) - 52;
    long significand = (long) (Math.abs(x.hi) * Directed.powerOfTwo(-unit));
    int from = unit + x.scale - 2 + PADDING;
    long second = window(from + 64);
    long third = window(from + 128);
    long bottom = significand * third;
    long partial = significand * second;
    long middle = partial + highWord(significand, third);
    long carry = Long.compareUnsigned(middle, partial) < 0 ? 1 : 0;
    long top = significand * window(from) + highWord(significand, second) + carry;

    // Read as signed, the bits after the first two are the distance to the nearest whole number.
    int quadrant = (int) ((top + (1L << 61)) >>> 62);
    double coarse = (double) (top << 2 >> 11) * 0x1p-53;
    double fine = (double) ((top & 0x1ff) << 44 | middle >>> 20) * 0x1p-106;
    double finest = (double) ((middle & 0xfffff) << 33 | bottom >>> 31) * 0x1p-159;
    double hi = coarse + fine;
    double lo = Directed.sumError(coarse, fine, hi) + finest;
    // The window drops under 2^-190 of a 53-bit multiple, and the low part is rounded once.
    Real fraction = DoubleDoubleBall.ofSum(x.tier, hi, lo, 0x1p-135 + 0x1p-52 * Math.abs(lo), 0);
    Real rest = fraction.multiply(Constant.HALF_PI.at(x.tier)).negateIf(x.hi < 0);
    if (x.lo != 0 || x.radius != 0) {
      rest = rest.add(DoubleDoubleBall.create(x.tier, x.lo, 0, x.radius, x.scale));
    }
    return new Angle(x.hi < 0 ? -quadrant : quadrant, rest);
  }

  private static long window(int bit) {
    int shift = bit & 63;
    return TWO_OVER_PI[bit >> 6] << shift | TWO_OVER_PI[(bit >> 6) + 1] >>> 1 >>> (63 - shift);
  }

  /** The upper half of a positive number times an unsigned one. */
  private static long highWord(long positive, long unsigned) {
    return Math.multiplyHigh(positive, unsigned) + (unsigned >> 63 & positive);
  }
}
