package org.ulpgate.interpreter.compile;

import static org.ulpgate.interpreter.compile.IntegerSteps.inLanes;
import static org.ulpgate.interpreter.compile.Legalizer.is;
import static org.ulpgate.interpreter.kernel.ScalarType.BOOL;
import static org.ulpgate.interpreter.kernel.ScalarType.I32;

import java.util.List;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Operation;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.ScalarType;

/**
 * Takes the place of {@link Masks} where the JIT has no masks. A condition becomes an i32 or i64
 * that is negative where it holds, a comparison a few subtractions, and a select bitwise logic.
 */
final class SignBits {
  private SignBits() {}

  /** Each tally becomes an integer, 1 where its condition holds and 0 elsewhere. */
  static Kernel replaceConditions(Kernel legal) {
    return legal
        .rewrite(SignBits::replace, SignBits::flag)
        .rewrite(
            (op, x) ->
                op.primitive() == Primitive.ABS ? FloatSteps.absOfBits(x.get(0)) : Expr.of(op, x));
  }

  private static Expr replace(Operation op, List<Expr> operands) {
    if (op.primitive() == Primitive.CONSTANT && op.type() == BOOL) {
      return Expr.bits(I32, -op.constant());
    }
    if (op.primitive() == Primitive.SELECT) {
      return op.type() == BOOL
          ? selectCondition(operands.get(0), operands.get(1), operands.get(2))
          : select(operands.get(0), operands.get(1), operands.get(2));
    }
    if (op.type() != BOOL) {
      return op.primitive() == Primitive.BITCAST
          ? operands.get(0).bitcast(op.type())
          : Expr.of(op, operands);
    }
    Expr a = operands.get(0);
    Expr b = operands.get(1);
    return switch (op.primitive()) {
      case EQUAL -> sameBits(a, b);
      case LESS_SIGNED -> lessSigned(a, b);
      case FLOAT_LESS -> less(a, b);
      case FLOAT_LESS_EQUAL -> lessOrEqual(a, b);
      case FLOAT_EQUAL -> equal(a, b);
      default -> logic(op.primitive(), a, b);
    };
  }

  private static Expr logic(Primitive primitive, Expr a, Expr b) {
    ScalarType type = a.type().isWide() ? a.type() : b.type();
    return inLanes(type, a).apply(primitive, inLanes(type, b));
  }

  private static Expr selectCondition(Expr condition, Expr whenTrue, Expr whenFalse) {
    Expr change = logic(Primitive.AND, condition, logic(Primitive.XOR, whenTrue, whenFalse));
    return logic(Primitive.XOR, change, whenFalse);
  }

  private static Expr select(Expr condition, Expr whenTrue, Expr whenFalse) {
    Expr otherwise = bits(whenFalse);
    Expr difference = xor(bits(whenTrue), otherwise);
    Expr ones = condition.shiftRightSigned(condition.type().width() - 1);
    Expr change =
        is(difference, 1)
            ? inLanes(otherwise.type(), flag(condition))
            : inLanes(otherwise.type(), ones).and(difference);
    return xor(change, otherwise).bitcast(whenTrue.type());
  }

  private static Expr flag(Expr condition) {
    return condition.shiftRightUnsigned(condition.type().width() - 1);
  }

  private static Expr sameBits(Expr a, Expr b) {
    Expr difference = xor(a, b);
    Expr zeroOrNegative = difference.sub(a.like(1));
    return isNatural(a) && isNatural(b) ? zeroOrNegative : zeroOrNegative.and(difference.not());
  }

  /** The sign of the difference, unless that overflows; see Hacker's Delight, section 2-12. */
  private static Expr lessSigned(Expr a, Expr b) {
    Expr difference = a.sub(b);
    if (isNatural(b)) {
      return is(b, 0) ? a : difference.or(a);
    }
    return isNatural(a) ? difference.and(b.not()) : difference.xor(a.xor(b).and(difference.xor(a)));
  }

  /** Unequal floats never differ by zero, and equal infinities differ by NaN. */
  private static Expr less(Expr a, Expr b) {
    return areMagnitudes(a, b) ? bits(a).sub(bits(b)) : isPositive(b.sub(a));
  }

  private static Expr lessOrEqual(Expr a, Expr b) {
    if (areMagnitudes(a, b)) {
      return isAtMost(bits(a), bits(b));
    }
    if (isFiniteNonZero(a) || isFiniteNonZero(b)) {
      Expr difference = bits(b.sub(a));
      return difference.not().and(isAtMost(difference, infinity(a)));
    }
    return ifOrdered(a, b, less(b, a).not());
  }

  private static Expr equal(Expr a, Expr b) {
    if (a == b) {
      return isNumber(a);
    }
    if (isNumberConstant(b)) {
      return value(b) == 0 ? lessOrEqual(a.abs(), a.like(0)) : sameBits(bits(a), bits(b));
    }
    return ifOrdered(a, b, isPositive(a.sub(b).abs()).not());
  }

  /** Whether the patterns are in the order of the values, with any NaN of {@code a} on top. */
  private static boolean areMagnitudes(Expr a, Expr b) {
    return a.operation().primitive() == Primitive.ABS && isNumberConstant(b) && isNatural(bits(b));
  }

  private static Expr ifOrdered(Expr a, Expr b, Expr condition) {
    Expr result = condition;
    for (Expr x : List.of(a, b)) {
      result = isNumberConstant(x) ? result : result.and(isNumber(x));
    }
    return result;
  }

  private static Expr isNumber(Expr x) {
    return isAtMost(bits(x.abs()), infinity(x));
  }

  /** The patterns from 1 to that of infinity. */
  private static Expr isPositive(Expr x) {
    return bits(x).neg().and(isAtMost(bits(x), infinity(x)));
  }

  private static Expr isAtMost(Expr bits, Expr limit) {
    return bits.sub(limit.likeBits(limit.operation().constant() + 1));
  }

  private static Expr xor(Expr a, Expr b) {
    if (a.isConstant() && b.isConstant()) {
      return a.likeBits(a.operation().constant() ^ b.operation().constant());
    }
    return is(a, 0) ? b : is(b, 0) ? a : a.xor(b);
  }

  private static Expr bits(Expr value) {
    return Legalizer.cast(value, ScalarType.integer(value.type().width()));
  }

  /** Whether an integer is plainly never negative. */
  private static boolean isNatural(Expr x) {
    return switch (x.operation().primitive()) {
      case CONSTANT -> x.type().signed(x.operation().constant()) >= 0;
      case AND -> x.operands().get(1).isConstant() && isNatural(x.operands().get(1));
      default -> false;
    };
  }

  private static boolean isFiniteNonZero(Expr x) {
    return x.isConstant() && Double.isFinite(value(x)) && value(x) != 0;
  }

  private static Expr infinity(Expr like) {
    return bits(like.like(Double.POSITIVE_INFINITY));
  }

  private static boolean isNumberConstant(Expr x) {
    return x.isConstant() && !Double.isNaN(value(x));
  }

  private static double value(Expr constant) {
    return constant.type().format().decode(constant.operation().constant());
  }
}
