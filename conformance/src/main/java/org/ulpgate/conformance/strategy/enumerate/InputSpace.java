package org.ulpgate.conformance.strategy.enumerate;

import static org.ulpgate.interpreter.kernel.ScalarType.I32;

import java.util.ArrayList;
import java.util.List;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Program;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.ScalarType;

/**
 * All inputs of some types, numbered by their bit patterns side by side, the first on top. Of two
 * 16-bit inputs the upper bits of both come first, so that a block is a box, narrow in each input.
 */
public record InputSpace(List<ScalarType> types) {
  public static final int MAX_BITS = 32;

  private static final int TILE_BITS = Integer.numberOfTrailingZeros(Program.TILE);

  /** Some neighbouring bits of the number, and their place in an input. */
  private record Field(int input, int width, int shiftInInput) {}

  public int bits() {
    return types.stream().mapToInt(ScalarType::width).sum();
  }

  public boolean isEnumerable() {
    return bits() <= MAX_BITS;
  }

  public long size() {
    return 1L << bits();
  }

  /** From the lowest bits of the number up. */
  private List<Field> fields() {
    if (types.size() == 2
        && types.get(0).width() == Short.SIZE
        && types.get(1).width() == Short.SIZE) {
      int upper = Short.SIZE - TILE_BITS;
      return List.of(
          new Field(1, TILE_BITS, 0),
          new Field(0, TILE_BITS, 0),
          new Field(1, upper, TILE_BITS),
          new Field(0, upper, TILE_BITS));
    }
    List<Field> fields = new ArrayList<>();
    for (int i = types.size() - 1; i >= 0; i--) {
      fields.add(new Field(i, types.get(i).width(), 0));
    }
    return fields;
  }

  public long[] input(long index) {
    long[] input = new long[types.size()];
    long rest = index;
    for (Field field : fields()) {
      input[field.input] |= (rest & ~(-1L << field.width)) << field.shiftInInput;
      rest >>>= field.width;
    }
    return input;
  }

  /** Bounds each input over a block whose size is a power of two that divides its start. */
  public List<Range> ranges(long start, long size) {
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
  public Kernel generator() {
    Expr start = Expr.uniform(I32);
    Expr offset = Expr.input(I32);
    Expr[] patterns = new Expr[types.size()];
    int below = 0;
    for (Field field : fields()) {
      Expr bits =
          start
              .add(offset)
              .shiftRightUnsigned(below)
              .and(start.likeBits(~(-1L << field.width)))
              .shiftLeft(field.shiftInInput);
      patterns[field.input] = field.shiftInInput == 0 ? bits : patterns[field.input].or(bits);
      below += field.width;
    }
    List<Expr> inputs = new ArrayList<>();
    for (int i = 0; i < patterns.length; i++) {
      inputs.add(
          patterns[i].resize(ScalarType.integer(types.get(i).width())).bitcast(types.get(i)));
    }
    return Kernel.of(List.of(start, offset), inputs);
  }
}
