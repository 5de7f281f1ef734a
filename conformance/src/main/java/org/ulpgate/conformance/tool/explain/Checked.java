package org.ulpgate.conformance.tool.explain;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.tool.report.Wording;
import org.ulpgate.conformance.tool.run.Probe;
import org.ulpgate.conformance.tool.run.Target;

/** The result of a check, with what it takes to look closer. Nothing is worked out until asked. */
public record Checked(@Nullable Target target, CheckOptions options, Result result) {
  /** Empty unless the pair was measured element by element. */
  public Optional<Probe> probe() {
    return Probe.of(target, result, options);
  }

  /** At the input that the options name, else that best shows a failure, else the worst. */
  public Optional<Explanation> explanation() {
    Figures figures = result.figures();
    return figures == null
        ? Optional.empty()
        : probe()
            .flatMap(
                probe -> probe.telling(figures).flatMap(input -> Explainer.explain(probe, input)));
  }

  /** A sentence to stand in for an explanation of figures. */
  public String whyUnexplained() {
    if (probe().isEmpty()) {
      return "Only elementwise programs can be explained.";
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
