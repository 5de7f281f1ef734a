package org.ulpgate.interpreter.kernel;

import java.util.Arrays;
import java.util.List;

/** A mutable array of bit patterns of one type: ints up to 32 bits, longs above. */
public final class Column {
  private static final int[] NO_INTS = {};
  private static final long[] NO_LONGS = {};

  private final ScalarType type;
  private final boolean wide;
  private final int[] ints;
  private final long[] longs;

  public Column(ScalarType type, int length) {
    this.type = type;
    this.wide = type.isWide();
    this.ints = wide ? NO_INTS : new int[length];
    this.longs = wide ? new long[length] : NO_LONGS;
  }

  /** A column of one tile, as a {@link Program} takes. */
  public static Column tile(ScalarType type) {
    return new Column(type, Program.TILE);
  }

  public static List<Column> tiles(List<ScalarType> types) {
    return types.stream().map(Column::tile).toList();
  }

  /** Reads one lane of several columns. */
  public static void gather(List<Column> columns, int lane, long[] into) {
    for (int i = 0; i < into.length; i++) {
      into[i] = columns.get(i).get(lane);
    }
  }

  /** The reverse of {@link #gather}. */
  public static void scatter(long[] from, List<Column> columns, int lane) {
    for (int i = 0; i < from.length; i++) {
      columns.get(i).set(lane, from[i]);
    }
  }

  public ScalarType type() {
    return type;
  }

  public int length() {
    return wide ? longs.length : ints.length;
  }

  public long get(int index) {
    return wide ? longs[index] : Integer.toUnsignedLong(ints[index]);
  }

  public void set(int index, long bits) {
    if (wide) {
      longs[index] = bits;
    } else {
      ints[index] = (int) bits;
    }
  }

  /** An element of an f64 column. */
  public double getDouble(int index) {
    return Double.longBitsToDouble(longs[index]);
  }

  public void setDouble(int index, double value) {
    longs[index] = Double.doubleToRawLongBits(value);
  }

  /** Whether the first so many elements are all the same. */
  public boolean isConstant(int count) {
    return matches(this, 1, count - 1);
  }

  /** Whether the first so many elements equal those of another column from some place on. */
  public boolean matches(Column other, int from, int count) {
    return wide
        ? Arrays.equals(longs, 0, count, other.longs, from, from + count)
        : Arrays.equals(ints, 0, count, other.ints, from, from + count);
  }

  public void fill(long bits) {
    Arrays.fill(ints, (int) bits);
    Arrays.fill(longs, bits);
  }

  public void copyTo(int from, Column target, int to, int count) {
    System.arraycopy(array(), from, target.array(), to, count);
  }

  /** The backing {@code int[]} or {@code long[]}, for bulk access. */
  public Object array() {
    return wide ? longs : ints;
  }
}
