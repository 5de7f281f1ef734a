package org.ulpgate.conformance.strategy.smt;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Step;

/** Splits a condition on an input that sets a shift amount, since a constant shift is linear. */
final class Cases {
  private static final long LAST_VALUE = 255;

  private Cases() {}

  /** Conditions on the same inputs, of which one is true just where the whole is. */
  static Stream<Kernel> of(Kernel condition) {
    OptionalInt found = shiftInput(condition);
    if (found.isEmpty()) {
      return Stream.of(condition);
    }
    int position = found.getAsInt();
    ScalarType type = condition.step(position).type();
    long last = type.width() <= Byte.SIZE ? type.mask() : LAST_VALUE + 1;
    return LongStream.rangeClosed(0, last).mapToObj(value -> at(condition, position, value));
  }

  /** One case for each value up to the last, and one for all the values past it. */
  private static Kernel at(Kernel condition, int position, long value) {
    List<Expr> inputs = condition.freshInputs();
    Expr input = inputs.get(position);
    List<Expr> arguments = new ArrayList<>(inputs);
    Expr chosen = input.likeBits(LAST_VALUE).ltUnsigned(input);
    if (value <= LAST_VALUE) {
      arguments.set(position, input.likeBits(value));
      chosen = input.eq(input.likeBits(value));
    }
    return Kernel.of(inputs, List.of(chosen.and(condition.inline(arguments).get(0))));
  }

  /** The first input that alone determines the amount of some shift. */
  private static OptionalInt shiftInput(Kernel kernel) {
    List<BitSet> sources = new ArrayList<>();
    for (Step step : kernel.steps()) {
      BitSet inputs = new BitSet();
      if (step.primitive().isInput()) {
        inputs.set(sources.size());
      }
      for (int i = 0; i < step.arity(); i++) {
        inputs.or(sources.get(step.operand(i)));
      }
      sources.add(inputs);
      if (isShift(step) && sources.get(step.operand(1)).cardinality() == 1) {
        return OptionalInt.of(sources.get(step.operand(1)).nextSetBit(0));
      }
    }
    return OptionalInt.empty();
  }

  private static boolean isShift(Step step) {
    return switch (step.primitive()) {
      case SHIFT_LEFT, SHIFT_RIGHT_SIGNED, SHIFT_RIGHT_UNSIGNED -> true;
      default -> false;
    };
  }
}
