package org.ulpgate.interpreter.exact;

import static org.ulpgate.numerics.precise.Directed.sumError;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.exact.Envelope.Standing;
import org.ulpgate.interpreter.exact.UnorderedSum.Total;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.Real;
import org.ulpgate.numerics.precise.Directed;
import org.ulpgate.numerics.precise.Enclosure;
import org.ulpgate.numerics.precise.Tier;

/**
 * Dot products of rows of float {@link Envelope}s, in plain loops. Products of doubles are summed
 * with two levels of compensation, so the result is exact or else knows how far off it may be.
 */
public final class EnvelopeProducts {
  /** Within these sizes, no product or error term leaves the normal doubles. */
  private static final double HUGE = 0x1p450;

  private static final double TINY = 0x1p-450;

  private final ScalarType type;
  private final Tier tier;
  private final int terms;
  private final Rows left;
  private final Rows right;
  private final Envelope zero;

  /** Rows as arrays. A run is within {@code reach} of {@code middle}; so for the exact value. */
  private final class Rows {
    final double[] middle;
    final double[] reach;
    final double[] head;
    final double[] tail;
    final double[] radius;

    /** By row: whether it fits the arrays, whether its values are certain, and whether all 0. */
    final boolean[] fits;

    final boolean[] certain;
    final boolean[] blank;
    final int[] roundings;

    Rows(Envelope[] values) {
      middle = new double[values.length];
      reach = new double[values.length];
      head = new double[values.length];
      tail = new double[values.length];
      radius = new double[values.length];
      int count = values.length / terms;
      fits = new boolean[count];
      certain = new boolean[count];
      blank = new boolean[count];
      roundings = new int[count];
      for (int row = 0; row < count; row++) {
        fits[row] = certain[row] = blank[row] = true;
        for (int i = row * terms; i < (row + 1) * terms; i++) {
          fits[row] &= read(values[i], i);
          certain[row] &= reach[i] == 0 && head[i] == middle[i] && tail[i] == 0 && radius[i] == 0;
          blank[row] &= certain[row] && middle[i] == 0;
          roundings[row] = Math.max(roundings[row], values[i].roundings());
        }
      }
    }

    private boolean read(Envelope value, int i) {
      double low = value.runs().lowValue();
      double high = value.runs().highValue();
      middle[i] = low / 2 + high / 2;
      reach[i] = Math.max(high - middle[i], middle[i] - low) * UnorderedSum.UP;
      double size = value.runs().largestSize();
      if (value.standing() == Standing.OPEN || !(size <= HUGE) || (size != 0 && size < TINY)) {
        return false;
      }
      if (value.isCertain()) {
        head[i] = low;
        return true;
      }
      Enclosure exact = value.exact().enclosure();
      double near = Directed.scalb(exact.head() + exact.below(), exact.scale());
      head[i] = Math.abs(near) >= TINY && !exact.isUnknown() ? near : 0;
      tail[i] = head[i] == 0 ? 0 : exact.belowFrom(head[i], 0);
      radius[i] =
          head[i] == 0
              ? Math.max(-exact.lower(), exact.upper())
              : (exact.aboveFrom(head[i], 0) - tail[i]) * UnorderedSum.UP;
      radius[i] = radius[i] == 0 ? 0 : Math.max(radius[i], TINY * TINY);
      return exact.isUnknown() || Math.abs(near) <= HUGE;
    }
  }

  /** For rows of so many terms, at least one, and a tier of doubles. */
  public EnvelopeProducts(ScalarType type, Tier tier, int terms, Envelope[] lhs, Envelope[] rhs) {
    this.type = type;
    this.tier = tier;
    this.terms = terms;
    this.left = new Rows(lhs);
    this.right = new Rows(rhs);
    this.zero = Envelope.of(type, 0, Standing.APPROXIMATE).withEitherZero();
  }

  /** How many products the rows that start at two positions take. */
  public int cost(int a, int b) {
    return left.blank[a / terms] || right.blank[b / terms] ? 0 : terms;
  }

