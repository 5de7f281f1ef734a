package org.ulpgate.numerics.format;

import java.util.Optional;

/**
 * A binary floating-point format, as data. Every value of every format is a {@code double}, so
 * values travel as doubles and bit patterns as zero-extended longs.
 */
public enum FloatFormat {
  F4E2M1FN("f4E2M1FN", 2, 1, 1, Specials.NONE),
  F6E2M3FN("f6E2M3FN", 2, 3, 1, Specials.NONE),
  F6E3M2FN("f6E3M2FN", 3, 2, 3, Specials.NONE),
  F8E3M4("f8E3M4", 3, 4, 3, Specials.IEEE),
  F8E4M3("f8E4M3", 4, 3, 7, Specials.IEEE),
  F8E4M3FN("f8E4M3FN", 4, 3, 7, Specials.NAN_IS_ALL_ONES),
  F8E4M3FNUZ("f8E4M3FNUZ", 4, 3, 8, Specials.NAN_IS_MINUS_ZERO),
  F8E4M3B11FNUZ("f8E4M3B11FNUZ", 4, 3, 11, Specials.NAN_IS_MINUS_ZERO),
  F8E5M2("f8E5M2", 5, 2, 15, Specials.IEEE),
  F8E5M2FNUZ("f8E5M2FNUZ", 5, 2, 16, Specials.NAN_IS_MINUS_ZERO),
  /** Powers of two alone: no sign, no zero and no subnormals. */
  F8E8M0FNU("f8E8M0FNU", 8, 0, 127, Specials.NAN_IS_ALL_ONES),
  BF16("bf16", 8, 7, 127, Specials.IEEE),
  F16("f16", 5, 10, 15, Specials.IEEE),
  F32("f32", 8, 23, 127, Specials.IEEE),
  F64("f64", 11, 52, 1023, Specials.IEEE);

  /** Which bit patterns are not finite numbers. */
  private enum Specials {
    IEEE,
    NAN_IS_ALL_ONES,
    NAN_IS_MINUS_ZERO,
    NONE
  }

  private final String spelling;
  private final int exponentBits;
  private final int fractionBits;
  private final int bias;
  private final Specials specials;
  private final long magnitudeMask;
  private final long maxFiniteBits;
  private final double maxFinite;
  private final double minNormal;

  FloatFormat(String spelling, int exponentBits, int fractionBits, int bias, Specials specials) {
    this.spelling = spelling;
    this.exponentBits = exponentBits;
    this.fractionBits = fractionBits;
    this.bias = bias;
    this.specials = specials;
    this.magnitudeMask = (1L << (exponentBits + fractionBits)) - 1;
    this.maxFiniteBits =
        switch (specials) {
          case IEEE -> magnitudeMask - (1L << fractionBits);
          case NAN_IS_ALL_ONES -> magnitudeMask - 1;
          case NAN_IS_MINUS_ZERO, NONE -> magnitudeMask;
        };
    this.maxFinite = finiteMagnitude(maxFiniteBits);
    this.minNormal = Math.scalb(1.0, minExponent());
  }

  /** The format that MLIR spells this way. */
  public static Optional<FloatFormat> named(String spelling) {
    for (FloatFormat format : values()) {
      if (format.spelling.equals(spelling)) {
        return Optional.of(format);
      }
    }
    return Optional.empty();
  }

  public int width() {
    return (isSigned() ? 1 : 0) + exponentBits + fractionBits;
  }

  public int exponentBits() {
    return exponentBits;
  }

  public int fractionBits() {
    return fractionBits;
  }

  /** Significant bits, the hidden one included. */
  public int precision() {
    return fractionBits + 1;
  }

  /** The exponent of the smallest normal number. */
  public int minExponent() {
    return isSigned() ? 1 - bias : -bias;
  }

  public double maxFinite() {
    return maxFinite;
  }

  public double minNormal() {
    return minNormal;
  }

  public double minPositive() {
    return Math.scalb(1.0, minExponent() - fractionBits);
  }

  public boolean isSigned() {
    return fractionBits > 0;
  }

  /** Whether the format has infinities, NaN payloads and both zeros, laid out as in IEEE 754. */
  public boolean isIeee() {
    return specials == Specials.IEEE;
  }

  public boolean hasNaN() {
    return specials != Specials.NONE;
  }

  public boolean hasNegativeZero() {
    return isSigned() && specials != Specials.NAN_IS_MINUS_ZERO;
  }

  /** The sign bit, or 0 in a format without one. */
  public long signMask() {
    return isSigned() ? magnitudeMask + 1 : 0;
  }

