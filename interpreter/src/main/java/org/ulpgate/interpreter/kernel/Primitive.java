package org.ulpgate.interpreter.kernel;

import static org.ulpgate.interpreter.kernel.Primitive.Trait.ARITHMETIC;
import static org.ulpgate.interpreter.kernel.Primitive.Trait.MONOTONE;

import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;

/**
 * The scalar operations that every op is made of, each with its meaning in a run. All are total.
 * Float arithmetic rounds once to nearest even and returns the format's one canonical NaN. Where
 * dialects disagree on integer corner cases, these follow StableHLO.
 */
public enum Primitive {
  /** A kernel's argument. */
  INPUT(Primitive::bound),
  /** A kernel's argument that is the same in every lane. */
  UNIFORM(Primitive::bound),
  CONSTANT((op, x) -> op.constant()),
  SELECT((op, x) -> x[0] != 0 ? x[1] : x[2]),
  BITCAST((op, x) -> x[0], MONOTONE),

  // A double has over twice the precision of any narrower format, so these five may round twice.
  FLOAT_ADD(binary((a, b) -> a + b), ARITHMETIC, MONOTONE),
  FLOAT_SUBTRACT(binary((a, b) -> a - b), ARITHMETIC, MONOTONE),
  FLOAT_MULTIPLY(binary((a, b) -> a * b), ARITHMETIC, MONOTONE),
  FLOAT_DIVIDE(binary((a, b) -> a / b), ARITHMETIC, MONOTONE),
  SQRT(unary(Math::sqrt), ARITHMETIC, MONOTONE),
  FMA(FloatBits::fma, ARITHMETIC, MONOTONE),
  /** C's fmod. */
  FLOAT_REMAINDER(binary((a, b) -> a % b), ARITHMETIC),
  /** Propagates NaN and orders -0 below +0. */
  MINIMUM(binary(Math::min), ARITHMETIC, MONOTONE),
  MAXIMUM(binary(Math::max), ARITHMETIC, MONOTONE),
  FLOOR(unary(Math::floor), ARITHMETIC, MONOTONE),
  CEIL(unary(Math::ceil), ARITHMETIC, MONOTONE),
  ROUND_EVEN(unary(Math::rint), ARITHMETIC, MONOTONE),
  ROUND_AWAY(unary(FloatBits::roundAway), ARITHMETIC, MONOTONE),
  /** From one float format to another. */
  CONVERT(unary(a -> a), ARITHMETIC, MONOTONE),
  /** The correctly rounded value of a function that the oracle knows. */
  CALL(FloatBits::call, ARITHMETIC),
  /** A function in f64 to within a few ulp, by which engines may differ. */
  ESTIMATE(FloatBits::call, ARITHMETIC),

  NEGATE((op, x) -> FloatBits.copySign(op.type().format(), x[0], ~x[0]), MONOTONE),
  ABS((op, x) -> FloatBits.copySign(op.type().format(), x[0], 0), MONOTONE),
  COPY_SIGN((op, x) -> FloatBits.copySign(op.type().format(), x[0], x[1]), MONOTONE),

  FLOAT_LESS((op, x) -> truth(op.decode(x[0]) < op.decode(x[1])), MONOTONE),
  FLOAT_LESS_EQUAL((op, x) -> truth(op.decode(x[0]) <= op.decode(x[1])), MONOTONE),
  FLOAT_EQUAL((op, x) -> truth(op.decode(x[0]) == op.decode(x[1]))),

  FROM_SIGNED((op, x) -> FloatBits.fromInteger(op, op.operandType().signed(x[0]), true), MONOTONE),
  FROM_UNSIGNED((op, x) -> FloatBits.fromInteger(op, x[0], false), MONOTONE),
  /** Truncates and saturates; NaN gives 0. */
  TO_SIGNED((op, x) -> IntegerBits.toSigned(op.type(), op.decode(x[0])), MONOTONE),
  TO_UNSIGNED((op, x) -> IntegerBits.toUnsigned(op.type(), op.decode(x[0]))),
  /** Sign-extends or truncates. */
  RESIZE_SIGNED((op, x) -> op.operandType().signed(x[0]) & op.type().mask()),
  RESIZE_UNSIGNED((op, x) -> x[0] & op.type().mask()),

