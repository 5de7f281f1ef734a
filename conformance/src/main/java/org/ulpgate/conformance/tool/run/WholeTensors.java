package org.ulpgate.conformance.tool.run;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Property;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Shard;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.spec.Work;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.conformance.tool.tensor.TensorJudge;
import org.ulpgate.conformance.tool.tensor.TensorSearch;
import org.ulpgate.interpreter.dialect.arith.Flags;
import org.ulpgate.interpreter.eval.Listing;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.eval.Signatures;
import org.ulpgate.interpreter.exact.EnvelopeKernel;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.MachineModel;
import org.ulpgate.interpreter.kernel.Range;

/** Checks a pair by running it on tensors, with no unrolling. */
final class WholeTensors {
  /** About 10 for a microsecond, for all shapes together. */
  private static final long DEFAULT_WORK = 25_000_000;

  private static final int MAX_INPUTS = 1 << 24;

  /** Takes a second look at a part, given the index of its shapes among the choices. */
  interface Review {
    Review NONE = (choice, part) -> part;

    Part of(int choice, Part part);
  }

  private final Pair pair;
  private final CheckOptions options;
  private final Effort effort;
  private final FailureWatch watch;

  WholeTensors(Pair pair, CheckOptions options, Effort effort, FailureWatch watch) {
    this.pair = pair;
    this.options = options;
    this.effort = effort;
    this.watch = watch;
  }

  /** Whether the options ask for what only a kernel can give. */
  static boolean needsKernels(CheckOptions options) {
    return !options.machine().equals(MachineModel.IEEE)
        || options.depth() == CheckOptions.Depth.EXHAUSTIVE
        || options.required().contains(Property.SPECIFIED);
  }

  /** Whether a function has a sum without an order, or a conversion that may be skipped. */
  static boolean suits(ScalarFunction source, CheckOptions options) {
    Kernel kernel = source.kernel();
    boolean skips =
        options.budget().excessPrecision()
            && kernel.steps().stream()
                .flatMap(step -> IntStream.range(0, step.arity()).mapToObj(step::operand))
                .anyMatch(operand -> EnvelopeKernel.narrows(kernel.step(operand)));
    if (skips && needsKernels(options)) {
      throw new UsageException(
          "--excess-precision goes with no machine model, exhaustive check or --require specified");
    }
    return skips
        || (!needsKernels(options)
            && !options.budget().equalBits()
            && source.listing().entries().stream().anyMatch(Listing.Entry::unordered));
  }

  /** A part for each result, at each choice of shapes that the source takes. */
  List<Part> run(List<List<Shape>> choices, Shard shard, Review review) {
    List<Part> parts = new ArrayList<>();
    for (int choice = 0; choice < choices.size(); choice++) {
      List<Shape> shapes = choices.get(choice);
      String where = "on tensors of shapes " + Type.join(shapes);
      try {
        for (Part part : at(shapes, where, choices.size(), shard)) {
          parts.add(review.of(choice, watch.seen(part)));
        }
      } catch (TensorJudge.OtherShapes e) {
        return pair.settled(Verdict.FAIL, where + ", " + e.getMessage());
      } catch (BadInputException refused) {
        // The source does not take these shapes.
      } catch (OutOfMemoryError e) {
        throw BadInputException.outOfMemory(pair.source().location(), "a check " + where);
      }
    }
    return parts;
  }

