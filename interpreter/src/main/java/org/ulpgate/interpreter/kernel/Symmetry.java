package org.ulpgate.interpreter.kernel;

import static org.ulpgate.numerics.oracle.Parity.EVEN;
import static org.ulpgate.numerics.oracle.Parity.NONE;
import static org.ulpgate.numerics.oracle.Parity.ODD;

import java.util.List;
import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;
import org.ulpgate.numerics.oracle.Parity;

/**
 * Proves outputs of a one-float kernel odd or even, for inputs other than NaN, in the run and the
 * exact reading alike. Even means the same bits at x and -x. Odd means opposite signs, zeros
 * included, or NaN at both. A sum of two different odd terms is not odd: where it cancels, both
 * sides give +0.
 */
public final class Symmetry {
  /**
   * An odd value held between two limits, as any chain of minima and maxima with constants does.
   */
  private record Clamp(double low, double high) {
    static final Clamp FREE = new Clamp(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
  }

  private final Kernel kernel;
  private final Parity[] parities;
  private final @Nullable Clamp[] clamps;

  private Symmetry(Kernel kernel) {
    this.kernel = kernel;
    this.parities = new Parity[kernel.steps().size()];
    this.clamps = new Clamp[parities.length];
  }

  /** What can be proved of each output. */
  public static List<Parity> of(Kernel kernel) {
    Symmetry symmetry = new Symmetry(kernel);
    for (int i = 0; i < symmetry.parities.length; i++) {
      symmetry.parities[i] = symmetry.parity(i);
    }
    return kernel.outputsOf(List.of(symmetry.parities));
  }

  private Parity parity(int index) {
    Step step = kernel.step(index);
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
          case MINIMUM, MAXIMUM -> extremum(index, step);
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

  private Parity extremum(int index, Step step) {
    int limit = isConstant(step, 0) ? 0 : 1;
    Clamp inner = operand(step, 1 - limit) == ODD ? Clamp.FREE : clamps[step.operand(1 - limit)];
    if (inner == null || !isConstant(step, limit)) {
      return NONE;
    }
    DoubleBinaryOperator pick = step.primitive() == Primitive.MINIMUM ? Math::min : Math::max;
    double low = pick.applyAsDouble(inner.low, constant(step, limit));
    double high = pick.applyAsDouble(inner.high, constant(step, limit));
    clamps[index] = new Clamp(low, high);
    return low == -high && high > 0 ? ODD : NONE;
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
