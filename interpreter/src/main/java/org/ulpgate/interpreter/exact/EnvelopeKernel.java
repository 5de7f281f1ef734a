package org.ulpgate.interpreter.exact;

import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.function.LongBinaryOperator;
import java.util.stream.LongStream;
import org.ulpgate.interpreter.exact.Envelope.Standing;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.Ranges;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.Real;
import org.ulpgate.numerics.precise.Enclosure;
import org.ulpgate.numerics.precise.Tier;

/** A kernel on {@link Envelope}s, for use by one thread. */
public final class EnvelopeKernel {
  private static final int MAX_ENUMERATED = 1 << 16;

  /** What a program's conversions to a narrower float do. */
  public enum Narrowing {
    ROUNDS,
    MAY_BE_SKIPPED
  }

  private final Kernel kernel;
  private final Tier tier;
  private final Narrowing narrowing;
  private final Standing standing;
  private final boolean[] unordered;
  private final Envelope[] values;
  private final ExactValue[] exact;
  private final Range[] runs;
  private final long[] scratch = new long[Kernel.MAX_ARITY];

  /**
   * A kernel of some standing.
   *
   * @param anyOrder whether an output that is a sum may be reordered with those that it adds to
   */
  public EnvelopeKernel(
      Kernel kernel, Tier tier, Narrowing narrowing, Standing standing, boolean anyOrder) {
    this.kernel = kernel;
    this.tier = tier;
    this.narrowing = narrowing;
    this.standing = standing;
    int count = kernel.steps().size();
    this.unordered = new boolean[count];
    this.values = new Envelope[count];
    this.exact = new ExactValue[count];
    this.runs = new Range[count];
    kernel.outputs().forEach(output -> unordered[output] = anyOrder);
    // The two products in a part of a complex product are terms too.
    for (int i = count - 1; i >= 0; i--) {
      Step step = kernel.step(i);
      unordered[i] &=
          step.primitive() == Primitive.FLOAT_ADD || step.primitive() == Primitive.FLOAT_SUBTRACT;
      for (int k = 0; unordered[i] && k < step.arity(); k++) {
        unordered[step.operand(k)] = true;
      }
    }
    for (int i = kernel.inputCount(); i < count; i++) {
      Step step = kernel.step(i);
      if (step.arity() == 0) {
        set(i, Envelope.of(step.type(), step.operation().constant(), Standing.GIVEN));
      }
    }
  }

  /** How many steps a call takes. */
  public int cost() {
    return values.length - kernel.inputCount();
  }

  public int outputCount() {
    return kernel.outputs().size();
  }

  /** Runs it; {@link #output} then has the results. */
  public void apply(Envelope... inputs) {
    for (int i = 0; i < inputs.length; i++) {
      set(i, inputs[i]);
    }
    for (int i = inputs.length; i < values.length; i++) {
      if (kernel.step(i).arity() > 0) {
        set(i, step(kernel.step(i), unordered[i]));
      }
    }
  }

  public Envelope output(int index) {
    return values[kernel.outputs().get(index)];
  }

  private void set(int step, Envelope value) {
    values[step] = value;
    exact[step] = value.exact();
    runs[step] = value.runs();
  }

  private Envelope step(Step step, boolean anyOrder) {
    Envelope first = values[step.operand(0)];
    if (step.primitive() == Primitive.SELECT && first.isCertain()) {
      return values[step.operand(first.runs().low() != 0 ? 1 : 2)];
    }
    Standing worst = standing;
    int roundings = 0;
    for (int k = 0; k < step.arity(); k++) {
      worst = worst.or(values[step.operand(k)].standing());
      roundings = Math.max(roundings, values[step.operand(k)].roundings());
    }
    ExactValue value = ExactReading.step(tier, step, exact);
    if (anyOrder) {
      UnorderedSum term = UnorderedSum.of(values[step.operand(1)]);
      UnorderedSum sum =
          UnorderedSum.of(first)
              .plus(step.primitive() == Primitive.FLOAT_ADD ? term : term.negated());
      int own = Math.max(0, sum.terms() - 1);
      Range all = sum.runs(step.type(), own, 0);
      double unit = sum.unit(step.type().format());
      return new Envelope(value, all, worst, Math.max(own, roundings), unit, sum, null);
    }
    boolean converts = step.primitive() == Primitive.CONVERT;
    double unit = converts ? first.unit() : 0;
    if (converts
        && narrowing == Narrowing.MAY_BE_SKIPPED
        && !narrows(step)
        && !first.exact().hasBits()) {
      // A widening conversion would round what a skipped one has kept.
      value = ExactValue.of(step.type(), first.exact().real(tier));
    }
    Envelope result = new Envelope(value, runs(step), worst, roundings, unit, null, null);
    return narrowing == Narrowing.MAY_BE_SKIPPED && narrows(step) ? skipped(first, result) : result;
  }

  /** Whether a step rounds a float to a format that lacks some of its values. */
  public static boolean narrows(Step step) {
    if (step.primitive() != Primitive.CONVERT) {
      return false;
    }
    FloatFormat from = step.operation().operandType().format();
    FloatFormat to = step.type().format();
    return to.precision() < from.precision() || to.maxFinite() < from.maxFinite();
  }

