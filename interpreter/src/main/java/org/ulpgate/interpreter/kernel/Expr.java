package org.ulpgate.interpreter.kernel;

import static org.ulpgate.interpreter.kernel.ScalarType.BOOL;

import java.util.List;
import org.ulpgate.numerics.oracle.MathFunction;

/**
 * A scalar value as a graph of primitives, and the builder of such graphs. Methods that floats and
 * integers share pick the primitive by type; integers count as signed unless the name says not.
 */
public final class Expr implements Numeric<Expr> {
  private final Operation operation;
  private final List<Expr> operands;

  private Expr(Operation operation, List<Expr> operands) {
    this.operation = operation;
    this.operands = operands;
  }

  /** A new input, distinct from every other. */
  public static Expr input(ScalarType type) {
    return leaf(Primitive.INPUT, type, 0);
  }

  /** A new input that a program reads from the first lane of its column. */
  public static Expr uniform(ScalarType type) {
    return leaf(Primitive.UNIFORM, type, 0);
  }

  public static Expr bits(ScalarType type, long bits) {
    return leaf(Primitive.CONSTANT, type, bits & type.mask());
  }

  /** The value of the type nearest to a number. */
  public static Expr number(ScalarType type, double value) {
    return bits(type, type.isFloat() ? type.format().encode(value) : (long) value);
  }

  public static Expr bool(boolean value) {
    return bits(BOOL, value ? 1 : 0);
  }

  public static Expr of(Operation operation, List<Expr> operands) {
    return new Expr(operation, List.copyOf(operands));
  }

  /** Applies a primitive to operands of one type (a select's condition aside). */
  public static Expr of(Primitive primitive, ScalarType result, Expr... operands) {
    ScalarType shared = operands[operands.length - 1].type();
    for (int i = 0; i < operands.length; i++) {
      if (operands[i].type() != (primitive == Primitive.SELECT && i == 0 ? BOOL : shared)) {
        throw new IllegalArgumentException(primitive + " mixes " + operands[i].type() + " in");
      }
    }
    return new Expr(new Operation(primitive, result, shared, 0, null), List.of(operands));
  }

  public static Expr call(MathFunction function, Expr... arguments) {
    ScalarType type = arguments[0].type();
    return new Expr(new Operation(Primitive.CALL, type, type, 0, function), List.of(arguments));
  }

  public static Expr select(Expr condition, Expr whenTrue, Expr whenFalse) {
    return of(Primitive.SELECT, whenTrue.type(), condition, whenTrue, whenFalse);
  }

  private static Expr leaf(Primitive primitive, ScalarType type, long constant) {
    return new Expr(new Operation(primitive, type, type, constant, null), List.of());
  }

  public Operation operation() {
    return operation;
  }

  public List<Expr> operands() {
    return operands;
  }

  public ScalarType type() {
    return operation.type();
  }

  @Override
  public Expr midpoint() {
    return this;
  }

  public boolean isConstant() {
    return operation.primitive() == Primitive.CONSTANT;
  }

  /** A number in this value's type. */
  @Override
  public Expr like(double value) {
    return number(type(), value);
  }

  /** A bit pattern in this value's type. */
  public Expr likeBits(long bits) {
    return bits(type(), bits);
  }

  /** Applies a primitive whose result has this value's type. */
  public Expr apply(Primitive primitive) {
    return of(primitive, type(), this);
  }

  public Expr apply(Primitive primitive, Expr right) {
    return of(primitive, type(), this, right);
  }

  /** Applies a conversion. */
  public Expr to(Primitive conversion, ScalarType result) {
    return of(conversion, result, this);
  }

  @Override
  public Expr add(Expr right) {
    return apply(pick(Primitive.FLOAT_ADD, Primitive.ADD), right);
  }

  @Override
  public Expr sub(Expr right) {
    return apply(pick(Primitive.FLOAT_SUBTRACT, Primitive.SUBTRACT), right);
  }

  @Override
  public Expr mul(Expr right) {
    return apply(pick(Primitive.FLOAT_MULTIPLY, Primitive.MULTIPLY), right);
  }

  @Override
  public Expr div(Expr right) {
    return apply(pick(Primitive.FLOAT_DIVIDE, Primitive.DIVIDE_SIGNED), right);
  }

  /** {@code this * factor + addend}, rounded once. */
  @Override
  public Expr fma(Expr factor, Expr addend) {
    return of(Primitive.FMA, type(), this, factor, addend);
  }

  /** A polynomial in this value, by fma; the lowest term comes first. */
  public Expr horner(double... coefficients) {
    Expr sum = like(coefficients[coefficients.length - 1]);
    for (int k = coefficients.length - 2; k >= 0; k--) {
      sum = sum.fma(this, like(coefficients[k]));
    }
    return sum;
  }

