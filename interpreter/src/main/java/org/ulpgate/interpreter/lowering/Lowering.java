package org.ulpgate.interpreter.lowering;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.ir.Op;

/** Rewrites one op. The ops that it builds are lowered in turn. */
public interface Lowering {
  /**
   * The value that replaces the op's result, or null if the op is not of the kind that the lowering
   * is for.
   *
   * @throws Declined if the lowering should apply to this op and cannot
   */
  @Nullable Term apply(Op op, Builder builder, List<Term> operands);

  /** This lowering for the ops of its kind, and another for the rest. */
  default Lowering orElse(Lowering other) {
    return (op, builder, operands) -> {
      Term result = apply(op, builder, operands);
      return result != null ? result : other.apply(op, builder, operands);
    };
  }

  /** A lowering does not apply; the message says why. */
  final class Declined extends RuntimeException {
    public Declined(String reason) {
      super(reason, null, false, false);
    }
  }

  static void declineIf(boolean condition, String reason) {
    if (condition) {
      throw new Declined(reason);
    }
  }
}
