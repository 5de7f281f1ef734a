package org.ulpgate.interpreter.estimate;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Operation;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.Ranges;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.Approximant;

/**
 * The exact reading of a function of one float over some of its inputs, in any kind of {@link
 * Approximant}. A condition is the constant 0 or 1 where it is the same throughout, and else
 * unknown. Steps are worked out when they are asked for.
 */
final class SeriesReading<T extends Approximant<T>> {
  private final Kernel kernel;
  private final T input;
  private final IntFunction<@Nullable T> known;
  private final List<@Nullable T> values;

  private final @Nullable Range[] ranges;

  /**
   * @param known gives the steps that are known in some other way, and else null
   */
  SeriesReading(Kernel kernel, Range inputs, T input, IntFunction<@Nullable T> known) {
    this.kernel = kernel;
    this.input = input;
    this.known = known;
    this.values = new ArrayList<>(Collections.nCopies(kernel.steps().size(), null));
    this.ranges = Ranges.ofUnrounded(kernel, List.of(inputs));
    values.set(0, input);
  }

  T output() {
    return value(kernel.outputs().get(0));
  }

  T value(int index) {
    // A kernel may be too deep for recursion.
    Deque<Integer> pending = new ArrayDeque<>(List.of(index));
    while (!pending.isEmpty()) {
      int next = pending.pop();
      if (next >= 0 && values.get(next) == null) {
        Range range = ranges[next];
        values.set(next, range != null && range.isPoint() ? constant(range) : known.apply(next));
        Step step = kernel.step(next);
        if (values.get(next) == null) {
          pending.push(~next);
          for (int k = 0; k < step.arity(); k++) {
            pending.push(step.operand(k));
          }
        }
      } else if (next < 0) {
        Step step = kernel.step(~next);
        ranges[~next] = ranges[~next] == null ? range(step) : ranges[~next];
        Range range = ranges[~next];
        values.set(~next, range != null && range.isPoint() ? constant(range) : compute(step));
      }
    }
    return Objects.requireNonNull(values.get(index));
  }

  private T operand(Step step, int position) {
    return Objects.requireNonNull(values.get(step.operand(position)));
  }

  private T unknown() {
    return input.like(Double.NaN);
  }

  private T constant(Range point) {
    ScalarType type = point.type();
    return type.isFloat()
        ? input.like(point.lowValue())
        : type == ScalarType.BOOL ? input.like((double) point.lowBits()) : unknown();
  }

  /** Of a step that follows a rounding: a conversion may give one value throughout. */
  private @Nullable Range range(Step step) {
    Range range = Ranges.ifUnrounded(step, ranges);
    boolean converts =
        switch (step.primitive()) {
          case CONVERT, TO_SIGNED, TO_UNSIGNED -> true;
          default -> false;
        };
    if (range != null || !converts) {
      return range;
    }
    OptionalLong bits = atBothEnds(step, step.type());
    return bits.isPresent() && !step.type().isNaN(bits.getAsLong())
        ? Range.of(step.type(), bits.getAsLong())
        : null;
  }

  /** What a monotone step gives in some type, if that is the same throughout. */
  private OptionalLong atBothEnds(Step step, ScalarType type) {
    T x = operand(step, 0);
    Operation fromDouble = new Operation(step.primitive(), type, ScalarType.F64, 0, null);
    long low = fromDouble.apply(FloatFormat.F64.encode(x.lower()));
    boolean isKnown =
        (x.lower() > 0 || x.upper() < 0)
            && low == fromDouble.apply(FloatFormat.F64.encode(x.upper()));
    return isKnown ? OptionalLong.of(low) : OptionalLong.empty();
  }

  private T whole(Step step) {
    Range bits = ranges[step.operand(0)];
    return bits != null && bits.isAllWhole()
        ? operand(step, 0)
        : input.like(
            FloatFormat.F64.decode(
                atBothEnds(step, ScalarType.F64).orElse(FloatFormat.F64.nanBits())));
  }

  private T compute(Step step) {
    Operation op = step.operation();
    boolean isReal = op.operandType().isFloat() && op.operandType().format().isIeee();
    T a = operand(step, 0);
    T b = operand(step, Math.min(1, step.arity() - 1));
    if (!isReal) {
      return op.type() == ScalarType.BOOL && op.operandType() == ScalarType.BOOL
          ? logic(step)
          : unknown();
    }
    return switch (op.primitive()) {
      case CALL -> step.arity() <= 2 ? a.call(op.function(), b) : unknown();
      case FLOAT_ADD -> a.add(b);
      case FLOAT_SUBTRACT -> a.subtract(b);
      case FLOAT_MULTIPLY -> a.multiply(b);
      case FLOAT_DIVIDE -> a.divide(b);
      case FMA -> a.multiply(b).add(operand(step, 2));
      case SQRT -> a.sqrt();
      case NEGATE -> a.negate();
      case ABS -> a.abs();
      case SELECT -> choose(a, b, operand(step, 2));
      case MINIMUM -> choose(less(a, b), a, b);
      case MAXIMUM -> choose(less(a, b), b, a);
      case FLOAT_LESS, FLOAT_LESS_EQUAL -> less(a, b);
      case FLOAT_EQUAL -> equal(step, a, b);
      case COPY_SIGN -> choose(less(b, b.like(0)), a.abs().negate(), a.abs());
      case CONVERT -> ranges[step.operand(0)] != null && widens(op) ? a : unknown();
      case FLOOR, CEIL, ROUND_EVEN, ROUND_AWAY -> whole(step);
      default -> unknown();
    };
  }

  private static boolean widens(Operation op) {
    return op.type().width() >= Float.SIZE && op.type().width() > op.operandType().width();
  }

  private T logic(Step step) {
    long[] conditions = new long[step.arity()];
    for (int k = 0; k < conditions.length; k++) {
      if (operand(step, k).isUnknown()) {
        return unknown();
      }
      conditions[k] = operand(step, k).signum();
    }
    return input.like((double) step.operation().apply(conditions));
  }

  private T less(T a, T b) {
    int sign = a.subtract(b).signum();
    return sign == 0 ? unknown() : input.like(sign < 0 ? 1 : 0);
  }

  private T equal(Step step, T a, T b) {
    if (step.operand(0) == step.operand(1)) {
      return a.isUnknown() ? a : input.like(1);
    }
    return less(a, b).isUnknown() ? unknown() : input.like(0);
  }

  private T choose(T condition, T whenTrue, T whenFalse) {
    return condition.isUnknown() ? condition : condition.signum() > 0 ? whenTrue : whenFalse;
  }
}
