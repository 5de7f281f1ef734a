package org.ulpgate.interpreter.compile;

import static org.ulpgate.interpreter.kernel.Expr.select;
import static org.ulpgate.interpreter.kernel.ScalarType.I32;
import static org.ulpgate.interpreter.kernel.ScalarType.I64;

import java.util.List;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Operation;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.ScalarType;

/** Legal forms of the integer primitives, on zero-extended patterns in i32 or i64 lanes. */
final class IntegerSteps {
  private IntegerSteps() {}

  static Expr compute(Operation op, List<Expr> operands) {
    ScalarType type = op.operandType();
    Expr a = operands.get(0);
    Expr b = operands.get(operands.size() - 1);
    return switch (op.primitive()) {
      case EQUAL -> a.eq(b);
      case LESS_SIGNED -> signed(type, a).lt(signed(type, b));
      case LESS_UNSIGNED -> lessUnsigned(a, b);
      case RESIZE_SIGNED -> truncate(op.type(), signed(type, a));
      case RESIZE_UNSIGNED -> truncate(op.type(), op.type().isWide() ? zeroExtend(a) : a);
      case MULTIPLY_HIGH_SIGNED ->
          highHalf(type, inLanes(I64, signed(type, a)), inLanes(I64, signed(type, b)));
      case MULTIPLY_HIGH_UNSIGNED -> highHalf(type, zeroExtend(a), zeroExtend(b));
      case SHIFT_LEFT, SHIFT_RIGHT_UNSIGNED ->
          truncate(type, ifShiftFits(type, b, a.apply(op.primitive(), b), a.like(0)));
      case SHIFT_RIGHT_SIGNED -> {
        Expr amount = ifShiftFits(type, b, b, b.like(type.width() - 1));
        yield truncate(type, signed(type, a).apply(op.primitive(), amount));
      }
      case POPULATION_COUNT -> countOnes(a);
      case LEADING_ZEROS -> a.like(type.width()).sub(countOnes(smearRight(a)));
      default -> truncate(type, a.apply(op.primitive(), b));
    };
  }

  /** Extends the sign of a pattern through its lane. */
  static Expr signed(ScalarType type, Expr bits) {
    int spare = bits.type().width() - type.width();
    return bits.shiftLeft(spare).shiftRightSigned(spare);
  }

  /** The low bits of a value, in the lanes that carry the type. */
  static Expr truncate(ScalarType type, Expr value) {
    Expr carried = inLanes(Legalizer.stored(type), value);
    return carried.type() == type ? carried : carried.and(carried.likeBits(type.mask()));
  }

  static Expr inLanes(ScalarType lanes, Expr value) {
    return value.type() == lanes ? value : value.to(Primitive.RESIZE_SIGNED, lanes);
  }

  private static Expr zeroExtend(Expr bits) {
    return bits.type() == I64 ? bits : inLanes(I64, bits).and(Expr.bits(I64, I32.mask()));
  }

  private static Expr highHalf(ScalarType type, Expr a, Expr b) {
    return truncate(type, a.mul(b).shiftRightUnsigned(type.width()));
  }

  /** Sets every bit below the highest one. */
  private static Expr smearRight(Expr bits) {
    Expr smeared = bits;
    for (int shift = 1; shift < bits.type().width(); shift *= 2) {
      smeared = smeared.or(smeared.shiftRightUnsigned(shift));
    }
    return smeared;
  }

  /** Adds neighbouring fields of 1, 2, 4 and more bits; JDK 17 has no vector bit count. */
  private static Expr countOnes(Expr bits) {
    Expr sums = bits;
    for (int width = 1; width < bits.type().width(); width *= 2) {
      Expr everyOther = bits.likeBits(Long.divideUnsigned(-1, (1L << width) + 1));
      sums = sums.and(everyOther).add(sums.shiftRightUnsigned(width).and(everyOther));
    }
    return sums;
  }

  private static Expr lessUnsigned(Expr a, Expr b) {
    Expr top = a.likeBits(1L << (a.type().width() - 1));
    return a.xor(top).lt(b.xor(top));
  }

  private static Expr ifShiftFits(ScalarType type, Expr amount, Expr then, Expr otherwise) {
    if (amount.isConstant()) {
      return Long.compareUnsigned(amount.operation().constant(), type.width()) < 0
          ? then
          : otherwise;
    }
    return select(lessUnsigned(amount, amount.like(type.width())), then, otherwise);
  }
}
