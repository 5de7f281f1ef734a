package org.ulpgate.interpreter.lowering;

import java.util.List;
import org.ulpgate.interpreter.ir.Op;

/** Rewrites one op. The ops that it builds are lowered in turn. */
public interface Lowering {
  /**
   * The value that replaces the op's result.
   *
   * @throws Declined if the lowering does not apply to this op
   */
  Term apply(Op op, List<Term> operands);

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
