package org.ulpgate.conformance.tool.tensor;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.Budget;
import org.ulpgate.conformance.result.Coverage;
import org.ulpgate.conformance.result.Digits;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Figures.Cases;
import org.ulpgate.conformance.result.Figures.Defects;
import org.ulpgate.conformance.result.Figures.Standing;
import org.ulpgate.conformance.result.Value;
import org.ulpgate.conformance.result.Witness;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.conformance.tool.tensor.ResultScore.Find;
import org.ulpgate.conformance.tool.tensor.ResultScore.Tally;
import org.ulpgate.interpreter.eval.Signatures;
import org.ulpgate.interpreter.exact.Envelope;
import org.ulpgate.interpreter.exact.ExactValue;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.numerics.measure.Defect;

/** Tries numbered inputs on whole tensors, shrinks a failure, and gives the figures. */
public final class TensorSearch {
  /** Enough for one input of each kind. */
  private static final int MIN_SAMPLES = 32;

  private static final int MAX_SAMPLES = 1 << 13;

  /** Bounds the memory of the inputs that are graded at one time. */
  private static final long MAX_WORK_AT_ONCE = 5_000_000;

  /**
   * What to try.
   *
   * @param ranges of each part of each element of each argument
   * @param work for the search, unless its size is given, and as much again for shrinking
   * @param only the one input to try, if any
   */
  public record Plan(
      List<Range> ranges, long seed, OptionalLong samples, long work, Optional<long[]> only) {}

  private final TensorJudge grader;
  private final Plan plan;
  private final Effort effort;
  private final SumInputs inputs;
  private final List<ResultScore> totals = new ArrayList<>();
  private final long began = System.nanoTime();
  private long samples = 1;

  public TensorSearch(TensorJudge grader, Plan plan, Effort effort) {
    this.grader = grader;
    this.plan = plan;
    this.effort = effort;
    this.inputs = new SumInputs(grader.types, plan.ranges, plan.seed);
    Signatures.results(grader.source.entry()).forEach(result -> totals.add(new ResultScore()));
  }

  /**
   * Searches, and tells whether it got to the end.
   *
   * @param stopped one more reason to end the search, though not the shrinking of its failure
   * @param meanwhile is run on the calling thread every few hundredths of a second
   * @throws BadInputException if the source refuses the first input, and so perhaps the shapes
   */
  public boolean run(BooleanSupplier stopped, Runnable meanwhile) {
    TensorJudge.Graded first = grader.grade(0, input(0), true, plan.only.isPresent());
    add(first);
    long each = Math.max(1, first.work());
    if (plan.only.isEmpty() && !plan.ranges.isEmpty()) {
      samples = plan.samples.orElse(Math.max(MIN_SAMPLES, Math.min(MAX_SAMPLES, plan.work / each)));
    }
    int threads = (int) Math.max(1, Math.min(effort.threads(), MAX_WORK_AT_ONCE / each));
    AtomicLong next = new AtomicLong(1);
    Effort share = new Effort(effort.engine(), threads, effort.progress()).until(stopped);
    share.forEachUntilStopped(
        threads,
        thread -> task -> grader.source.limits().withStack(() -> drain(next, share.progress())),
        meanwhile);
    return !share.progress().isStopped();
  }

  private boolean drain(AtomicLong next, Effort.Progress progress) {
    try {
      for (long n = next.getAndIncrement();
          n < samples && !progress.isStopped();
          n = next.getAndIncrement()) {
        try {
          add(grader.grade(n, input(n), SumInputs.isOrdinary(n), false));
        } catch (BadInputException refused) {
          add(new TensorJudge.Graded(List.of(), 0));
        }
        progress.advance(1.0 / (double) samples);
      }
      return true;
    } finally {
      next.set(samples);
    }
  }

  private long[] input(long number) {
    return plan.only.orElseGet(() -> inputs.get(number));
  }

  private synchronized void add(TensorJudge.Graded graded) {
    for (int i = 0; i < totals.size(); i++) {
      totals
          .get(i)
          .add(graded.results().isEmpty() ? ResultScore.leftOut() : graded.results().get(i));
    }
  }

  /** Whether a result depends on a sum that has no order. */
  public boolean hasSums(int output) {
    return totals.get(output).sums;
  }

  /** The figures of one result if it has failed, with no input shrunk. */
  public synchronized Optional<Figures> failureSoFar(int output) {
    ResultScore score = totals.get(output);
    return score.overBudget == null && grader.budget.allowed().containsAll(score.defects.keySet())
        ? Optional.empty()
        : Optional.of(figures(output, List.of(), false));
  }

  /**
   * The figures of one result.
   *
   * @param addedFlags the fast-math flags that are a defect at every input
   */
  public synchronized Figures figures(int output, List<String> addedFlags) {
    return figures(output, addedFlags, plan.only.isEmpty());
  }

