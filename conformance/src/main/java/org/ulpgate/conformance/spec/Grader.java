package org.ulpgate.conformance.spec;

import java.nio.LongBuffer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.Budget;
import org.ulpgate.conformance.result.Regions;
import org.ulpgate.conformance.spec.Problem.Part;
import org.ulpgate.conformance.spec.Problem.Status;
import org.ulpgate.interpreter.exact.ExactReading;
import org.ulpgate.interpreter.exact.ExactValue;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.measure.Defect;
import org.ulpgate.numerics.measure.Histogram;
import org.ulpgate.numerics.measure.Resolution;
import org.ulpgate.numerics.measure.UlpError;
import org.ulpgate.numerics.precise.Enclosure;
import org.ulpgate.numerics.precise.Tier;

/**
 * Grades one input with the precise oracle. This is the definition of a check; the sweep and the
 * search only work out which inputs need not be brought here.
 */
public final class Grader {
  private static final List<Tier> TIERS = List.of(Tier.values());

  private final Problem problem;
  private final Budget budget;
  private final double limit;
  private final Classifier classifier;
  private final Regions regions;
  private final ExactReading exact;
  private final List<ExactReading> readings;

  public Grader(Problem problem, Budget budget) {
    this(problem, budget, problem.inputTypes());
  }

  /** Regions go by the arguments alone, which recorded results may follow among the inputs. */
  public Grader(Problem problem, Budget budget, List<ScalarType> arguments) {
    this.problem = problem;
    this.budget = budget;
    this.classifier = new Classifier(problem, budget);
    this.limit = classifier.limit();
    this.regions = new Regions(arguments);
    this.exact = new ExactReading(problem.source());
    this.readings = problem.open().sources().stream().map(ExactReading::new).toList();
  }

  public Problem problem() {
    return problem;
  }

  public Budget budget() {
    return budget;
  }

  /** The error allowed, which is unbounded where equal bits are demanded instead. */
  public double limit() {
    return limit;
  }

  public Regions regions() {
    return regions;
  }

  public ExactReading exact() {
    return exact;
  }

  public Classifier classifier() {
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
    return grade(input, exact.firstTier(), Grade::isFinal);
  }

  private Grade grade(long[] input, Tier first, Predicate<Grade> enough) {
    long[] all = problem.withResults(input);
    long[] got = problem.lowered().evaluate(all);
    return grade(
        input,
        got,
        usesOwnRun() || problem.hasStatus() ? problem.sourceRun().evaluate(all) : got,
        first,
        enough);
  }

  /** Grades the results of runs that were made already, with no more precision than is enough. */
  public Grade grade(long[] input, long[] got, long[] own, Predicate<Grade> enough) {
    return grade(
        input, got, own, exact.firstTier(), grade -> grade.isFinal() || enough.test(grade));
  }

  /** Whether the correct roundings are too little to tell an input's flaw. */
  public boolean needsExactValues(long[] input, long[] got, long[] own, long[] rounded) {
    for (int i = 0; i < rounded.length; i++) {
      if (classifier.isFiniteInstead(i, got[i], own[i], rounded[i])) {
        return true;
      }
    }
    return AnnexG.leavesChoice(problem, input, got, rounded);
  }

  private Grade grade(long[] input, long[] got, long[] own, Tier first, Predicate<Grade> enough) {
    Status status = status(got);
    if (status == Status.OPEN) {
      long[] all = problem.withResults(input);
      return problem.open().lowereds().stream()
          .map(run -> LongBuffer.wrap(run.evaluate(all)))
          .distinct()
          .map(results -> gradeAgainstNearest(input, all, results.array(), first))
          .max(bySeverity())
          .orElseThrow();
    }
    return problem.hasResults(status)
        ? refine(
            status,
            got,
            own,
            first,
            enough,
            tier -> AnnexG.nearest(problem, input, got, exact.at(tier, input)))
        : grade(status, got, own, List.of(), false);
  }

  private static Comparator<Grade> bySeverity() {
    return Comparator.comparing(Grade::fails)
        .thenComparing(grade -> !grade.classified || grade.isBudgetInDoubt())
        .thenComparing(grade -> grade.flaw().isPresent())
        .thenComparingDouble(grade -> Resolution.rank(grade.excess()));
  }

  /** For each output, the source takes the run that comes nearest to what the lowering gave. */
  private Grade gradeAgainstNearest(long[] input, long[] all, long[] got, Tier first) {
    List<long[]> runs = problem.open().sourceRuns().stream().map(run -> run.evaluate(all)).toList();
    int[] nearest = new int[got.length];
    long[] own = new long[got.length];
    for (int i = 0; i < got.length; i++) {
      ScalarType type = problem.outputType(i);
      for (int run = 1; run < runs.size(); run++) {
        if (distance(type, got[i], runs.get(run)[i])
            < distance(type, got[i], runs.get(nearest[i])[i])) {
          nearest[i] = run;
        }
      }
      own[i] = runs.get(nearest[i])[i];
    }
    return refine(
        Status.DEFINED,
        got,
        own,
        first,
        Grade::isFinalAndRounded,
        tier -> {
          Map<Integer, List<ExactValue>> byRun = new HashMap<>();
          IntStream.of(nearest)
              .distinct()
              .forEach(run -> byRun.put(run, readings.get(run).at(tier, input)));
          List<ExactValue> values =
              IntStream.range(0, got.length)
                  .mapToObj(i -> Objects.requireNonNull(byRun.get(nearest[i])).get(i))
                  .toList();
          return AnnexG.nearest(problem, input, got, values);
        });
  }

