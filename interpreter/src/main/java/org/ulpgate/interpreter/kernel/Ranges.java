package org.ulpgate.interpreter.kernel;

import static org.ulpgate.interpreter.kernel.ScalarType.BOOL;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Bounds every step of a run, given bounds on the inputs.
 *
 * <p>Rounding keeps order, so a primitive that is monotone while its operands keep their signs
 * takes its extremes at corners. The corners are computed by the primitive itself: there is no
 * second arithmetic here to get wrong.
 */
public final class Ranges {
  private Ranges() {}

  /** A range for each step. */
  public static List<Range> of(Kernel kernel, List<Range> inputs) {
    Range[] ranges = inputs.toArray(new Range[kernel.steps().size()]);
    long[] points = new long[Kernel.MAX_ARITY];
    for (int i = inputs.size(); i < ranges.length; i++) {
      Step step = kernel.step(i);
      ranges[i] =
          isFractionOfWhole(kernel, step, ranges)
              ? Range.of(step.type(), 0)
              : cancels(kernel, step, ranges)
                  ? atOneEnd(step, ranges)
                  : bound(step, ranges, points);
    }
    return Arrays.asList(ranges);
  }

  /**
   * The same for the steps that no rounding leads to, whose run is their exact reading; else null.
   */
  public static @Nullable Range[] ofUnrounded(Kernel kernel, List<Range> inputs) {
    Range[] ranges = inputs.toArray(new Range[kernel.steps().size()]);
    for (int i = inputs.size(); i < ranges.length; i++) {
      ranges[i] = ifUnrounded(kernel.step(i), ranges);
    }
    return ranges;
  }

  /** The range of a step that does not round, if its operands have one. */
  public static @Nullable Range ifUnrounded(Step step, @Nullable Range[] ranges) {
    boolean isUnrounded = !step.primitive().rounds();
    for (int k = 0; k < step.arity(); k++) {
      isUnrounded &= ranges[step.operand(k)] != null;
    }
    return isUnrounded ? ofStep(step, ranges) : null;
  }

  /**
   * Such as {@code x - tanh(x)} or {@code sin(x) / x} for a tiny x, where both sides are one value.
   */
  private static boolean cancels(Kernel kernel, Step step, Range[] ranges) {
    if (step.primitive() != Primitive.FLOAT_SUBTRACT
        && step.primitive() != Primitive.FLOAT_DIVIDE) {
      return false;
    }
    Range left = ranges[step.operand(0)];
    List<Range> all = Arrays.asList(ranges);
    return !left.isPoint()
        && left.leastSize() > 0
        && step.type().format().isIeee()
        && Bypass.origin(kernel, step.operand(0), all)
            == Bypass.origin(kernel, step.operand(1), all);
  }

  private static Range atOneEnd(Step step, Range[] ranges) {
    long end = ranges[step.operand(0)].lowBits();
    return Range.of(step.type(), step.operation().apply(end, end));
  }

  /** The range of one step, given those of its operands at their places among all steps. */
  public static Range ofStep(Step step, Range[] ranges) {
    return bound(step, ranges, new long[step.arity()]);
  }

  /** Such as {@code x - floor(x)} for a large x: corners cannot see that both sides move as one. */
  private static boolean isFractionOfWhole(Kernel kernel, Step step, Range[] ranges) {
    if (step.primitive() != Primitive.FLOAT_SUBTRACT) {
      return false;
    }
    int x = Math.min(step.operand(0), step.operand(1));
    Step rounded = kernel.step(Math.max(step.operand(0), step.operand(1)));
    return switch (rounded.primitive()) {
      case FLOOR, CEIL, ROUND_EVEN, ROUND_AWAY ->
          rounded.operand(0) == x && step.type().format().isSigned() && ranges[x].isAllWhole();
      default -> false;
    };
  }

  /** The range of one step, from those of the steps before it; {@code points} is scratch space. */
  public static Range bound(Step step, Range[] ranges, long[] points) {
    if (step.primitive() == Primitive.SELECT) {
      Range condition = ranges[step.operand(0)];
      return condition.isPoint()
          ? ranges[step.operand(condition.low() != 0 ? 1 : 2)]
          : ranges[step.operand(1)].hull(ranges[step.operand(2)]);
    }
    // This runs for every block of a sweep, and most steps are constant over most blocks.
    int known = 0;
    for (; known < step.arity() && ranges[step.operand(known)].isPoint(); known++) {
      points[known] = ranges[step.operand(known)].lowBits();
    }
    if (known == step.arity()) {
      return Range.of(step.type(), step.operation().apply(points));
    }
    Range[] operands = new Range[step.arity()];
    Arrays.setAll(operands, k -> ranges[step.operand(k)]);
    return overPieces(step, operands, 0);
  }

  /** Cuts each operand from {@code next} on where its sign changes and where its NaNs begin. */
  private static Range overPieces(Step step, Range[] operands, int next) {
    if (next == operands.length) {
      return withinPieces(step, operands);
    }
    Range whole = operands[next];
    ScalarType type = whole.type();
    if (whole.isPoint()) {
      return overPieces(step, operands, next + 1);
    }
    if (type.isFloat() && !type.format().isIeee()) {
      return Range.all(step.type());
    }
    List<Range> pieces = pieces(whole);
    operands[next] = pieces.get(0);
    Range result = overPieces(step, operands, next + 1);
    for (int i = 1; i < pieces.size(); i++) {
      operands[next] = pieces.get(i);
      result = result.hull(overPieces(step, operands, next + 1));
    }
    operands[next] = whole;
    return result;
  }

