package org.ulpgate.conformance.spec;

import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ulpgate.numerics.measure.Resolution;

/**
 * The input with the largest error so far, the lowest bit pattern among equals. Threads share one,
 * so that each can skip what cannot win; the outcome does not depend on the order of offers.
 */
public final class WorstCase {
  private static final class Entry {
    final double rank;
    final long[] input;

    Entry(double rank, long[] input) {
      this.rank = rank;
      this.input = input;
    }
  }

  private volatile @Nullable Entry best;

  /** Orders inputs by their bit patterns, the first argument first. */
  public static int compare(long[] a, long[] b) {
    return Arrays.compareUnsigned(a, b);
  }

  /** No input from {@code first} on can become the worst with an error of at most this. */
  double bar(long[] first) {
    Entry entry = best;
    if (entry == null) {
      return -1;
    }
    return compare(first, entry.input) >= 0
        ? Resolution.within(entry.rank)
        : Resolution.below(entry.rank);
  }

  boolean couldLose(double error, long[] input) {
    Entry entry = best;
    if (entry == null) {
      return true;
    }
    if (error < entry.rank * 0.999 - 0.001) {
      return false;
    }
    double rank = Resolution.rank(error);
    return rank > entry.rank || (rank == entry.rank && compare(input, entry.input) < 0);
  }

  void offer(double error, long[] input) {
    // Most offers lose, and need not wait for the lock to learn that.
    if (couldLose(error, input)) {
      offer(new Entry(Resolution.rank(error), input.clone()));
    }
  }

  void offer(WorstCase other) {
    offer(other.best);
  }

  private synchronized void offer(@Nullable Entry entry) {
    Entry own = best;
    if (entry != null
        && (own == null
            || entry.rank > own.rank
            || (entry.rank == own.rank && compare(entry.input, own.input) < 0))) {
      best = entry;
    }
  }

  synchronized void clear() {
    best = null;
  }

  /** The error on the grid of {@link Resolution}, or -1 before the first offer. */
  public double rank() {
    Entry entry = best;
    return entry == null ? -1 : entry.rank;
  }

  public Optional<long[]> input() {
    return Optional.ofNullable(best).map(entry -> entry.input.clone());
  }
}