  /** The product of those rows; null if doubles do not hold it. */
  public @Nullable Envelope of(int a, int b) {
    int row = a / terms;
    int column = b / terms;
    if (!left.fits[row] || !right.fits[column]) {
      return null;
    }
    if (cost(a, b) == 0) {
      return zero;
    }
    boolean certain = left.certain[row] && right.certain[column];
    Dot runs = new Dot(left.middle, a, right.middle, b, terms);
    double spread = certain ? 0 : spread(left.middle, left.reach, a, right.middle, right.reach, b);
    int count = certain ? runs.nonzero : nonzero(a, b);
    double signed = runs.head + runs.tail;
    double doubt = runs.lost + spread;
    UnorderedSum sum =
        new UnorderedSum(
            count,
            new Total(runs.head, runs.tail - doubt),
            new Total(runs.head, runs.tail + doubt),
            (runs.size + signed) / 2 + spread + runs.size * 0x1p-30,
            (runs.size - signed) / 2 + spread + runs.size * 0x1p-30,
            0,
            0,
            true);
    FloatFormat format = type.format();
    return new Envelope(
        certain ? exactly(runs, a, b) : enclosed(a, b),
        sum.runs(type, count, count * format.minPositive() / 2),
        Standing.APPROXIMATE,
        Math.max(count, Math.max(left.roundings[row], right.roundings[column])),
        UnorderedSum.unitRoundoff(format) * runs.size,
        null,
        null);
  }

  /** A dot product that lies within {@code lost} of {@code head + tail}. */
  private static final class Dot {
    double head;
    double tail;
    double lost;
    double size;
    int nonzero;

    Dot(double[] x, int a, double[] y, int b, int terms) {
      double high = 0;
      double low = 0;
      for (int k = 0; k < terms; k++) {
        double product = x[a + k] * y[b + k];
        if (product != 0) {
          double sum = high + product;
          double carry = sumError(high, product, sum);
          double residue = Math.fma(x[a + k], y[b + k], -product);
          double small = carry + residue;
          double next = low + small;
          lost += Math.abs(sumError(carry, residue, small)) + Math.abs(sumError(low, small, next));
          high = sum;
          low = next;
          size += Math.abs(product);
          nonzero++;
        }
      }
      head = high + low;
      tail = sumError(high, low, head);
      lost *= UnorderedSum.UP;
    }
  }

  private int nonzero(int a, int b) {
    int count = 0;
    for (int k = 0; k < terms; k++) {
      boolean vanishes =
          (left.middle[a + k] == 0 && left.reach[a + k] == 0)
              || (right.middle[b + k] == 0 && right.reach[b + k] == 0);
      count += vanishes ? 0 : 1;
    }
    return count;
  }

  /** How far a dot product moves when each factor moves by up to its own distance. */
  private double spread(double[] x, double[] dx, int a, double[] y, double[] dy, int b) {
    double sum = 0;
    for (int k = 0; k < terms; k++) {
      sum += (Math.abs(x[a + k]) + dx[a + k]) * dy[b + k] + dx[a + k] * Math.abs(y[b + k]);
    }
    return sum * UnorderedSum.UP;
  }

  /** Where so much cancels that what was lost could show, the sum is done again without loss. */
  private ExactValue exactly(Dot dot, int a, int b) {
    if (dot.lost <= Math.scalb(Math.abs(dot.head), -type.format().precision() - 30)) {
      return ExactValue.of(type, Real.around(tier, dot.head, dot.tail, dot.lost));
    }
    BigDecimal rest = BigDecimal.ZERO;
    for (int k = 0; k < terms; k++) {
      rest = rest.add(new BigDecimal(left.head[a + k]).multiply(new BigDecimal(right.head[b + k])));
    }
    double[] parts = new double[3];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = rest.doubleValue();
      rest = rest.subtract(new BigDecimal(parts[i]));
    }
    return ExactValue.of(type, Real.around(tier, parts[0], parts[1], 2 * Math.abs(parts[2])));
  }

  /** The tails count to first order; their products and the roundings here go in the radius. */
  private ExactValue enclosed(int a, int b) {
    Dot heads = new Dot(left.head, a, right.head, b, terms);
    double tails = 0;
    double sizes = 0;
    double radius = heads.lost;
    for (int i = a, j = b; i < a + terms; i++, j++) {
      double first = left.head[i] * right.tail[j];
      double second = left.tail[i] * right.head[j];
      tails += first + second;
      sizes += Math.abs(first) + Math.abs(second);
      double x = Math.abs(left.head[i]) + Math.abs(left.tail[i]) + left.radius[i];
      double y = Math.abs(right.head[j]) + Math.abs(right.tail[j]) + right.radius[j];
      if (x != 0 && y != 0) {
        radius += x * right.radius[j] + y * left.radius[i] + Math.abs(left.tail[i] * right.tail[j]);
        radius += x * y < TINY * TINY ? TINY * TINY : 0;
      }
    }
    radius += sizes == 0 ? 0 : (sizes + Math.abs(heads.tail)) * (terms + 3) * 0x1p-53;
    return ExactValue.of(
        type, Real.around(tier, heads.head, heads.tail + tails, radius * UnorderedSum.UP));
  }
}
