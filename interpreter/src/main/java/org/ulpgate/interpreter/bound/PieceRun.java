package org.ulpgate.interpreter.bound;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.Ranges;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.numerics.oracle.Expansions;
import org.ulpgate.numerics.oracle.MathFunction;
import org.ulpgate.numerics.oracle.RealFunction;
import org.ulpgate.numerics.taylor.TaylorModel;

/**
 * Runs a kernel of one float on all inputs of a piece that take one {@link Path}. Each value gets a
 * range, from {@link Ranges}, and a Taylor model, in which each rounding has an error symbol. A
 * step with no rule keeps only its range. Steps are run on demand, so an arm not taken costs
 * nothing.
 */
public final class PieceRun {
  /** Bits that models keep beyond those of the type that is judged. */
  private static final int GUARD_BITS = 22;

  private static final Set<MathFunction> SLOW =
      Set.of(RealFunction.LGAMMA, RealFunction.DIGAMMA, RealFunction.POLYGAMMA, RealFunction.ZETA);

  /**
   * Where an error symbol comes from.
   *
   * @param rounding false if it stands for a whole value, for want of a rule
   * @param cut where to split so that the error shrinks, if anywhere
   */
  public record Symbol(int step, boolean rounding, @Nullable Cut cut) {}

  final Kernel kernel;
  final Path path;
  private final ToIntFunction<Step> slack;
  private final int precision;
  private final @Nullable Phase phase;
  private final @Nullable Enclosed[] values;
  private final Range[] ranges;
  private final Map<Object, Enclosed> known = new HashMap<>();
  private final List<Symbol> symbols = new ArrayList<>();
  private final FloatRules floats = new FloatRules(this);
  private final IntegerRules integers = new IntegerRules(this);
  private int current;
  private int firstWild = -1;
  private long work;

  /**
   * @param rests if not null, the run is of the inputs whose {@link Phase} has such a rest
   * @param precision the bits of the results that are judged
   * @param slack how many floats a step's result may be off
   */
  public PieceRun(
      Kernel kernel,
      Range piece,
      @Nullable Range rests,
      Path path,
      int precision,
      ToIntFunction<Step> slack) {
    this.kernel = kernel;
    this.path = path;
    this.slack = slack;
    this.precision = precision + GUARD_BITS;
    this.values = new Enclosed[kernel.steps().size()];
    this.ranges = new Range[values.length];
    if (rests == null) {
      this.phase = null;
      values[0] = number(piece, line(piece.lowValue(), piece.highValue()), null);
    } else {
      // A rest is any real number, so pieces reach as far as the next one begins.
      TaylorModel rest = line(rests.lowValue(), Math.nextUp(rests.highValue()));
      this.phase = new Phase(2 * path.choose(0) + path.choose(0), rest);
      values[0] = number(piece, TaylorModel.UNKNOWN, null);
    }
  }

  private TaylorModel line(double from, double to) {
    TaylorModel swing = TaylorModel.of(to).add(-from).multiply(TaylorModel.variable(precision));
    return TaylorModel.of(to).add(from).add(swing).scalb(-1);
  }

  /** The exact value of a call, given its first and last operands. */
  TaylorModel call(Step step, TaylorModel first, TaylorModel last) {
    return phase != null && Phase.decides(step)
        ? phase.apply(step.operation().function())
        : Expansions.apply(step.operation().function(), first, last);
  }

  /**
   * The value of a step.
   *
   * @throws Path.Ended if the path holds no input, or the piece is better split first
   */
  public Enclosed value(int index) {
    Enclosed value = values[index];
    if (value == null) {
      Step step = kernel.step(index);
      value = step.primitive() == Primitive.SELECT ? select(index, step) : compute(index, step);
      values[index] = value;
    }
    return value;
  }

  /** Whether a step is known to have this value, which takes no work on the step itself. */
  public boolean isSame(int index, Enclosed value) {
    Step step = kernel.step(index);
    return (step.arity() == 0 || step.primitive() == Primitive.SELECT)
        ? value.equals(value(index))
        : value.equals(values[index]) || value.equals(known.get(key(step, operands(step))));
  }

  public Symbol symbol(int number) {
    return symbols.get(number - 1);
  }

  /** The first step that may or may not be finite, or -1. */
  public int firstWild() {
    return firstWild;
  }

  /** A count that grows as the time taken does. */
  public long work() {
    return work;
  }

  private Enclosed[] operands(Step step) {
    Enclosed[] operands = new Enclosed[step.arity()];
    for (int k = 0; k < operands.length; k++) {
      operands[k] = value(step.operand(k));
    }
    return operands;
  }

  /** Steps that differ only in arms not taken are one value. */
  private static Object key(Step step, Enclosed[] operands) {
    return List.of(step.operation(), Arrays.asList(operands));
  }

