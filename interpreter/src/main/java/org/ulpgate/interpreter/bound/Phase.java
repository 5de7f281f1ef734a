package org.ulpgate.interpreter.bound;

import java.util.Set;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.Expansions;
import org.ulpgate.numerics.oracle.MathFunction;
import org.ulpgate.numerics.oracle.RealFunction;
import org.ulpgate.numerics.taylor.TaylorModel;

/**
 * An input as some right angles and a rest, for inputs of too many periods to be split by value.
 * The rest is then the variable, and a run knows no more of the input than its range.
 */
public record Phase(int quadrant, TaylorModel rest) {
  /** Inputs from this magnitude on have a rest of a magnitude in {@link #RESTS}. */
  public static final double LEAST_INPUT = 4;

  /**
   * No double is nearer than 4.6e-19 to a nonzero multiple of pi/2 (Muller, Elementary Functions).
   */
  public static final Range RESTS =
      Range.between(ScalarType.F64, FloatFormat.F64.encode(0x1p-61), FloatFormat.F64.encode(0.786));

  private static final Set<MathFunction> PERIODIC =
      Set.of(RealFunction.SIN, RealFunction.COS, RealFunction.TAN);

  /** Whether a step is the sine, cosine or tangent of the input itself. */
  public static boolean decides(Step step) {
    return step.primitive() == Primitive.CALL
        && step.operand(0) == 0
        && PERIODIC.contains(step.operation().function());
  }

  TaylorModel apply(MathFunction function) {
    return function == RealFunction.TAN
        ? Expansions.divide(sine(quadrant), sine(quadrant + 1))
        : sine(function == RealFunction.SIN ? quadrant : quadrant + 1);
  }

  private TaylorModel sine(int turns) {
    MathFunction function = turns % 2 == 0 ? RealFunction.SIN : RealFunction.COS;
    return Expansions.apply(function, rest, rest).negateIf(turns % 4 >= 2);
  }
}
