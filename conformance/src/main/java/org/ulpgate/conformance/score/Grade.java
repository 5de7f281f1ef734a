package org.ulpgate.conformance.score;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.exact.ExactValue;
import org.ulpgate.numerics.measure.Resolution;

/**
 * What a {@link Judge} could tell of one input, or of a block with one result, at one precision.
 */
public final class Grade {
  boolean leftOut;
  boolean classified;
  int bin;
  @Nullable Flaw flaw;

  /** Bounds on the largest error of the outputs that have one, else negative. */
  double low = -1;

  double high = -1;
  double normwiseLow = -1;
  double normwiseHigh = -1;
  boolean notable;
  boolean over;
  boolean mayBeOver;

  /** The largest error of the source's own run, where that counts. */
  double ownError = -1;

  List<ExactValue> exact = List.of();

  Grade() {}

  /** What was known of the outputs; empty where the status made that needless. */
  public List<ExactValue> exact() {
    return exact;
  }

  public boolean isLeftOut() {
    return leftOut;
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

  /** Negative unless a result is complex and both its parts have an error. */
  public double normwiseError() {
    return Math.min(normwiseHigh, Double.MAX_VALUE);
  }

  /** Negative unless the source has several ops and its own run has an error. */
  public double ownError() {
    return Math.min(ownError, Double.MAX_VALUE);
  }

  /** Whether the error is over {@link Leaders#NOTABLE}. */
  boolean isNotable() {
    return notable;
  }

  public boolean isOverBudget() {
    return over;
  }

  public boolean isBudgetInDoubt() {
    return mayBeOver && !over;
  }

  /** Whether more precision would change nothing that is counted or ranked. */
  public boolean isFinal() {
    return leftOut
        || (classified
            && !isBudgetInDoubt()
            && (notable || high <= Leaders.NOTABLE)
            && Resolution.rank(low) == Resolution.rank(high)
            && Resolution.rank(normwiseLow) == Resolution.rank(normwiseHigh));
  }

  /** Whether this stands for a whole block: it is final, or classified and ranks nowhere. */
  public boolean settles(long[] first, Leaders leaders) {
    return isFinal()
        || (classified
            && normwiseHigh < 0
            && high <= leaders.bar(first)
            && (!mayBeOver || high <= leaders.budgetBar(first)));
  }
}
