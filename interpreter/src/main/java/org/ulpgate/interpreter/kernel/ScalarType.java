package org.ulpgate.interpreter.kernel;

import org.jspecify.annotations.Nullable;
import org.ulpgate.numerics.format.FloatFormat;

/**
 * A float format or a signless integer of 1 to 64 bits. A value is its bit pattern, zero-extended
 * to a long. There is one instance of each type.
 */
public final class ScalarType {
  private static final ScalarType[] FLOATS = new ScalarType[FloatFormat.values().length];
  private static final ScalarType[] INTEGERS = new ScalarType[Long.SIZE + 1];

  static {
    for (FloatFormat format : FloatFormat.values()) {
      FLOATS[format.ordinal()] = new ScalarType(format, format.width());
    }
    for (int width = 1; width <= Long.SIZE; width++) {
      INTEGERS[width] = new ScalarType(null, width);
    }
  }

  public static final ScalarType BOOL = integer(1);
  public static final ScalarType I32 = integer(32);
  public static final ScalarType I64 = integer(64);
  public static final ScalarType F32 = of(FloatFormat.F32);
  public static final ScalarType F64 = of(FloatFormat.F64);

  private final @Nullable FloatFormat format;
  private final int width;

  private ScalarType(@Nullable FloatFormat format, int width) {
    this.format = format;
    this.width = width;
  }

  public static ScalarType of(FloatFormat format) {
    return FLOATS[format.ordinal()];
  }

  public static ScalarType integer(int width) {
    if (width < 1 || width > Long.SIZE) {
      throw new IllegalArgumentException("no integer type of " + width + " bits");
    }
    return INTEGERS[width];
  }

  public boolean isFloat() {
    return format != null;
  }

  public FloatFormat format() {
    if (format == null) {
      throw new IllegalStateException(this + " is not a float type");
    }
    return format;
  }

  public int width() {
    return width;
  }

  /** Whether a value needs 64-bit storage rather than 32-bit. */
  public boolean isWide() {
    return width > Integer.SIZE;
  }

  /** The pattern of all ones. */
  public long mask() {
    return -1L >>> -width;
  }

  /** A pattern read as a two's complement number. */
  public long signed(long bits) {
    return (bits << -width) >> -width;
  }

  /** Whether a pattern is a NaN; never so for an integer. */
  public boolean isNaN(long bits) {
    return format != null && format.isNaN(bits);
  }

  /** The place of a pattern in the type's order: total order for floats, signed for integers. */
  public long ordinal(long bits) {
    return format != null ? format.ordinal(bits) : signed(bits);
  }

  public long fromOrdinal(long ordinal) {
    return format != null ? format.fromOrdinal(ordinal) : ordinal & mask();
  }

  @Override
  public String toString() {
    return format != null ? format.toString() : "i" + width;
  }
}
