package org.ulpgate.conformance.spec;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.result.Witness;
import org.ulpgate.numerics.measure.Resolution;

/**
 * Of the inputs that have something in common, how many were counted and which is the worst: that
 * with the largest error, and the lowest bit pattern among equals. All evidence is made of these,
 * so it adds up in any order, over threads and over shards.
 */
public final class WorstCase {
  /**
   * The worst input.
   *
   * @param rank its error on the grid of {@link Resolution}
   * @param witness present once the input has been replayed
   * @param label what a report says of the case, if it needs words
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
  public record Example(
      double rank, long[] input, @Nullable Witness witness, @Nullable String label) {}

  /** Only one thread counts at a time; any may offer. */
  private long count;

  private volatile @Nullable Example worst;

  /** Orders inputs by their bit patterns, the first argument first. */
  public static int compare(long[] a, long[] b) {
    return Arrays.compareUnsigned(a, b);
  }

  /** Counts inputs that have no error to rank them by, of which {@code lowest} is the lowest. */
  public void add(long[] lowest, long more) {
    count += more;
    if (!hasExampleBy(lowest)) {
      offer(new Example(0, lowest.clone(), null, null));
    }
  }

  public void add(WorstCase other) {
    add(other.worst, other.count);
  }

  public void add(@Nullable Example example, long more) {
    count += more;
    offer(example);
  }

  void offer(double error, long[] input) {
    // Most offers lose, and need not wait for the lock to learn that.
    if (couldLoseTo(error, input)) {
      offer(new Example(Resolution.rank(error), input.clone(), null, null));
    }
  }

  private synchronized void offer(@Nullable Example example) {
    worst = example != null && losesTo(worst, example.rank, example.input) ? example : worst;
  }

  public boolean couldLoseTo(double error, long[] input) {
    Example own = worst;
    return own == null
        || (error >= own.rank * 0.999 - 0.001 && losesTo(own, Resolution.rank(error), input));
  }

  private static boolean losesTo(@Nullable Example own, double rank, long[] input) {
    return own == null || rank > own.rank || (rank == own.rank && compare(input, own.input) < 0);
  }

  /** Whether the example is this input or a lower one. */
  public boolean hasExampleBy(long[] input) {
    Example own = worst;
    return own != null && compare(own.input, input) <= 0;
  }

  /** Gives the example its witness and its label. */
  public synchronized void replay(Function<Example, Witness> replay, @Nullable String label) {
    Example own = worst;
    worst = own == null ? null : new Example(own.rank, own.input, replay.apply(own), label);
  }

  public long count() {
    return count;
  }

  public @Nullable Example example() {
    return worst;
  }

  public Optional<long[]> input() {
    return Optional.ofNullable(worst).map(example -> example.input.clone());
  }

  /** Of the example, or -1 before the first. */
  public double rank() {
    Example own = worst;
    return own == null ? -1 : own.rank;
  }

  /** The example may stay when the count has been added to a total, as it is counted there. */
  synchronized void clear(boolean keepsExample) {
    count = 0;
    worst = keepsExample ? worst : null;
  }
}
