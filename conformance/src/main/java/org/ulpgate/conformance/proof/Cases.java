package org.ulpgate.conformance.proof;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Step;

/** Splits a condition on an input that sets a shift amount, since a constant shift is linear. */
final class Cases {
  private static final long LAST_VALUE = 255;

  private Cases() {}

  /** Conditions on the same inputs, of which one is true just where the whole is. */
  static List<Kernel> of(Kernel condition) {
    OptionalInt found = shiftInput(condition);
    if (found.isEmpty()) {
      return List.of(condition);
    }
    int position = found.getAsInt();
    ScalarType type = condition.step(position).type();
    List<Expr> inputs = condition.freshInputs();
    Expr input = inputs.get(position);
    List<Expr> cases = new ArrayList<>();
    long last = type.width() <= Byte.SIZE ? type.mask() : LAST_VALUE;
    for (long value = 0; value <= last; value++) {
      List<Expr> fixed = new ArrayList<>(inputs);
      fixed.set(position, input.likeBits(value));
      cases.add(input.eq(input.likeBits(value)).and(condition.inline(fixed).get(0)));
    }
    if (last != type.mask()) {
      cases.add(input.likeBits(last).ltUnsigned(input).and(condition.inline(inputs).get(0)));
    }
    return cases.stream().map(each -> Kernel.of(inputs, List.of(each))).toList();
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
