package org.ulpgate.interpreter.bound;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.ulpgate.interpreter.bound.PieceRun.firstJump;
import static org.ulpgate.numerics.taylor.TaylorModel.UNKNOWN;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.bound.FloatRules.Exact;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.Expansions;
import org.ulpgate.numerics.taylor.TaylorModel;

/**
 * The steps that take or give an integer. Within a binade a float is a linear function of its bits,
 * and shifts and masks are divisions that round down, so bit tricks have Taylor models too.
 */
final class IntegerRules {
  private final PieceRun run;

  /** So that the high and the low bits of one value add up to it again. */
  private final Map<List<Object>, Whole> quotients = new HashMap<>();

  IntegerRules(PieceRun run) {
    this.run = run;
  }

  /** The range at the corners is not a point. */
  Enclosed apply(Step step, Enclosed[] x, Range corners) {
    Enclosed a = x[0];
    Enclosed b = x[x.length - 1];
    return switch (step.primitive()) {
      case FLOAT_LESS, FLOAT_LESS_EQUAL, FLOAT_EQUAL ->
          run.floats().compare(step.operation(), a, b, corners);
      case EQUAL, LESS_SIGNED, LESS_UNSIGNED ->
          a.equals(b)
              ? run.constant(Range.of(step.type(), step.operation().apply(0, 0)))
              : run.number(
                  corners, UNKNOWN, new Cut(() -> a.model.subtract(b.model), firstJump(x)));
      case BITCAST -> bitcast(a, step.type(), corners);
      case FROM_SIGNED, FROM_UNSIGNED -> {
        Whole n = step.primitive() == Primitive.FROM_SIGNED ? Whole.signed(a) : unsigned(a);
        Exact exact = new Exact(n.model(), n.zeros(), Enclosed.ANY_QUANTUM);
        yield run.floats().round(exact, UNKNOWN, corners, n.jump());
      }
      case TO_SIGNED, TO_UNSIGNED -> truncated(step, a, corners);
      default -> {
        boolean isNumber =
            !step.operation().operandType().isFloat() && step.type() != ScalarType.BOOL;
        Whole n = isNumber ? arithmetic(step.primitive(), a, b) : null;
        yield n == null ? run.number(corners, UNKNOWN, firstJump(x)) : wrapped(n, corners);
      }
    };
  }

  /** A number whose low bits are the result, or null where there is no rule. */
  private @Nullable Whole arithmetic(Primitive primitive, Enclosed a, Enclosed b) {
    boolean isAmount = b.range.isPoint() && b.range.low() >= 0 && b.range.low() < Long.SIZE;
    BigInteger power = isAmount ? ONE.shiftLeft((int) b.range.low()) : null;
    BigInteger divisor =
        b.range.isPoint() && b.range.low() > 0 ? BigInteger.valueOf(b.range.low()) : null;
    boolean natural = a.range.low() >= 0;
    return switch (primitive) {
      case ADD -> Whole.signed(a).plus(Whole.signed(b));
      case SUBTRACT -> Whole.signed(a).minus(Whole.signed(b));
      case MULTIPLY -> Whole.signed(a).times(Whole.signed(b));
      case RESIZE_SIGNED -> Whole.signed(a);
      case RESIZE_UNSIGNED -> unsigned(a);
      case SHIFT_LEFT -> power == null ? null : Whole.signed(a).times(power);
      case SHIFT_RIGHT_SIGNED -> power == null ? null : quotient(Whole.signed(a), power);
      case SHIFT_RIGHT_UNSIGNED -> power == null ? null : quotient(unsigned(a), power);
      case DIVIDE_UNSIGNED -> divisor == null ? null : quotient(unsigned(a), divisor);
      case REMAINDER_UNSIGNED -> divisor == null ? null : residue(unsigned(a), divisor);
      case DIVIDE_SIGNED -> divisor == null || !natural ? null : quotient(unsigned(a), divisor);
      case REMAINDER_SIGNED -> divisor == null || !natural ? null : residue(unsigned(a), divisor);
      case AND, OR, XOR -> a.range.isPoint() ? bitwise(primitive, b, a) : bitwise(primitive, a, b);
      default -> null;
    };
  }