  /** The exact value is the wide one, and the runs hold it between two narrow ones. */
  private Envelope skipped(Envelope wide, Envelope rounded) {
    ScalarType type = rounded.runs().type();
    Range near = rounded.runs();
    boolean below = wide.runs().lowValue() < near.lowValue() && Double.isFinite(near.lowValue());
    boolean above = wide.runs().highValue() > near.highValue() && Double.isFinite(near.highValue());
    return new Envelope(
        ExactValue.of(type, wide.exact().real(tier)),
        new Range(type, near.low() - (below ? 1 : 0), near.high() + (above ? 1 : 0)),
        rounded.standing().or(Standing.APPROXIMATE),
        rounded.roundings(),
        rounded.unit(),
        null,
        rounded);
  }

  /** {@link Ranges}, helped where it gives up: a sweep can afford that, and a verdict cannot. */
  @SuppressWarnings("ReferenceEquality") // One envelope stands for one value.
  private Range runs(Step step) {
    ScalarType type = step.type();
    Envelope last = values[step.operand(step.arity() - 1)];
    boolean readsBits =
        step.primitive() == Primitive.BITCAST || step.primitive() == Primitive.COPY_SIGN;
    if (readsBits && last.standing() != Standing.GIVEN && last.runs().isAllNaN()) {
      return Range.all(type);
    }
    Range bound = Ranges.bound(step, runs, scratch);
    if (bound.isPoint()) {
      return bound;
    }
    if (!bound.equals(Range.all(type))) {
      boolean square =
          step.primitive() == Primitive.FLOAT_MULTIPLY && values[step.operand(0)] == last;
      return square ? new Range(type, Math.max(0, bound.low()), bound.high()) : bound;
    }
    if (!type.isFloat() && step.arity() <= 2 && !last.runs().type().isFloat()) {
      return unwrapped(step.primitive(), runs[step.operand(0)], last.runs(), bound);
    }
    double combinations = 1;
    for (int k = 0; k < step.arity(); k++) {
      Range operand = runs[step.operand(k)];
      if (operand.type().isFloat() && !Double.isFinite(operand.largestSize())) {
        return bound;
      }
      combinations *= (double) operand.high() - (double) operand.low() + 1;
    }
    if (step.primitive() == Primitive.TO_UNSIGNED) {
      long low = step.operation().apply(last.runs().lowBits());
      Range ends = Range.between(type, low, step.operation().apply(last.runs().highBits()));
      return ends.isOfOneSign() ? ends : bound;
    }
    if (step.primitive() == Primitive.CALL && type.format().isIeee()) {
      Real[] arguments = new Real[step.arity()];
      Arrays.setAll(
          arguments,
          k ->
              Real.between(
                  tier, runs[step.operand(k)].lowValue(), runs[step.operand(k)].highValue()));
      Enclosure all = step.operation().function().apply(arguments).enclosure();
      return Double.isFinite(all.upper() - all.lower())
          ? Range.between(
              type, type.format().encode(all.lower()), type.format().encode(all.upper()))
          : bound;
    }
    return combinations <= MAX_ENUMERATED && last.runs().type().width() <= Byte.SIZE
        ? enumerated(step, 0)
        : bound;
  }

  /**
   * Over each value of the operands from one on. Some tiny formats keep a NaN between the zeros.
   */
  private Range enumerated(Step step, int next) {
    if (next == step.arity()) {
      return Range.of(step.type(), step.operation().apply(scratch));
    }
    Range operand = runs[step.operand(next)];
    scratch[next] = operand.lowBits();
    Range all = enumerated(step, next + 1);
    for (long ordinal = operand.low() + 1; ordinal <= operand.high(); ordinal++) {
      scratch[next] = operand.type().fromOrdinal(ordinal);
      all = operand.type().isNaN(scratch[next]) ? all : all.hull(enumerated(step, next + 1));
    }
    return all;
  }

  /** Of an integer step on values so small that it cannot wrap. */
  private static Range unwrapped(Primitive primitive, Range a, Range b, Range all) {
    LongBinaryOperator step =
        switch (primitive) {
          case ADD -> (x, y) -> x + y;
          case SUBTRACT -> (x, y) -> x - y;
          case MULTIPLY -> (x, y) -> x * y;
          case RESIZE_SIGNED, RESIZE_UNSIGNED -> (x, y) -> x;
          default -> null;
        };
    if (step == null
        || LongStream.of(a.low(), a.high(), b.low(), b.high()).anyMatch(x -> x != (int) x)) {
      return all;
    }
    LongSummaryStatistics corners =
        LongStream.of(a.low(), a.high())
            .flatMap(
                x -> LongStream.of(step.applyAsLong(x, b.low()), step.applyAsLong(x, b.high())))
            .summaryStatistics();
    boolean fits = all.low() <= corners.getMin() && corners.getMax() <= all.high();
    return fits ? new Range(all.type(), corners.getMin(), corners.getMax()) : all;
  }
}
