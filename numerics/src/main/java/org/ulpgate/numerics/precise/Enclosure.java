package org.ulpgate.numerics.precise;

import java.util.OptionalLong;
import org.ulpgate.numerics.format.FloatFormat;

/**
 * What is known of a real number: it lies strictly between {@code (head + below) * 2^scale} and
 * {@code (head + above) * 2^scale}, or is exactly that where the two tails are equal.
 *
 * <p>The ends are open so that "just under 1" can be said of erf(100), which no precision could
 * tell from 1. Tails are rounded outward from any precision; that keeps the side of every rounding
 * boundary, since a boundary is the head plus a double. NaN, infinities and signed zeros are exact,
 * with that value as the head. A tail may be infinite, where that side has no known bound.
 */
public record Enclosure(double head, double below, double above, int scale) {
  /** Nothing is known, not even that the value is a number. */
  public static final Enclosure UNKNOWN =
      new Enclosure(0, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, 0);

  public static Enclosure exactly(double value) {
    return new Enclosure(value, 0, 0, 0);
  }

  public boolean isExact() {
    return below == above;
  }

  public boolean isUnknown() {
    return below == Double.NEGATIVE_INFINITY && above == Double.POSITIVE_INFINITY;
  }

  /** A double that the value is not below. */
  public double lower() {
    return belowFrom(0, 0);
  }

  /** A double that the value is not above. */
  public double upper() {
    return aboveFrom(0, 0);
  }

  /** The lower end as a tail of another head and scale, rounded down. */
  public double belowFrom(double otherHead, int otherScale) {
    return tailDown(head, below, scale - otherScale, otherHead);
  }

  /** The upper end as a tail of another head and scale, rounded up. */
  public double aboveFrom(double otherHead, int otherScale) {
    return 0 - tailDown(-head, -above, scale - otherScale, -otherHead);
  }

  private static double tailDown(double head, double tail, int shift, double otherHead) {
    if (otherHead == 0) {
      return Directed.scalbDown(Directed.addDown(head, tail), shift);
    }
    double gap = Directed.addDown(Directed.scalbDown(head, shift), -otherHead);
    return Directed.addDown(gap, Directed.scalbDown(tail, shift));
  }

  /** The correctly rounded bit pattern, if every value in the enclosure has the same one. */
  public OptionalLong round(FloatFormat format) {
    double nearest = head + below;
    if (format == FloatFormat.F64 && nearest == head + above) {
      double value = Directed.scalb(nearest, scale);
      if (Math.abs(value) > Double.MIN_NORMAL) {
        return OptionalLong.of(Double.doubleToRawLongBits(value));
      }
    }
    return roundByEnds(format);
  }

  private OptionalLong roundByEnds(FloatFormat format) {
    if (below == 0 && above == 0 && scale == 0) {
      return OptionalLong.of(format.encode(head));
    }
    if (isUnknown()) {
      return OptionalLong.empty();
    }
    int inward = isExact() ? 0 : 1;
    long low = roundEnd(format, below, inward);
    // Without infinities, a format overflows to one NaN on both sides of its numbers.
    boolean spansNumbers = format.isNaN(low) && head + below < 0 && head + above > 0;
    return low == roundEnd(format, above, -inward) && !spansNumbers
        ? OptionalLong.of(low)
        : OptionalLong.empty();
  }

  /** Rounds one end, moved by an infinitesimal in the direction of {@code nudge}. */
  private long roundEnd(FloatFormat format, double tail, int nudge) {
    double sum = head + tail;
    // Unlike -0, a negative number is NaN in a format without a sign, however small it is.
    double tiny = format == FloatFormat.F64 ? 0 : Double.MIN_VALUE;
    if (!Double.isFinite(sum) || sum == 0) {
      return format.encode(sum != 0 ? sum : nudge == 0 ? head * 0 : nudge * tiny);
    }
    double residual = Directed.sumError(head, tail, sum);
    double side = residual != 0 ? residual : nudge;
    double value = Directed.scalb(sum, scale);
    if (format != FloatFormat.F64) {
      return Math.abs(value) < Double.MIN_NORMAL
          ? format.encode(Math.copySign(tiny, sum))
          : format.encode(value, side);
    }
    if (Math.abs(value) <= Double.MIN_NORMAL && scale < 0) {
      // Scaling rounded a second time, so a tie there is broken by what the first rounding lost.
      double steps = Math.scalb(sum, scale + 1074);
      if (Math.abs(steps - Math.rint(steps)) == 0.5 && side != 0) {
        double whole = steps + Math.copySign(0.5, side);
        return format.encode(Math.copySign(whole * Double.MIN_VALUE, sum));
      }
      if (Math.abs(steps) < 0x1p52) {
        return format.encode(value);
      }
    }
    double neighbour = residual > 0 ? Math.nextUp(sum) : Math.nextDown(sum);
    boolean pushedOffTie = Math.signum(residual) * nudge > 0 && neighbour - sum == 2 * residual;
    return format.encode(pushedOffTie ? Math.scalb(neighbour, scale) : value);
  }
}