  /** In values of the type; NaNs are alike, and far from all else. */
  private static double distance(ScalarType type, long a, long b) {
    if (a == b || (type.isNaN(a) && type.isNaN(b))) {
      return 0;
    }
    return type.isNaN(a) || type.isNaN(b)
        ? Double.POSITIVE_INFINITY
        : Math.max(1, Math.abs((double) type.ordinal(a) - (double) type.ordinal(b)));
  }

  /** Raises the precision until it is enough, or no tier is left. */
  private Grade refine(
      Status status,
      long[] got,
      long[] own,
      Tier first,
      Predicate<Grade> enough,
      Function<Tier, List<ExactValue>> values) {
    for (int tier = first.ordinal(); ; tier++) {
      boolean last = tier == TIERS.size() - 1;
      Grade grade = grade(status, got, own, values.apply(TIERS.get(tier)), last);
      if (last || enough.test(grade)) {
        return grade;
      }
    }
  }

  /** For a report: the cheapest tier's last digits differ from one JVM to another. */
  public Grade gradeClosely(long[] input) {
    return grade(input, Tier.BITS_192, Grade::isFinalAndRounded);
  }

  public Status status(long[] got) {
    return problem.hasStatus() ? Status.values()[(int) got[problem.outputCount()]] : Status.DEFINED;
  }

  /** Grades results that hold for a whole block against what is known of its exact values. */
  public Grade gradeBlock(long[] got, long[] own, List<ExactValue> values) {
    Status status = status(got);
    return status == Status.OPEN || (problem.hasResults(status) && values.isEmpty())
        ? new Grade(this)
        : grade(status, got, own, values, false);
  }

  private Grade grade(
      Status status, long[] got, long[] own, List<ExactValue> values, boolean isAllThereIs) {
    Grade grade = new Grade(this);
    grade.status = status;
    grade.got = got;
    grade.own = own;
    grade.exact = values;
    grade.flaw = status.defect().map(defect -> new Flaw(defect, false, false, false)).orElse(null);
    grade.bin = status == Status.DEFINED || status == Status.UNSPECIFIED ? 0 : Histogram.BINS - 1;
    long[] rounded = new long[values.size()];
    boolean[] isKnown = new boolean[rounded.length];
    for (int i = 0; i < rounded.length; i++) {
      OptionalLong bits = values.get(i).round();
      if (bits.isEmpty() && rounded.length == 1) {
        bits = classifier.standInFor(values.get(0), got);
      }
      isKnown[i] = bits.isPresent();
      if (bits.isEmpty() && isAllThereIs && needsNoOracle(i, got[i], own[i])) {
        bits = OptionalLong.of(own[i]);
      }
      if (bits.isEmpty()) {
        return grade;
      }
      rounded[i] = bits.getAsLong();
    }
    grade.classified = true;
    grade.bin = Math.max(grade.bin, classifier.bin(got, rounded));
    UlpError previous = null;
    for (int i = 0; i < rounded.length; i++) {
      ExactValue value = values.get(i);
      addFlaw(grade, i, value, rounded[i]);
      UlpError error = isKnown[i] ? error(value, got[i], rounded[i]) : null;
      if (error != null) {
        addError(grade, i, error, value, rounded[i]);
        if (problem.parts().get(i) == Part.IMAGINARY && previous != null) {
          addNormwise(grade, previous, error);
        }
      }
      previous = error;
    }
    return grade;
  }

  /** The source's own run settles these, whatever the exact value may be. */
  private boolean needsNoOracle(int output, long got, long own) {
    return classifier.demandsEqualBits()
        || (classifier.excusesOwnRun() && distance(problem.outputType(output), got, own) == 0);
  }

  private void addFlaw(Grade grade, int output, ExactValue value, long rounded) {
    long got = grade.got[output];
    long own = grade.own[output];
    if (classifier.isFiniteInstead(output, got, own, rounded)) {
      // Where the exact value only overflows, to be nearer to it than the source is no fault.
      double exactly = value.enclosure().head();
      double gain = value.type().format().decode(got) - value.type().format().decode(own);
      own = Double.isFinite(exactly) && gain * Math.signum(exactly) > 0 ? got : own;
    }
    Flaw flaw = classifier.earlier(grade.flaw, classifier.flaw(output, got, own, rounded));
    grade.flawedOutput = Objects.equals(flaw, grade.flaw) ? grade.flawedOutput : output;
    grade.flaw = flaw;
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

  private void addError(Grade grade, int output, UlpError error, ExactValue value, long rounded) {
    long got = grade.got[output];
    long own = grade.own[output];
    double cap = got == rounded ? WorstCases.NOTABLE : Double.POSITIVE_INFINITY;
    grade.worstOutput = Math.min(cap, error.high()) > grade.high ? output : grade.worstOutput;
    grade.low = Math.max(grade.low, Math.min(cap, error.low()));
    grade.high = Math.max(grade.high, Math.min(cap, error.high()));
    grade.notable |= got != rounded && error.exceeds(WorstCases.NOTABLE);

    UlpError ownError = classifier.excusesOwnRun() ? error(value, own, rounded) : null;
    UlpError excess = error;
    if (ownError != null) {
      grade.ownError = Math.max(grade.ownError, ownError.high());
      FloatFormat format = value.type().format();
      if (got == own || problem.severalOps()) {
        excess = error.beyond(ownError, format.decode(got), format.decode(own), value.enclosure());
      }
    }
    double high = Math.min(error.high(), excess.high());
    grade.excessOutput = Math.min(cap, high) > grade.excessHigh ? output : grade.excessOutput;
    grade.excessLow = Math.max(grade.excessLow, Math.min(cap, excess.low()));
    grade.excessHigh = Math.max(grade.excessHigh, Math.min(cap, high));
    grade.mayBeOver |= high > limit;
    grade.over |= high > limit && excess.exceeds(limit);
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
