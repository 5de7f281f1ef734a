package org.ulpgate.numerics.taylor;

import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.precise.Directed;
import org.ulpgate.numerics.precise.Enclosure;

/** Two exact numbers that every value of a model lies strictly between. */
public record Extent(Enclosure low, Enclosure high) {
  /** The {@link #leastExponent} of an extent that holds zero. */
  public static final int OF_ZERO = -(1 << 24);

  /** Of a model that is known. */
  public static Extent of(TaylorModel model) {
    return new Extent(end(model, -1), end(model, 1));
  }

  private static Enclosure end(TaylorModel model, int side) {
    Row row = model.rows[0];
    double[] sum = {row.terms[0], row.terms[1]};
    double reach = model.remainder + model.noise() + Double.MIN_NORMAL;
    if (row.isMonotone()) {
      double t = side * Math.signum(row.terms[2]);
      double power = t;
      for (int i = 2; i < row.terms.length; i += 2, power *= t) {
        reach += Row.add(sum, 0, power * row.terms[i], power * row.terms[i + 1]);
      }
    } else {
      reach += row.swing();
    }
    // The last term is more than the sum below can lose.
    Row.add(sum, 0, side * (reach * TaylorModel.UP + 0x1p-103 * Math.abs(sum[0])), 0);
    return new Enclosure(sum[0], sum[1], sum[1], model.scale);
  }

  /** 1 or -1 where every value is above or below zero, else 0. */
  public int signum() {
    return low.head() > 0 ? 1 : high.head() < 0 ? -1 : 0;
  }

  /** No value has a higher leading bit. */
  public int exponent() {
    return Math.max(exponent(low), exponent(high));
  }

  /** No value has a lower leading bit. */
  public int leastExponent() {
    return signum() == 0 ? OF_ZERO : Math.min(exponent(low), exponent(high));
  }

  private static int exponent(Enclosure end) {
    if (end.head() == 0) {
      return OF_ZERO;
    }
    double inner = Directed.addDown(Math.abs(end.head()), Math.signum(end.head()) * end.below());
    return Math.getExponent(inner * 0x1p64) - 64 + end.scale();
  }

  /** No value rounds to a lower pattern. */
  public long lowRounded(FloatFormat format) {
    return low.round(format).orElseThrow();
  }

  /** No value rounds to a higher pattern. */
  public long highRounded(FloatFormat format) {
    return high.round(format).orElseThrow();
  }
}
