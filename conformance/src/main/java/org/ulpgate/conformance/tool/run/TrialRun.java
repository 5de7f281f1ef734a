package org.ulpgate.conformance.tool.run;

import java.math.BigInteger;
import java.util.EnumSet;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.accel.Shortcut;
import org.ulpgate.conformance.accel.Sweep;
import org.ulpgate.conformance.accel.TileScorer;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.check.CheckOptions.Depth;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.result.Property;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Shard;
import org.ulpgate.conformance.spec.Evidence;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.GraphProperties;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.spec.Work;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.conformance.strategy.PassedOver;
import org.ulpgate.conformance.strategy.RunningTotal;
import org.ulpgate.conformance.strategy.TileGrader;
import org.ulpgate.conformance.strategy.enumerate.Enumeration;
import org.ulpgate.conformance.strategy.enumerate.InputSpace;
import org.ulpgate.conformance.strategy.search.BoxEnumeration;
import org.ulpgate.conformance.strategy.search.HardCases;
import org.ulpgate.conformance.strategy.search.Search;
import org.ulpgate.conformance.strategy.search.SearchPlan;
import org.ulpgate.conformance.strategy.smt.Proof;
import org.ulpgate.conformance.strategy.smt.Prover;
import org.ulpgate.interpreter.kernel.Engine;

/** One shard's share of a {@link Trial}: picks a strategy for its inputs, and runs it. */
final class TrialRun {
  /** A domain this small is swept as quickly as it is searched. */
  private static final int SMALL_DOMAIN_BITS = 20;

  private final Trial trial;
  private final CheckOptions options;
  private final Grader grader;
  private final Problem problem;
  private final InputSpace domain;
  private final Result open;
  private final Effort unwatched;
  private final Effort effort;
  private final Shard shard;

  private HardCases hard = HardCases.NONE;

  /** The input at which the watch saw a failure. */
  private long @Nullable [] failing;

  /** The figures go to the open result. */
  TrialRun(Trial trial, Result open, Effort effort, Shard shard, FailureWatch watch) {
    this.trial = trial;
    this.options = trial.options();
    this.grader = trial.grader();
    this.problem = grader.problem();
    this.domain = trial.domain();
    this.open = open;

    this.unwatched = effort;
    this.effort = watch.over(effort).watchedBy(total -> watch.poll(() -> failureIn(total)));
    this.shard = shard;
  }

  static TileGrader.Factory tiles(Effort effort) {
    return effort.reference() ? TileGrader::new : TileScorer::new;
  }

  /** By the strongest strategy that the options and the inputs allow. */
  Part run() {
    if (options.only().isEmpty() && isExhaustive()) {
      return domain.isEnumerable() ? sweep() : enumerateRange();
    }
    boolean proves = isUnhurried() || (requiresProof() && options.only().isEmpty());
    if (proves && trial.bounding().isPresent()) {
      return searchThenBound();
    }
    if (!proves || !Prover.applies(problem)) {
      return search();
    }
    // A proof cannot be divided, and each of its stages hangs on the one before.
    return shard.owns(0) ? searchThenProve() : Part.undone(open, shard);
  }

  /** Claims nothing of the inputs that it does not try. */
  Part search() {
    Part part = tryInputs(effort);
    String why = "proofs take all inputs of integer ops, or of a function of one IEEE float";
    return requiresProof() && part.measured() != null
        ? new Part(open, part.work(), part.measured().withProof(Optional.empty(), Optional.of(why)))
        : part;
  }

  private Part sweep() {
    Effort suited = effort.forInputs(domain.size());
    Enumeration all =
        effort.reference()
            ? new Enumeration(grader, suited, trial.ranges())
            : new Sweep(grader, suited, EnumSet.allOf(Shortcut.class));
    return part(all.run(shard), domain.size(), suited.engine());
  }

  private Part enumerateRange() {
    BoxEnumeration all = new BoxEnumeration(trial.box());
    if (all.size().compareTo(BigInteger.ONE.shiftLeft(InputSpace.MAX_BITS)) > 0) {
      throw new UsageException(
          "an exhaustive check takes at most 2^%d inputs, not %d; narrow them with --range"
              .formatted(InputSpace.MAX_BITS, all.size()));
    }
    long size = all.size().longValueExact();
    Effort suited = effort.forInputs(size);
    return part(all.run(grader, suited, tiles(suited), shard), size, suited.engine());
  }

  /** The proof is one more piece of work, after those of the search. It is moot if they fail. */
  private Part searchThenBound() {
    SearchPlan plan = plan(options.depth() == Depth.QUICK);
    Effort half = effort.oneOf(2, effort.engine()).forInputs(plan.samples());
    Part part = tryInputs(half);
    Work work = part.work();
    Measured proof = null;
    boolean done = shard.owns(work.due()) && work.done() == work.owed();
    if (done && (part.measured() == null || !part.measured().isRefuted())) {
      proof =
          trial
              .bounding()
              .orElseThrow()
              .run(
                  grader,
                  unwatched.oneOf(2, half.engine()),
                  plan,
                  found -> measured(found, true, Optional.empty(), half.engine()));
      done = proof != null;
    }
    boolean proved = proof != null && proof.whyNotProved().isEmpty();
    long due = work.due() + 1;
    return new Part(
        open,
        new Work(work.done() + (done ? 1 : 0), shard.shareOf(due), due, 0, proved),
        part.measured(),
        proof);
  }

