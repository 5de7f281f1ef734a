package org.ulpgate.numerics.measure;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.ulpgate.numerics.format.FloatFormat;

/**
 * Counts results by how many values of their format they lie from the correctly rounded one: 0, 1,
 * 2, up to 4, up to 8 and so on. Unlike bins of real error, these are exact once rounding is.
 */
public final class Histogram {
  /** The last bin takes all beyond 2^20 steps, and every wrong NaN or infinity. */
  public static final int BINS = 23;

  private final long[] counts = new long[BINS];

  /** The most steps in a bin other than the last. */
  public static int limit(int bin) {
    return bin == 0 ? 0 : 1 << (bin - 1);
  }

  public static int bin(long steps) {
    return steps == 0
        ? 0
        : Math.min(BINS - 1, 1 + Long.SIZE - Long.numberOfLeadingZeros(steps - 1));
  }

  /** The bin of a result. The wrong zero is one step off. */
  public static int bin(FloatFormat format, long got, long rounded) {
    if (got == rounded || (format.isNaN(got) && format.isNaN(rounded))) {
      return 0;
    }
    if (!Double.isFinite(format.decode(got)) || !Double.isFinite(format.decode(rounded))) {
      return BINS - 1;
    }
    long a = got & ~format.signMask();
    long b = rounded & ~format.signMask();
    boolean sameSign = ((got ^ rounded) & format.signMask()) == 0;
    return Math.max(1, bin(sameSign ? Math.abs(a - b) : a + b));
  }

  public void add(int bin, long count) {
    counts[bin] += count;
  }

  public void add(Histogram other) {
    for (int bin = 0; bin < BINS; bin++) {
      counts[bin] += other.counts[bin];
    }
  }

  public void clear() {
    Arrays.fill(counts, 0);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Histogram histogram && Arrays.equals(counts, histogram.counts);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(counts);
  }

  public long count(int bin) {
    return counts[bin];
  }

  public long notCorrectlyRounded() {
    long sum = 0;
    for (int bin = 1; bin < BINS; bin++) {
      sum += counts[bin];
    }
    return sum;
  }
}
