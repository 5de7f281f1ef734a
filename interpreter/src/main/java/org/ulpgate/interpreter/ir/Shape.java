package org.ulpgate.interpreter.ir;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The extents of a tensor. In a type, some of them or even the rank may be unknown. */
public final class Shape {
  public static final long DYNAMIC = -1;
  public static final Shape SCALAR = new Shape(new long[0], true);
  public static final Shape UNRANKED = new Shape(new long[0], false);

  private final long[] extents;
  private final boolean ranked;

  private Shape(long[] extents, boolean ranked) {
    this.extents = extents;
    this.ranked = ranked;
  }

  public static Shape of(long... extents) {
    return new Shape(extents.clone(), true);
  }

  public static Shape of(List<Long> extents) {
    return new Shape(toArray(extents), true);
  }

  /** A shape of which only the rank is known. */
  public static Shape dynamic(int rank) {
    return of(Collections.nCopies(rank, DYNAMIC));
  }

  public static long[] toArray(List<Long> values) {
    long[] array = new long[values.size()];
    for (int i = 0; i < array.length; i++) {
      array[i] = values.get(i);
    }
    return array;
  }

  /** Whether two extents may be equal at run time. */
  public static boolean compatible(long a, long b) {
    return a == b || a == DYNAMIC || b == DYNAMIC;
  }

  public boolean isRanked() {
    return ranked;
  }

  public boolean isScalar() {
    return ranked && extents.length == 0;
  }

  public boolean isStatic() {
    for (long extent : extents) {
      if (extent == DYNAMIC) {
        return false;
      }
    }
    return ranked;
  }

  public int rank() {
    return extents.length;
  }

  public long extent(int dimension) {
    return extents[dimension];
  }

  public long[] extents() {
    return extents.clone();
  }

  public Shape with(int dimension, long extent) {
    long[] changed = extents();
    changed[dimension] = extent;
    return new Shape(changed, true);
  }

  /** The number of elements of a static shape, saturating at the largest long. */
  public long count() {
    long count = 1;
    for (long extent : extents) {
      count = extent != 0 && count > Long.MAX_VALUE / extent ? Long.MAX_VALUE : count * extent;
    }
    return count;
  }

  /** How far apart neighbours along each dimension lie in row-major order. */
  public long[] strides() {
    long[] strides = new long[extents.length];
    long stride = 1;
    for (int d = extents.length - 1; d >= 0; d--) {
      strides[d] = stride;
      stride *= extents[d];
    }
    return strides;
  }

  /** The coordinates of the element at a row-major position. */
  public long[] coordinates(long position) {
    long[] coordinates = strides();
    for (int d = 0; d < coordinates.length; d++) {
      coordinates[d] = position / coordinates[d] % extents[d];
    }
    return coordinates;
  }

  /** All that two descriptions of one shape tell, or nothing if they contradict each other. */
  public Optional<Shape> merge(Shape other) {
    if (!ranked || !other.ranked || equals(other)) {
      return Optional.of(ranked ? this : other);
    }
    if (rank() != other.rank()) {
      return Optional.empty();
    }
    long[] merged = extents();
    for (int d = 0; d < merged.length; d++) {
      if (!compatible(merged[d], other.extents[d])) {
        return Optional.empty();
      }
      merged[d] = Math.max(merged[d], other.extents[d]);
    }
    return Optional.of(new Shape(merged, true));
  }

  /** The shape that NumPy's broadcasting gives, or nothing if it must fail. */
  public Optional<Shape> broadcast(Shape other) {
    if (!ranked || !other.ranked) {
      return Optional.of(UNRANKED);
    }
    if (rank() < other.rank()) {
      return other.broadcast(this);
    }
    long[] result = extents();
    for (int d = 0, at = rank() - other.rank(); d < other.rank(); d++, at++) {
      long a = result[at];
      long b = other.extents[d];
      if (a != 1 && b != 1 && !compatible(a, b)) {
        return Optional.empty();
      }
      result[at] = a == 1 ? b : b == 1 ? a : Math.max(a, b);
    }
    return Optional.of(new Shape(result, true));
  }

  /** The shape as it starts a tensor type, such as {@code 4x?x}. */
  String prefix() {
    StringBuilder text = new StringBuilder(ranked ? "" : "*x");
    for (long extent : extents) {
      text.append(extent == DYNAMIC ? "?" : Long.toString(extent)).append('x');
    }
    return text.toString();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Shape that
        && ranked == that.ranked
        && Arrays.equals(extents, that.extents);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(extents);
  }

  @Override
  public String toString() {
    return "[" + (prefix() + "]").replace("x]", "]").replace("x", ", ");
  }
}