  /** From {@code a + b = (a | b) + (a & b) = (a ^ b) + 2 (a & b)}. */
  private @Nullable Whole bitwise(Primitive primitive, Enclosed a, Enclosed b) {
    Whole left = unsigned(a);
    Whole right = unsigned(b);
    if (!b.range.isPoint()) {
      boolean apart =
          left.zeros() >= right.high().bitLength() || right.zeros() >= left.high().bitLength();
      return !apart ? null : primitive == Primitive.AND ? Whole.of(ZERO) : left.plus(right);
    }
    long mask = b.range.lowBits();
    if (primitive == Primitive.AND) {
      return masked(left, mask);
    }
    Whole either = masked(left, ~mask & b.range.type().mask()).plus(right);
    return primitive == Primitive.OR ? either : either.minus(masked(left, mask));
  }

  /** The sum of the fields that a mask keeps. */
  private Whole masked(Whole n, long mask) {
    Whole sum = Whole.of(ZERO);
    while (mask != 0) {
      int from = Long.numberOfTrailingZeros(mask);
      int width = Long.numberOfTrailingZeros(~(mask >>> from));
      BigInteger unit = ONE.shiftLeft(from);
      sum = sum.plus(residue(quotient(n, unit), ONE.shiftLeft(width)).times(unit));
      mask &= mask + Long.lowestOneBit(mask);
    }
    return sum;
  }

  private Whole unsigned(Enclosed x) {
    return residue(Whole.signed(x), ONE.shiftLeft(x.range.type().width()));
  }

  private Whole residue(Whole n, BigInteger modulus) {
    Whole quotient = quotient(n, modulus);
    return quotient.isConstant() && quotient.low().signum() == 0
        ? n
        : n.minus(quotient.times(modulus)).below(modulus);
  }

  /** Rounded down, by a positive divisor d: n less something from 0 to d - 1, over d. */
  private Whole quotient(Whole n, BigInteger d) {
    BigInteger low = Whole.floorDiv(n.low(), d);
    BigInteger high = Whole.floorDiv(n.high(), d);
    int shift = d.bitCount() == 1 ? d.getLowestSetBit() : -1;
    if (low.equals(high)) {
      return Whole.of(low);
    }
    if (shift >= 0 && shift <= n.zeros()) {
      return new Whole(low, high, n.model().scalb(-shift), n.zeros() - shift, n.jump());
    }
    return quotients.computeIfAbsent(
        List.of(n, d),
        unused -> {
          BigInteger edge = low.add(high).add(ONE).shiftRight(1).multiply(d);
          boolean few = high.subtract(low).compareTo(BigInteger.valueOf(FloatRules.FEW)) < 0;
          Cut jump =
              few ? new Cut(() -> n.model().subtract(TaylorModel.of(edge)), n.jump()) : n.jump();
          TaylorModel half = TaylorModel.of(d.subtract(ONE)).scalb(-1);
          TaylorModel dropped = run.error(true, few ? jump : null).add(1).multiply(half);
          TaylorModel kept = n.model().subtract(dropped);
          TaylorModel model =
              shift >= 0 ? kept.scalb(-shift) : Expansions.divide(kept, TaylorModel.of(d));
          return new Whole(low, high, model, 0, jump);
        });
  }

  private Enclosed wrapped(Whole n, Range corners) {
    BigInteger modulus = ONE.shiftLeft(corners.type().width());
    BigInteger half = modulus.shiftRight(1);
    Whole value = n;
    if (Math.max(n.low().bitLength(), n.high().bitLength()) >= corners.type().width()) {
      value = residue(n.plus(Whole.of(half)), modulus).minus(Whole.of(half));
    }
    Range range = run.meet(corners, value.low().longValueExact(), value.high().longValueExact());
    return run.number(range, value.model(), value.zeros(), Long.SIZE, value.jump());
  }

