package org.ulpgate.interpreter.exact;

import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.precise.Directed;

/**
 * Bounds a sum in every order. However k floats are added, the error is at most (k - 1) u times the
 * sum of their magnitudes, and k u for rounded products, barring overflow and underflow of a
 * product (Jeannerod and Rump, "Improved error bounds for inner products in floating-point
 * arithmetic", 2013).
 *
 * @param terms those that may be other than zero
 * @param low the sum of the least values of the finite terms
 * @param positive the sum of the greatest values of the terms, where these are above zero
 * @param lowInfinity the sum of the least values of the other terms, or 0
 * @param negativeZero whether a term may be -0
 */
public record UnorderedSum(
    int terms,
    Total low,
    Total high,
    double positive,
    double negative,
    double lowInfinity,
    double highInfinity,
    boolean negativeZero) {

  /** Covers the roundings made here, in doubles, for up to 2^30 terms. */
  static final double UP = 1 + 0x1p-22;

  /** A compensated sum, so that one of f64 terms loses nothing that matters. */
  record Total(double head, double tail) {
    Total plus(Total other) {
      double sum = head + other.head;
      return new Total(sum, tail + other.tail + Directed.sumError(head, other.head, sum));
    }

    Total negated() {
      return new Total(-head, -tail);
    }
  }

  static UnorderedSum of(Envelope term) {
    if (term.sum() != null) {
      return term.sum();
    }
    Range runs = term.runs();
    double low = runs.lowValue();
    double high = runs.highValue();
    if (!runs.isAllNaN() && Double.isNaN(runs.largestSize())) {
      low = Double.NEGATIVE_INFINITY;
      high = Double.POSITIVE_INFINITY;
    }
    // A range that reaches an infinity from a number holds the largest number too.
    double most = runs.type().format().maxFinite();
    double least = low == high || Double.isNaN(low) ? finite(low) : Math.max(low, -most);
    double greatest = low == high || Double.isNaN(low) ? least : Math.min(high, most);
    return new UnorderedSum(
        low == 0 && high == 0 ? 0 : 1,
        new Total(least, 0),
        new Total(greatest, 0),
        Math.max(greatest, 0),
        Math.max(-least, 0),
        low - finite(low),
        high - finite(high),
        runs.low() <= -1 && runs.high() >= -1);
  }

  private static double finite(double value) {
    return Double.isFinite(value) ? value : 0;
  }

  UnorderedSum plus(UnorderedSum other) {
    return new UnorderedSum(
        (int) Math.min(Integer.MAX_VALUE, (long) terms + other.terms),
        low.plus(other.low),
        high.plus(other.high),
        positive + other.positive,
        negative + other.negative,
        lowInfinity + other.lowInfinity,
        highInfinity + other.highInfinity,
        negativeZero || other.negativeZero);
  }

  UnorderedSum negated() {
    return new UnorderedSum(
        terms,
        high.negated(),
        low.negated(),
        /* positive= */ negative,
        /* negative= */ positive,
        -highInfinity,
        -lowInfinity,
        true);
  }

  static double unitRoundoff(FloatFormat format) {
    return Directed.powerOfTwo(-format.precision());
  }

  double unit(FloatFormat format) {
    return unitRoundoff(format) * (positive + negative);
  }

  /**
   * What the sum may be, with an infinity or NaN where some order overflows.
   *
   * @param roundings how many units it may lose
   * @param underflow what it may lose besides
   */
  Range runs(ScalarType type, int roundings, double underflow) {
    FloatFormat format = type.format();
    if (Double.isNaN(lowInfinity) && Double.isNaN(highInfinity)) {
      return Range.of(type, format.nanBits());
    }
    double slack = (roundings * unit(format) + underflow) * UP;
    double growth = roundings == 0 ? 0 : 1 + roundings * unitRoundoff(format) * UP;
    boolean rises = positive * growth > format.maxFinite();
    boolean falls = negative * growth > format.maxFinite();
    double infinity = Double.POSITIVE_INFINITY;
    double least = lowInfinity + (falls ? -infinity : low.head + (low.tail - slack));
    double greatest = highInfinity + (rises ? infinity : high.head + (high.tail + slack));
    // Rounding keeps order, so terms of one sign have a sum of that sign.
    least = negative == 0 && lowInfinity == 0 ? Math.max(least, 0) : least;
    greatest = positive == 0 && highInfinity == 0 ? Math.min(greatest, 0) : greatest;
    boolean unbounded = least == -infinity && greatest == infinity;
    boolean finite = Math.max(-least, greatest) <= format.maxFinite();
    if (!(least <= greatest) || unbounded || !format.isSigned() || !(finite || format.isIeee())) {
      return Range.all(type);
    }
    return Range.between(
        type,
        format.encode(least != 0 ? least : negativeZero ? -0.0 : 0.0),
        format.encode(greatest != 0 ? greatest : 0.0));
  }
}
