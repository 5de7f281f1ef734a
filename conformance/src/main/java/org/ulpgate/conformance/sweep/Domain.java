package org.ulpgate.conformance.sweep;

import static org.ulpgate.interpreter.kernel.ScalarType.I32;

import java.util.ArrayList;
import java.util.List;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.ScalarType;

/** All inputs of some types, numbered by their bit patterns side by side, the first on top. */
public record Domain(List<ScalarType> types) {
  public static final int MAX_BITS = 32;

  public int bits() {
    return types.stream().mapToInt(ScalarType::width).sum();
  }

  public boolean isEnumerable() {
    return bits() <= MAX_BITS;
  }

  long size() {
    return 1L << bits();
  }

  long[] input(long index) {
    long[] input = new long[types.size()];
    long rest = index;
    for (int i = input.length - 1; i >= 0; i--) {
      input[i] = rest & types.get(i).mask();
      rest >>>= types.get(i).width();
    }
    return input;
  }

  /** Bounds each input over a block whose size is a power of two that divides its start. */
  List<Range> ranges(long start, long size) {
    long[] first = input(start);
    long[] last = input(start + size - 1);
    List<Range> ranges = new ArrayList<>(first.length);
    for (int i = 0; i < first.length; i++) {
      ScalarType type = types.get(i);
      boolean everyPattern = last[i] - first[i] == type.mask();
      ranges.add(everyPattern ? Range.all(type) : Range.between(type, first[i], last[i]));
    }
    return ranges;
  }

  /** From a uniform start and each lane's offset to the inputs. */
  Kernel generator() {
    Expr start = Expr.uniform(I32);
    Expr offset = Expr.input(I32);
    List<Expr> inputs = new ArrayList<>();
    int below = bits();
    for (ScalarType type : types) {
      below -= type.width();
      Expr field = start.add(offset).shiftRightUnsigned(below);
      inputs.add(field.resize(ScalarType.integer(type.width())).bitcast(type));
    }
    return Kernel.of(List.of(start, offset), inputs);
  }
}
