package org.ulpgate.interpreter.dialect.stablehlo;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.Tensor;

/** A window that slides over a padded tensor, with one number of each kind for each dimension. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Window(
    long[] sizes, long[] strides, long[] low, long[] high, long[] baseDilations, long[] dilations) {

  /**
   * Reads a window whose attributes may each be absent.
   *
   * @param padding a low and a high amount for each dimension; null for none
   */
  static Window of(Op op, long[] sizes, @Nullable Tensor padding, String base, String own) {
    int rank = sizes.length;
    long[] low = new long[rank];
    long[] high = new long[rank];
    if (padding != null) {
      op.require(
          padding.element().isInteger()
              && (padding.shape().equals(Shape.of(rank, 2)) || rank + padding.count() == 0),
          "needs a padding of ",
          rank,
          " pairs of integers");
      for (int d = 0; d < rank; d++) {
        low[d] = padding.integer(2 * d);
        high[d] = padding.integer(2 * d + 1);
        op.require(low[d] == (int) low[d] && high[d] == (int) high[d], "has too much padding");
      }
    }
    return new Window(
        sizes,
        positive(op, "window_strides", rank),
        low,
        high,
        positive(op, base, rank),
        positive(op, own, rank));
  }

  static @Nullable Tensor padding(Op op) {
    return op.has("padding") ? op.tensor("padding") : null;
  }

  /** A list that is all ones unless it is given. */
  static long[] positive(Op op, String attribute, int rank) {
    long[] list = op.has(attribute) ? op.integers(attribute) : Dimensions.filled(rank, 1);
    op.require(list.length == rank, "needs ", rank, " numbers as '", attribute, "'");
    for (long number : list) {
      op.require(number > 0 && number == (int) number, "cannot have ", number, " in ", attribute);
    }
    return list;
  }

  /** How many places the window takes along each dimension. */
  long[] places(long[] extents) {
    long[] places = new long[sizes.length];
    for (int d = 0; d < places.length; d++) {
      long padded = Math.addExact(dilated(extents[d], baseDilations[d]), low[d] + high[d]);
      long span = dilated(sizes[d], dilations[d]);
      boolean open = extents[d] == Shape.DYNAMIC || sizes[d] == Shape.DYNAMIC;
      places[d] =
          open
              ? Shape.DYNAMIC
              : padded <= 0 || span > padded ? 0 : (padded - span) / strides[d] + 1;
    }
    return places;
  }

  private static long dilated(long extent, long dilation) {
    return extent <= 0 ? 0 : Math.multiplyExact(extent - 1, dilation) + 1;
  }

  /** The padding as {@code pad} takes it, for a tensor that has so many other dimensions first. */
  long[][] asPad(int others) {
    long[] none = new long[others];
    long[] interior = Arrays.stream(baseDilations).map(dilation -> dilation - 1).toArray();
    return new long[][] {
      Dimensions.join(none, low), Dimensions.join(none, high), Dimensions.join(none, interior)
    };
  }

  /** The steps in storage from one place to the next, and then from one element to the next. */
  long[] steps(long[] storage) {
    long[] steps = new long[2 * storage.length];
    for (int d = 0; d < storage.length; d++) {
      steps[d] = storage[d] * strides[d];
      steps[storage.length + d] = storage[d] * dilations[d];
    }
    return steps;
  }
}