  /** The NaN that arithmetic returns: quiet, positive, no payload. Zero where there is no NaN. */
  public long nanBits() {
    return switch (specials) {
      case IEEE -> maxFiniteBits + 1 + (1L << (fractionBits - 1));
      case NAN_IS_ALL_ONES -> magnitudeMask;
      case NAN_IS_MINUS_ZERO -> signMask();
      case NONE -> 0;
    };
  }

  public boolean isNaN(long bits) {
    return switch (specials) {
      case IEEE -> (bits & magnitudeMask) > maxFiniteBits + 1;
      case NAN_IS_ALL_ONES -> (bits & magnitudeMask) == magnitudeMask;
      case NAN_IS_MINUS_ZERO -> bits == signMask();
      case NONE -> false;
    };
  }

  /** The value of a bit pattern. The payload of a NaN is not kept. */
  public double decode(long bits) {
    if (this == F64) {
      return Double.longBitsToDouble(bits);
    }
    if (this == F32) {
      return Float.intBitsToFloat((int) bits);
    }
    if (isNaN(bits)) {
      return Double.NaN;
    }
    long magnitude = bits & magnitudeMask;
    double value =
        magnitude > maxFiniteBits ? Double.POSITIVE_INFINITY : finiteMagnitude(magnitude);
    return (bits & signMask()) == 0 ? value : -value;
  }

  /**
   * The bit pattern nearest to a value, ties to even. Overflow gives infinity, or NaN in a format
   * without infinities, or the largest number in a format with neither.
   */
  public long encode(double value) {
    if (this == F64) {
      return Double.doubleToLongBits(value);
    }
    if (this == F32) {
      return Integer.toUnsignedLong(Float.floatToIntBits((float) value));
    }
    if (Double.isNaN(value) || (value < 0 && !isSigned())) {
      return nanBits();
    }
    long sign = Double.doubleToRawLongBits(value) < 0 ? signMask() : 0;
    long magnitude = Double.isInfinite(value) ? Long.MAX_VALUE : magnitudeBits(Math.abs(value));
    if (magnitude > maxFiniteBits) {
      return isIeee() ? sign | (maxFiniteBits + 1) : hasNaN() ? nanBits() : sign | maxFiniteBits;
    }
    return magnitude == 0 && !hasNegativeZero() ? 0 : sign | magnitude;
  }

  /**
   * Rounds {@code value + residual} once, where the residual is less than a step of {@code value}
   * as a double (at most half a step for f64), so that only its sign matters.
   */
  public long encode(double value, double residual) {
    if (this == F64 || residual == 0 || !Double.isFinite(value)) {
      return encode(value);
    }
    // Rounding to odd first makes the second rounding harmless.
    boolean odd = (Double.doubleToRawLongBits(value) & 1) == 1;
    return encode(odd ? value : residual > 0 ? Math.nextUp(value) : Math.nextDown(value));
  }

  /** The value of this format nearest to a double; see {@link #encode(double)}. */
  public double round(double value) {
    return decode(encode(value));
  }

  /** The base-2 logarithm of the spacing of values whose leading bit has this exponent. */
  public int ulpExponent(int exponent) {
    return Math.max(exponent, minExponent()) - fractionBits;
  }

  /** The place of a pattern in IEEE 754's total order: +0 is at 0, -0 at -1, NaNs at the ends. */
  public long ordinal(long bits) {
    return (bits & signMask()) == 0 ? bits : ~(bits & magnitudeMask);
  }

  /** The inverse of {@link #ordinal}. */
  public long fromOrdinal(long ordinal) {
    return ordinal >= 0 ? ordinal : ~ordinal | signMask();
  }

  private double finiteMagnitude(long magnitude) {
    int field = (int) (magnitude >> fractionBits);
    long fraction = magnitude & ((1L << fractionBits) - 1);
    long significand = field == 0 && isSigned() ? fraction : fraction | (1L << fractionBits);
    return significand * powerOfTwo(ulpExponent(field - bias));
  }

  private long magnitudeBits(double magnitude) {
    int exponent = Math.max(Math.getExponent(magnitude), minExponent());
    long significand = (long) Math.rint(magnitude * powerOfTwo(fractionBits - exponent));
    // A significand that rounds up to a power of two carries into the exponent field.
    return Math.max(0, ((long) (exponent + bias - 1) << fractionBits) + significand);
  }

  private static double powerOfTwo(int exponent) {
    return exponent >= Double.MIN_EXPONENT
        ? Double.longBitsToDouble((long) (exponent + 1023) << 52)
        : Math.scalb(1.0, exponent);
  }

  @Override
  public String toString() {
    return spelling;
  }
}
