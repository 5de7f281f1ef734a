package org.ulpgate.conformance.spec;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How many inputs had something in common, and the lowest bit pattern among them. */
public final class Occurrences {
  private long count;
  private long @Nullable [] first;

  /** Counts inputs of which {@code lowest} is the lowest. */
  public void add(long[] lowest, long more) {
    count += more;
    if (first == null || WorstCase.compare(lowest, first) < 0) {
      first = lowest.clone();
    }
  }

  public void add(Occurrences other) {
    if (other.first != null) {
      add(other.first, other.count);
    }
  }

  void addCopy(Occurrences original, long distance) {
    if (original.first != null) {
      add(new long[] {original.first[0] + distance}, original.count);
    }
  }

  /** Counts inputs from {@code least} on, unless one of them might have to become the example. */
  public boolean tryAdd(long[] least, long more) {
    boolean added = more == 0 || hasExampleBy(least);
    count += added ? more : 0;
    return added;
  }

  /** Whether the example is this input or an earlier one. */
  public boolean hasExampleBy(long[] input) {
    return first != null && WorstCase.compare(first, input) <= 0;
  }

  public long count() {
    return count;
  }

  public Optional<long[]> first() {
    return Optional.ofNullable(first).map(long[]::clone);
  }

  /** Forgets the count. The example stays, as it is still one of the inputs counted elsewhere. */
  void restart() {
    count = 0;
  }
}