  @Override
  public Expr sqrt() {
    return apply(Primitive.SQRT);
  }

  @Override
  public Expr neg() {
    return type().isFloat() ? apply(Primitive.NEGATE) : like(0).sub(this);
  }

  @Override
  public Expr abs() {
    return type().isFloat() ? apply(Primitive.ABS) : select(lt(like(0)), neg(), this);
  }

  public Expr copySign(Expr sign) {
    return apply(Primitive.COPY_SIGN, sign);
  }

  public Expr min(Expr right) {
    return type().isFloat() ? apply(Primitive.MINIMUM, right) : select(lt(right), this, right);
  }

  public Expr max(Expr right) {
    return type().isFloat() ? apply(Primitive.MAXIMUM, right) : select(lt(right), right, this);
  }

  public Expr lt(Expr right) {
    return of(pick(Primitive.FLOAT_LESS, Primitive.LESS_SIGNED), BOOL, this, right);
  }

  public Expr le(Expr right) {
    return type().isFloat() ? of(Primitive.FLOAT_LESS_EQUAL, BOOL, this, right) : gt(right).not();
  }

  public Expr gt(Expr right) {
    return right.lt(this);
  }

  public Expr ge(Expr right) {
    return right.le(this);
  }

  public Expr eq(Expr right) {
    return of(pick(Primitive.FLOAT_EQUAL, Primitive.EQUAL), BOOL, this, right);
  }

  /** The same bits, or both NaN. */
  public Expr isSame(Expr right) {
    Expr sameBits = asInteger().eq(right.asInteger());
    return type().isFloat() ? sameBits.or(isNaN().and(right.isNaN())) : sameBits;
  }

  /** True for NaN, as in IEEE 754. */
  public Expr ne(Expr right) {
    return eq(right).not();
  }

  public Expr ltUnsigned(Expr right) {
    return of(Primitive.LESS_UNSIGNED, BOOL, this, right);
  }

  public Expr isNaN() {
    return ne(this);
  }

  public Expr isFinite() {
    return abs().le(like(type().format().maxFinite()));
  }

  public Expr isInfinite() {
    return abs().gt(like(type().format().maxFinite()));
  }

  /** Whether a float, rounded toward zero, is one of the integers of a width. */
  public Expr fits(int width, boolean signed) {
    Expr x = type().isWide() ? this : convert(ScalarType.F32);
    double end = Math.scalb(1.0, signed ? width - 1 : width);
    double least = signed ? -end : 0;
    boolean holdsOneLess = !signed || width <= x.type().format().precision();
    return (holdsOneLess ? x.gt(x.like(least - 1)) : x.ge(x.like(least))).and(x.lt(x.like(end)));
  }

  public Expr and(Expr right) {
    return apply(Primitive.AND, right);
  }

  public Expr or(Expr right) {
    return apply(Primitive.OR, right);
  }

  public Expr xor(Expr right) {
    return apply(Primitive.XOR, right);
  }

  public Expr not() {
    return xor(likeBits(-1));
  }

  public Expr shiftLeft(int amount) {
    return amount == 0 ? this : apply(Primitive.SHIFT_LEFT, likeBits(amount));
  }

  public Expr shiftRightUnsigned(int amount) {
    return amount == 0 ? this : apply(Primitive.SHIFT_RIGHT_UNSIGNED, likeBits(amount));
  }

  public Expr shiftRightSigned(int amount) {
    return amount == 0 ? this : apply(Primitive.SHIFT_RIGHT_SIGNED, likeBits(amount));
  }

  /** Rounds a float to another format. */
  public Expr convert(ScalarType result) {
    return result == type() ? this : to(Primitive.CONVERT, result);
  }

  /** Zero-extends or truncates an integer. */
  public Expr resize(ScalarType result) {
    return result == type() ? this : to(Primitive.RESIZE_UNSIGNED, result);
  }

  /** The same bits in another type of the same width. */
  public Expr bitcast(ScalarType result) {
    if (result.width() != type().width()) {
      throw new IllegalArgumentException("cannot bitcast " + type() + " to " + result);
    }
    if (operation.primitive() == Primitive.BITCAST) {
      return operands.get(0).bitcast(result);
    }
    return result == type() ? this : to(Primitive.BITCAST, result);
  }

  /** The bit pattern, as an integer of the same width. */
  public Expr asInteger() {
    return bitcast(ScalarType.integer(type().width()));
  }

  private Primitive pick(Primitive forFloats, Primitive forIntegers) {
    return type().isFloat() ? forFloats : forIntegers;
  }
}
