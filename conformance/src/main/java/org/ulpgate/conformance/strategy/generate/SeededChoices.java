package org.ulpgate.conformance.strategy.generate;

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
    // Only nextLong() is the same in every JDK.
    return Choices.scale(random.nextLong(), max);
  }
}
