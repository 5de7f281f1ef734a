package org.ulpgate.interpreter.bound;

import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.taylor.TaylorModel;

/** What holds of one step's value on a piece. One instance stands for one value at each input. */
public final class Enclosed {
  /** The quantum of zero, and negated that of a number of which nothing is known. */
  static final int ANY_QUANTUM = 1 << 20;

  final Range range;

  /** The number, signed if an integer. Known only where all values are finite. */
  final TaylorModel model;

  /** Every finite value is a multiple of {@code 2^quantum}. */
  final int quantum;

  /** No float has more bits from its first one to its last. */
  final int digits;

  /** Where the value, or one that it depends on, jumps. */
  final @Nullable Cut jump;

  /** If known, the value is the float nearest to this. */
  TaylorModel unrounded = TaylorModel.UNKNOWN;

  /** The quantum and the digits are improved by what the range tells. */
  Enclosed(Range range, TaylorModel model, int quantum, int digits, @Nullable Cut jump) {
    this.range = range;
    this.model = model;
    this.jump = jump;
    if (range.type().isFloat()) {
      FloatFormat format = range.type().format();
      int least = format.ulpExponent(exponent(range.leastSize()));
      this.quantum = Math.min(Math.max(quantum, least), ANY_QUANTUM);
      int room = Math.max(1, exponent(range.largestSize()) + 1 - this.quantum);
      this.digits = Math.min(Math.min(digits, room), format.precision());
    } else {
      this.quantum = Math.min(Math.max(quantum, 0), Long.SIZE);
      this.digits = Long.SIZE;
    }
  }

  static Enclosed constant(Range point) {
    if (!point.type().isFloat()) {
      int zeros = Long.numberOfTrailingZeros(point.low());
      return new Enclosed(point, TaylorModel.of(point.low()), zeros, Long.SIZE, null);
    }
    double value = point.lowValue();
    int zeros = Long.numberOfTrailingZeros(Double.doubleToRawLongBits(value) | (1L << 52));
    int quantum = value == 0 ? ANY_QUANTUM : Math.max(Math.getExponent(value), -1022) - 52 + zeros;
    return new Enclosed(point, TaylorModel.of(value), quantum, Long.SIZE, null);
  }

  /** The place of a double's leading bit; below all others for zero, and above for NaN. */
  static int exponent(double size) {
    return size < Double.MIN_NORMAL ? Math.getExponent(size * 0x1p64) - 64 : Math.getExponent(size);
  }

  public Range range() {
    return range;
  }

  public TaylorModel model() {
    return model;
  }

  public TaylorModel unrounded() {
    return unrounded;
  }

  public @Nullable Cut jump() {
    return jump;
  }

  boolean isFinite() {
    return !model.isUnknown();
  }

  boolean isNegative() {
    return range.high() < 0;
  }

  /** Whether it is a constant float of the form {@code +-2^quantum}. */
  boolean isPowerOfTwo() {
    return range.isPoint() && isFinite() && range.lowValue() != 0 && digits == 1;
  }
}
