package org.ulpgate.conformance.tool.explain;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ulpgate.interpreter.exact.ExactValue;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Operation;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Step;

/** Finds where integers wrap around, and whether that is what makes a result wrong. */
final class Wraparound {
  private Wraparound() {}

  /** Whether a line's result does not fit its type; signless integers count as signed. */
  static boolean wraps(Line line, long[] cells) {
    return wraps(line, cells, !line.result().element.type().isUnsigned());
  }

  static boolean wraps(Line line, long[] cells, boolean signed) {
    ScalarType type = line.result().type();
    if (!mayWrap(line)) {
      return false;
    }
    long[] trace = line.trace(cells);
    int last = line.kernel.outputs().get(0);
    Step step = line.kernel.step(last);
    BigInteger a = number(type, trace[step.operand(0)], signed);
    BigInteger b = number(type, trace[step.operand(1)], signed);
    return !whole(line, a, b).equals(number(type, trace[last], signed));
  }

  static boolean mayWrap(Line line) {
    return line.is(Primitive.ADD, Primitive.SUBTRACT, Primitive.MULTIPLY, Primitive.SHIFT_LEFT)
        && line.result().type() != ScalarType.BOOL;
  }

  /** What a line that may wrap gives in integers without a width. */
  static BigInteger whole(Line line, BigInteger a, BigInteger b) {
    return switch (line.kernel.step(line.kernel.outputs().get(0)).primitive()) {
      case ADD -> a.add(b);
      case SUBTRACT -> a.subtract(b);
      case MULTIPLY -> a.multiply(b);
      default -> a.shiftLeft(b.abs().min(BigInteger.valueOf(Long.SIZE)).intValue());
    };
  }

  private static BigInteger number(ScalarType type, long bits, boolean signed) {
    return signed
        ? BigInteger.valueOf(type.signed(bits))
        : new BigInteger(Long.toUnsignedString(bits));
  }

  /** The first line that wraps, if the same program in 64-bit integers gives what is due. */
  static Optional<Line> harmfulWrap(Shares shares) {
    Trace run = shares.run;
    Kernel kernel = run.flow.kernel(List.of(run.flow.cells.get(shares.goal.cell())));
    if (kernel.steps().stream().anyMatch(step -> step.type().isFloat())) {
      return Optional.empty();
    }
    ScalarType type = shares.got().type();
    for (boolean signed : new boolean[] {true, false}) {
      Optional<Line> first =
          shares.path.stream().filter(line -> wraps(line, run.bits, signed)).findFirst();
      if (first.isPresent()
          && shares.goal.isMetBy(
              ExactValue.of(type, widely(kernel, run.input, signed) & type.mask()))) {
        return first;
      }
    }
    return Optional.empty();
  }

  private static long widely(Kernel kernel, long[] input, boolean signed) {
    List<Long> inputs =
        IntStream.range(0, input.length)
            .mapToObj(i -> extended(kernel.step(i).type(), input[i], signed))
            .toList();
    List<Long> values =
        kernel.interpret(
            inputs,
            (step, operands) -> {
              Operation narrow = step.operation();
              long constant = extended(narrow.type(), narrow.constant(), signed);
              return new Operation(
                      narrow.primitive(),
                      wide(narrow.type()),
                      wide(narrow.operandType()),
                      constant,
                      null)
                  .apply(operands.stream().mapToLong(Long::longValue).toArray());
            });
    return kernel.outputsOf(values).get(0);
  }

  private static ScalarType wide(ScalarType type) {
    return type == ScalarType.BOOL ? type : ScalarType.I64;
  }

  private static long extended(ScalarType type, long bits, boolean signed) {
    return signed && type != ScalarType.BOOL ? type.signed(bits) : bits;
  }
}
