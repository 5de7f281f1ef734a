package org.ulpgate.conformance.strategy.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ulpgate.conformance.strategy.generate.Choices;
import org.ulpgate.conformance.strategy.generate.Inputs;
import org.ulpgate.conformance.strategy.generate.TensorPatterns;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.numerics.format.FloatFormat;

/**
 * Traces the thresholds inside a kernel back to its inputs.
 *
 * <p>Each step has a coarse state: how a comparison's operands are ordered, or a float's sign and
 * class. Where two inputs give a step different states, bisection between them finds neighbouring
 * inputs that do. That one method finds branch points, cancellations, roots, poles, cuts and the
 * edges of overflow and underflow, however deep they lie.
 */
public final class Landmarks {
  private final Kernel kernel;
  private final Inputs inputs;
  private final Optional<TensorPatterns> tensors;

  /** How often each step has been traced; the least traced goes next. */
  private final int[] visits;

  public Landmarks(Kernel kernel, Inputs inputs) {
    this(kernel, inputs, Optional.empty());
  }

  /** A reduction of independent elements is never small, so half the lines start at a pattern. */
  public Landmarks(Kernel kernel, Inputs inputs, Optional<TensorPatterns> tensors) {
    this.kernel = kernel;
    this.tensors = tensors;
    this.inputs = inputs;
    this.visits = new int[kernel.steps().size()];
  }

  /** Tries so many random lines; each that crosses a threshold gives the inputs on both sides. */
  public List<long[]> find(int attempts, Choices choices) {
    List<long[]> found = new ArrayList<>();
    long[] from = new long[inputs.size()];
    long[] other = new long[inputs.size()];
    for (int attempt = 0; attempt < attempts; attempt++) {
      if (tensors.isPresent() && choices.flip()) {
        tensors.get().draw(choices.below(TensorPatterns.PERIOD), choices, from);
      } else {
        inputs.draw(choices, from);
      }
      inputs.draw(choices, other);
      int axis = choices.below(from.length);
      long[] to = from.clone();
      to[axis] = other[axis];
      long[] values = kernel.trace(from);
      int step = leastTracedChange(values, kernel.trace(to), choices);
      if (step >= 0) {
        visits[step]++;
        long[] near = from.clone();
        bisect(step, state(step, values), axis, near, to);
        found.addAll(List.of(near, to));
      }
    }
    return found;
  }

  private int leastTracedChange(long[] before, long[] after, Choices choices) {
    int best = -1;
    int first = choices.below(visits.length);
    for (int i = 0; i < visits.length; i++) {
      int step = (first + i) % visits.length;
      if (weight(step) > 0
          && state(step, before) != state(step, after)
          && (best < 0 || visits[step] * weight(best) < visits[best] * weight(step))) {
        best = step;
      }
    }
    return best;
  }

  /** Branches matter most, then what can cancel or has roots; the rest only overflows. */
  private int weight(int index) {
    Step step = kernel.step(index);
    if (isThreshold(step)) {
      return 8;
    }
    return switch (step.primitive()) {
      case FLOAT_ADD, FLOAT_SUBTRACT, FMA, CALL -> 4;
      case FLOAT_MULTIPLY, FLOAT_DIVIDE, SQRT, CONVERT, TO_SIGNED, ADD, SUBTRACT, MULTIPLY -> 1;
      default -> 0;
    };
  }

  private void bisect(int step, long nearState, int axis, long[] near, long[] far) {
    ScalarType type = inputs.range(axis).type();
    long[] middle = near.clone();
    while (true) {
      middle[axis] = halfway(type, near[axis], far[axis]);
      if (middle[axis] == near[axis] || middle[axis] == far[axis]) {
        return;
      }
      (state(step, kernel.traceUpTo(step, middle)) == nearState ? near : far)[axis] = middle[axis];
    }
  }

  static long halfway(ScalarType type, long oneEnd, long otherEnd) {
    long a = type.ordinal(oneEnd);
    long b = type.ordinal(otherEnd);
    return type.fromOrdinal((a & b) + ((a ^ b) >> 1));
  }

  private static boolean isThreshold(Step step) {
    return switch (step.primitive()) {
      case FLOAT_LESS, FLOAT_LESS_EQUAL, FLOAT_EQUAL, EQUAL, LESS_SIGNED, LESS_UNSIGNED -> true;
      case MINIMUM, MAXIMUM -> true;
      default -> false;
    };
  }

  private long state(int index, long[] values) {
    Step step = kernel.step(index);
    if (isThreshold(step)) {
      // Three ways rather than two, or a test for equality could not be homed in on.
      ScalarType type = step.operation().operandType();
      long left = values[step.operand(0)];
      long right = values[step.operand(1)];
      return step.primitive() == Primitive.LESS_UNSIGNED
          ? values[index]
          : Long.compare(type.ordinal(left), type.ordinal(right));
    }
    if (!step.type().isFloat()) {
      return Long.signum(step.type().signed(values[index]));
    }
    FloatFormat format = step.type().format();
    double value = format.decode(values[index]);
    double size = Math.abs(value);
    int kind = size == 0 ? 1 : size < format.minNormal() ? 2 : size <= format.maxFinite() ? 3 : 4;
    return Double.isNaN(value) ? 0 : (values[index] & format.signMask()) == 0 ? kind : -kind;
  }
}
