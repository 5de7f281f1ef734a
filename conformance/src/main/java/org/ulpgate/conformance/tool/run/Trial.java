package org.ulpgate.conformance.tool.run;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.accel.Shortcut;
import org.ulpgate.conformance.accel.Sweep;
import org.ulpgate.conformance.accel.TileScorer;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.check.CheckOptions.Depth;
import org.ulpgate.conformance.check.Interval.Members;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.result.Property;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Shard;
import org.ulpgate.conformance.result.Witness;
import org.ulpgate.conformance.spec.Claim;
import org.ulpgate.conformance.spec.Evidence;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.GraphProperties;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.spec.Refinement;
import org.ulpgate.conformance.spec.Work;
import org.ulpgate.conformance.spec.WorstCase;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.conformance.strategy.RunningTotal;
import org.ulpgate.conformance.strategy.TileGrader;
import org.ulpgate.conformance.strategy.bound.Conjecture;
import org.ulpgate.conformance.strategy.enumerate.Enumeration;
import org.ulpgate.conformance.strategy.enumerate.InputSpace;
import org.ulpgate.conformance.strategy.generate.Inputs;
import org.ulpgate.conformance.strategy.search.BoxEnumeration;
import org.ulpgate.conformance.strategy.search.HardCases;
import org.ulpgate.conformance.strategy.search.Search;
import org.ulpgate.conformance.strategy.search.SearchPlan;
import org.ulpgate.conformance.strategy.smt.Proof;
import org.ulpgate.conformance.strategy.smt.Prover;
import org.ulpgate.interpreter.eval.FastMath;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.numerics.measure.Defect;

/** Measures one problem: picks a strategy for its inputs, and replays what that finds. */
final class Trial {
  /** A domain this small is swept as quickly as it is searched. */
  private static final int SMALL_DOMAIN_BITS = 20;

  /** The shapes of the arguments and of the result whose elements are the inputs and outputs. */
  record Tensors(List<Shape> arguments, Shape result) {
    Witness.Place place(int position) {
      return new Witness.Place(
          arguments.stream().map(shape -> LongStream.of(shape.extents()).boxed().toList()).toList(),
          LongStream.of(result.coordinates(position % result.count())).boxed().toList(),
          position);
    }
  }

  private final CheckOptions options;
  private final @Nullable Tensors tensors;
  private final List<String> addedFlags;
  private final List<Slot> arguments;
  private final List<Slot> results;
  private final List<Members> members = new ArrayList<>();
  private final Problem problem;
  private final Grader grader;
  private final Claim claim;
  private final InputSpace domain;
  private final ScalarFunction source;

  /** Null for tensors and recordings, of which no bound is proved and no line is read. */
  private @Nullable ScalarFunction lowered;

  private HardCases hard = HardCases.NONE;
  private final long began = System.nanoTime();

  Trial(ScalarFunction source, ScalarFunction lowered, CheckOptions options) {
    this(source, lowered, options, null);
  }

  Trial(
      ScalarFunction source,
      ScalarFunction lowered,
      CheckOptions options,
      @Nullable Tensors tensors) {
    this(
        source,
        Refinement.of(source, lowered, options, source.kernel().inputCount()),
        options,
        tensors,
        FastMath.added(source, lowered));
    this.lowered = tensors == null ? lowered : null;
  }

  /** The problem's inputs start with the source's; a {@link Recording} has more. */
  Trial(
      ScalarFunction source,
      Problem whole,
      CheckOptions options,
      @Nullable Tensors tensors,
      List<String> addedFlags) {
    this.source = source;
    this.tensors = tensors;
    this.addedFlags = addedFlags;
    int copies = whole.outputCount() / source.kernel().outputs().size();
    this.options = options;
    this.arguments = Slot.of(source.arguments());
    this.results =
        Collections.nCopies(copies, Slot.of(source.results())).stream()
            .flatMap(List::stream)
            .toList();
    for (Slot slot : options.interval().isPresent() ? arguments : List.<Slot>of()) {
      Members inside =
          options
              .interval()
              .get()
              .in(slot.type(), slot.unsigned())
              .orElseThrow(() -> new UsageException("the range holds no value of " + slot.type()));
      members.addAll(Collections.nCopies(slot.width(), inside));
    }
    this.problem = inRange(whole);
    this.grader = new Grader(problem, options.budgetInForce(), source.kernel().inputTypes());
    this.claim =
        new Claim(
            grader.budget().allowed(), options.required(), new GraphProperties(problem).known());
    this.domain = new InputSpace(source.kernel().inputTypes());
  }

  private Problem inRange(Problem whole) {
    return members.isEmpty() ? whole : whole.onlyWhere(this::isInside);
  }

