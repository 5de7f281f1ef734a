package org.ulpgate.interpreter.exact;

import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.ScalarType;

/**
 * One scalar of a program whose sums have no order: its exact value, and all that a run may give.
 *
 * @param roundings the most that any sum on the way to it has
 * @param unit for a sum, u times the sum of its terms' magnitudes; else 0
 * @param sum its terms, while more may join them
 * @param asResult what it is as a function's result, where no conversion may be skipped
 */
public record Envelope(
    ExactValue exact,
    Range runs,
    Standing standing,
    int roundings,
    double unit,
    @Nullable UnorderedSum sum,
    @Nullable Envelope asResult) {

  /** How much the specs say of a value, from most to least. */
  public enum Standing {
    /** An argument or a constant. */
    GIVEN,
    /** Every bit, but those of a NaN. */
    SPECIFIED,
    APPROXIMATE,
    /** It is poison or unspecified. */
    OPEN;

    public Standing or(Standing other) {
      return compareTo(other) < 0 ? other : this;
    }
  }

  public static Envelope of(ScalarType type, long bits, Standing standing) {
    return new Envelope(
        ExactValue.of(type, bits), Range.of(type, bits), standing, 0, 0, null, null);
  }

  /** A value of which nothing is known. */
  public static Envelope anything(ScalarType type) {
    return new Envelope(
        ExactValue.unknown(type), Range.all(type), Standing.APPROXIMATE, 0, 0, null, null);
  }

  /** Whether every run gives the exact value. */
  public boolean isCertain() {
    return standing != Standing.OPEN
        && runs.isPoint()
        && exact.hasBits()
        && exact.bits() == runs.lowBits();
  }

  public Envelope with(Range otherRuns, Standing otherStanding) {
    return new Envelope(exact, otherRuns, otherStanding, roundings, unit, null, null);
  }

  /** As one term of any later sum. */
  public Envelope closed() {
    return sum == null ? this : with(runs, standing);
  }

  /** With both zeros among its runs, if one is. */
  public Envelope withEitherZero() {
    Range zeros = new Range(runs.type(), -1, 0);
    boolean widens =
        runs.type().isFloat()
            && runs.type().format().hasNegativeZero()
            && (runs.low() == 0 || runs.high() == -1);
    return widens
        ? new Envelope(exact, runs.hull(zeros), standing, roundings, unit, sum, asResult)
        : this;
  }
}
