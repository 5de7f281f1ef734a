package org.ulpgate.interpreter.kernel;

import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.precise.Directed;

/** The float primitives that take more than a line. */
final class FloatBits {
  private FloatBits() {}

  static long fma(Operation op, long[] operands) {
    double a = op.decode(operands[0]);
    double b = op.decode(operands[1]);
    double c = op.decode(operands[2]);
    FloatFormat format = op.type().format();
    if (format == FloatFormat.F64) {
      return format.encode(Math.fma(a, b, c));
    }
    // The product is exact in a double; what the sum loses breaks ties.
    double sum = a * b + c;
    return format.encode(sum, Directed.sumError(a * b, c, sum));
  }

  static long call(Operation op, long[] operands) {
    double[] arguments = new double[op.function().arity()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = op.decode(operands[i]);
    }
    return op.function().round(op.type().format(), arguments);
  }

  static double roundAway(double value) {
    double even = Math.rint(value);
    return Math.abs(value - even) == 0.5 ? value + Math.copySign(0.5, value) : even;
  }

  static long copySign(FloatFormat format, long magnitude, long sign) {
    long unsigned = magnitude & ~format.signMask();
    // Where the pattern of -0 is the NaN, neither zero nor NaN has a sign to change.
    return unsigned == 0 && !format.hasNegativeZero()
        ? magnitude
        : unsigned | (sign & format.signMask());
  }

  static long fromInteger(Operation op, long value, boolean signed) {
    double high = (double) (signed ? value >> 32 : value >>> 32) * 0x1p32;
    double low = (double) (value & 0xffffffffL);
    return op.type().format().encode(high + low, Directed.sumError(high, low, high + low));
  }
}
