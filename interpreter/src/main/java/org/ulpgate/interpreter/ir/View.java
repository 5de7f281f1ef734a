package org.ulpgate.interpreter.ir;

import java.util.Arrays;
import java.util.stream.LongStream;
import org.ulpgate.interpreter.kernel.Column;

/**
 * A strided selection from row-major storage: the element at given coordinates lies at {@code
 * offset + sum(coordinate * stride)}. Broadcasts, slices, transposes and reversals are all views.
 */
public final class View {
  private final Shape shape;
  private final long offset;
  private final long[] strides;

  public View(Shape shape, long offset, long[] strides) {
    this.shape = shape;
    this.offset = offset;
    this.strides = strides.clone();
  }

  /** Every element in order. */
  public static View of(Shape shape) {
    return new View(shape, 0, shape.strides());
  }

  /** The first element everywhere. */
  public static View repeating(Shape shape) {
    return new View(shape, 0, new long[shape.rank()]);
  }

  /** A box of a whole, from a corner in steps of given sizes. */
  public static View box(Shape whole, Shape box, long[] corner, long[] steps) {
    long[] strides = whole.strides();
    long offset = 0;
    for (int d = 0; d < strides.length; d++) {
      offset += corner[d] * strides[d];
      strides[d] *= steps[d];
    }
    return new View(box, offset, strides);
  }

  public static View box(Shape whole, Shape box, long[] corner) {
    long[] steps = new long[corner.length];
    Arrays.fill(steps, 1);
    return box(whole, box, corner, steps);
  }

  /** A source whose dimension d becomes {@code dimensions[d]}, repeated along the others. */
  public static View broadcast(Shape source, Shape result, long[] dimensions) {
    long[] own = source.strides();
    long[] strides = new long[result.rank()];
    for (int d = 0; d < own.length; d++) {
      strides[(int) dimensions[d]] = source.extent(d) == 1 ? 0 : own[d];
    }
    return new View(result, 0, strides);
  }

  /** A source broadcast as in NumPy, where the last dimensions line up. */
  public static View trailing(Shape source, Shape result) {
    return broadcast(source, result, trailingDimensions(source.rank(), result.rank()));
  }

  /** The last {@code count} dimensions of a rank. */
  public static long[] trailingDimensions(int count, int rank) {
    return LongStream.range(rank - count, rank).toArray();
  }

  /** A source whose dimension {@code order[d]} becomes d. */
  public static View transposed(Shape source, long[] order) {
    return new View(
        Shape.of(permute(source.extents(), order)), 0, permute(source.strides(), order));
  }

  private static long[] permute(long[] values, long[] order) {
    long[] permuted = new long[order.length];
    for (int d = 0; d < order.length; d++) {
      permuted[d] = values[(int) order[d]];
    }
    return permuted;
  }

  public Shape shape() {
    return shape;
  }

  /** Its first so many dimensions, at index 0 of the others. */
  public View outer(int rank) {
    return new View(
        Shape.of(Arrays.copyOf(shape.extents(), rank)), offset, Arrays.copyOf(strides, rank));
  }

  /** Its other dimensions, as distances from an element of {@link #outer}. */
  public View inner(int rank) {
    int end = strides.length;
    return new View(
        Shape.of(Arrays.copyOfRange(shape.extents(), rank, end)),
        0,
        Arrays.copyOfRange(strides, rank, end));
  }

  /** With one index left of each of its first so many dimensions that only repeats the rest. */
  public View withoutRepeats(int rank) {
    long[] extents = shape.extents();
    for (int d = 0; d < rank; d++) {
      extents[d] = strides[d] == 0 ? Math.min(1, extents[d]) : extents[d];
    }
    return new View(Shape.of(extents), offset, strides);
  }

  /** Where each element lies in the storage, in row-major order. */
  public int[] positions() {
    int[] positions = new int[Math.toIntExact(shape.count())];
    if (positions.length > 0) {
      positions[0] = (int) offset;
      for (int d = strides.length - 1, known = 1; d >= 0; d--) {
        int end = known * (int) shape.extent(d);
        for (int i = known; i < end; i++) {
          positions[i] = positions[i - known] + (int) strides[d];
        }
        known = end;
      }
    }
    return positions;
  }

  /** Whether it reads the storage from its start, element after element. */
  public boolean isRowMajor() {
    long[] dense = shape.strides();
    for (int d = 0; d < dense.length; d++) {
      if (strides[d] != dense[d] && shape.extent(d) != 1) {
        return false;
      }
    }
    return offset == 0;
  }

  static void copy(Column source, View from, Column target, View to) {
    Shape shape = from.shape;
    if (shape.isScalar()) {
      target.set((int) to.offset, source.get((int) from.offset));
    } else if (shape.count() > 0) {
      copy(source, from, from.offset, target, to, to.offset, 0);
    }
  }

  private static void copy(
      Column source, View from, long read, Column target, View to, long write, int dimension) {
    int extent = (int) from.shape.extent(dimension);
    long readStep = from.strides[dimension];
    long writeStep = to.strides[dimension];
    if (dimension < from.shape.rank() - 1) {
      for (int i = 0; i < extent; i++) {
        copy(source, from, read + i * readStep, target, to, write + i * writeStep, dimension + 1);
      }
    } else if (readStep == 1 && writeStep == 1) {
      source.copyTo((int) read, target, (int) write, extent);
    } else {
      for (int i = 0; i < extent; i++) {
        target.set((int) (write + i * writeStep), source.get((int) (read + i * readStep)));
      }
    }
  }
}
