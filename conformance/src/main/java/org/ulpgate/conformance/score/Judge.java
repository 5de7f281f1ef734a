package org.ulpgate.conformance.score;

import static org.ulpgate.numerics.precise.Directed.addDown;
import static org.ulpgate.numerics.precise.Directed.addUp;

import java.util.List;
import java.util.OptionalLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.score.Subject.Part;
import org.ulpgate.conformance.score.Subject.Status;
import org.ulpgate.interpreter.exact.ExactReading;
import org.ulpgate.interpreter.exact.ExactValue;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.measure.Defect;
import org.ulpgate.numerics.measure.Histogram;
import org.ulpgate.numerics.measure.UlpError;
import org.ulpgate.numerics.precise.Enclosure;
import org.ulpgate.numerics.precise.Tier;

/**
 * Grades one input with the precise oracle. This is the definition of a check; the sweep and the
 * search only work out which inputs need not be brought here.
 */
public final class Judge {
  private static final List<Tier> TIERS = List.of(Tier.values());

  private final Subject subject;
  private final Budget budget;
  private final double limit;
  private final Classifier classifier;
  private final ExactReading exact;

  public Judge(Subject subject, Budget budget) {
    this.subject = subject;
    this.budget = budget;
    this.limit = budget.limit(subject);
    this.classifier = new Classifier(subject, budget);
    this.exact = new ExactReading(subject.source());
  }

  public Subject subject() {
    return subject;
  }

  public Budget budget() {
    return budget;
  }

  public ExactReading exact() {
    return exact;
  }

  Classifier classifier() {
    return classifier;
  }

  /** Whether grades depend on the source's own run. */
  public boolean usesOwnRun() {
    return classifier.usesOwnRun();
  }

  /** Whether some finite results of the one output all lie in its function's range. */
  public boolean isInRange(Range results) {
    return classifier.lowest(0) <= results.lowValue()
        && results.highValue() <= classifier.highest(0);
  }

  /** Runs both programs on the plain evaluator and grades the input. */
  public Grade grade(long[] input) {
    return grade(input, exact.firstTier());
  }

  private Grade grade(long[] input, Tier first) {
    long[] got = subject.lowered().evaluate(input);
    return grade(
        input,
        got,
        usesOwnRun() ? subject.sourceRun().evaluate(input) : got,
        first,
        grade -> false);
  }

  /** Stops short of a final grade where the input is classified and cannot become a leader. */
  Grade grade(long[] input, long[] got, long[] own, Leaders leaders) {
    return grade(
        input,
        got,
        own,
        exact.firstTier(),
        grade ->
            grade.classified
                && !grade.isBudgetInDoubt()
                && !leaders.couldChange(input, grade.error(), grade.over, grade.normwiseError()));
  }

  /** Raises the precision until the grade is final, or no tier is left. */
  private Grade grade(long[] input, long[] got, long[] own, Tier first, Predicate<Grade> enough) {
    if (status(got) != Status.DEFINED) {
      return grade(got, own, List.of(), false);
    }
    for (int tier = first.ordinal(); ; tier++) {
      List<ExactValue> values = exact.at(TIERS.get(tier), input);
      Grade grade = grade(got, own, AnnexG.nearest(subject, input, got, values), false);
      if (grade.isFinal() || enough.test(grade)) {
        return grade;
      }
      if (tier == TIERS.size() - 1) {
        // Equal bits are due with the source's run, whatever the exact value may be.
        return !grade.classified && classifier.demandsEqualBits()
            ? classified(new Grade(), got, own, own)
            : grade;
      }
    }
  }

  /** For a report: the cheapest tier's last digits differ from one JVM to another. */
  public Grade gradeClosely(long[] input) {
    return grade(input, Tier.BITS_192);
  }

  public Status status(long[] got) {
    return subject.hasStatus() ? Status.values()[(int) got[subject.outputCount()]] : Status.DEFINED;
  }

  /** Grades results that hold for a whole block against what is known of its exact values. */
  public Grade gradeBlock(long[] got, long[] own, List<ExactValue> values) {
    return grade(got, own, values, true);
  }

