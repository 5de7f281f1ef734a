package org.ulpgate.conformance.strategy.search;

import java.util.Arrays;
import java.util.stream.LongStream;
import org.ulpgate.conformance.strategy.generate.Inputs;
import org.ulpgate.conformance.strategy.generate.SpecialValues;
import org.ulpgate.interpreter.kernel.Range;

/** The cross product of each input's special values, as many of them as a size allows. */
public final class Grid {
  private final long[][] axes;
  private final long size;

  public Grid(Inputs inputs, long maxSize) {
    this.axes = new long[inputs.size()][];
    int perAxis = (int) Math.min(1024, StrictMath.pow(maxSize + 0.5, 1.0 / axes.length));
    long product = 1;
    for (int i = 0; i < axes.length; i++) {
      Range range = inputs.range(i);
      LongStream ends = LongStream.of(range.lowBits(), range.highBits());
      axes[i] =
          LongStream.concat(Arrays.stream(SpecialValues.of(range.type())), ends)
              .filter(range::contains)
              .distinct()
              .limit(Math.max(1, perAxis))
              .toArray();
      product *= axes[i].length;
    }
    this.size = product;
  }

  public long size() {
    return size;
  }

  public void get(long index, long[] input) {
    long rest = index;
    for (int i = 0; i < axes.length; i++) {
      input[i] = axes[i][(int) (rest % axes[i].length)];
      rest /= axes[i].length;
    }
  }
}
