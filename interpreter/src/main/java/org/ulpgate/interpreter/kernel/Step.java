package org.ulpgate.interpreter.kernel;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One instruction of a kernel: an operation on the values of earlier steps. */
public final class Step {
  private final Operation operation;
  private final int[] operands;

  Step(Operation operation, int[] operands) {
    this.operation = operation;
    this.operands = operands;
  }

  public Operation operation() {
    return operation;
  }

  public Primitive primitive() {
    return operation.primitive();
  }

  public ScalarType type() {
    return operation.type();
  }

  public int arity() {
    return operands.length;
  }

  /** The index of the step that gives an operand. */
  public int operand(int position) {
    return operands[position];
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Step that
        && operation.equals(that.operation)
        && Arrays.equals(operands, that.operands);
  }

  @Override
  public int hashCode() {
    int hash = operation.hashCode();
    for (int operand : operands) {
      hash = hash * 0x9e3779b1 + operand;
    }
    return hash;
  }

  @Override
  public String toString() {
    return operation + Arrays.toString(operands);
  }
}