  private Grade grade(long[] got, long[] own, List<ExactValue> values, boolean forBlock) {
    Grade grade = new Grade();
    Status status = status(got);
    if (status != Status.DEFINED) {
      grade.leftOut = status == Status.LEFT_OUT;
      grade.classified = true;
      grade.bin = Histogram.BINS - 1;
      grade.flaw =
          Flaw.of(status == Status.POISON ? Defect.POISON : Defect.UNDEFINED, false, false, false);
      return grade;
    }
    grade.exact = values;
    long[] rounded = new long[values.size()];
    for (int i = 0; i < rounded.length; i++) {
      OptionalLong bits = values.get(i).round();
      if (bits.isEmpty() && forBlock && rounded.length == 1) {
        bits = classifier.standInFor(values.get(0), got, own);
      }
      if (bits.isEmpty()) {
        return grade;
      }
      rounded[i] = bits.getAsLong();
    }
    classified(grade, got, own, rounded);
    UlpError previous = null;
    for (int i = 0; i < rounded.length; i++) {
      UlpError error = error(values.get(i), got[i], rounded[i]);
      if (error != null) {
        addError(grade, error, got[i] == rounded[i]);
        UlpError ownError =
            subject.severalOps() && usesOwnRun() ? error(values.get(i), own[i], rounded[i]) : null;
        holdToBudget(grade, values.get(i).type(), error, ownError, got[i], own[i]);
        if (subject.parts().get(i) == Part.IMAGINARY && previous != null) {
          addNormwise(grade, previous, error);
        }
      }
      previous = error;
    }
    return grade;
  }

  private Grade classified(Grade grade, long[] got, long[] own, long[] rounded) {
    grade.classified = true;
    grade.bin = classifier.bin(got, rounded);
    grade.flaw = classifier.flaw(got, own, rounded);
    return grade;
  }

  /** Null where there is no error to speak of: an integer, a NaN, an infinity or a wrong zero. */
  private @Nullable UlpError error(ExactValue value, long got, long rounded) {
    if (!value.type().isFloat()) {
      return null;
    }
    FloatFormat format = value.type().format();
    double number = format.decode(got);
    boolean saturates =
        !format.hasNaN() && got == rounded && Math.abs(number) == format.maxFinite();
    if (!Double.isFinite(number) || saturates || Defect.ofClass(format, got, rounded) != null) {
      return null;
    }
    Enclosure enclosure = value.enclosure();
    if (!Double.isFinite(enclosure.head())) {
      return null;
    }
    UlpError error = UlpError.of(format, number, enclosure);
    return budget.absFloor() > 0 ? error.flooredAt(budget.absFloor()) : error;
  }

  private static void addError(Grade grade, UlpError error, boolean correctlyRounded) {
    double cap = correctlyRounded ? Leaders.NOTABLE : Double.POSITIVE_INFINITY;
    grade.low = Math.max(grade.low, Math.min(cap, error.low()));
    grade.high = Math.max(grade.high, Math.min(cap, error.high()));
    grade.notable |= !correctlyRounded && error.exceeds(Leaders.NOTABLE);
  }

  private void holdToBudget(
      Grade grade,
      ScalarType type,
      UlpError error,
      @Nullable UlpError own,
      long got,
      long ownBits) {
    if (own != null) {
      grade.ownError = Math.max(grade.ownError, own.high());
    }
    if (error.high() <= limit) {
      return;
    }
    if (own == null) {
      grade.mayBeOver = true;
      grade.over |= error.exceeds(limit);
      return;
    }
    double low = addDown(error.low(), -own.high());
    double high = addUp(error.high(), -own.low());
    if (got == ownBits) {
      high = 0;
    } else if (error.side() != 0
        && error.side() == own.side()
        && error.unit() == error.largestUnit()) {
      // On one side of the exact value, the errors differ by what the results do: no bound needed.
      double a = error.side() * type.format().decode(got);
      double b = error.side() * type.format().decode(ownBits);
      low = Math.scalb(addDown(a, -b), -error.unit());
      high = Math.scalb(addUp(a, -b), -error.unit());
    }
    grade.mayBeOver |= high > limit;
    grade.over |= low > limit || (low == limit && high > low);
  }

  /** The length of the difference, in ulps of the larger exact part. */
  private static void addNormwise(Grade grade, UlpError real, UlpError imaginary) {
    int unit = Math.max(real.unit(), imaginary.unit());
    int largest = Math.max(real.largestUnit(), imaginary.largestUnit());
    double low =
        StrictMath.hypot(
            Math.scalb(real.low(), real.largestUnit() - largest),
            Math.scalb(imaginary.low(), imaginary.largestUnit() - largest));
    double high =
        StrictMath.hypot(
            Math.scalb(real.high(), real.unit() - unit),
            Math.scalb(imaginary.high(), imaginary.unit() - unit));
    grade.normwiseLow = Math.max(grade.normwiseLow, low);
    grade.normwiseHigh = Math.max(grade.normwiseHigh, high);
  }
}
