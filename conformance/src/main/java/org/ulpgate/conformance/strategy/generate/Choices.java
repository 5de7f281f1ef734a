package org.ulpgate.conformance.strategy.generate;

/**
 * The decisions that a generator makes. Smaller choices give simpler values, so a source that
 * shrinks its choices toward zero shrinks the value toward a short, readable one.
 */
public interface Choices {
  /** A number from 0 to {@code max}, both read as unsigned. */
  long upTo(long max);

  /** Maps 64 bits onto 0 to {@code max}, in order. The slight bias does no harm. */
  static long scale(long bits, long max) {
    long count = max + 1;
    return count == 0
        ? bits
        : Math.multiplyHigh(bits, count) + ((bits >> 63) & count) + ((count >> 63) & bits);
  }

  default int below(int count) {
    return (int) upTo(count - 1);
  }

  default boolean flip() {
    return upTo(1) == 1;
  }

  /** A number from {@code low} to {@code high}, the simplest being the one nearest zero. */
  default int between(int low, int high) {
    int choice = below(high - low + 1);
    int origin = Math.max(low, Math.min(high, 0));
    int bothWays = Math.min(high - origin, origin - low);
    if (choice <= 2 * bothWays) {
      return origin + (choice % 2 == 1 ? (choice + 1) / 2 : -choice / 2);
    }
    return high - origin > bothWays ? origin + choice - bothWays : origin - choice + bothWays;
  }

  /** A number of up to {@code maxBits} bits, each length as likely as any other. */
  default long ofAnyLength(int maxBits) {
    int bits = below(maxBits + 1);
    return bits == 0 ? 0 : (1L << (bits - 1)) | upTo((1L << (bits - 1)) - 1);
  }

  /** Like {@link #ofAnyLength}, with either sign. */
  default long offset(int maxBits) {
    long size = ofAnyLength(maxBits);
    // Without a branch, which would be mispredicted half the time.
    return size * (1 - 2 * upTo(1));
  }
}
