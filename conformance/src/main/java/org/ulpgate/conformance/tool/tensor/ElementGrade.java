package org.ulpgate.conformance.tool.tensor;

import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.Budget;
import org.ulpgate.interpreter.exact.Envelope;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.measure.Defect;
import org.ulpgate.numerics.measure.Histogram;
import org.ulpgate.numerics.precise.Directed;
import org.ulpgate.numerics.precise.Enclosure;

/**
 * One scalar of a result, held against all that the source may give for it. This is the definition
 * of a check on tensors.
 *
 * @param ulp the error, or negative if there is none to speak of
 * @param excess the part of it beyond what the source could lose
 * @param absolute the error as a difference
 * @param scaled the error in units of u times the sum of the magnitudes of the terms
 * @param bin that of the histogram
 */
record ElementGrade(
    Outcome outcome,
    @Nullable Defect defect,
    Grip grip,
    double ulp,
    double excess,
    double absolute,
    double scaled,
    int bin) {

  enum Outcome {
    WITHIN,
    IN_DOUBT,
    OVER
  }

  /** Whether a wrong result would have shown. */
  enum Grip {
    /** The source could lose the whole value. */
    LOOSE,
    /** It is a zero, an infinity or NaN, as many a wrong formula gives too. */
    TRIVIAL,
    TIGHT
  }

  /** With {@code scale}, the largest finite magnitude in the whole result. */
  static ElementGrade of(Envelope due, long got, double scale, Budget budget) {
    Range runs = due.runs();
    ScalarType type = runs.type();
    if (due.standing() == Envelope.Standing.OPEN) {
      return errorless(null, Grip.LOOSE, 0);
    }
    boolean isRun =
        budget.hasExcuse()
            && (runs.contains(got)
                || (type.isNaN(got)
                    && (type.isNaN(runs.lowBits()) || type.isNaN(runs.highBits()))));
    OptionalLong rounded = due.exact().round();
    boolean isRounded = rounded.isPresent() && rounded.getAsLong() == got;
    boolean equalBits = demandsEqualBits(due, budget);
    if (!type.isFloat()) {
      Grip grip = runs.equals(Range.all(type)) ? Grip.LOOSE : Grip.TIGHT;
      boolean right = isRun || (isRounded && !equalBits);
      return errorless(right ? null : Defect.MISMATCH, grip, isRounded ? 0 : Histogram.BINS - 1);
    }
    FloatFormat format = type.format();
    int bin = rounded.isPresent() ? Histogram.bin(format, got, rounded.getAsLong()) : 0;
    Defect defect =
        isRun
            ? null
            : Defect.ofClass(format, got, equalBits ? runs.lowBits() : rounded.orElse(got));
    defect = defect == null && equalBits && !isRun ? Defect.MISMATCH : defect;
    double value = format.decode(got);
    Enclosure exact = due.exact().enclosure();
    boolean isNumber =
        Double.isFinite(exact.upper() - exact.lower())
            && Double.isFinite(format.decode(rounded.orElse(0)));
    if (isNumber && Double.isFinite(value) && defect == null) {
      return measured(due, value, isRun, bin, scale, budget);
    }
    Grip grip = runs.isPoint() ? Grip.TRIVIAL : Grip.LOOSE;
    if (isRun || equalBits || (rounded.isPresent() && defect == null)) {
      return errorless(defect, grip, bin);
    }
    // Where there is no exact number, a result near one of the source's runs will do.

    if (!isNumber
        && budget.hasExcuse()
        && gap(runs, value)
            <= Math.scalb(limit(budget), format.ulpExponent(Math.getExponent(value)))) {
      return errorless(null, grip, bin);
    }
    if (rounded.isEmpty()
        && isNumber
        && Math.max(-exact.lower(), exact.upper()) <= format.maxFinite()) {
      defect = format.isNaN(got) ? Defect.NAN : Defect.INFINITY;
    }
    Outcome outcome = defect == null ? Outcome.IN_DOUBT : Outcome.WITHIN;
    return new ElementGrade(outcome, defect, grip, -1, -1, 0, 0, bin);
  }

  static boolean demandsEqualBits(Envelope due, Budget budget) {
    return budget.demandsEqualBits(due.standing().compareTo(Envelope.Standing.SPECIFIED) <= 0);
  }

  static double limit(Budget budget) {
    return budget.maxUlp().orElse(Budget.DEFAULT_ULP);
  }

  private static ElementGrade errorless(@Nullable Defect defect, Grip grip, int bin) {
    return new ElementGrade(Outcome.WITHIN, defect, grip, -1, -1, 0, 0, bin);
  }

  /** In differences rather than ulps, as a sum that cancels may have no telling ulp. */
  private static ElementGrade measured(
      Envelope due, double value, boolean isRun, int bin, double scale, Budget budget) {
    Enclosure exact = due.exact().enclosure();
    Range runs = due.runs();
    FloatFormat format = runs.type().format();
    double leastLoss = 0;
    double mostLoss = 0;
    for (double end : new double[] {runs.lowValue(), runs.highValue()}) {
      // That some order overflows excuses an overflow, and no other error.
      if (budget.hasExcuse() && Double.isFinite(end)) {
        leastLoss = Math.max(leastLoss, nearest(exact, end));
        mostLoss = Math.max(mostLoss, furthest(exact, end));
      }
    }
    double size = nearest(exact, 0);
    int smallest = format.ulpExponent(size == 0 ? Integer.MIN_VALUE : Math.getExponent(size));
    int largest = format.ulpExponent(Math.getExponent(furthest(exact, 0)));
    boolean floored = furthest(exact, value) <= budget.absFloor();
    double error = floored ? 0 : nearest(exact, value);
    double excess = isRun ? 0 : Math.max(0, ulps(error - mostLoss, largest));
    // The distance from the nearest run is known even where the exact value is not.
    double beyond = furthest(exact, value) - leastLoss;
    beyond = budget.hasExcuse() && gap(runs, value) < beyond ? gap(runs, value) : beyond;
    Outcome outcome =
        isRun || floored || ulps(beyond, smallest) <= limit(budget)
            ? Outcome.WITHIN
            : excess > limit(budget) && error > budget.absFloor() ? Outcome.OVER : Outcome.IN_DOUBT;
    double reach = runs.highValue() / 2 - runs.lowValue() / 2;
    Grip grip =
        reach == 0 && size == 0 ? Grip.TRIVIAL : reach <= size / 2 ? Grip.TIGHT : Grip.LOOSE;
    // Past later ops, a unit is the share of one rounding in what the sums may lose. An op such as
    // relu can hide that, so it is at least u times the largest element.
    double unit =
        due.unit() > 0
            ? due.unit()
            : Math.max(
                reach / Math.max(1, due.roundings()), Math.scalb(scale, -format.precision()));
    double scaled =
        unit > 0 && Double.isFinite(unit) ? error / Math.max(unit, format.minPositive() / 2) : 0;
    return new ElementGrade(
        outcome,
        null,
        grip,
        ulps(error, largest),
        excess,
        error,
        Math.min(scaled, Double.MAX_VALUE),
        bin);
  }

  /** How far a number lies outside some runs; NaN if they hold one. */
  private static double gap(Range runs, double value) {
    return Math.max(runs.lowValue() - value, value - runs.highValue());
  }

  private static double ulps(double difference, int exponent) {
    return Math.min(Directed.scalb(difference, -exponent), Double.MAX_VALUE);
  }

  /** The least distance that the exact value may have from a number. */
  private static double nearest(Enclosure exact, double number) {
    return Math.max(0, Math.max(exact.belowFrom(number, 0), -exact.aboveFrom(number, 0)));
  }

  private static double furthest(Enclosure exact, double number) {
    return Math.max(-exact.belowFrom(number, 0), exact.aboveFrom(number, 0));
  }
}
