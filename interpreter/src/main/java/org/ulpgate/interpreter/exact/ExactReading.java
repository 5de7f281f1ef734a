package org.ulpgate.interpreter.exact;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Operation;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.Ranges;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.numerics.oracle.Inverses;
import org.ulpgate.numerics.oracle.MathFunction;
import org.ulpgate.numerics.oracle.Real;
import org.ulpgate.numerics.precise.Enclosure;
import org.ulpgate.numerics.precise.Tier;

/**
 * A kernel over the real numbers: nothing rounds but conversions. What a tier cannot tell, such as
 * a close comparison, makes its dependents unknown, and the caller tries the next tier.
 */
public final class ExactReading {
  private final Kernel kernel;
  private final Step[] steps;

  /** For each call that undoes the calls in its operands, the first of those; else null. */
  private final @Nullable Step[] undone;

  private final boolean rounds;
  private final boolean readsNaNBits;
  private final Tier firstTier;

  public ExactReading(Kernel kernel) {
    this.kernel = kernel;
    this.steps = kernel.steps().toArray(new Step[0]);
    this.undone = kernel.steps().stream().map(this::undoneBy).toArray(Step[]::new);
    this.rounds = kernel.steps().stream().anyMatch(step -> step.primitive().rounds());
    this.readsNaNBits =
        kernel.steps().stream()
            .map(Step::primitive)
            .anyMatch(p -> p == Primitive.BITCAST || p == Primitive.COPY_SIGN);
    boolean hasF64 = kernel.steps().stream().anyMatch(step -> step.type() == ScalarType.F64);
    this.firstTier = hasF64 ? Tier.DOUBLE_DOUBLE : Tier.DOUBLE;
  }

  private @Nullable Step undoneBy(Step step) {
    List<MathFunction> inner =
        step.primitive() == Primitive.CALL
            ? Inverses.undoneBy(step.operation().function())
            : List.of();
    for (int k = 0; k < inner.size(); k++) {
      Step call = steps[step.operand(k)];
      Step first = steps[step.operand(0)];
      if (call.primitive() != Primitive.CALL
          || !call.operation().function().equals(inner.get(k))
          || IntStream.range(0, call.arity()).anyMatch(i -> call.operand(i) != first.operand(i))) {
        return null;
      }
    }
    return inner.isEmpty() ? null : steps[step.operand(0)];
  }

  /** The cheapest tier that can round this kernel's values. */
  public Tier firstTier() {
    return firstTier;
  }

  /** Whether the kernel's run can differ from this reading. */
  public boolean rounds() {
    return rounds;
  }

  /** The outputs at one input. */
  public List<ExactValue> at(Tier tier, long[] input) {
    ExactValue[] values = new ExactValue[steps.length];
    for (int i = 0; i < input.length; i++) {
      values[i] = ExactValue.of(steps[i].type(), input[i]);
    }
    return evaluate(tier, values);
  }

  /** The outputs at inputs that need not be values of their types. */
  public List<ExactValue> at(Tier tier, List<ExactValue> input) {
    return evaluate(tier, input.toArray(new ExactValue[steps.length]));
  }

  /** What holds of the outputs for every input in a box. */
  public List<ExactValue> over(List<Range> box) {
    return over(box, step -> null);
  }

  /** The same, given what is known of some steps that round; the others have null. */
  public List<ExactValue> over(List<Range> box, IntFunction<@Nullable Real> known) {
    if (!rounds) {
      return kernel.outputsOf(Ranges.of(kernel, box)).stream()
          .map(range -> anyOf(range, true))
          .toList();
    }
    ExactValue[] values = new ExactValue[steps.length];
    @Nullable Range[] ranges = Ranges.ofUnrounded(kernel, box);
    for (int i = 0; i < steps.length; i++) {
      ScalarType type = steps[i].type();
      Range range = ranges[i];
      Real real = steps[i].primitive().rounds() ? known.apply(i) : null;
      if (range != null) {
        // At a point, a step such as NEGATE acts on bits, and only in IEEE 754 as it does on reals.
        boolean actsAsReal = range.isPoint() || (type.isFloat() && type.format().isIeee());
        values[i] = actsAsReal ? anyOf(range, !readsNaNBits) : ExactValue.unknown(type);
      } else {
        values[i] = real == null ? step(firstTier, steps[i], values) : ExactValue.of(type, real);
      }
    }
    return kernel.outputsOf(Arrays.asList(values));
  }

  private ExactValue anyOf(Range range, boolean nansAreAlike) {
    if (range.isPoint() || (nansAreAlike && range.isAllNaN())) {
      return ExactValue.of(range.type(), range.lowBits());
    }
    if (!range.isFiniteOfOneSign()) {
      return ExactValue.unknown(range.type());
    }
    return ExactValue.of(
        range.type(),
        range.isAllWhole()
            ? Real.integersBetween(firstTier, range.lowValue(), range.highValue())
            : Real.between(firstTier, range.lowValue(), range.highValue()));
  }

