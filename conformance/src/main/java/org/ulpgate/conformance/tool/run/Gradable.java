package org.ulpgate.conformance.tool.run;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.kernel.Range;

/**
 * A pair, ready to be graded on inputs of a caller's choice just as a check grades them.
 *
 * @param ranges of each input of the grader
 * @param names what reports call each of them
 * @param lengths how many of them belong to each tensor; empty for an elementwise pair
 * @param addedFlags the fast-math flags that are a defect at every input
 */
public record Gradable(
    Grader grader,
    List<Range> ranges,
    List<String> names,
    List<Integer> lengths,
    List<String> addedFlags) {
  /** For the one result that the pair has or picks; empty unless the pair is elementwise. */
  public static Optional<Gradable> elementwise(Pair pair, CheckOptions options) {
    try {
      int output = pair.outputs(1).get(0);
      ScalarFunction source = ScalarFunction.of(pair.source(), pair.source().entry());
      ScalarFunction lowered = ScalarFunction.of(pair.lowered(), pair.lowered().entry());
      return Optional.of(
          of(
              source.only(output, output + 1),
              lowered.only(output, output + 1),
              options,
              List.of()));
    } catch (ScalarFunction.NotElementwiseException e) {
      return Optional.empty();
    }
  }

  /** The same on whole tensors, by their shapes. */
  public static Map<String, Gradable> onTensors(Pair pair, CheckOptions options, Effort effort) {
    return new TensorCheck(pair, options, effort, FailureWatch.NONE).arenas();
  }

  static Gradable of(
      ScalarFunction source, ScalarFunction lowered, CheckOptions options, List<Shape> shapes) {
    return new Trial(
            source,
            lowered,
            options,
            shapes.isEmpty() ? null : new Trial.Tensors(shapes, Shape.SCALAR))
        .gradable();
  }
}