  /** Empty unless it is a function of one float. */
  Optional<Bounding> bounding() {
    return lowered == null || !Conjecture.appliesTo(source.kernel())
        ? Optional.empty()
        : Optional.of(new Bounding(source, lowered, options, this::inRange, ranges().get(0)));
  }

  Gradable gradable() {
    return new Gradable(grader, ranges(), Slot.names(arguments), lengths(), addedFlags);
  }

  static TileGrader.Factory tiles(Effort effort) {
    return effort.reference() ? TileGrader::new : TileScorer::new;
  }

  Grader grader() {
    return grader;
  }

  Expr isInside(List<Expr> inputs) {
    Expr inside = Expr.bool(true);
    for (int i = 0; i < members.size(); i++) {
      inside = inside.and(members.get(i).include(inputs.get(i)));
    }
    return inside;
  }

  /** Does a shard's share of the trial, and gives its figures to an open result. */
  Part run(Result open, Effort effort, Shard shard) {
    if (options.only().isEmpty() && isExhaustive() && !domain.isEnumerable()) {
      return enumerateRange(open, effort, shard);
    }
    if (options.only().isEmpty() && isExhaustive()) {
      Effort suited = effort.forInputs(1L << domain.bits());
      Enumeration all =
          effort.reference()
              ? new Enumeration(grader, suited)
              : new Sweep(grader, suited, EnumSet.allOf(Shortcut.class));
      return part(open, all.run(shard), domain.size(), suited.engine(), shard);
    }
    boolean proves = isUnhurried() || (requiresProof() && options.only().isEmpty());
    if (proves && bounding().isPresent()) {
      return searchThenBound(open, effort, shard);
    }
    if (!proves || !Prover.applies(problem)) {
      return search(open, effort, shard);
    }
    // A proof cannot be divided, and each of its stages hangs on the one before.
    return shard.owns(0) ? searchThenProve(open, effort) : Part.undone(open, shard);
  }

  private Part enumerateRange(Result open, Effort effort, Shard shard) {
    BoxEnumeration all =
        new BoxEnumeration(
            members.isEmpty() ? ranges() : members.stream().map(Members::ends).toList());
    if (all.size().compareTo(BigInteger.ONE.shiftLeft(InputSpace.MAX_BITS)) > 0) {
      throw new UsageException(
          "an exhaustive check takes at most 2^%d inputs, not %d; narrow them with --range"
              .formatted(InputSpace.MAX_BITS, all.size()));
    }
    long size = all.size().longValueExact();
    Effort suited = effort.forInputs(size);
    return part(open, all.run(grader, suited, tiles(suited), shard), size, suited.engine(), shard);
  }

