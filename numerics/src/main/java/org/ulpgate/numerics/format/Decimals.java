package org.ulpgate.numerics.format;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Decimal text for people. It is the same on every JDK, which {@code Double.toString} is not. */
public final class Decimals {
  private Decimals() {}

  /** The fewest digits that read back as this pattern; whole numbers under a million in full. */
  public static String shortest(FloatFormat format, long bits) {
    double value = format.decode(bits);
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
    }
    if (value == 0) {
      return 1 / value < 0 ? "-0" : "0";
    }
    BigDecimal exact = new BigDecimal(value);
    int fewest = Math.abs(value) < 1e6 ? Math.max(1, exact.precision() - exact.scale()) : 1;
    for (int digits = fewest; ; digits++) {
      BigDecimal rounded = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
      double back = Double.parseDouble(rounded.toString());
      // In a format that saturates, any large number would read back as the largest.
      if (format.encode(back) == bits
          && (format.hasNaN() || Math.abs(back) <= format.maxFinite())) {
        return text(rounded);
      }
    }
  }

  public static String shortest(double value) {
    return shortest(FloatFormat.F64, FloatFormat.F64.encode(value));
  }

  /** Plain digits for moderate sizes, else with an exponent. */
  public static String text(BigDecimal number) {
    BigDecimal stripped = number.stripTrailingZeros();
    int exponent = stripped.precision() - stripped.scale() - 1;
    return exponent >= -4 && exponent < 10
        ? stripped.toPlainString()
        : stripped.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
  }
}
