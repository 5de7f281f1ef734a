package org.ulpgate.conformance.tool.tensor;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.Budget;
import org.ulpgate.conformance.tool.tensor.ElementGrade.Grip;
import org.ulpgate.conformance.tool.tensor.ElementGrade.Outcome;
import org.ulpgate.interpreter.eval.TensorReading.Envelopes;
import org.ulpgate.interpreter.exact.Envelope;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.numerics.measure.Defect;
import org.ulpgate.numerics.measure.Histogram;

/** What one result has shown, on one input or on many. The order of adding makes no difference. */
final class ResultScore {
  /**
   * One element at one input.
   *
   * @param sample the number of the input
   * @param got empty where the lowered program has no value
   */
  record Find(
      long sample,
      List<Long> index,
      List<Envelope> due,
      List<Long> got,
      double ulp,
      double excess) {}

  /** So many inputs, of which the example is the first. */
  record Tally(long count, Find example) {
    Tally plus(Tally other) {
      return new Tally(
          count + other.count, example.sample <= other.example.sample ? example : other.example);
    }
  }

  long inputs;
  long leftOut;
  @Nullable Find worst;
  @Nullable Find worstExcess;
  @Nullable Find overBudget;
  @Nullable Tally undecided;
  final Map<Defect, Tally> defects = new EnumMap<>(Defect.class);
  final Histogram histogram = new Histogram();
  boolean equalBits = true;
  boolean sums;

  /** Whether the exact value of an element could not be rounded. */
  boolean vague;

  /** These four are of ordinary inputs alone; the last two count elements. */
  double scaled;

  double absolute;
  long loose;
  long tight;

  /** Of an input that says nothing of this result. */
  static ResultScore leftOut() {
    ResultScore score = new ResultScore();
    score.inputs = score.leftOut = 1;
    return score;
  }

  /** Of an input where only the source has results. */
  static ResultScore of(long sample, Envelopes due, Defect defect) {
    ResultScore score = new ResultScore();
    score.inputs = 1;
    score.defects.put(defect, new Tally(1, find(sample, due, null, 0, -1, -1)));
    return score;
  }

  @SuppressWarnings("ReferenceEquality") // Equal neighbours share an envelope.
  static ResultScore of(long sample, boolean ordinary, Envelopes due, Tensor got, Budget budget) {
    ResultScore score = new ResultScore();
    int width = due.type().partCount();
    Envelope[] parts = due.parts();
    double scale = 0;
    for (int i = 0; i < parts.length && due.type().scalar().isFloat(); i++) {
      double size = parts[i].runs().largestSize();
      scale = Double.isFinite(size) ? Math.max(scale, size) : scale;
    }
    boolean judged = false;
    int bin = 0;
    ElementGrade grade = null;
    for (int i = 0; i < parts.length; i++) {
      long bits = got.bits(i % width, i / width);
      if (grade == null
          || parts[i] != parts[i - 1]
          || bits != got.bits((i - 1) % width, (i - 1) / width)) {
        Envelope value = Objects.requireNonNullElse(parts[i].asResult(), parts[i]);
        grade = ElementGrade.of(value, bits, scale, budget);
        int position = i / width;
        ElementGrade seen = grade;
        score.note(
            grade, ordinary, () -> find(sample, due, got, position, seen.ulp(), seen.excess()));
        judged |=
            value.standing() != Envelope.Standing.OPEN
                && !value.runs().equals(Range.all(value.runs().type()));
        score.equalBits &= ElementGrade.demandsEqualBits(value, budget);
        score.sums |= value.roundings() > 0;
        score.vague |= grade.ulp() < 0 && value.exact().round().isEmpty();
        bin = Math.max(bin, grade.bin());
      }
      score.loose += ordinary && grade.grip() == Grip.LOOSE ? 1 : 0;
      score.tight += ordinary && grade.grip() == Grip.TIGHT ? 1 : 0;
    }
    score.inputs = 1;
    score.leftOut = judged ? 0 : 1;
    score.histogram.add(bin, 1 - score.leftOut);
    return score;
  }

  private void note(ElementGrade grade, boolean ordinary, Supplier<Find> find) {
    if (grade.ulp() > (worst == null ? -1 : worst.ulp)) {
      worst = find.get();
    }
    if (grade.excess() > (worstExcess == null ? -1 : worstExcess.excess)) {
      worstExcess = find.get();
    }
    if (grade.outcome() == Outcome.OVER
        && (overBudget == null || grade.excess() > overBudget.excess)) {
      overBudget = find.get();
    }
    if (grade.outcome() == Outcome.IN_DOUBT && undecided == null) {
      undecided = new Tally(1, find.get());
    }
    if (grade.defect() != null) {
      defects.computeIfAbsent(grade.defect(), kind -> new Tally(1, find.get()));
    }
    scaled = Math.max(scaled, ordinary ? grade.scaled() : 0);
    absolute = Math.max(absolute, ordinary ? grade.absolute() : 0);
  }

  private static Find find(
      long sample, Envelopes due, @Nullable Tensor got, int position, double ulp, double excess) {
    int width = due.type().partCount();
    return new Find(
        sample,
        LongStream.of(due.shape().coordinates(position)).boxed().toList(),
        Arrays.stream(due.parts(), position * width, (position + 1) * width)
            .map(part -> Objects.requireNonNullElse(part.asResult(), part))
            .toList(),
        got == null ? List.of() : LongStream.of(got.bitsAt(position)).boxed().toList(),
        ulp,
        excess);
  }

  void add(ResultScore other) {
    inputs += other.inputs;
    leftOut += other.leftOut;
    worst = larger(worst, other.worst, Find::ulp);
    worstExcess = larger(worstExcess, other.worstExcess, Find::excess);
    // A failure on ordinary numbers tells more than a larger one at an extreme.
    boolean alike =
        overBudget == null
            || other.overBudget == null
            || SumInputs.isOrdinary(overBudget.sample)
                == SumInputs.isOrdinary(other.overBudget.sample);
    overBudget =
        larger(
            overBudget,
            other.overBudget,
            find -> alike ? find.excess : SumInputs.isOrdinary(find.sample) ? 1 : 0);
    if (other.undecided != null) {
      undecided = undecided == null ? other.undecided : undecided.plus(other.undecided);
    }
    other.defects.forEach((kind, tally) -> defects.merge(kind, tally, Tally::plus));
    histogram.add(other.histogram);
    equalBits &= other.equalBits;
    sums |= other.sums;
    scaled = Math.max(scaled, other.scaled);
    absolute = Math.max(absolute, other.absolute);
    loose += other.loose;
    tight += other.tight;
  }

  private static @Nullable Find larger(
      @Nullable Find a, @Nullable Find b, ToDoubleFunction<Find> size) {
    if (a == null || b == null) {
      return a == null ? b : a;
    }
    int order = Double.compare(size.applyAsDouble(a), size.applyAsDouble(b));
    return order > 0 || (order == 0 && a.sample <= b.sample) ? a : b;
  }
}
