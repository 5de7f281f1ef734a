package org.ulpgate.numerics.oracle;

import static java.lang.Math.fma;
import static org.ulpgate.numerics.precise.Directed.sumError;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ulpgate.numerics.precise.Tier;

/**
 * A function as Taylor polynomials of degree 8 about evenly spaced centers, good to about 75 bits.
 * A row is filled when first used, in ball arithmetic, and works out its own error bound.
 */
final class TaylorTable {
  /** The function's differential equation, as a recurrence on its Taylor coefficients. */
  interface Recurrence {
    /** Coefficient {@code k + 2} at a center, from coefficients k and {@code k + 1}. */
    Real next(Real center, int k, Real current, Real following);
  }

  /** A function's value and first derivative at a point. */
  record Start(Real value, Real slope) {}

  private static final int DEGREE = 8;

  private final double perUnit;
  private final double step;
  private final int firstRow;
  private final double remainder;
  private final Function<Real, Start> start;
  private final Recurrence recurrence;

  /** Rows are immutable, so a race costs no more than filling one twice. */
  private final @Nullable Row[] rows;

  /**
   * A table from {@code lo} to {@code hi} with {@code perUnit} (a power of two) rows to the unit.
   *
   * @param remainder a bound on Taylor coefficient 9 everywhere within a step of that range
   */
  TaylorTable(
      double lo,
      double hi,
      int perUnit,
      double remainder,
      Function<Real, Start> start,
      Recurrence recurrence) {
    this.perUnit = perUnit;
    this.step = 1.0 / perUnit;
    this.firstRow = (int) (lo * perUnit);
    this.remainder = remainder;
    this.start = start;
    this.recurrence = recurrence;
    this.rows = new Row[(int) (hi * perUnit) - firstRow + 1];
  }

  /** The function of a ball; null at a big tier, outside the table, or where the ball is wide. */
  @Nullable Real at(Real argument) {
    if (!(argument instanceof DoubleDoubleBall ball) || (ball.scale != 0 && ball.exponent() > 10)) {
      return null;
    }
    DoubleDoubleBall x = ball.withScale(0);
    return at(x.tier, x.hi, x.lo, x.radius);
  }

  /** The same, or else what a series gives. */
  Real at(Ball x, Function<Ball, Real> series) {
    Real value = at(x);
    return value != null ? value : series.apply(x);
  }

  /** The same for the ball {@code hi + lo +- radius}, where lo is at most 2^-40. */
  @Nullable Real at(Tier tier, double hi, double lo, double radius) {
    double count = Math.rint(hi * perUnit);
    int index = (int) (count - firstRow);
    if (index < 0 || index >= rows.length || radius > step / 4) {
      return null;
    }
    Row row = rows[index];
    if (row == null) {
      row = new Row(Real.of(Tier.DOUBLE_DOUBLE, count * step));
      rows[index] = row;
    }
    return row.at(tier, hi - count * step, lo, radius);
  }

  private final class Row {
    private final double[] high = new double[DEGREE + 1];
    private final double[] low = new double[3];

    /** At a distance r the error is at most {@code flat + linear r + cubic r^3}. */
    private final double flat;

    private final double linear;
    private final double cubic;

    /** A bound on the derivative within a step of the center. */
    private final double steepest;

    Row(Real center) {
      Start first = start.apply(center);
      Real current = first.value();
      Real following = first.slope();
      // The low part of an argument, at most 2^-40, is within 2^-30 of half of any step here.
      double reach = step / 2 * (1 + 0x1p-30);
      double[] errors = new double[DEGREE + 1];
      double slope = (DEGREE + 1) * remainder * Math.pow(step, DEGREE);
      for (int k = 0; k <= DEGREE; k++) {
        errors[k] = store(k, current);
        slope += k * (Math.abs(high[k]) + errors[k]) * Math.pow(step, k - 1.0);
        Real next = recurrence.next(center, k, current, following);
        current = following;
        following = next;
      }
      double upper = remainder;
      for (int k = DEGREE; k >= 3; k--) {
        upper = upper * reach + errors[k];
      }
      flat = errors[0];
      linear = errors[1] + errors[2] * reach;
      cubic = upper;
      steepest = slope;
    }

    /** Keeps coefficient k, and returns its radius plus the rounding that {@link #at} gives it. */
    private double store(int k, Real coefficient) {
      if (coefficient.isZero()) {
        return 0;
      }
      DoubleDoubleBall ball = ((DoubleDoubleBall) coefficient.ball()).withScale(0);
      high[k] = ball.hi;
      if (k < low.length) {
        low[k] = ball.lo;
        // On pairs, each of two steps rounds four terms of at most 2^-51 of this one.
        return ball.radius + 0x1p-100 * Math.abs(ball.hi);
      }
      // Its own rounding, at most 2k - 3 in the part on doubles, and 10 in the last three steps.
      return ball.radius + (2 * k + 8) * 0x1p-53 * Math.abs(ball.hi);
    }

    /** Estrin's scheme in doubles down to the cubic term, then Horner's rule on pairs. */
    Real at(Tier tier, double offset, double fine, double radius) {
      double r = offset + fine;
      double rest = sumError(offset, fine, r);
      double square = r * r;
      double upper = fma(fma(high[8], r, high[7]), square, fma(high[6], r, high[5]));
      double inner = fma(upper, square, fma(high[4], r, high[3]));
      double hi = high[2];
      double lo = fma(inner, r, low[2]);
      for (int k = 1; k >= 0; k--) {
        double product = hi * r;
        double small = fma(hi, r, -product) + fma(hi, rest, low[k]);
        hi = high[k] + product;
        lo = fma(lo, r, small + sumError(high[k], product, hi));
      }
      double error = flat + Math.abs(r) * (linear + square * cubic) + steepest * radius;
      // The factor covers the few dozen roundings in the row's bounds and in their sum.
      return DoubleDoubleBall.ofSum(tier, hi, lo, error * (1 + 0x1p-40) + DoubleDoubleBall.TINY, 0);
    }
  }
}