  private Figures figures(int output, List<String> addedFlags, boolean shrinks) {
    ResultScore score = totals.get(output);
    Budget budget = grader.budget;
    Optional<Witness> over =
        Optional.ofNullable(score.overBudget)
            .map(
                find ->
                    shrinks
                        ? shrunk(output, find, again -> again.overBudget)
                        : witness(output, find));
    List<Defects> defects = new ArrayList<>();
    boolean fails = over.isPresent();
    for (Map.Entry<Defect, Tally> entry : score.defects.entrySet()) {
      Defect kind = entry.getKey();
      Find example = entry.getValue().example();
      boolean isFirst = !fails && !budget.allowed().contains(kind);
      fails |= isFirst;
      Witness witness =
          isFirst && shrinks
              ? shrunk(
                  output,
                  example,
                  again ->
                      Optional.ofNullable(again.defects.get(kind)).map(Tally::example).orElse(null))
              : witness(output, example);
      defects.add(defects(kind, new Cases(entry.getValue().count(), witness), Optional.empty()));
    }
    Optional<Witness> worst = Optional.ofNullable(score.worst).map(find -> witness(output, find));
    if (!addedFlags.isEmpty() && worst.isPresent()) {
      Cases all = new Cases(score.inputs, worst.get());
      defects.add(defects(Defect.FAST_MATH, all, Optional.of(String.join("; ", addedFlags))));
    }
    Optional<Witness> excess =
        Optional.ofNullable(score.equalBits ? null : score.worstExcess)
            .map(find -> witness(output, find));
    return new Figures(
        Coverage.SEARCH,
        BigInteger.ONE.shiftLeft(
            plan.ranges.stream().mapToInt(range -> range.type().width()).sum()),
        score.inputs,
        score.leftOut,
        plan.only.isPresent() ? OptionalLong.empty() : OptionalLong.of(plan.seed),
        score.equalBits ? OptionalDouble.empty() : OptionalDouble.of(ElementGrade.limit(budget)),
        budget.absFloor(),
        largest(worst, over, Witness::ulp),
        over,
        largest(excess, over, Witness::excessUlp),
        Optional.empty(),
        score.histogram,
        List.of(),
        defects,
        Optional.ofNullable(score.undecided)
            .map(tally -> new Cases(tally.count(), witness(output, tally.example()))),
        List.of(),
        Optional.empty(),
        Optional.empty(),
        List.of(),
        Optional.of(new Figures.OnTensors(score.scaled, score.absolute, score.loose, score.tight)),
        false,
        (System.nanoTime() - began) * 1e-9);
  }

  /** Shrinking takes terms out of a sum, and may so lay a larger error bare. */
  private static Optional<Witness> largest(
      Optional<Witness> found, Optional<Witness> shrunk, Function<Witness, OptionalDouble> size) {
    return Stream.concat(found.stream(), shrunk.stream())
        .max(Comparator.comparingDouble(witness -> size.apply(witness).orElse(0)));
  }

  private Defects defects(Defect kind, Cases cases, Optional<String> flags) {
    Standing standing = grader.budget.allowed().contains(kind) ? Standing.ALLOWED : Standing.FAILS;
    return new Defects(kind, standing, cases, Optional.empty(), Optional.empty(), flags);
  }

  private Witness shrunk(int output, Find find, Function<ResultScore, @Nullable Find> failure) {

    Shrinker shrinker =
        new Shrinker(
            grader,
            inputs,
            find,
            scores -> failure.apply(scores.get(output)),
            plan.work / totals.size(),
            effort.progress()::isStopped);
    return witness(output, shrinker.find, shrinker.input);
  }

  private Witness witness(int output, Find find) {
    return witness(output, find, input(find.sample()));
  }

  /** It has every element of the arguments, and one of the result. */
  private Witness witness(int output, Find find, long[] input) {
    List<Value> arguments = new ArrayList<>();
    for (Tensor tensor : grader.tensors(input)) {
      for (int i = 0; i < tensor.count(); i++) {
        arguments.add(value(tensor.element(), LongStream.of(tensor.bitsAt(i)).boxed().toList()));
      }
    }
    ElementType type = Signatures.results(grader.source.entry()).get(output).element();
    List<ExactValue> exact = find.due().stream().map(Envelope::exact).toList();
    List<Long> rounded = exact.stream().flatMap(part -> part.round().stream().boxed()).toList();
    boolean known = rounded.size() == exact.size();
    boolean oneRun = find.due().stream().allMatch(part -> part.runs().isPoint());
    List<Long> run = find.due().stream().map(part -> part.runs().lowBits()).toList();
    return new Witness(
        arguments,
        find.got().isEmpty() ? List.of() : List.of(value(type, find.got())),
        known ? List.of(value(type, rounded)) : List.of(),
        oneRun ? List.of(value(type, run)) : List.of(),
        List.of(
            known && !type.scalar().isFloat()
                ? value(type, rounded).decimal()
                : Value.join(exact.stream().map(Digits::of).toList())),
        find.ulp() < 0 ? OptionalDouble.empty() : OptionalDouble.of(find.ulp()),
        OptionalDouble.empty(),
        OptionalDouble.empty(),
        find.excess() < 0 ? OptionalDouble.empty() : OptionalDouble.of(find.excess()),
        Optional.of(
            new Witness.Place(
                grader.types.stream()
                    .map(each -> LongStream.of(each.shape().extents()).boxed().toList())
                    .toList(),
                find.index(),
                0)));
  }

  private static Value value(ElementType type, List<Long> parts) {
    return new Value(type.scalar(), type.isUnsigned(), parts);
  }
}
