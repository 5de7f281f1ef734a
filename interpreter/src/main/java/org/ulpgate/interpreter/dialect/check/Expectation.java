package org.ulpgate.interpreter.dialect.check;

import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.Decimals;
import org.ulpgate.numerics.format.FloatFormat;

/** What a check asks of each pair of elements, as StableHLO defines it. */
sealed interface Expectation {
  /** The largest unsigned distance: that of a NaN or an infinity from anything else. */
  long APART = -1;

  boolean holds(Tensor got, Tensor expected, int position);

  String wanted();

  /** IEEE 754's equality: the zeros are equal, and NaN equals nothing. */
  record Equal() implements Expectation {
    @Override
    public boolean holds(Tensor got, Tensor expected, int position) {
      ScalarType type = got.element().scalar();
      return distance(got, expected, position) == 0
          && !type.isNaN(got.bits(0, position))
          && !type.isNaN(got.bits(got.element().partCount() - 1, position));
    }

    @Override
    public String wanted() {
      return "equality";
    }
  }

  /** An absolute tolerance on each part, where NaN matches NaN. Integers must be equal. */
  record Near(double tolerance) implements Expectation {
    @Override
    public boolean holds(Tensor got, Tensor expected, int position) {
      ElementType type = got.element();
      boolean holds = true;
      for (int part = 0; part < type.partCount(); part++) {
        long a = got.bits(part, position);
        long b = expected.bits(part, position);
        holds &=
            distance(type, a, b) == 0
                || (type.scalar().isFloat()
                    && Math.abs(type.format().decode(a) - type.format().decode(b)) <= tolerance);
      }
      return holds;
    }

    @Override
    public String wanted() {
      return "a difference of at most " + Decimals.shortest(tolerance);
    }
  }

  /** A distance between two unsigned bounds. */
  record Close(long least, long most) implements Expectation {
    @Override
    public boolean holds(Tensor got, Tensor expected, int position) {
      long distance = distance(got, expected, position);
      return Long.compareUnsigned(least, distance) <= 0
          && Long.compareUnsigned(distance, most) <= 0;
    }

    @Override
    public String wanted() {
      return "distance " + Long.toUnsignedString(least) + " to " + Long.toUnsignedString(most);
    }
  }

  /** The unsigned number of steps between two elements; the larger one of complex parts. */
  static long distance(Tensor got, Tensor expected, int position) {
    long largest = 0;
    for (int part = 0; part < got.element().partCount(); part++) {
      long own = distance(got.element(), got.bits(part, position), expected.bits(part, position));
      largest = Long.compareUnsigned(own, largest) > 0 ? own : largest;
    }
    return largest;
  }

  private static long distance(ElementType type, long a, long b) {
    if (type.isUnsigned()) {
      return Long.compareUnsigned(a, b) < 0 ? b - a : a - b;
    }
    long x = type.scalar().ordinal(a);
    long y = type.scalar().ordinal(b);
    if (type.scalar().isFloat()) {
      FloatFormat format = type.format();
      if (!Double.isFinite(format.decode(a)) || !Double.isFinite(format.decode(b))) {
        return a == b || (format.isNaN(a) && format.isNaN(b)) ? 0 : APART;
      }
      // The two zeros count as one value.
      x += x < 0 ? 1 : 0;
      y += y < 0 ? 1 : 0;
    }
    return x < y ? y - x : x - y;
  }
}
