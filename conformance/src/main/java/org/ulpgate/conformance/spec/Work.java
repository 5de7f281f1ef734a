package org.ulpgate.conformance.spec;

import java.util.Optional;
import org.ulpgate.conformance.result.Coverage;

/**
 * How much of a strategy's work some evidence stands for. Work comes in pieces, which shards share.
 *
 * @param owed how many pieces fell to the shards that the evidence is from
 * @param due how many pieces there are, in all shards together
 * @param patterns how many bit patterns an enumeration visits, those outside the range included; 0
 *     for any other strategy
 * @param proved whether a proof has shown that no input fails
 */
public record Work(long done, long owed, long due, long patterns, boolean proved) {
  public boolean isComplete() {
    return done == due;
  }

  /** Empty unless both divide the same work. */
  public Optional<Work> plus(Work other) {
    return due == other.due && patterns == other.patterns
        ? Optional.of(
            new Work(done + other.done, owed + other.owed, due, patterns, proved || other.proved))
        : Optional.empty();
  }

  /** Only here does a check come to be called exhaustive or proved. */
  public Coverage coverage(Evidence evidence) {
    if (!isComplete() || patterns == 0) {
      return isComplete() && proved ? Coverage.PROVED : Coverage.SEARCH;
    }
    if (evidence.counts().inputs() != patterns) {
      throw new IllegalStateException(
          "a sweep saw " + evidence.counts().inputs() + " of " + patterns + " inputs");
    }
    return Coverage.EXHAUSTIVE;
  }

  /** The same pieces, with no claim on the inputs that were not tried. */
  public Work asSearch() {
    return new Work(done, owed, due, 0, false);
  }
}
