package org.ulpgate.interpreter.kernel;

/** The integer primitives that take more than a line. */
final class IntegerBits {
  private IntegerBits() {}

  static boolean shiftsAllOut(long amount) {
    return amount < 0 || amount >= Long.SIZE;
  }

  static long toSigned(ScalarType type, double value) {
    long max = type.mask() >>> 1;
    return Math.max(~max, Math.min(max, (long) value)) & type.mask();
  }

  static long toUnsigned(ScalarType type, double value) {
    if (value >= Math.scalb(1.0, type.width())) {
      return type.mask();
    }
    return value >= 0x1p63 ? (long) (value - 0x1p63) | Long.MIN_VALUE : Math.max(0, (long) value);
  }

  static long multiplyHigh(ScalarType type, long left, long right, boolean signed) {
    long a = signed ? type.signed(left) : left;
    long b = signed ? type.signed(right) : right;
    long high = Math.multiplyHigh(a, b) + (signed ? 0 : ((a >> 63) & b) + ((b >> 63) & a));
    int width = type.width();
    return width == Long.SIZE ? high : ((high << -width) | ((a * b) >>> width)) & type.mask();
  }
}
