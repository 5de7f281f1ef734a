package org.ulpgate.numerics.measure;

import static org.ulpgate.numerics.precise.Directed.addDown;
import static org.ulpgate.numerics.precise.Directed.addUp;
import static org.ulpgate.numerics.precise.Directed.scalb;
import static org.ulpgate.numerics.precise.Directed.sumError;

import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.precise.Enclosure;

/**
 * Bounds on {@code (got - exact) / ulp(exact)}. Like an {@link Enclosure}, they are open unless
 * equal. The difference lies between {@code below * 2^unit} and {@code above * 2^unit}.
 *
 * @param unit the exponent of the smallest ulp that the exact value may have
 * @param largestUnit that of the largest
 */
public record UlpError(double below, double above, int unit, int largestUnit) {
  /** The error of a finite result against a finite exact value. */
  public static UlpError of(FloatFormat format, double got, Enclosure exact) {
    int inward = exact.isExact() ? 0 : 1;
    int lowEnd = format.ulpExponent(exponent(exact, exact.below(), inward));
    int highEnd = format.ulpExponent(exponent(exact, exact.above(), -inward));
    boolean spansZero = exact.head() + exact.below() < 0 && exact.head() + exact.above() > 0;
    int unit = spansZero ? format.ulpExponent(Integer.MIN_VALUE) : Math.min(lowEnd, highEnd);
    int shift = exact.scale() - unit;
    return new UlpError(
        difference(got, exact.head(), exact.above(), unit, shift, -1),
        difference(got, exact.head(), exact.below(), unit, shift, 1),
        unit,
        Math.max(lowEnd, highEnd));
  }

  /** A lower bound on the error's size, in ulps. */
  public double low() {
    return scaled(Math.max(0, Math.max(below, -above)), unit - largestUnit, -1);
  }

  /** An upper bound on the error's size, in ulps. */
  public double high() {
    return Math.max(Math.abs(above), Math.abs(below));
  }

  /** Whether the size is certainly over a limit in ulps. */
  public boolean exceeds(double limit) {
    return low() > limit || (low() == limit && limit > 0 && below != above);
  }

  /** 1 if the result is certainly above the exact value, -1 if below, else 0. */
  public int side() {
    return below > 0 ? 1 : above < 0 ? -1 : 0;
  }

  /** By how much the size of this error, that of {@code got}, is over that of another result. */
  public UlpError beyond(UlpError error, double got, double other, Enclosure exact) {
    if (got == other) {
      return new UlpError(0, 0, unit, unit);
    }
    int side = side();
    if (side != 0 && side == error.side()) {
      // On one side of the exact value, the errors differ by what the results do.
      return excess(addDown(side * got, -side * other), addUp(side * got, -side * other));
    }
    if (Double.isFinite(high() + error.high())) {
      double low = Math.max(0, addDown(low(), -error.high()));
      return new UlpError(low, Math.max(0, addUp(high(), -error.low())), unit, unit);
    }
    // No double holds so many ulps, so the sizes are compared as they are.
    double least = addDown(gap(got, exact, -1), -gap(other, exact, 1));
    return excess(least, addUp(gap(got, exact, 1), -gap(other, exact, -1)));
  }

  private UlpError excess(double least, double most) {
    return new UlpError(
        scaled(least > 0 ? least : 0, -unit, -1),
        scaled(most < 0 ? 0 : most, -unit, 1),
        unit,
        largestUnit);
  }

  /** A bound on the distance of a result from the exact value, from above or below. */
  private static double gap(double got, Enclosure exact, int direction) {
    double low = direction > 0 ? exact.lower() : exact.upper();
    double high = direction > 0 ? exact.upper() : exact.lower();
    return Math.max(0, Math.max(add(got, -low, direction), add(high, -got, direction)));
  }

  /** This error, where an absolute difference of at most {@code floor} counts as none. */
  public UlpError flooredAt(double floor) {
    if (high() <= scaled(floor, -unit, -1)) {
      return new UlpError(0, 0, unit, largestUnit);
    }
    boolean over = new UlpError(below, above, 0, 0).exceeds(scaled(floor, -unit, 1));
    return over ? this : new UlpError(Math.min(below, 0), Math.max(above, 0), unit, largestUnit);
  }

  /** The exponent of one end, moved by an infinitesimal in the direction of {@code nudge}. */
  private static int exponent(Enclosure exact, double tail, int nudge) {
    double sum = exact.head() + tail;
    if (sum == 0) {
      return Integer.MIN_VALUE;
    }
    double residual = sumError(exact.head(), tail, sum);
    boolean isPowerOfTwo = (Double.doubleToRawLongBits(sum) << 12) == 0;
    boolean justUnder = isPowerOfTwo && Math.signum(residual != 0 ? residual : nudge) * sum < 0;
    return Math.getExponent(sum) - (justUnder ? 1 : 0) + exact.scale();
  }

  /** {@code got - (head + tail)} in units, rounded up or down as {@code direction} says. */
  private static double difference(
      double got, double head, double tail, int unit, int shift, int direction) {
    double result = scaled(got, -unit, direction);
    double minusHead = scaled(-head, shift, direction);
    double minusTail = scaled(-tail, shift, direction);
    if (scaled(-head, shift, -direction) != minusHead) {
      // Rounding head and tail apart would lose the sign of a value that underflows.
      minusHead = 0;
      minusTail = scaled(add(-head, -tail, direction), shift, direction);
    }
    double sum = result + minusHead;
    if (!Double.isFinite(sum + minusTail)) {
      return Double.isFinite(result) ? direction * Double.POSITIVE_INFINITY : result;
    }
    return add(sum, add(sumError(result, minusHead, sum), minusTail, direction), direction);
  }

  private static double add(double a, double b, int direction) {
    return direction > 0 ? addUp(a, b) : addDown(a, b);
  }

  /** {@code value * 2^shift}, with any underflow rounded as {@code direction} says. */
  private static double scaled(double value, int shift, int direction) {
    double result = scalb(value, shift);
    if (value == 0 || Math.abs(result) > Double.MIN_NORMAL) {
      return result;
    }
    double lost = value - scalb(result, -shift);
    return lost * direction > 0 ? result + direction * Double.MIN_VALUE : result;
  }
}
