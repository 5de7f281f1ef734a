package org.ulpgate.conformance.tool.explain;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.tool.report.Wording;
import org.ulpgate.conformance.tool.run.Compiled;
import org.ulpgate.conformance.tool.run.Pair;
import org.ulpgate.conformance.tool.run.Probe;
import org.ulpgate.conformance.tool.run.Target;
import org.ulpgate.conformance.tool.tensor.TensorExplanation;
import org.ulpgate.interpreter.kernel.MachineModel;

/** The result of a check, with what it takes to look closer. Nothing is worked out until asked. */
public record Checked(@Nullable Target target, CheckOptions options, Result result) {
  /** Empty unless the pair was measured element by element. */
  public Optional<Probe> probe() {
    boolean onTensors = result.figures() != null && result.figures().onTensors().isPresent();
    return onTensors ? Optional.empty() : Probe.of(target, result, options);
  }

  /** At the input that the options name, else that best shows a failure, else the worst. */
  public Optional<Explanation> explanation() {
    Figures figures = result.figures();
    return figures == null
        ? Optional.empty()
        : probe()
            .flatMap(
                probe ->
                    probe
                        .telling(figures)
                        .flatMap(
                            input ->
                                Explainer.explain(
                                    probe,
                                    input,
                                    figures
                                        .bound()
                                        .filter(any -> figures.budgetUlp().isPresent()))));
  }

  /** The text of an explanation, for a pair that was measured on tensors. */
  public Optional<String> onTensors(boolean verbose) {
    Figures figures = result.figures();
    if (figures == null
        || !(target instanceof Pair pair)
        || !options.machine().equals(MachineModel.IEEE)) {
      return Optional.empty();
    }
    int output = Objects.requireNonNullElse(result.output(), 0);
    return figures
        .firstFailure()
        .or(figures::worst)
        .filter(witness -> witness.place().isPresent())
        .map(
            witness ->
                TensorExplanation.of(pair.source(), pair.lowered(), output, witness, verbose));
  }

  /** A sentence to stand in for an explanation of figures. */
  public String whyUnexplained() {
    if (target instanceof Compiled) {
      return "Compiled code cannot be looked into.";
    }
    if (probe().isEmpty()) {
      return options.machine().equals(MachineModel.IEEE)
          ? "There is nothing to explain: every result is as due."
          : "On a machine model, only elementwise programs can be explained.";
    }
    return probe()
            .flatMap(probe -> probe.telling(Objects.requireNonNull(result.figures())))
            .isEmpty()
        ? "There is nothing to explain: every result is as expected."
        : "Only programs of up to "
            + Wording.count(Explainer.MAX_LINES, "op")
            + " can be explained.";
  }
}