  /** A first operand that settles the result spares the others, with all their choices. */
  private Enclosed compute(int index, Step step) {
    boolean isAnd = step.primitive() == Primitive.AND;
    if (step.type() == ScalarType.BOOL && (isAnd || step.primitive() == Primitive.OR)) {
      Enclosed first = value(step.operand(0));
      if (first.range.equals(Range.of(ScalarType.BOOL, isAnd ? 0 : 1))) {
        return first;
      }
    }
    boolean passesNaN = step.primitive().isArithmetic() && step.operation().callee() == null;
    if (passesNaN && value(step.operand(0)).range.isAllNaN()) {
      long nan = value(step.operand(0)).range.lowBits();
      return constant(Range.of(step.type(), step.operation().apply(nan, nan, nan)));
    }
    Enclosed[] x = operands(step);
    for (int k = 0; k < x.length; k++) {
      ranges[step.operand(k)] = x[k].range;
    }
    current = index;
    work += 5;
    Range corners = Ranges.ofStep(step, ranges);
    int miss = slack.applyAsInt(step);
    if (corners.isPoint() && miss == 0) {
      return constant(corners);
    }
    Object key = key(step, x);
    Enclosed value = known.get(key);
    if (value == null) {
      boolean onFloats = step.type().isFloat() && step.operation().operandType().isFloat();
      value =
          corners.isPoint()
              ? constant(corners)
              : onFloats ? floats.apply(step, x, corners) : integers.apply(step, x, corners);
      if (miss == 0) {
        known.put(key, value);
      } else {
        value = floats.missed(value, miss);
      }
      charge(step, value.model);
      if (firstWild < 0 && !value.isFinite() && !value.range.isPoint()) {
        firstWild = index;
      }
    }
    return value;
  }

  private Enclosed select(int index, Step step) {
    int test = step.operand(0);
    Enclosed condition = value(test);
    if (!condition.range.isPoint()) {
      if (onlyReplacesSmall(step)) {
        Enclosed limit = value(kernel.step(test).operand(1));
        Enclosed large = value(step.operand(2));
        Enclosed small = value(step.operand(1));
        if (large.isFinite() && small.range.largestSize() == 0 && limit.range.isPoint()) {
          current = index;
          return floats.zeroedBelow(limit, small, large, condition.jump);
        }
      }
      path.preferCut(test, condition.jump);
      condition = constant(Range.of(condition.range.type(), path.choose(test)));
      values[test] = condition;
    }
    return value(step.operand(condition.range.low() != 0 ? 1 : 2));
  }

  /** {@code |v| < c ? a : v}, as in flushing, where a branch for each small term would not end. */
  private boolean onlyReplacesSmall(Step select) {
    Step test = kernel.step(select.operand(0));
    return test.primitive() == Primitive.FLOAT_LESS
        && kernel.step(test.operand(0)).primitive() == Primitive.ABS
        && kernel.step(test.operand(0)).operand(0) == select.operand(2);
  }

  void charge(Step step, TaylorModel result) {
    long factor =
        switch (step.primitive()) {
          case CALL, SQRT, FLOAT_DIVIDE -> 20;
          case FLOAT_MULTIPLY, FMA -> 2;
          default -> 1;
        };
    work += (20 + result.length()) * factor / 2 + surcharge(step);
  }

  /** The work of one value of a step beyond the usual, for the functions whose oracle is slow. */
  public static long surcharge(Step step) {
    return step.primitive() == Primitive.CALL && SLOW.contains(step.operation().function())
        ? 10_000
        : 0;
  }

  int current() {
    return current;
  }

  FloatRules floats() {
    return floats;
  }

  Enclosed constant(Range point) {
    return known.computeIfAbsent(point, unused -> Enclosed.constant(point));
  }

  /** A new error symbol of the step in hand. */
  TaylorModel error(boolean rounding, @Nullable Cut cut) {
    symbols.add(new Symbol(current, rounding, cut));
    return TaylorModel.symbol(symbols.size(), precision);
  }

  Enclosed number(Range range, TaylorModel model, @Nullable Cut jump) {
    return number(range, model, -Enclosed.ANY_QUANTUM, Long.SIZE, jump);
  }

  /** A value in a range. The model may be unknown, and is ignored unless the range is finite. */
  Enclosed number(Range range, TaylorModel model, int quantum, int digits, @Nullable Cut jump) {
    if (range.isPoint()) {
      return constant(range);
    }
    boolean isFloat = range.type().isFloat();
    if (isFloat && !(range.type().format().isIeee() && Double.isFinite(range.largestSize()))) {
      return new Enclosed(range, TaylorModel.UNKNOWN, -Enclosed.ANY_QUANTUM, digits, jump);
    }
    if (model.isUnknown()) {
      TaylorModel low = isFloat ? TaylorModel.of(range.lowValue()) : TaylorModel.of(range.low());
      TaylorModel high = isFloat ? TaylorModel.of(range.highValue()) : TaylorModel.of(range.high());
      model = high.add(low).add(high.subtract(low).multiply(error(false, jump))).scalb(-1);
    }
    return new Enclosed(range, model, quantum, digits, jump);
  }

  /** What two ranges of one value have in common. */
  Range meet(Range a, long low, long high) {
    Range both = new Range(a.type(), Math.max(a.low(), low), Math.min(a.high(), high));
    if (both.low() > both.high()) {
      throw path.contradiction(current);
    }
    return both;
  }

  static @Nullable Cut firstJump(Enclosed... operands) {
    for (Enclosed operand : operands) {
      if (operand.jump != null) {
        return operand.jump;
      }
    }
    return null;
  }
}