  private List<Part> at(List<Shape> shapes, String where, int among, Shard shard) {
    Optional<TensorSearch.Plan> plan = plan(shapes, among);
    if (plan.isEmpty()) {
      return List.of();
    }
    TensorJudge grader =
        new TensorJudge(pair.source(), pair.lowered(), shapes, options.budgetInForce());
    // Every shard must see which shapes the source refuses, but only one searches.
    TensorSearch.Plan whole = plan.get();
    TensorSearch search =
        new TensorSearch(
            grader,
            shard.owns(0)
                ? whole
                : new TensorSearch.Plan(
                    whole.ranges(), whole.seed(), OptionalLong.of(1), 0, whole.only()),
            new Effort(effort.engine(), effort.threads(), effort.progress().oneOf(among)));
    List<ShapedType> results = Signatures.results(pair.source().entry());
    List<Integer> outputs =
        pair.outputs(results.size()).stream()
            .filter(output -> results.get(output).shape().count() > 0)
            .toList();
    IntFunction<Result> opens =
        output ->
            pair.result(Verdict.UNDECIDED, where)
                .ofOutput(results.size() > 1 ? output : null, List.of());
    boolean finished =
        search.run(
            watch::hasStopped,
            () -> {
              for (int output : shard.owns(0) ? outputs : List.<Integer>of()) {
                watch.poll(
                    () ->
                        search
                            .failureSoFar(output)
                            .map(figures -> decided(opens.apply(output), figures, false)));
              }
            });
    List<Part> parts = new ArrayList<>();
    for (int output : outputs) {
      Result open = opens.apply(output);
      parts.add(
          shard.owns(0)
              ? new Part(
                  decided(
                      open, search.figures(output, addedFlags(search.hasSums(output))), finished),
                  new Work(finished ? 1 : 0, 1, 1, 0, false),
                  null)
              : Part.undone(open, shard));
    }
    return parts;
  }

  private Result decided(Result open, Figures figures, boolean finished) {
    if (figures.firstFailure().isPresent()) {
      return open.with(Verdict.FAIL, open.message(), figures);
    }
    if (figures.leftOut() == figures.inputs()) {
      return open.with(Verdict.UNDECIDED, "every input was left out", figures);
    }
    if (figures.seed().isPresent() && figures.onTensors().orElseThrow().isVacuous()) {
      return open.with(
          Verdict.UNDECIDED,
          "the bounds on what the source's sums may lose are too wide to vouch for this result",
          figures);
    }
    if (options.required().contains(Property.PROOF)) {
      return open.with(Verdict.UNDECIDED, Part.NO_PROOF, figures);
    }
    boolean passes = finished && figures.undecided().isEmpty();
    return open.with(passes ? Verdict.PASS : Verdict.UNDECIDED, open.message(), figures);
  }

  /** Empty if the one input that was asked for has other shapes. */
  private Optional<TensorSearch.Plan> plan(List<Shape> shapes, int among) {
    List<Slot> slots = new ArrayList<>();
    List<Range> ranges = new ArrayList<>();
    List<ShapedType> types = Signatures.parameters(pair.source().entry(), shapes.size());
    for (int i = 0; i < types.size(); i++) {
      if (shapes.get(i).count() > MAX_INPUTS - slots.size()) {
        throw new UnsupportedException(
            pair.source().entry().location(),
            "a check on arguments of over " + MAX_INPUTS + " elements is not supported");
      }
      Slot slot = Slot.of(List.of(types.get(i).element())).get(0);
      Range range =
          options
              .interval()
              .map(
                  interval ->
                      interval
                          .in(slot.type(), slot.unsigned())
                          .orElseThrow(
                              () ->
                                  new UsageException("the range holds no value of " + slot.type()))
                          .hull())
              .orElse(Range.all(slot.type()));
      slots.addAll(Collections.nCopies((int) shapes.get(i).count(), slot));
      ranges.addAll(Collections.nCopies((int) shapes.get(i).count() * slot.width(), range));
    }
    List<String> only = options.only();
    if (among > 1 && !only.isEmpty() && only.size() != ranges.size()) {
      return Optional.empty();
    }
    long work = DEFAULT_WORK / among / (options.depth() == CheckOptions.Depth.QUICK ? 10 : 1);
    return Optional.of(
        new TensorSearch.Plan(
            ranges,
            options.seed(),
            options.samples(),
            work,
            only.isEmpty() ? Optional.empty() : Optional.of(Slot.parse(slots, only))));
  }

  /** The first use of each flag that no op of the source has. A sum grants {@code reassoc}. */
  private List<String> addedFlags(boolean sums) {
    return Stream.of("reassoc", "arcp", "afn")
        .filter(flag -> uses(pair.source(), flag).isEmpty() && !(sums && flag.equals("reassoc")))
        .flatMap(
            flag ->
                uses(pair.lowered(), flag).stream()
                    .map(op -> flag + " on " + op.name() + " at " + op.location()))
        .toList();
  }

  private static Optional<Op> uses(ModuleOp module, String flag) {
    return module.functions().values().stream()
        .flatMap(function -> function.body().allOps().stream())
        .filter(op -> Flags.permits(op, flag))
        .findFirst();
  }
}