  /** Of one sign and inside the type, truncation is a floor or a ceiling. */
  private Enclosed truncated(Step step, Enclosed x, Range corners) {
    double least = step.primitive() == Primitive.TO_SIGNED ? Double.NEGATIVE_INFINITY : 0;
    boolean fits = x.range.largestSize() < Math.scalb(1.0, step.type().width() - 1);
    if (!x.isFinite() || !fits || x.range.lowValue() < least) {
      return run.number(corners, UNKNOWN, x.jump);
    }
    Range range = run.meet(corners, (long) x.range.lowValue(), (long) x.range.highValue());
    if (x.quantum >= 0 || !x.range.isOfOneSign()) {
      return x.quantum >= 0
          ? run.number(range, x.model, x.quantum, Long.SIZE, x.jump)
          : run.number(range, UNKNOWN, new Cut(x::model, x.jump));
    }
    double bias = x.isNegative() ? 0.5 : -0.5;
    double edge = Math.floor(range.low() / 2.0 + range.high() / 2.0) + 0.5 - bias;
    Cut jump = new Cut(() -> x.model.add(-edge), x.jump);
    return run.number(range, x.model.add(bias).add(run.error(false, jump).scalb(-1)), jump);
  }

  private Enclosed bitcast(Enclosed x, ScalarType to, Range corners) {
    ScalarType from = x.range.type();
    ScalarType floats = to.isFloat() ? to : from;
    if (from.isFloat() == to.isFloat() || !floats.format().isIeee() || !x.isFinite()) {
      return run.number(corners, UNKNOWN, x.jump);
    }
    FloatFormat format = floats.format();
    Range given = x.range;
    if (!given.isOfOneSign()) {
      given = part(given, 0);
    }
    long sign = given.lowBits() & format.signMask();
    long edge = sign | (binade(format, given, true) << format.fractionBits());
    if (binade(format, given, true) == binade(format, given, false) + 1) {
      given = part(given, from.ordinal(edge));
    }
    long first = binade(format, given, false);
    Range range = Range.between(to, given.lowBits(), given.highBits());
    int ulp = format.ulpExponent((int) first + format.minExponent() - 1);
    int zeros = Math.min(from.isFloat() ? x.quantum - ulp : x.quantum, format.fractionBits());
    int digits = format.precision() - zeros;
    boolean finite =
        Double.isFinite(Range.between(floats, given.lowBits(), given.highBits()).largestSize());
    if (binade(format, given, true) > first || !finite) {
      Cut jump = new Cut(() -> x.model.subtract(model(from, edge)), x.jump);
      return run.number(range, UNKNOWN, to.isFloat() ? ulp + zeros : 0, digits, jump);
    }
    TaylorModel rise = x.model.subtract(model(from, given.lowBits())).negateIf(given.low() < 0);
    TaylorModel model = rise.scalb(to.isFloat() ? ulp : -ulp).add(model(to, given.lowBits()));
    return run.number(range, model, to.isFloat() ? ulp + zeros : zeros, digits, x.jump);
  }

  /**
   * The exponent field of the smallest or the largest float with these bits, which are of one sign.
   * Subnormals continue the first binade, and a power of two also ends the one below it.
   */
  private static long binade(FloatFormat format, Range bits, boolean largest) {
    long one = bits.lowBits() & ~format.signMask();
    long other = bits.highBits() & ~format.signMask();
    long size = largest ? Math.max(one, other) - 1 : Math.min(one, other);
    return Math.max(1, size >> format.fractionBits());
  }

  /** The part of a range before an ordinal on one path, and the rest on another. */
  private Range part(Range range, long start) {
    return run.path.choose(run.current()) == 0
        ? new Range(range.type(), range.low(), start - 1)
        : new Range(range.type(), start, range.high());
  }

  private static TaylorModel model(ScalarType type, long bits) {
    return type.isFloat()
        ? TaylorModel.of(type.format().decode(bits))
        : TaylorModel.of(type.signed(bits));
  }
}
