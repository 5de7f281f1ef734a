package org.ulpgate.interpreter.dialect.tosa;

import static org.ulpgate.interpreter.kernel.Expr.select;
import static org.ulpgate.interpreter.kernel.ScalarType.I32;
import static org.ulpgate.interpreter.kernel.ScalarType.I64;

import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Primitive;

/** Multiplying by a fixed-point number: {@code floor((value * multiplier + round) / 2^shift)}. */
public final class Scaling {
  private static final int LEAST_SHIFT = 2;
  private static final int GREATEST_SHIFT = 62;

  private Scaling() {}

  /** Whether an op rounds twice, in either spelling. */
  public static boolean roundsTwice(Op op) {
    if (op.has("double_round")) {
      return Tosa.isSet(op, "double_round");
    }
    String mode = op.keyword("rounding_mode");
    return switch (mode) {
      case "SINGLE_ROUND" -> false;
      case "DOUBLE_ROUND" -> true;
      case "INEXACT_ROUND" -> throw op.unsupported("with " + mode + ", which has no one result,");
      default -> throw op.error("has the unknown rounding mode " + mode);
    };
  }

  /** The i32 result, undefined outside the preconditions. A multiplier has at most 32 bits. */
  static Element apply(Expr value, Expr multiplier, Expr amount, boolean twice) {
    Expr v = signed(value);
    Expr m = signed(multiplier);
    Expr shift = amount.resize(I64);
    Expr zero = v.like(0);
    Expr half = v.like(1).apply(Primitive.SHIFT_LEFT, shift.sub(v.like(1)));
    Expr round = half;
    if (twice) {
      Expr nudge = select(v.lt(zero), v.like(-0x1p30), v.like(0x1p30));
      round = select(shift.gt(v.like(31)), half.add(nudge), half);
    }
    Expr low = v.mul(m).add(round);
    Expr result = low.apply(Primitive.SHIFT_RIGHT_SIGNED, shift);
    Expr outside =
        m.lt(zero).or(shift.lt(v.like(LEAST_SHIFT))).or(shift.gt(v.like(GREATEST_SHIFT)));
    if (value.type().width() + multiplier.type().width() > Long.SIZE) {
      // The sum takes two words. What is added is positive, so it can only carry.
      Expr carry = low.ltUnsigned(round).resize(I64);
      Expr high = v.apply(Primitive.MULTIPLY_HIGH_SIGNED, m).add(carry);
      Expr fromHigh = high.apply(Primitive.SHIFT_LEFT, v.like(Long.SIZE).sub(shift));
      result = low.apply(Primitive.SHIFT_RIGHT_UNSIGNED, shift).or(fromHigh);
      Expr beyond = high.apply(Primitive.SHIFT_RIGHT_SIGNED, shift);
      outside = outside.or(beyond.ne(result.shiftRightSigned(Long.SIZE - 1)));
    }
    Expr tooLarge = value.type().isWide() ? exceedsI32(result) : v.lt(half.neg()).or(v.ge(half));
    return Element.of(ElementType.I32, result.resize(I32)).undefinedIf(outside.or(tooLarge));
  }

  static Expr signed(Expr x) {
    return x.type() == I64 ? x : x.to(Primitive.RESIZE_SIGNED, I64);
  }

  static Expr exceedsI32(Expr x) {
    return signed(x.resize(I32)).ne(x);
  }
}
