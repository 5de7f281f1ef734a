package org.ulpgate.interpreter.kernel;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ulpgate.numerics.oracle.MathFunction;

/**
 * A primitive at given types: everything about a computation but its operands.
 *
 * @param operandType the type of the last operand; all but a select's condition share it
 * @param constant the bits of a constant, or the position of an input
 * @param callee the function of a call or an estimate
 */
public record Operation(
    Primitive primitive,
    ScalarType type,
    ScalarType operandType,
    long constant,
    @Nullable MathFunction callee) {

  public long apply(long... operands) {
    return primitive.meaning.apply(this, operands);
  }

  public MathFunction function() {
    return Objects.requireNonNull(callee);
  }

  /** The value of a float operand. */
  public double decode(long operand) {
    return operandType.format().decode(operand);
  }

  // A record's own equals and hashCode are linked at run time, which slows every start-up.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Operation that
        && primitive == that.primitive
        && type == that.type
        && operandType == that.operandType
        && constant == that.constant
        && Objects.equals(callee, that.callee);
  }

  @Override
  public int hashCode() {
    return Objects.hash(primitive, type, constant, callee);
  }

  @Override
  public String toString() {
    String detail = callee != null ? callee.label() : Long.toHexString(constant);
    return primitive + "<" + detail + ">:" + type;
  }
}
