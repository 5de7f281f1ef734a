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
    if (exponent == 0) {
      return value;
    }
    double scaled = Math.scalb(value, exponent);
    return Math.scalb(scaled, -exponent) > value ? Math.nextDown(scaled) : scaled;
  }
}
