package org.ulpgate.conformance.score;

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
final class AnnexG {
  private AnnexG() {}

  static List<ExactValue> nearest(
      Subject subject, long[] input, long[] got, List<ExactValue> exact) {
    if (!leavesChoice(subject, input)) {
      return exact;
    }
    ScalarType type = subject.outputType(0);
    FloatFormat format = type.format();
    List<ExactValue> chosen = new ArrayList<>(exact);
    for (int part = 0; part < 2; part++) {
      Latitude latitude = latitude(subject.source(), part, input);
      if (latitude == Latitude.ANY_INFINITY) {
        boolean infinite =
            Double.isInfinite(format.decode(got[0])) || Double.isInfinite(format.decode(got[1]));
        long infinity = format.encode(Double.POSITIVE_INFINITY);
        boolean hasOne =
            exact.stream().anyMatch(value -> Double.isInfinite(value.enclosure().head()));
        chosen.set(
            part,
            infinite
                ? ExactValue.of(type, got[part])
                : hasOne ? exact.get(part) : ExactValue.of(type, infinity));
      } else if (latitude == Latitude.EITHER_SIGN
          && exact.get(part).round().orElse(got[part]) == (got[part] ^ format.signMask())) {
        chosen.set(part, ExactValue.of(type, got[part]));
      }
    }
    return chosen;
  }

  static boolean leavesChoice(Subject subject, long[] input) {
    return !subject.severalOps()
        && subject.outputCount() == 2
        && subject.hasComplexResult()
        && (latitude(subject.source(), 0, input) != Latitude.NONE
            || latitude(subject.source(), 1, input) != Latitude.NONE);
  }

  private static Latitude latitude(Kernel source, int part, long[] input) {
    Step step = source.step(source.outputs().get(part));
    if (step.primitive() == Primitive.CALL) {
      double[] arguments = new double[step.arity()];
      for (int k = 0; k < arguments.length; k++) {
        if (step.operand(k) >= input.length) {
          return Latitude.NONE;
        }
        arguments[k] = step.operation().decode(input[step.operand(k)]);
      }
      return step.operation().function().latitude(arguments);
    }
    return isProduct(source) ? product(source.step(0).type().format(), input) : Latitude.NONE;
  }

  /** Of the single complex ops, only multiplication ends in a difference of products. */
  private static boolean isProduct(Kernel source) {
    Step real = source.step(source.outputs().get(0));
    return source.inputCount() == 4
        && real.primitive() == Primitive.FLOAT_SUBTRACT
        && source.step(real.operand(0)).primitive() == Primitive.FLOAT_MULTIPLY;
  }

  private static Latitude product(FloatFormat format, long[] x) {
    return Latitude.ofProduct(
        format.decode(x[0]), format.decode(x[1]), format.decode(x[2]), format.decode(x[3]));
  }
}
