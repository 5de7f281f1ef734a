package org.ulpgate.interpreter.kernel;

import java.util.List;

/** Finds the steps that, over a block of inputs, only pass on one of their operands. */
public final class Bypass {
  public static final int NONE = -1;

  private Bypass() {}

  /** The earlier step whose bits a step has throughout the ranges, or {@link #NONE}. */
  public static int of(Step step, List<Range> ranges) {
    if (step.primitive() == Primitive.SELECT) {
      Range condition = ranges.get(step.operand(0));
      return condition.isPoint() ? step.operand(condition.low() != 0 ? 1 : 2) : NONE;
    }
    if (step.arity() == 0 || !step.type().isFloat() || !step.type().format().isIeee()) {
      return NONE;
    }
    int left = step.operand(0);
    int right = step.operand(step.arity() - 1);
    Range a = ranges.get(left);
    Range b = ranges.get(right);
    return switch (step.primitive()) {
      case ABS -> a.low() >= 0 ? left : NONE;
      case COPY_SIGN ->
          a.isOfOneSign() && b.isOfOneSign() && (a.low() ^ b.low()) >= 0 ? left : NONE;
      case MINIMUM -> isBelow(a, b) ? left : isBelow(b, a) ? right : NONE;
      case MAXIMUM -> isBelow(a, b) ? right : isBelow(b, a) ? left : NONE;
      case FLOAT_MULTIPLY -> isTimesOne(a, b) ? left : isTimesOne(b, a) ? right : NONE;
      case FLOAT_ADD ->
          absorbs(a, b.largestSize()) ? left : absorbs(b, a.largestSize()) ? right : NONE;
      case FLOAT_SUBTRACT -> absorbs(a, b.largestSize()) ? left : NONE;
      case FMA ->
          absorbs(b, Math.nextUp(a.largestSize() * ranges.get(step.operand(1)).largestSize()))
              ? right
              : NONE;
      case CALL ->
          !step.type().isWide()
                  && a.largestSize() < 0x1p-10
                  && a.leastSize() > 0
                  && a.largestSize() <= step.operation().function().identityReach()
              ? left
              : NONE;
      default -> NONE;
    };
  }

  /** The earliest step whose bits a step has throughout the ranges, which may be itself. */
  static int origin(Kernel kernel, int index, List<Range> ranges) {
    int origin = index;
    for (int next = index; next != NONE; next = of(kernel.step(origin), ranges)) {
      origin = next;
    }
    return origin;
  }

  private static boolean isBelow(Range a, Range b) {
    return a.isFiniteOfOneSign() && b.isFiniteOfOneSign() && a.high() <= b.low();
  }

  private static boolean isTimesOne(Range value, Range factor) {
    return value.isFiniteOfOneSign() && factor.isPoint() && factor.lowValue() == 1;
  }

  /** Whether a term of up to some size is under half the step to either neighbour of each value. */
  private static boolean absorbs(Range value, double term) {
    return Math.scalb(term, value.type().format().precision() + 1) < value.leastSize();
  }
}
