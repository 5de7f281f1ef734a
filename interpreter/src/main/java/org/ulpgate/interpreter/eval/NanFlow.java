package org.ulpgate.interpreter.eval;

import java.util.List;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Step;

/**
 * Follows what depends on the bits of one step's NaN. Most NaNs that are read also flow on through
 * arithmetic, and so drown whatever was made of their bits.
 */
final class NanFlow {
  // What is known of a step while that one is a NaN.
  private static final int FALSE = 1;
  private static final int TRUE = 2;
  private static final int NAN = 4;

  /** If it is a NaN, its bits may depend on those of that one. */
  private static final int BITS = 8;

  /** Its value may. */
  private static final int VALUE = 16;

  private final Kernel kernel;
  private final boolean withSign;
  private final int[] states;

  /** Without the sign, only the payload is followed. */
  NanFlow(Kernel kernel, int nan, boolean withSign) {
    this.kernel = kernel;
    this.withSign = withSign;
    this.states = new int[kernel.steps().size()];
    for (int i = 0; i < states.length; i++) {
      states[i] = i == nan ? NAN | BITS : state(kernel.step(i));
    }
  }

  boolean reaches(List<Integer> outputs) {
    return outputs.stream().anyMatch(output -> (states[output] & VALUE) != 0);
  }

  private int state(Step step) {
    int any = 0;
    for (int k = 0; k < step.arity(); k++) {
      any |= of(step, k);
    }
    int inherited = any & VALUE;
    if (step.primitive().isArithmetic()) {
      // A function of two may pass over a NaN, as pow and hypot do.
      boolean spreads =
          step.type().format().hasNaN() && (step.operation().callee() == null || step.arity() == 1);
      return spreads && (any & NAN) != 0 ? NAN : inherited;
    }
    return switch (step.primitive()) {
      case CONSTANT ->
          step.type() != ScalarType.BOOL ? 0 : step.operation().constant() == 0 ? FALSE : TRUE;
      case SELECT ->
          of(step, 0) == TRUE
              ? of(step, 1)
              : of(step, 0) == FALSE ? of(step, 2) : either(of(step, 0), of(step, 1), of(step, 2));
      case NEGATE, ABS -> any;
      case COPY_SIGN -> either(read(of(step, 1), withSign), of(step, 0), of(step, 0));
      case BITCAST -> read(any, true);
      case LESS_SIGNED ->
          isSignTest(step) ? read(of(kernel.step(step.operand(0)), 0), withSign) : inherited;
      case FLOAT_LESS, FLOAT_LESS_EQUAL, FLOAT_EQUAL -> (any & NAN) != 0 ? FALSE : inherited;
      case AND -> (any & FALSE) != 0 ? FALSE : inherited;
      case OR -> (any & TRUE) != 0 ? TRUE : inherited;
      case XOR -> any == (FALSE | TRUE) ? TRUE : inherited;
      default -> inherited;
    };
  }

  private int of(Step step, int operand) {
    return states[step.operand(operand)];
  }

  private static int read(int state, boolean seesBits) {
    return (state & (seesBits ? BITS | VALUE : VALUE)) == 0 ? 0 : VALUE;
  }

  private static int either(int condition, int a, int b) {
    int both = a & b & NAN;
    return both
        | ((a | b) & (BITS | VALUE))
        | ((condition & VALUE) == 0 ? 0 : both == 0 ? VALUE : BITS);
  }

  private boolean isSignTest(Step less) {
    Step right = kernel.step(less.operand(1));
    return kernel.step(less.operand(0)).primitive() == Primitive.BITCAST
        && right.primitive() == Primitive.CONSTANT
        && right.operation().constant() == 0;
  }
}