  private Part tryInputs(Effort share) {
    if (options.only().isEmpty()) {
      SearchPlan plan = plan(options.depth() == Depth.QUICK);
      Effort suited = share.forInputs(plan.samples());
      return part(search(suited, plan, shard), 0, suited.engine());
    }
    long[] input = trial.only();
    return shard.owns(0)
        ? part(
            new RunningTotal.Reading(trial.evidenceAt(input), 1, 1, PassedOver.NONE),
            0,
            Engine.PLAIN)
        : Part.undone(open, shard);
  }

  private Part part(RunningTotal.Reading reading, long patterns, Engine engine) {
    Evidence evidence = evidenceOf(reading);
    if (shard.owns(0)) {
      new GraphProperties(problem).probeSeams(this::isCovered, evidence.counts());
    }
    Work work =
        new Work(reading.done(), shard.shareOf(reading.due()), reading.due(), patterns, false);
    boolean idle =
        evidence.counts().inputs() + reading.passedOver().inputs() == 0
            && !trial.claim().isRefutedBy(evidence);
    boolean seeded = patterns == 0 && options.only().isEmpty();
    return new Part(
        open,
        work,
        idle
            ? null
            : measured(evidence, seeded, Optional.empty(), engine).with(reading.passedOver()));
  }

  /** Most wrong rewrites fall to a short search, long before a solver has loaded. */
  private Part searchThenProve() {
    RunningTotal.Reading searched = search(effort, plan(true), Shard.WHOLE);
    boolean finished = searched.done() == searched.due();
    Proof proof = null;
    if (finished && !trial.claim().isRefutedBy(searched.evidence())) {
      proof = prove();
      finished = proof != null;
    }
    Optional<String> whyNotProved = Optional.empty();
    if (proof instanceof Proof.Counterexample found) {
      searched.evidence().add(found.input(), grader.grade(found.input()));
    } else if (proof instanceof Proof.Unknown unknown) {
      whyNotProved = Optional.of(unknown.reason());
      searched = search(effort, plan(false), Shard.WHOLE);
      finished = searched.done() == searched.due();
    }
    boolean proved = proof instanceof Proof.Proved;
    return new Part(
        open,
        new Work(finished ? 1 : 0, 1, 1, 0, proved),
        measured(evidenceOf(searched), !proved, whyNotProved, effort.engine()));
  }

  /** Null if the check was stopped first. The solver cannot be, so it is left to run out. */
  private @Nullable Proof prove() {
    AtomicReference<@Nullable Proof> proof = new AtomicReference<>();
    effort.forEachUntilStopped(
        1,
        thread -> task -> proof.set(Prover.attempt(problem, grader.budget().allowed())),
        () -> {});
    return proof.get();
  }

  private RunningTotal.Reading search(Effort share, SearchPlan plan, Shard streams) {
    hard = trial.hardCases(plan);
    return new Search(grader, share, plan, trial.ranges(), trial.lengths(), hard, tiles(share))
        .run(streams);
  }

  /** One input that refutes the claim when it is graded again by the definition. */
  private Optional<Result> failureIn(RunningTotal total) {
    for (long[] input : trial.suspects(total.read().evidence())) {
      Measured alone = measured(trial.evidenceAt(input), false, Optional.empty(), Engine.PLAIN);
      if (alone.isRefuted()) {
        failing = input;
        return Optional.of(new Part(open, new Work(1, 1, 1, 0, false), alone).decided(false));
      }
    }
    return Optional.empty();
  }

  /** A run that stopped amid its first piece has counted no input, not even the failing one. */
  private Evidence evidenceOf(RunningTotal.Reading reading) {
    return failing != null && reading.evidence().counts().inputs() == 0
        ? reading.evidence().plus(trial.evidenceAt(failing))
        : reading.evidence();
  }

  private Measured measured(
      Evidence evidence, boolean seeded, Optional<String> whyNotProved, Engine engine) {
    return trial.measured(evidence, seeded, whyNotProved, hard.unreached(), engine);
  }

  private boolean requiresProof() {
    return options.required().contains(Property.PROOF);
  }

  private boolean isUnhurried() {
    return options.depth() == Depth.DEFAULT
        && options.samples().isEmpty()
        && options.only().isEmpty();
  }

  private boolean isExhaustive() {
    return options.depth() == Depth.EXHAUSTIVE
        || (domain.bits() <= SMALL_DOMAIN_BITS
            && (options.depth() != Depth.QUICK || SearchPlan.isQuickToSweep(grader, domain)))
        || (isUnhurried() && domain.isEnumerable() && !SearchPlan.hasSlowOracle(problem));
  }

  private SearchPlan plan(boolean quick) {
    return options.samples().isPresent()
        ? new SearchPlan(options.seed(), options.samples().getAsLong())
        : SearchPlan.of(problem, options.seed(), quick);
  }

  private boolean isCovered(long input) {
    return options.only().isEmpty() || trial.only()[0] == input;
  }
}
