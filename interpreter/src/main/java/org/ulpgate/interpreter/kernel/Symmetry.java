package org.ulpgate.interpreter.kernel;

import static org.ulpgate.numerics.oracle.Parity.EVEN;
import static org.ulpgate.numerics.oracle.Parity.NONE;
import static org.ulpgate.numerics.oracle.Parity.ODD;

import java.util.List;
import org.ulpgate.numerics.oracle.Parity;

/**
 * Proves outputs of a one-float kernel odd or even, for inputs other than NaN, in the run and the
 * exact reading alike. Even means the same bits at x and -x. Odd means opposite signs, zeros
 * included, or NaN at both. A sum of two different odd terms is not odd: where it cancels, both
 * sides give +0.
 */
public final class Symmetry {
  private final Kernel kernel;
  private final Parity[] parities;

  private Symmetry(Kernel kernel) {
    this.kernel = kernel;
    this.parities = new Parity[kernel.steps().size()];
  }

  /** What can be proved of each output. */
  public static List<Parity> of(Kernel kernel) {
    Symmetry symmetry = new Symmetry(kernel);
    for (int i = 0; i < symmetry.parities.length; i++) {
      symmetry.parities[i] = symmetry.parity(kernel.step(i));
    }
    return kernel.outputsOf(List.of(symmetry.parities));
  }

  private Parity parity(Step step) {
    boolean hasSigns = step.type().isFloat() && step.type().format().isIeee();
    if (step.primitive().isInput()) {
      return hasSigns && kernel.inputCount() == 1 ? ODD : NONE;
    }
    if (evenFrom(step, 0)) {
      return EVEN;
    }
    Parity first = operand(step, 0);
    Parity last = operand(step, step.arity() - 1);
    Parity parity =
        switch (step.primitive()) {
          case NEGATE, CONVERT, ROUND_EVEN, ROUND_AWAY -> first;
          case ABS -> first == NONE ? NONE : EVEN;
          case FLOAT_MULTIPLY, FLOAT_DIVIDE -> product(first, last);
          case FLOAT_ADD -> step.operand(0) == step.operand(1) ? first : NONE;
          case FMA -> product(first, operand(step, 1)) == EVEN && last == EVEN ? EVEN : NONE;
          case COPY_SIGN -> copySign(step, first, last);
          case FLOAT_EQUAL -> isOddOrZero(step, 0) && isOddOrZero(step, 1) ? EVEN : NONE;
          case SELECT -> first == EVEN && isOddOrNaN(step, 1) && isOddOrNaN(step, 2) ? ODD : NONE;
          case MINIMUM, MAXIMUM -> isSymmetricClamp(step) ? ODD : NONE;
          case CALL ->
              first == ODD && evenFrom(step, 1) ? step.operation().function().parity() : NONE;
          default -> NONE;
        };
    return parity == ODD && !hasSigns ? NONE : parity;
  }

  private static Parity product(Parity left, Parity right) {
    return left == NONE || right == NONE ? NONE : left == right ? EVEN : ODD;
  }

  /** Only the input itself is sure not to be a NaN, whose sign is the same on both sides. */
  private static Parity copySign(Step step, Parity magnitude, Parity sign) {
    return magnitude == NONE ? NONE : sign == EVEN ? EVEN : step.operand(1) == 0 ? ODD : NONE;
  }

  /** min(max(odd, -c), c) or max(min(odd, c), -c), for a constant c above zero. */
  private boolean isSymmetricClamp(Step outer) {
    int limit = isConstant(outer, 0) ? 0 : 1;
    Step inner = kernel.step(outer.operand(1 - limit));
    boolean capsAbove = outer.primitive() == Primitive.MINIMUM;
    if (inner.primitive() != (capsAbove ? Primitive.MAXIMUM : Primitive.MINIMUM)) {
      return false;
    }
    int innerLimit = isConstant(inner, 0) ? 0 : 1;
    return isConstant(outer, limit)
        && isConstant(inner, innerLimit)
        && operand(inner, 1 - innerLimit) == ODD
        && constant(outer, limit) == -constant(inner, innerLimit)
        && (capsAbove ? constant(outer, limit) > 0 : constant(outer, limit) < 0);
  }

  private boolean isOddOrZero(Step step, int position) {
    return operand(step, position) == ODD
        || (isConstant(step, position) && constant(step, position) == 0);
  }

  private boolean isOddOrNaN(Step step, int position) {
    return operand(step, position) == ODD
        || (step.type().isFloat()
            && isConstant(step, position)
            && Double.isNaN(constant(step, position)));
  }

  private boolean evenFrom(Step step, int position) {
    for (int k = position; k < step.arity(); k++) {
      if (operand(step, k) != EVEN) {
        return false;
      }
    }
    return true;
  }

  private Parity operand(Step step, int position) {
    return parities[step.operand(position)];
  }

  private boolean isConstant(Step step, int position) {
    return kernel.step(step.operand(position)).primitive() == Primitive.CONSTANT;
  }

  private double constant(Step step, int position) {
    return step.operation().decode(kernel.step(step.operand(position)).operation().constant());
  }
}
