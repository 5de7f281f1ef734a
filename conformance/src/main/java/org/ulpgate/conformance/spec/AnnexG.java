package org.ulpgate.conformance.spec;

import java.util.ArrayList;
import java.util.List;
import org.ulpgate.interpreter.exact.ExactValue;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.Latitude;

/**
 * Where C99's Annex G allows a complex op several results, picks the one nearest to what a lowering
 * gave. A source of several ops gets no such choice: there its own run is the alternative.
 */
public final class AnnexG {
  private AnnexG() {}

  static List<ExactValue> nearest(
      Problem problem, long[] input, long[] got, List<ExactValue> exact) {
    if (!applies(problem)) {
      return exact;
    }
    ScalarType type = problem.outputType(0);
    FloatFormat format = type.format();
    List<ExactValue> chosen = new ArrayList<>(exact);
    for (int part = 0; part < exact.size(); part++) {
      boolean otherSign =
          exact.get(part).round().orElse(got[part]) == (got[part] ^ format.signMask());
      boolean special =
          !Double.isFinite(exact.get(part).enclosure().head())
              || !Double.isFinite(exact.get(part ^ 1).enclosure().head());
      Latitude latitude = otherSign || special ? latitude(problem, part, input) : Latitude.NONE;
      boolean gotInfinite =
          Double.isInfinite(format.decode(got[part]))
              || Double.isInfinite(format.decode(got[part ^ 1]));
      if (latitude == Latitude.ANY_INFINITY
          ? gotInfinite
          : latitude == Latitude.EITHER_SIGN && otherSign) {
        chosen.set(part, ExactValue.of(type, got[part]));
      } else if (latitude == Latitude.ANY_INFINITY
          && Double.isNaN(exact.get(part).enclosure().head())) {
        chosen.set(part, ExactValue.of(type, format.encode(Double.POSITIVE_INFINITY)));
      }
    }
    return chosen;
  }

  /** Whether an input's grade may differ from what its results and correct roundings say. */
  static boolean leavesChoice(Problem problem, long[] input, long[] got, long[] rounded) {
    for (int part = 0; applies(problem) && part < rounded.length; part++) {
      FloatFormat format = problem.outputType(part).format();
      boolean otherSign = rounded[part] == (got[part] ^ format.signMask());
      if ((otherSign || !Double.isFinite(format.decode(rounded[part])))
          && latitude(problem, part, input) != Latitude.NONE) {
        return true;
      }
    }
    return false;
  }

  /** Whether more than one result is right for an input. */
  public static boolean isOpenAt(Problem problem, long[] input) {
    return applies(problem)
        && (latitude(problem, 0, input) != Latitude.NONE
            || latitude(problem, 1, input) != Latitude.NONE);
  }

  private static boolean applies(Problem problem) {
    return !problem.severalOps()
        && problem.hasComplexResult()
        && !problem.parts().contains(Problem.Part.WHOLE);
  }

  private static Latitude latitude(Problem problem, int part, long[] input) {
    Kernel source = problem.source();
    Step step = source.step(source.outputs().get(part));
    if (step.primitive() != Primitive.CALL) {
      Kernel anyInfinity = problem.open().anyInfinity();
      return anyInfinity != null && anyInfinity.evaluate(input)[part] != 0
          ? Latitude.ANY_INFINITY
          : Latitude.NONE;
    }
    // The operands of a single op are inputs and constants.
    double[] arguments = new double[step.arity()];
    for (int k = 0; k < arguments.length; k++) {
      int operand = step.operand(k);
      arguments[k] =
          step.operation()
              .decode(
                  operand < input.length
                      ? input[operand]
                      : source.traceUpTo(operand, input)[operand]);
    }
    return step.operation().function().latitude(arguments);
  }
}
