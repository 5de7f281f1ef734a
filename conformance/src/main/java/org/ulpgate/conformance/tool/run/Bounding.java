package org.ulpgate.conformance.tool.run;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.result.Property;
import org.ulpgate.conformance.result.Shard;
import org.ulpgate.conformance.spec.Evidence;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.spec.Refinement;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.conformance.strategy.bound.BoundProver;
import org.ulpgate.conformance.strategy.bound.Conjecture;
import org.ulpgate.conformance.strategy.search.HardCases;
import org.ulpgate.conformance.strategy.search.Search;
import org.ulpgate.conformance.strategy.search.SearchPlan;
import org.ulpgate.conformance.tool.report.BoundText;
import org.ulpgate.interpreter.eval.Listing;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.kernel.MachineModel;
import org.ulpgate.interpreter.kernel.Range;

/**
 * The proof of a bound, and a search where the bound is highest. It does not hang on what the main
 * search found, so one shard can do it alone.
 */
record Bounding(
    ScalarFunction source,
    ScalarFunction lowered,
    CheckOptions options,
    UnaryOperator<Problem> inRange,
    Range inputs) {
  /** Each lead gets one in so many of the inputs of the main search. */
  private static final int LEAD_SHARE = 8;

  /** With names from a listing of the lowered program. A conjecture allows for misses by itself. */
  Conjecture conjecture(Listing listing) {
    MachineModel machine = options.machine();
    MachineModel sure = new MachineModel(machine.flush(), machine.fma(), Map.of());
    return new Conjecture(inFull(sure), machine::slack, LineNames.of(listing, machine));
  }

  private Grader inFull(MachineModel machine) {
    Problem whole = Refinement.inFull(source, lowered, options.with(machine));
    return new Grader(inRange.apply(whole), options.budgetInForce());
  }

  /** Null if the check was stopped first. The search and its evidence are the grader's. */
  @Nullable Measured run(
      Grader grader, Effort effort, SearchPlan plan, Function<Evidence, Measured> replay) {
    Conjecture conjecture = conjecture(lowered.listing());
    if (conjecture.refusal().isPresent()) {
      return replay.apply(new Evidence()).withProof(Optional.empty(), conjecture.refusal());
    }
    BoundProver.Outcome outcome =
        new BoundProver(conjecture, inFull(options.machine()), inputs, effort).prove();
    Evidence evidence = new Evidence();
    for (long[] input : outcome.witness().stream().toList()) {
      evidence.add(input, grader.grade(input));
    }
    SearchPlan near = new SearchPlan(plan.seed(), plan.samples() / LEAD_SHARE + 1);
    Effort share = effort.oneOf(LEAD_SHARE, effort.engine());
    for (Range lead : outcome.leads()) {
      Search search =
          new Search(
              grader,
              share,
              near,
              List.of(lead),
              List.of(),
              HardCases.NONE,
              TrialRun.tiles(effort));
      evidence = evidence.plus(search.run(Shard.WHOLE).evidence());
    }
    return effort.progress().isStopped()
        ? null
        : replay
            .apply(evidence)
            .withProof(Optional.of(outcome.bound()), gap(outcome, grader.limit()));
  }

  private Optional<String> gap(BoundProver.Outcome outcome, double limit) {
    Optional<String> open =
        BoundText.open(outcome.bound(), limit)
            .map(text -> text + (outcome.ranOut() ? "; the limit of work was reached" : ""));
    return open.or(
        () ->
            Stream.of(Property.MONOTONICITY, Property.SYMMETRY)
                .filter(options.required()::contains)
                .map(property -> property.label() + " is required, and is only searched")
                .findFirst());
  }
}
