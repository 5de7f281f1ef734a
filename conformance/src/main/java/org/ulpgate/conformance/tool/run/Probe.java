package org.ulpgate.conformance.tool.run;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Witness;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.strategy.bound.Conjecture;
import org.ulpgate.interpreter.eval.Listing;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.kernel.Kernel;

/** A pair of elementwise programs, ready to be graded input by input just as a check does. */
public final class Probe {
  private final Pair pair;
  private final CheckOptions options;
  private final List<ElementType> arguments;
  private final Kernel source;
  private final Supplier<Trial> setUp;
  private @Nullable Trial built;

  private Probe(Pair pair, CheckOptions options, ScalarFunction source, ScalarFunction lowered) {
    this.pair = pair;
    this.options = options;
    this.arguments = source.arguments();
    this.source = source.kernel();
    this.setUp = () -> new Trial(source, lowered, options);
  }

  /** Built on first use, since a report only asks whether there is a probe. */
  private synchronized Trial trial() {
    if (built == null) {
      built = setUp.get();
    }
    return built;
  }

  /** Empty unless the check of the target measured it element by element. */
  public static Optional<Probe> of(@Nullable Target target, Result checked, CheckOptions options) {
    if (!(target instanceof Pair whole) || checked.figures() == null) {
      return Optional.empty();
    }
    Pair pair = Bodies.behind(whole, checked);
    try {
      ScalarFunction source = ScalarFunction.of(pair.source(), pair.source().entry());
      ScalarFunction lowered = ScalarFunction.of(pair.lowered(), pair.lowered().entry());
      int output = Objects.requireNonNullElse(checked.output(), 0);
      return Optional.of(
          new Probe(
              pair.only(output),
              pair.options(options),
              source.only(output, output + 1),
              lowered.only(output, output + 1)));
    } catch (ScalarFunction.NotElementwiseException e) {
      return Optional.empty();
    }
  }

  public Pair pair() {
    return pair;
  }

  /** The ops of a lowered program, with the one result that is probed. */
  public Listing listing(ModuleOp lowered) {
    Listing all = ScalarFunction.listing(lowered, lowered.entry());
    return new Listing(
        all.inputs(),
        all.entries(),
        List.of(all.outputs().get(Objects.requireNonNull(pair.output()))));
  }

  /** For a function of one float, with the names of a listing of the lowered program. */
  public Conjecture conjecture(Listing listing) {
    return trial().bounding().orElseThrow().conjecture(listing);
  }

  public CheckOptions options() {
    return options;
  }

  public List<ElementType> arguments() {
    return arguments;
  }

  /** What the source computes, whatever the machine. */
  public Kernel source() {
    return source;
  }

  public Grader grader() {
    return trial().grader();
  }

  /** The input that was asked for, else the one that best shows a failure, else the worst. */
  public Optional<long[]> telling(Figures figures) {
    if (!options.only().isEmpty()) {
      return Optional.of(trial().only());
    }
    return figures
        .firstFailure()
        .or(
            () ->
                figures
                    .worstExcess()
                    .filter(found -> figures.headline() > 0)
                    .or(figures::worst)
                    .filter(worst -> figures.budgetUlp().isPresent()))
        .or(() -> figures.defects().stream().map(found -> found.cases().example()).findFirst())
        .map(Witness::bits);
  }
}
