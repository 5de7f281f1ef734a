package org.ulpgate.conformance.generate;

import java.util.SplittableRandom;

/** Random choices that depend on a seed and a stream number alone, on any JDK. */
public final class SeededChoices implements Choices {
  private final SplittableRandom random;

  public SeededChoices(long seed, long stream) {
    long base = new SplittableRandom(seed).nextLong();
    this.random = new SplittableRandom(new SplittableRandom(base + stream).nextLong());
  }

  @Override
  public long upTo(long max) {
    // Only nextLong() is the same in every JDK. The slight bias does no harm.
    long bits = random.nextLong();
    if (max < 0 || max == Long.MAX_VALUE) {
      return max == -1 ? bits : Long.remainderUnsigned(bits, max + 1);
    }
    return Math.multiplyHigh(bits, max + 1) + ((bits >> 63) & (max + 1));
  }
}
