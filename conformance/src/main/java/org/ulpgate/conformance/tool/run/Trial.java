package org.ulpgate.conformance.tool.run;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.check.Interval.Members;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.result.Witness;
import org.ulpgate.conformance.spec.Claim;
import org.ulpgate.conformance.spec.Counts;
import org.ulpgate.conformance.spec.Evidence;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.GraphProperties;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.spec.Refinement;
import org.ulpgate.conformance.spec.WorstCase;
import org.ulpgate.conformance.strategy.PassedOver;
import org.ulpgate.conformance.strategy.bound.Conjecture;
import org.ulpgate.conformance.strategy.enumerate.InputSpace;
import org.ulpgate.conformance.strategy.generate.Inputs;
import org.ulpgate.conformance.strategy.search.HardCases;
import org.ulpgate.conformance.strategy.search.SearchPlan;
import org.ulpgate.interpreter.eval.FastMath;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.numerics.measure.Defect;

/** One problem with its inputs and its claim. It replays what a {@link TrialRun} finds. */
final class Trial {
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

  Grader grader() {
    return grader;
  }

  CheckOptions options() {
    return options;
  }

  Claim claim() {
    return claim;
  }

  InputSpace domain() {
    return domain;
  }

  Expr isInside(List<Expr> inputs) {
    Expr inside = Expr.bool(true);
    for (int i = 0; i < members.size(); i++) {
      inside = inside.and(members.get(i).include(inputs.get(i)));
    }
    return inside;
  }

  Measured measured(
      Evidence evidence,
      boolean seeded,
      Optional<String> whyNotProved,
      List<String> unreached,
      Engine engine) {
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
        unreached,
        PassedOver.NONE,
        engine.compiles(),
        (System.nanoTime() - began) * 1e-9);
  }

  /** The inputs in the range, each once. */
  List<Range> box() {
    return members.isEmpty() ? ranges() : members.stream().map(Members::ends).toList();
  }

  List<Range> ranges() {
    return members.isEmpty()
        ? domain.types().stream().map(Range::all).toList()
        : members.stream().map(Members::hull).toList();
  }

  HardCases hardCases(SearchPlan plan) {
    return lowered == null
        ? HardCases.NONE
        : HardCases.of(
            problem,
            LineNames.of(lowered.listing(), options.machine()),
            new Inputs(ranges()),
            plan);
  }

  List<Integer> lengths() {
    List<Integer> lengths = new ArrayList<>();
    int slot = 0;
    for (var shape : tensors == null ? List.<Shape>of() : tensors.arguments()) {
      int count = (int) shape.count();
      lengths.add(count == 0 ? 0 : count * arguments.get(slot).width());
      slot += count;
    }
    return lengths;
  }

  /** Inputs of which one fails, if the evidence refutes the claim; else none. */
  List<long[]> suspects(Evidence evidence) {
    if (!claim.isRefutedBy(evidence)) {
      boolean flagsFail = !addedFlags.isEmpty() && !claim.allowed().contains(Defect.FAST_MATH);
      return flagsFail ? List.of(anyInput()) : List.of();
    }
    Counts counts = evidence.counts();
    List<WorstCase> cases = new ArrayList<>(List.of(evidence.worstCases().overBudget()));
    Stream.of(Defect.values())
        .forEach(kind -> cases.add(counts.of(kind, false, Problem.Part.WHOLE)));
    claim.measured().forEach(property -> cases.add(counts.breaks(property)));
    return cases.stream().flatMap(each -> each.input().stream()).toList();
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

  Evidence evidenceAt(long[] input) {
    Evidence evidence = new Evidence();
    evidence.add(input, grader.grade(input));
    new GraphProperties(problem).probe(input[0], evidence.counts());
    return evidence;
  }
}