  /** The proof is one more piece of work, after those of the search. It is moot if they fail. */
  private Part searchThenBound(Result open, Effort effort, Shard shard) {
    SearchPlan plan = plan(options.depth() == Depth.QUICK);
    Effort half = effort.oneOf(2, effort.engine()).forInputs(plan.samples());
    Part part = tryInputs(open, half, shard);
    Work work = part.work();
    Measured proof = null;
    boolean done = shard.owns(work.due()) && work.done() == work.owed();
    if (done && (part.measured() == null || !part.measured().isRefuted())) {
      proof =
          bounding()
              .orElseThrow()
              .run(
                  grader,
                  half,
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

  private boolean requiresProof() {
    return options.required().contains(Property.PROOF);
  }

  /** Claims nothing of the inputs that it does not try. */
  Part search(Result open, Effort effort, Shard shard) {
    Part part = tryInputs(open, effort, shard);
    String why = "proofs take all inputs of integer ops, or of a function of one IEEE float";
    return requiresProof() && part.measured() != null
        ? new Part(open, part.work(), part.measured().withProof(Optional.empty(), Optional.of(why)))
        : part;
  }

  private Part tryInputs(Result open, Effort effort, Shard shard) {
    if (options.only().isEmpty()) {
      SearchPlan plan = plan(options.depth() == Depth.QUICK);
      Effort suited = effort.forInputs(plan.samples());
      return part(open, search(suited, plan, shard), 0, suited.engine(), shard);
    }
    long[] input = only();
    return shard.owns(0)
        ? part(open, new RunningTotal.Reading(scoreOne(input), 1, 1), 0, Engine.PLAIN, shard)
        : Part.undone(open, shard);
  }

  private Part part(
      Result open, RunningTotal.Reading reading, long patterns, Engine engine, Shard shard) {
    Evidence evidence = reading.evidence();
    if (shard.owns(0)) {
      new GraphProperties(problem).probeSeams(this::isCovered, evidence.counts());
    }
    Work work =
        new Work(reading.done(), shard.shareOf(reading.due()), reading.due(), patterns, false);
    boolean idle = evidence.counts().inputs() == 0 && !claim.isRefutedBy(evidence);
    boolean seeded = patterns == 0 && options.only().isEmpty();
    return new Part(open, work, idle ? null : measured(evidence, seeded, Optional.empty(), engine));
  }

  /** Most wrong rewrites fall to a short search, long before a solver has loaded. */
  private Part searchThenProve(Result open, Effort effort) {
    RunningTotal.Reading searched = search(effort, plan(true), Shard.WHOLE);
    boolean finished = searched.done() == searched.due();
    Proof proof = null;
    if (finished && !claim.isRefutedBy(searched.evidence())) {
      proof = prove(effort);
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
        measured(searched.evidence(), !proved, whyNotProved, effort.engine()));
  }

  /** Null if the check was stopped first. The solver cannot be, so it is left to run out. */
  private @Nullable Proof prove(Effort effort) {
    AtomicReference<@Nullable Proof> proof = new AtomicReference<>();
    effort.forEachUntilStopped(
        1,
        thread -> task -> proof.set(Prover.attempt(problem, grader.budget().allowed())),
        () -> {});
    return proof.get();
  }

  Measured measured(
      Evidence evidence, boolean seeded, Optional<String> whyNotProved, Engine engine) {
    Replay replay = new Replay(grader, arguments, results, tensors);
    replay.giveWitnesses(evidence);
    if (!addedFlags.isEmpty()) {
      // They are a defect at every input.
      WorstCase flagged = evidence.counts().of(Defect.FAST_MATH, false, Problem.Part.WHOLE);
      flagged.add(anyInput(), evidence.counts().inputs());
      replay.counted(flagged, grade -> true, String.join("; ", addedFlags));
    }
    return new Measured(
        claim,
        evidence,
        members.isEmpty()
            ? BigInteger.ONE.shiftLeft(domain.bits())
            : members.stream().map(Members::count).reduce(BigInteger.ONE, BigInteger::multiply),
        seeded ? OptionalLong.of(options.seed()) : OptionalLong.empty(),
        grader.classifier().demandsEqualBits()
            ? OptionalDouble.empty()
            : OptionalDouble.of(grader.limit()),
        options.budget().absFloor(),
        whyNotProved,
        Optional.empty(),
        hard.unreached(),
        engine.compiles(),
        (System.nanoTime() - began) * 1e-9);
  }

  private boolean isUnhurried() {
    return options.depth() == Depth.DEFAULT
        && options.samples().isEmpty()
        && options.only().isEmpty();
  }

  private boolean isExhaustive() {
    return options.depth() == Depth.EXHAUSTIVE
        || domain.bits() <= SMALL_DOMAIN_BITS
        || (isUnhurried() && domain.isEnumerable() && !SearchPlan.hasSlowOracle(problem));
  }

  private SearchPlan plan(boolean quick) {
    return options.samples().isPresent()
        ? new SearchPlan(options.seed(), options.samples().getAsLong())
        : SearchPlan.of(problem, options.seed(), quick);
  }

  private List<Range> ranges() {
    return members.isEmpty()
        ? domain.types().stream().map(Range::all).toList()
        : members.stream().map(Members::hull).toList();
  }

  private RunningTotal.Reading search(Effort effort, SearchPlan plan, Shard shard) {
    if (lowered != null) {
      hard =
          HardCases.of(
              problem,
              LineNames.of(lowered.listing(), options.machine()),
              new Inputs(ranges()),
              plan);
    }
    return new Search(grader, effort, plan, ranges(), lengths(), hard, tiles(effort)).run(shard);
  }

  private List<Integer> lengths() {
    List<Integer> lengths = new ArrayList<>();
    int slot = 0;
    for (var shape : tensors == null ? List.<Shape>of() : tensors.arguments()) {
      int count = (int) shape.count();
      lengths.add(count == 0 ? 0 : count * arguments.get(slot).width());
      slot += count;
    }
    return lengths;
  }

  private boolean isCovered(long input) {
    return options.only().isEmpty() || only()[0] == input;
  }

  private long[] anyInput() {
    return options.only().isEmpty()
        ? ranges().stream().mapToLong(range -> range.contains(0) ? 0 : range.lowBits()).toArray()
        : only();
  }

  /** The one input that the options name. */
  long[] only() {
    return Slot.parse(arguments, options.only());
  }

  private Evidence scoreOne(long[] input) {
    Evidence evidence = new Evidence();
    evidence.add(input, grader.grade(input));
    new GraphProperties(problem).probe(input[0], evidence.counts());
    return evidence;
  }
}