  private static List<Range> pieces(Range range) {
    ScalarType type = range.type();
    long infinity =
        type.isFloat() ? type.format().encode(Double.POSITIVE_INFINITY) : Long.MAX_VALUE - 1;
    List<Range> pieces = new ArrayList<>(1);
    long low = range.low();
    for (long start : new long[] {~infinity, 0, infinity + 1}) {
      if (low < start && start <= range.high()) {
        pieces.add(new Range(type, low, start - 1));
        low = start;
      }
    }
    pieces.add(new Range(type, low, range.high()));
    return pieces;
  }

  private static Range withinPieces(Step step, Range[] operands) {
    int varying = 0;
    for (int i = 0; i < operands.length; i++) {
      varying |= operands[i].isPoint() ? 0 : 1 << i;
    }
    if (varying == 0 || isMonotone(step, operands)) {
      return overCorners(step, operands, varying);
    }
    return switch (step.primitive()) {
      case EQUAL, FLOAT_EQUAL -> equality(step, operands[0], operands[1]);
      case AND, OR, XOR -> bitwise(step, operands[0], operands[1]);
      case CALL -> allNaN(operands) ? overCorners(step, operands, 0) : Range.all(step.type());
      default -> Range.all(step.type());
    };
  }

  private static boolean isMonotone(Step step, Range[] operands) {
    return switch (step.primitive()) {
      case CALL -> step.operation().function().monotonePerSign(operands[0].largestSize());
      case SHIFT_RIGHT_SIGNED, SHIFT_RIGHT_UNSIGNED -> operands[1].isPoint();
      case RESIZE_SIGNED, RESIZE_UNSIGNED ->
          step.type().width() > operands[0].type().width()
              || varyingBits(operands[0]) >>> (step.type().width() - 1) == 0;
      case ADD, SUBTRACT -> cannotWrap(step, operands[0], operands[1]);
      case AND ->
          onlyDropsLowBits(operands[0], operands[1]) || onlyDropsLowBits(operands[1], operands[0]);
      default -> step.primitive().isMonotonePerSign();
    };
  }

  private static boolean cannotWrap(Step step, Range left, Range right) {
    Range all = Range.all(step.type());
    boolean adds = step.primitive() == Primitive.ADD;
    return !step.type().isWide()
        && all.low() <= (adds ? left.low() + right.low() : left.low() - right.high())
        && all.high() >= (adds ? left.high() + right.high() : left.high() - right.low());
  }

  private static boolean onlyDropsLowBits(Range mask, Range value) {
    long dropped = ~mask.low() & varyingBits(value);
    return mask.isPoint() && (dropped & (dropped + 1)) == 0;
  }

  /** The bits from the highest one down in which the ends of a range differ. */
  private static long varyingBits(Range range) {
    return range.isPoint() ? 0 : -1L >>> Long.numberOfLeadingZeros(range.low() ^ range.high());
  }

  /**
   * A bit is known if the four corners agree on it, where each has every varying bit set or none.
   */
  private static Range bitwise(Step step, Range left, Range right) {
    long mask = step.type().mask();
    long always = mask;
    long ever = 0;
    for (long a : new long[] {left.low() & ~varyingBits(left), left.low() | varyingBits(left)}) {
      for (long b :
          new long[] {right.low() & ~varyingBits(right), right.low() | varyingBits(right)}) {
        long value = step.operation().apply(a & mask, b & mask);
        always &= value;
        ever |= value;
      }
    }
    return Range.between(step.type(), always, ever);
  }

  private static boolean allNaN(Range[] operands) {
    for (Range operand : operands) {
      if (!operand.isPoint() && !operand.isAllNaN()) {
        return false;
      }
    }
    return true;
  }

  private static Range overCorners(Step step, Range[] operands, int varying) {
    ScalarType type = step.type();
    long[] corner = new long[operands.length];
    long low = Long.MAX_VALUE;
    long high = Long.MIN_VALUE;
    boolean sawNaN = false;
    boolean sawNumber = false;
    int atHigh = 0;
    do {
      for (int i = 0; i < corner.length; i++) {
        corner[i] = ((atHigh >> i) & 1) == 0 ? operands[i].lowBits() : operands[i].highBits();
      }
      long value = step.operation().apply(corner);
      low = Math.min(low, type.ordinal(value));
      high = Math.max(high, type.ordinal(value));
      sawNaN |= type.isNaN(value);
      sawNumber |= !type.isNaN(value);
      atHigh = (atHigh - varying) & varying; // The next subset of the varying operands.
    } while (atHigh != 0);
    // A NaN corner hides how far the numbers beside it reach.
    return sawNaN && sawNumber ? Range.all(type) : new Range(type, low, high);
  }

  private static Range equality(Step step, Range left, Range right) {
    if (left.isAllNaN() || right.isAllNaN()) {
      return Range.of(BOOL, 0);
    }
    if (step.operand(0) == step.operand(1)) {
      return Range.of(BOOL, 1);
    }
    boolean apart =
        left.type().isFloat()
            ? left.highValue() < right.lowValue() || right.highValue() < left.lowValue()
            : left.high() < right.low() || right.high() < left.low();
    return apart ? Range.of(BOOL, 0) : Range.all(BOOL);
  }
}