  ADD(unsigned((a, b) -> a + b)),
  SUBTRACT(unsigned((a, b) -> a - b)),
  MULTIPLY(unsigned((a, b) -> a * b)),
  MULTIPLY_HIGH_SIGNED((op, x) -> IntegerBits.multiplyHigh(op.type(), x[0], x[1], true)),
  MULTIPLY_HIGH_UNSIGNED((op, x) -> IntegerBits.multiplyHigh(op.type(), x[0], x[1], false)),
  DIVIDE_SIGNED(signed((a, b) -> b == 0 ? -1 : a / b)),
  DIVIDE_UNSIGNED(unsigned((a, b) -> b == 0 ? -1 : Long.divideUnsigned(a, b))),
  REMAINDER_SIGNED(signed((a, b) -> b == 0 ? a : a % b)),
  REMAINDER_UNSIGNED(unsigned((a, b) -> b == 0 ? a : Long.remainderUnsigned(a, b))),
  AND(unsigned((a, b) -> a & b)),
  OR(unsigned((a, b) -> a | b)),
  XOR(unsigned((a, b) -> a ^ b)),
  SHIFT_LEFT(unsigned((a, b) -> IntegerBits.shiftsAllOut(b) ? 0 : a << b)),
  SHIFT_RIGHT_UNSIGNED(unsigned((a, b) -> IntegerBits.shiftsAllOut(b) ? 0 : a >>> b)),
  SHIFT_RIGHT_SIGNED(signed((a, b) -> a >> (IntegerBits.shiftsAllOut(b) ? 63 : b))),
  LEADING_ZEROS((op, x) -> Long.numberOfLeadingZeros(x[0]) - (Long.SIZE - op.type().width())),
  POPULATION_COUNT((op, x) -> Long.bitCount(x[0])),

  EQUAL((op, x) -> truth(x[0] == x[1])),
  LESS_SIGNED(
      (op, x) -> truth(op.operandType().signed(x[0]) < op.operandType().signed(x[1])), MONOTONE),
  LESS_UNSIGNED((op, x) -> truth(Long.compareUnsigned(x[0], x[1]) < 0), MONOTONE);

  enum Trait {
    ARITHMETIC,
    MONOTONE
  }

  /** Bit patterns in, bit pattern out. */
  interface Meaning {
    long apply(Operation operation, long[] operands);
  }

  @SuppressWarnings("ImmutableEnumChecker") // Every meaning is a stateless lambda.
  final Meaning meaning;

  private final boolean arithmetic;
  private final boolean monotone;

  Primitive(Meaning meaning, Trait... traits) {
    this.meaning = meaning;
    this.arithmetic = List.of(traits).contains(ARITHMETIC);
    this.monotone = List.of(traits).contains(MONOTONE);
  }

  /** Whether it computes a float from the values of floats, blind to the bits of a NaN. */
  public boolean isArithmetic() {
    return arithmetic;
  }

  /** Whether it is monotone in each operand while every operand keeps to one sign. */
  boolean isMonotonePerSign() {
    return monotone;
  }

  /** Whether its run can differ from its exact reading. A conversion rounds in both. */
  public boolean rounds() {
    return switch (this) {
      case FLOAT_ADD, FLOAT_SUBTRACT, FLOAT_MULTIPLY, FLOAT_DIVIDE, SQRT, FMA, CALL -> true;
      default -> false;
    };
  }

  public boolean isInput() {
    return this == INPUT || this == UNIFORM;
  }

  private static long bound(Operation operation, long[] operands) {
    throw new IllegalStateException("an input has no value of its own");
  }

  private static long truth(boolean value) {
    return value ? 1 : 0;
  }

  private static Meaning unary(DoubleUnaryOperator f) {
    return (op, x) -> op.type().format().encode(f.applyAsDouble(op.decode(x[0])));
  }

  private static Meaning binary(DoubleBinaryOperator f) {
    return (op, x) -> op.type().format().encode(f.applyAsDouble(op.decode(x[0]), op.decode(x[1])));
  }

  private static Meaning unsigned(LongBinaryOperator f) {
    return (op, x) -> f.applyAsLong(x[0], x[1]) & op.type().mask();
  }

  private static Meaning signed(LongBinaryOperator f) {
    return (op, x) ->
        f.applyAsLong(op.type().signed(x[0]), op.type().signed(x[1])) & op.type().mask();
  }
}
