package org.ulpgate.interpreter.compile;

import static org.ulpgate.interpreter.kernel.Expr.select;
import static org.ulpgate.interpreter.kernel.ScalarType.F32;
import static org.ulpgate.interpreter.kernel.ScalarType.F64;
import static org.ulpgate.interpreter.kernel.ScalarType.I32;

import java.util.List;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Operation;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.FloatFormat;

/** Legal forms of the float primitives. */
final class FloatSteps {
  private FloatSteps() {}

  /** On f32 or f64 values. An f32 has over twice the precision of any narrower format. */
  static Expr arithmetic(Operation op, List<Expr> values) {
    Expr x = values.get(0);
    Expr one = x.like(1);
    return switch (op.primitive()) {
      case CONVERT -> x;
      case ESTIMATE -> Expr.of(op, values);
      case MINIMUM, MAXIMUM -> extremum(op.primitive(), x, values.get(1));
      case ROUND_EVEN -> copySign(nearestWhole(x.abs()), x);
      case ROUND_AWAY -> {
        Expr whole = floor(x.abs());
        yield copySign(select(x.abs().sub(whole).ge(x.like(0.5)), whole.add(one), whole), x);
      }
      case FLOOR -> floor(x);
      case CEIL -> floor(x.neg()).neg();
      default -> Expr.of(op.primitive(), x.type(), values.toArray(new Expr[0]));
    };
  }

  /** Against a constant other than zero or NaN, one comparison replaces Java's longer sequence. */
  private static Expr extremum(Primitive primitive, Expr a, Expr b) {
    Expr limit = a.isConstant() ? a : b;
    Expr value = a.isConstant() ? b : a;
    if (limit.isConstant()
        && Math.abs(limit.operation().decode(limit.operation().constant())) > 0) {
      return select(
          primitive == Primitive.MINIMUM ? value.gt(limit) : value.lt(limit), limit, value);
    }
    return a.apply(primitive, b);
  }

  private static Expr floor(Expr x) {
    Expr nearest = copySign(nearestWhole(x.abs()), x);
    return select(nearest.gt(x), nearest.sub(x.like(1)), nearest);
  }

  /** Adding the first number whose spacing is 1 rounds off the fraction. */
  private static Expr nearestWhole(Expr magnitude) {
    Expr big = magnitude.like(Math.scalb(1.0, magnitude.type().format().fractionBits()));
    return select(magnitude.lt(big), magnitude.add(big).sub(big), magnitude);
  }

  private static Expr copySign(Expr magnitude, Expr sign) {
    FloatFormat format = magnitude.type().format();
    return withSign(format, magnitude.asInteger(), sign.asInteger()).bitcast(magnitude.type());
  }

  private static Expr withSign(FloatFormat format, Expr bits, Expr sign) {
    Expr magnitude = bits.and(bits.likeBits(~format.signMask()));
    Expr signed = magnitude.or(sign.and(bits.likeBits(format.signMask())));
    return format.hasNegativeZero() ? signed : select(magnitude.eq(bits.like(0)), bits, signed);
  }

  /** Until it is compiled, JDK 17's abs of an f32 leaves a NaN its sign. */
  static Expr absOfBits(Expr x) {
    return x.asInteger()
        .and(x.asInteger().likeBits(~x.type().format().signMask()))
        .bitcast(x.type());
  }

  /** Negate, abs and copy-sign, which keep the payload of a NaN. */
  static Expr sign(Operation op, List<Expr> operands) {
    Expr x = operands.get(0);
    if (x.type().isFloat()) {
      return op.primitive() == Primitive.COPY_SIGN
          ? copySign(x, operands.get(1))
          : x.apply(op.primitive());
    }
    Expr sign =
        switch (op.primitive()) {
          case NEGATE -> x.not();
          case ABS -> x.like(0);
          default -> operands.get(1);
        };
    return withSign(op.type().format(), x, sign);
  }

  /** An integer as an f32 or f64 from which one rounding, at most, leads to the right result. */
  static Expr fromInteger(Operation op, Expr bits) {
    ScalarType from = op.operandType();
    boolean signed = op.primitive() == Primitive.FROM_SIGNED;
    Expr value = signed ? IntegerSteps.signed(from, bits) : bits;
    if (from.isWide()) {
      return fromLong(op.type() == F64 ? value : withinDouble(value, signed), signed);
    }
    if (!signed && from == I32) {
      Expr shifted = bits.xor(bits.likeBits(Integer.MIN_VALUE)).to(Primitive.FROM_SIGNED, F64);
      return shifted.add(shifted.like(0x1p31));
    }
    return value.to(Primitive.FROM_SIGNED, op.type() == F32 ? F32 : F64);
  }

  /** Each half is exact as the fraction of a double, and their sum rounds once. */
  private static Expr fromLong(Expr value, boolean signed) {
    Expr upperUnit = Expr.number(F64, 0x1p84);
    Expr lowerUnit = Expr.number(F64, 0x1p52);
    Expr biased = signed ? value.xor(value.likeBits(Long.MIN_VALUE)) : value;
    Expr upper = biased.shiftRightUnsigned(Integer.SIZE).or(upperUnit.asInteger()).bitcast(F64);
    Expr lower = value.and(value.likeBits(I32.mask())).or(lowerUnit.asInteger()).bitcast(F64);
    return upper.sub(upper.like(0x1p84 + 0x1p52 + (signed ? 0x1p63 : 0))).add(lower);
  }

  /** Rounds to odd where a double is too short, so that only the later rounding counts. */
  private static Expr withinDouble(Expr value, boolean signed) {
    Expr dropped = value.likeBits((1 << 11) - 1);
    Expr sticky = value.or(value.and(dropped).add(dropped)).and(dropped.not());
    Expr top = (signed ? value.abs() : value).shiftRightUnsigned(53);
    return select(top.eq(top.like(0)), value, sticky);
  }

  /** Shifts the significand into place, since JDK 17 has no vector conversion to integers. */
  static Expr toInteger(Operation op, Expr value) {
    ScalarType result = op.type();
    Expr x = result.isWide() ? value.convert(F64) : value;
    FloatFormat format = x.type().format();
    int top = format.width() - 1;
    Expr bits = x.abs().asInteger();
    Expr significand = bits.shiftLeft(format.exponentBits()).or(bits.likeBits(1L << top));
    Expr field = bits.shiftRightUnsigned(format.fractionBits());
    Expr shift = bits.like(top + 1 - format.minExponent()).sub(field);
    Expr whole = significand.apply(Primitive.SHIFT_RIGHT_UNSIGNED, shift);
    Expr zero = bits.like(0);
    whole = select(x.abs().ge(x.like(1)), whole, zero);

    boolean signed = op.primitive() == Primitive.TO_SIGNED;
    long max = signed ? result.mask() >>> 1 : result.mask();
    Expr tooLarge = x.abs().ge(x.like(Math.scalb(1.0, result.width() - (signed ? 1 : 0))));
    Expr ifNegative = signed ? select(tooLarge, bits.likeBits(~max), whole.neg()) : zero;
    Expr chosen = select(x.lt(x.like(0)), ifNegative, select(tooLarge, bits.likeBits(max), whole));
    return IntegerSteps.truncate(result, chosen);
  }
}