  private List<ExactValue> evaluate(Tier tier, ExactValue[] values) {
    for (int i = kernel.inputCount(); i < steps.length; i++) {
      Step inner = undone[i];
      values[i] =
          inner == null
              ? step(tier, steps[i], values)
              : ExactValue.of(
                  steps[i].type(),
                  Inverses.apply(
                      steps[i].operation().function(),
                      operands(tier, steps[i], values),
                      operands(tier, inner, values)));
    }
    List<ExactValue> outputs = new ArrayList<>(kernel.outputs().size());
    for (int i = 0; i < kernel.outputs().size(); i++) {
      outputs.add(values[kernel.outputs().get(i)]);
    }
    return outputs;
  }

  static ExactValue step(Tier tier, Step step, ExactValue[] values) {
    Operation op = step.operation();
    if (op.primitive() == Primitive.SELECT) {
      ExactValue condition = values[step.operand(0)];
      return condition.hasBits()
          ? values[step.operand(condition.bits() != 0 ? 1 : 2)]
          : ExactValue.unknown(op.type());
    }
    if (!op.primitive().rounds()) {
      long[] bits = new long[step.arity()];
      int known = 0;
      for (; known < bits.length && values[step.operand(known)].hasBits(); known++) {
        bits[known] = values[step.operand(known)].bits();
      }
      if (known == bits.length) {
        return ExactValue.of(op.type(), op.apply(bits));
      }
    }
    if (!op.operandType().isFloat()) {
      return ExactValue.unknown(op.type());
    }
    Real[] x = operands(tier, step, values);
    ExactValue first = values[step.operand(0)];
    return switch (op.primitive()) {
      case FLOAT_LESS -> truth(x[0].lessThan(x[1]));
      case FLOAT_LESS_EQUAL -> truth(x[0].lessOrEqual(x[1]));
      case FLOAT_EQUAL ->
          truth(
              step.operand(0) == step.operand(1)
                  ? isNumber(first.enclosure())
                  : x[0].equalTo(x[1]));
      case CONVERT -> ExactValue.of(op.type(), first.enclosure().round(op.type().format()));
      case BITCAST -> ExactValue.of(op.type(), first.round());
      case TO_SIGNED, TO_UNSIGNED -> toInteger(op, x[0]);
      default -> ExactValue.of(op.type(), arithmetic(op, x));
    };
  }

  private static Real[] operands(Tier tier, Step step, ExactValue[] values) {
    Real[] x = new Real[step.arity()];
    for (int k = 0; k < x.length; k++) {
      x[k] = values[step.operand(k)].real(tier);
    }
    return x;
  }

  private static Optional<Boolean> isNumber(Enclosure value) {
    return value.isUnknown() ? Optional.empty() : Optional.of(!Double.isNaN(value.head()));
  }

  private static ExactValue truth(Optional<Boolean> answer) {
    return answer.isPresent()
        ? ExactValue.of(ScalarType.BOOL, answer.get() ? 1 : 0)
        : ExactValue.unknown(ScalarType.BOOL);
  }

  /** The conversion saturates, so it is monotone, and known where it agrees at both ends. */
  private static ExactValue toInteger(Operation op, Real x) {
    Operation fromDouble = new Operation(op.primitive(), op.type(), ScalarType.F64, 0, null);
    Enclosure whole = x.truncate().enclosure();
    for (Enclosure known : List.of(whole, x.enclosure())) {
      long low = fromDouble.apply(Double.doubleToLongBits(known.lower()));
      if (!known.isUnknown() && low == fromDouble.apply(Double.doubleToLongBits(known.upper()))) {
        return ExactValue.of(op.type(), low);
      }
    }
    if (!whole.isExact()) {
      return ExactValue.unknown(op.type());
    }
    // It lies between two neighbouring doubles that convert differently, so it is in range.
    BigDecimal sum =
        new BigDecimal(Math.scalb(whole.head(), whole.scale()))
            .add(new BigDecimal(Math.scalb(whole.below(), whole.scale())));
    return ExactValue.of(op.type(), sum.longValue() & op.type().mask());
  }

  private static Real arithmetic(Operation op, Real[] x) {
    return switch (op.primitive()) {
      case CALL -> op.function().apply(x);
      case FLOAT_ADD -> x[0].add(x[1]);
      case FLOAT_SUBTRACT -> x[0].subtract(x[1]);
      case FLOAT_MULTIPLY -> x[0].multiply(x[1]);
      case FLOAT_DIVIDE -> x[0].divide(x[1]);
      case FLOAT_REMAINDER -> x[0].remainder(x[1]);
      case FMA -> x[0].multiply(x[1]).add(x[2]);
      case SQRT -> x[0].sqrt();
      case MINIMUM -> x[0].min(x[1]);
      case MAXIMUM -> x[0].max(x[1]);
      case FLOOR -> x[0].floor();
      case CEIL -> x[0].ceil();
      case ROUND_EVEN -> x[0].roundEven();
      case ROUND_AWAY -> x[0].roundAway();
      case NEGATE -> x[0].negate();
      case ABS -> x[0].abs();
      case COPY_SIGN -> x[0].copySign(x[1]);
      default -> throw new IllegalArgumentException("no exact reading of " + op);
    };
  }
}
