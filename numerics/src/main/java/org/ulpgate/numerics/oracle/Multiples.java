package org.ulpgate.numerics.oracle;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.ulpgate.numerics.format.FloatFormat;

/**
 * The multiples of a positive constant, as a fraction.
 *
 * @param reach for how many bits of the multiplier the fraction stands for the constant
 */
public record Multiples(BigInteger numerator, BigInteger denominator, int reach) {
  private static final int PI_BITS = 1300;
  private static final int PER_EXPONENT = 2;

  public static Multiples ofHalfPi() {
    return new Multiples(Constant.scaledPi(PI_BITS), BigInteger.TWO.shiftLeft(PI_BITS), 1024);
  }

  /** For a constant of a program, which no multiplier longer than an integer type meets. */
  public static Multiples of(BigDecimal constant) {
    int places = Math.max(0, constant.scale());
    return new Multiples(
        constant.movePointRight(places).toBigIntegerExact(), BigInteger.TEN.pow(places), Long.SIZE);
  }

  /**
   * For each exponent e, the floats {@code m 2^e} that come nearest to a multiple. The m are
   * denominators of convergents of {@code 2^e} over the constant (Kahan's method).
   */
  public List<Double> nearest(FloatFormat format) {
    List<Double> floats = new ArrayList<>();
    int first = numerator.bitLength() - denominator.bitLength() - format.precision();
    int last =
        Math.min(first + reach, Math.getExponent(format.maxFinite()) - format.fractionBits());
    for (int e = Math.max(first, format.ulpExponent(format.minExponent())); e <= last; e++) {
      List<Long> all = denominators(e, format.precision());
      for (long m : all.subList(Math.max(0, all.size() - PER_EXPONENT), all.size())) {
        floats.add(Math.scalb((double) m, e));
      }
    }
    return floats;
  }

  /** Those of up to so many bits, in rising order. */
  private List<Long> denominators(int exponent, int bits) {
    BigInteger whole = numerator.shiftLeft(Math.max(0, -exponent));
    BigInteger rest = denominator.shiftLeft(Math.max(0, exponent)).mod(whole);
    // Thrice the bits of a denominator are plenty to tell it.
    int spare = Math.max(0, whole.bitLength() - 3 * bits);
    whole = whole.shiftRight(spare);
    rest = rest.shiftRight(spare);
    List<Long> all = new ArrayList<>(List.of(1L));
    BigInteger before = BigInteger.ZERO;
    BigInteger current = BigInteger.ONE;
    while (rest.signum() > 0) {
      BigInteger[] step = whole.divideAndRemainder(rest);
      BigInteger next = step[0].multiply(current).add(before);
      if (next.bitLength() > bits) {
        break;
      }
      all.add(next.longValue());
      before = current;
      current = next;
      whole = rest;
      rest = step[1];
    }
    return all;
  }
}
