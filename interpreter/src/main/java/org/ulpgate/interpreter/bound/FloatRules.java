package org.ulpgate.interpreter.bound;

import static org.ulpgate.interpreter.bound.Enclosed.ANY_QUANTUM;
import static org.ulpgate.interpreter.bound.Enclosed.exponent;
import static org.ulpgate.interpreter.bound.PieceRun.firstJump;
import static org.ulpgate.numerics.taylor.TaylorModel.UNKNOWN;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.kernel.Operation;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.Expansions;
import org.ulpgate.numerics.taylor.Extent;
import org.ulpgate.numerics.taylor.TaylorModel;

/**
 * The steps from floats to a float. Each is its exact result plus an error of half an ulp. There is
 * none where the result is a multiple of its ulp or has few enough digits, which covers Sterbenz's
 * lemma, scaling by two and the error-free transformations.
 */
final class FloatRules {
  /** A rounding with no more results than this is worth cutting into constants. */
  static final int FEW = 1 << 12;

  private final PieceRun run;

  /** Whether the first of two values was chosen as the smaller. */
  private final Map<List<Enclosed>, Boolean> orders = new HashMap<>();

  /** A result before it is rounded, with its quantum and digits as in {@link Enclosed}. */
  record Exact(TaylorModel model, int quantum, int digits) {
    Exact(TaylorModel model) {
      this(model, -ANY_QUANTUM, ANY_QUANTUM);
    }

    Exact(Enclosed x) {
      this(x.model, x.quantum, x.digits);
    }
  }

  FloatRules(PieceRun run) {
    this.run = run;
  }

  /** The range at the corners is not a point. */
  Enclosed apply(Step step, Enclosed[] x, Range corners) {
    Enclosed a = x[0];
    Enclosed b = x[x.length - 1];
    Cut jump = firstJump(x);
    boolean finite = a.isFinite() && b.isFinite() && x[x.length / 2].isFinite();
    if (!finite || !step.type().format().isIeee()) {
      return run.number(corners, UNKNOWN, jump);
    }
    return switch (step.primitive()) {
      case FLOAT_ADD ->
          a.equals(b) ? scaled(a, false, 1, corners) : sum(a, b, false, corners, jump);
      case FLOAT_SUBTRACT -> sum(a, b, true, corners, jump);
      case FLOAT_MULTIPLY ->
          b.isPowerOfTwo()
              ? scaled(a, b.isNegative(), b.quantum, corners)
              : a.isPowerOfTwo()
                  ? scaled(b, a.isNegative(), a.quantum, corners)
                  : round(product(a, b), UNKNOWN, corners, jump);
      case FLOAT_DIVIDE ->
          b.isPowerOfTwo()
              ? scaled(a, b.isNegative(), -b.quantum, corners)
              : round(new Exact(Expansions.divide(a.model, b.model)), UNKNOWN, corners, jump);
      case FMA -> plus(b, product(a, x[1]), corners, jump);
      case SQRT -> round(new Exact(Expansions.sqrt(a.model)), UNKNOWN, corners, jump);
      case CALL -> round(new Exact(run.call(step, a.model, b.model)), UNKNOWN, corners, jump);
      case CONVERT -> round(new Exact(a), UNKNOWN, corners, jump);
      case NEGATE -> scaled(a, true, 0, corners);
      case ABS -> withSign(a, false, corners);
      case COPY_SIGN ->
          b.range.isOfOneSign()
              ? withSign(a, b.isNegative(), corners)
              : run.number(corners, UNKNOWN, new Cut(b::model, jump));
      case MINIMUM -> either(a, b, true, corners);
      case MAXIMUM -> either(a, b, false, corners);
      case FLOOR, CEIL, ROUND_EVEN, ROUND_AWAY -> whole(step.primitive(), a, corners);
      case FLOAT_REMAINDER -> remainder(a, b, corners, jump);
      default -> run.number(corners, UNKNOWN, jump);
    };
  }

  private static Exact product(Enclosed a, Enclosed b) {
    int digits = a.digits == 1 || b.digits == 1 ? a.digits + b.digits - 1 : a.digits + b.digits;
    return new Exact(a.model.multiply(b.model), a.quantum + b.quantum, digits);
  }

  private Enclosed sum(
      Enclosed a, Enclosed b, boolean subtracts, Range corners, @Nullable Cut jump) {
    if (b.model.exponent() <= a.model.exponent()) {
      return plus(a, new Exact(b.model.negateIf(subtracts), b.quantum, b.digits), corners, jump);
    }
    return plus(subtracts ? scaled(b, true, 0, negated(b.range)) : b, new Exact(a), corners, jump);
  }

