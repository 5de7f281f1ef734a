package org.ulpgate.numerics.precise;

/** Sums of doubles rounded in a chosen direction, and exact wherever the sum is a double. */
public final class Directed {
  private Directed() {}

  /** What {@code sum = a + b} lost to rounding, exactly (Knuth's two-sum). */
  public static double sumError(double a, double b, double sum) {
    double partOfB = sum - a;
    return (a - (sum - partOfB)) + (b - partOfB);
  }

  public static double addUp(double a, double b) {
    double sum = a + b;
    return sumError(a, b, sum) > 0 ? Math.nextUp(sum) : sum;
  }

  public static double addDown(double a, double b) {
    double sum = a + b;
    return sumError(a, b, sum) < 0 ? Math.nextDown(sum) : sum;
  }

  /** The largest double not above {@code value * 2^exponent}. */
  public static double scalbDown(double value, int exponent) {
    double scaled = scalb(value, exponent);
    double size = Math.abs(scaled);
    if (size > Double.MIN_NORMAL && size <= Double.MAX_VALUE) {
      return scaled;
    }
    boolean above = size == 0 ? value < 0 : scalb(scaled, -exponent) > value;
    return above ? Math.nextDown(scaled) : scaled;
  }

  /** {@link Math#scalb}, without its loop in the common cases. */
  public static double scalb(double value, int exponent) {
    if (Math.abs(exponent) <= 1022) {
      return value * powerOfTwo(exponent);
    }
    boolean vanishes = exponent < -1076 - Math.getExponent(value) && Double.isFinite(value);
    return vanishes ? value * 0 : Math.scalb(value, exponent);
  }

  /** {@code 2^exponent}, for a normal result. */
  public static double powerOfTwo(int exponent) {
    return Double.longBitsToDouble((long) (exponent + 1023) << 52);
  }
}
