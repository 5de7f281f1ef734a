package org.ulpgate.conformance.spec;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.spec.Problem.Status;
import org.ulpgate.interpreter.exact.ExactValue;
import org.ulpgate.numerics.measure.Resolution;

/**
 * What a {@link Grader} could tell of one input, or of a block with one result, at one precision.
 */
public final class Grade {
  Status status = Status.DEFINED;

  /** The results of the two runs that were graded. */
  long[] got = {};

  long[] own = {};
  boolean classified;
  int bin;
  @Nullable Flaw flaw;

  /** Bounds on the largest error of the outputs that have one, else negative. */
  double low = -1;

  double high = -1;

  /** The same for the part of an error that the source's own run does not excuse. */
  double excessLow = -1;

  double excessHigh = -1;
  double normwiseLow = -1;
  double normwiseHigh = -1;
  boolean notable;
  boolean over;
  boolean mayBeOver;

  /** The largest error of the source's own run, where that counts. */
  double ownError = -1;

  /** Which output has the largest error, the largest excess, and the flaw. */
  int worstOutput;

  int excessOutput;
  int flawedOutput;
  List<ExactValue> exact = List.of();

  final Grader grader;

  Grade(Grader grader) {
    this.grader = grader;
  }

  /** What was known of the outputs; empty where the status made that needless. */
  public List<ExactValue> exact() {
    return exact;
  }

  public Status status() {
    return status;
  }

  public long[] got() {
    return got.clone();
  }

  public long[] own() {
    return own.clone();
  }

  public int worstOutput() {
    return worstOutput;
  }

  public int excessOutput() {
    return excessOutput;
  }

  public int flawedOutput() {
    return flawedOutput;
  }

  public boolean isLeftOut() {
    return status == Status.LEFT_OUT;
  }

  /** Whether the bin and the flaw are known. */
  public boolean isClassified() {
    return classified;
  }

  public int bin() {
    return bin;
  }

  public Optional<Flaw> flaw() {
    return Optional.ofNullable(flaw);
  }

  public boolean hasError() {
    return high >= 0;
  }

  /** In ulps, from above. */
  public double error() {
    return Math.min(high, Double.MAX_VALUE);
  }

  /** The part of the error that counts against the budget. */
  public double excess() {
    return Math.min(excessHigh, Double.MAX_VALUE);
  }

  /** Negative unless a result is complex and both its parts have an error. */
  public double normwiseError() {
    return Math.min(normwiseHigh, Double.MAX_VALUE);
  }

  /** Negative unless the source has several ops and its own run has an error. */
  public double ownError() {
    return Math.min(ownError, Double.MAX_VALUE);
  }

  public boolean isOverBudget() {
    return over;
  }

  /** By its error or by its flaw. */
  public boolean fails() {
    return over || (flaw != null && flaw.fails(grader.budget()));
  }

  public boolean isBudgetInDoubt() {
    return mayBeOver && !over;
  }

  /** Whether the correctly rounded results are known, which the bin and the flaw may do without. */
  public boolean isRounded() {
    return exact.stream().allMatch(value -> value.round().isPresent());
  }

  boolean isFinalAndRounded() {
    return isFinal() && isRounded();
  }

  /** Whether more precision would change nothing that is counted or ranked. */
  public boolean isFinal() {
    return isLeftOut()
        || (classified
            && !isBudgetInDoubt()
            && (notable || high <= WorstCases.NOTABLE)
            && Resolution.rank(low) == Resolution.rank(high)
            && Resolution.rank(excessLow) == Resolution.rank(excessHigh)
            && Resolution.rank(normwiseLow) == Resolution.rank(normwiseHigh));
  }
}