  /** The sum is no further from its rounding than from the float that it starts at. */
  private Enclosed plus(Enclosed start, Exact term, Range corners, @Nullable Cut jump) {
    double least = start.range.leastSize();
    int gap = corners.type().format().ulpExponent(exponent(least));
    if (least > 0 && term.model.size(gap) < 0.25) {
      return start;
    }
    int quantum = Math.min(start.quantum, term.quantum);
    int digits = start.range.largestSize() == 0 ? term.digits : ANY_QUANTUM;
    return round(
        new Exact(start.model.add(term.model), quantum, digits), term.model, corners, jump);
  }

  /** {@code +-x 2^exponent}. Among normal numbers, that commutes with the rounding that gave x. */
  private Enclosed scaled(Enclosed x, boolean negates, int exponent, Range corners) {
    if (!negates && exponent == 0) {
      return x;
    }
    TaylorModel model = x.model.negateIf(negates).scalb(exponent);
    Exact exact = new Exact(model, x.quantum + exponent, x.digits);
    double normal = corners.type().format().minNormal();
    boolean commutes = x.range.leastSize() > normal && corners.leastSize() > normal;
    if (exponent != 0 && !commutes) {
      return round(exact, UNKNOWN, corners, x.jump);
    }
    Enclosed result = run.number(corners, model, exact.quantum, exact.digits, x.jump);
    return rounding(x.unrounded.negateIf(negates).scalb(exponent), result);
  }

  private static Enclosed rounding(TaylorModel unrounded, Enclosed result) {
    if (!result.range.isPoint() && result.isFinite()) {
      result.unrounded = unrounded;
    }
    return result;
  }

  private static Range negated(Range range) {
    return new Range(range.type(), ~range.high(), ~range.low());
  }

  private Enclosed withSign(Enclosed x, boolean negative, Range corners) {
    return x.range.isOfOneSign()
        ? scaled(x, x.isNegative() != negative, 0, corners)
        : run.number(corners, UNKNOWN, x.quantum, x.digits, new Cut(x::model, x.jump));
  }

  /**
   * @param limit if known, at least as large as the error
   */
  Enclosed round(Exact exact, TaylorModel limit, Range corners, @Nullable Cut jump) {
    TaylorModel y = exact.model;
    FloatFormat format = corners.type().format();
    if (y.isUnknown() || !format.isIeee()) {
      return run.number(corners, UNKNOWN, jump);
    }
    Extent extent = Extent.of(y);
    long low = format.ordinal(extent.lowRounded(format));
    Range range = run.meet(corners, low, format.ordinal(extent.highRounded(format)));
    if (range.isPoint() || !Double.isFinite(range.largestSize())) {
      return run.number(range, UNKNOWN, jump);
    }
    int top = Math.min(extent.exponent(), exponent(range.largestSize()));
    int ulp = format.ulpExponent(top);
    boolean isShort =
        exact.digits <= format.precision() && exact.quantum >= format.ulpExponent(-ANY_QUANTUM);
    if (exact.quantum >= ulp || isShort) {
      return run.number(range, y, exact.quantum, exact.digits, jump);
    }
    double share = Math.min(1, limit.size(ulp - 1));
    Cut cut = null;
    if (format.ulpExponent(extent.leastExponent()) < ulp && extent.signum() != 0) {
      // Below a power of two the ulp is half as large, and above it that power is within reach.
      TaylorModel excess = y.negateIf(extent.signum() < 0).add(-Math.scalb(1.0, top));
      share = Math.min(share, Math.max(0.5, Extent.of(excess.scalb(1 - ulp)).high().upper()));
      cut = new Cut(() -> excess, jump);
    } else if (extent.signum() == 0) {
      cut = new Cut(() -> y, jump);
    }
    if (isFew(range)) {
      jump = new Cut(() -> y.subtract(tie(range)), jump);
      cut = jump;
    }
    TaylorModel error = run.error(true, cut).multiply(share);
    TaylorModel model = y.add(error.scalb(ulp - 1));
    return rounding(y, run.number(range, model, exact.quantum, exact.digits, jump));
  }

  static boolean isFew(Range range) {
    return Long.compareUnsigned(range.high() - range.low(), FEW) < 0;
  }

  /** Halfway between the two floats in the middle of a range. */
  private static TaylorModel tie(Range range) {
    long middle = range.low() + (range.high() - range.low()) / 2;
    Range two = new Range(range.type(), middle, middle + 1);
    return TaylorModel.of(two.lowValue()).add(two.highValue()).scalb(-1);
  }

  /** The smaller or the larger. */
  private Enclosed either(Enclosed a, Enclosed b, boolean smaller, Range corners) {
    boolean below = a.range.high() <= b.range.low();
    if (below || b.range.high() <= a.range.low() || a.equals(b)) {
      return below == smaller ? a : b;
    }
    TaylorModel gap = a.model.subtract(b.model);
    int sign = Expansions.signum(gap);
    if (sign != 0) {
      return (sign < 0) == smaller ? a : b;
    }
    Boolean first = orders.get(List.of(a, b));
    if (first == null) {
      run.path.preferCut(run.current(), new Cut(() -> gap, firstJump(a, b)));
      first = run.path.choose(run.current()) == 0;
      orders.put(List.of(a, b), first);
      orders.put(List.of(b, a), !first);
    }
    Enclosed x = first == smaller ? a : b;
    Range range = run.meet(corners, x.range.low(), x.range.high());
    return rounding(x.unrounded, run.number(range, x.model, x.quantum, x.digits, x.jump));
  }

  /** A rounding to an integer, whose results lie in a range. */
  Enclosed whole(Primitive mode, Enclosed x, Range range) {
    if (x.quantum >= 0) {
      return x;
    }
    double bias = mode == Primitive.FLOOR ? -0.5 : mode == Primitive.CEIL ? 0.5 : 0;
    double low = range.lowValue();
    double high = range.highValue();
    double tie = Math.floor(low / 2 + high / 2) + 0.5 - bias;
    Cut jump = low == high ? new Cut(x::model, x.jump) : new Cut(() -> x.model.add(-tie), x.jump);
    if (high > low && high - low < FEW) {
      run.path.preferCut(run.current(), jump);
    }
    if (high - low == 1 && high != 0 && low != 0) {
      boolean first = run.path.choose(run.current()) == 0;
      return run.constant(Range.of(range.type(), first ? range.lowBits() : range.highBits()));
    }
    TaylorModel model =
        low == high ? TaylorModel.of(0) : x.model.add(bias).add(run.error(false, jump).scalb(-1));
    return run.number(range, model, 0, Long.SIZE, jump);
  }

  /** Exact, where the whole quotient is one number. */
  private Enclosed remainder(Enclosed a, Enclosed b, Range corners, @Nullable Cut jump) {
    TaylorModel quotient = Expansions.divide(a.model, b.model);
    TaylorModel ratio = Expansions.abs(quotient);
    if (ratio.size(0) < 0x1p52) {
      double count = Math.floor(Extent.of(ratio).high().upper());
      if (Extent.of(ratio).low().lower() >= count) {
        TaylorModel taken = b.model.multiply(count * Expansions.signum(quotient));
        Exact rest = new Exact(a.model.subtract(taken), Math.min(a.quantum, b.quantum), 0);
        Enclosed value = round(rest, UNKNOWN, corners, jump);
        return value.range.isPoint()
            ? value
            : run.number(value.range, value.model, value.quantum, Long.SIZE, jump);
      }
      jump = new Cut(() -> ratio.add(-count), jump);
    }
    return run.number(corners, UNKNOWN, jump);
  }

  /** A comparison that the ranges leave open. */
  Enclosed compare(Operation op, Enclosed a, Enclosed b, Range corners) {
    if (!a.isFinite() || !b.isFinite()) {
      return run.number(corners, UNKNOWN, firstJump(a, b));
    }
    TaylorModel gap = a.model.subtract(b.model);
    int sign = Expansions.signum(gap);
    if (sign == 0 && !a.equals(b)) {
      return run.number(corners, UNKNOWN, new Cut(() -> gap, firstJump(a, b)));
    }
    FloatFormat format = op.operandType().format();
    return run.constant(Range.of(op.type(), op.apply(format.encode(sign), format.encode(0))));
  }

  /** A value, or a zero where it is below a limit. */
  Enclosed zeroedBelow(Enclosed limit, Enclosed zero, Enclosed x, @Nullable Cut cut) {
    boolean keeps = Math.scalb(1.0, x.quantum) >= limit.range.highValue();
    TaylorModel model = keeps ? x.model : x.model.add(run.error(true, cut).multiply(limit.model));
    return run.number(x.range.hull(zero.range), model, x.quantum, x.digits, x.jump);
  }

  /** Any float up to so many steps away. Zeros, infinities and NaNs neither go nor come. */
  Enclosed missed(Enclosed x, int steps) {
    Range range = x.range;
    Range wider =
        new Range(
            range.type(), moved(range, range.low(), -steps), moved(range, range.high(), steps));
    if (!x.isFinite() || wider.isPoint()) {
      return run.number(wider, UNKNOWN, x.jump);
    }
    FloatFormat format = range.type().format();
    int top = exponent(wider.largestSize());
    double edge = Math.scalb(x.isNegative() ? -1.0 : 1.0, top);
    Cut cut = exponent(wider.leastSize()) < top ? new Cut(() -> x.model.add(-edge), x.jump) : null;
    TaylorModel miss = run.error(true, cut).multiply(steps).scalb(format.ulpExponent(top));
    return run.number(wider, x.model.add(miss), x.jump);
  }

  private static long moved(Range range, long ordinal, int steps) {
    FloatFormat format = range.type().format();
    long largest = format.encode(format.maxFinite());
    long size = ordinal < 0 ? ~ordinal : ordinal;
    if (size > 0 && size <= largest) {
      size = Math.max(1, Math.min(largest, size + (ordinal < 0 ? -steps : steps)));
    }
    return ordinal < 0 ? ~size : size;
  }
}
