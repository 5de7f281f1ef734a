package org.ulpgate.conformance.tool.gate.compare;

import static org.ulpgate.conformance.tool.gate.baseline.Change.Direction.BETTER;
import static org.ulpgate.conformance.tool.gate.baseline.Change.Direction.WORSE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.result.Coverage;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Figures.Cases;
import org.ulpgate.conformance.result.Figures.Defects;
import org.ulpgate.conformance.result.Witness;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.conformance.strategy.enumerate.InputSpace;
import org.ulpgate.conformance.strategy.generate.Choices;
import org.ulpgate.conformance.strategy.generate.Inputs;
import org.ulpgate.conformance.strategy.generate.SeededChoices;
import org.ulpgate.conformance.strategy.generate.TensorPatterns;
import org.ulpgate.conformance.strategy.search.Grid;
import org.ulpgate.conformance.strategy.search.Landmarks;
import org.ulpgate.conformance.tool.gate.baseline.Change;
import org.ulpgate.conformance.tool.gate.baseline.Change.Direction;
import org.ulpgate.conformance.tool.report.Wording;
import org.ulpgate.conformance.tool.run.Gradable;
import org.ulpgate.conformance.tool.run.Pair;
import org.ulpgate.interpreter.kernel.Range;

/**
 * Picks the inputs on which a recorded program and a new one are compared. Each is given to both,
 * so that two programs with the same results cannot differ, whatever led to the input.
 */
public final class DifferentialSearch {
  private static final int ENUMERATED_BITS = 20;
  private static final int LEAST_DRAWS = 1 << 12;
  private static final int MOST_DRAWS = 1 << 16;
  private static final int DRAWS_PER_LANDMARK = 16;
  private static final int ROUNDS = 8;

  private final Gradable before;
  private final Gradable after;
  private final Regressions regressions;
  private final Inputs inputs;
  private final Choices choices;

  private DifferentialSearch(Gradable before, Gradable after, CheckOptions options, Effort effort) {
    this.before = before;
    this.after = after;
    this.inputs = new Inputs(after.ranges());
    this.choices = new SeededChoices(options.seed(), 0);
    this.regressions = new Regressions(before, after, options.required(), effort);
  }

  /**
   * A pair of one result, with what its own check finds.
   *
   * @param figures asked for only if they are needed
   */
  public record Side(Pair pair, Supplier<Optional<Figures>> figures) {}

  /**
   * How the new pair differs from the recorded one.
   *
   * @param recorded the inputs that stand in the baseline
   */
  public static List<Change> of(
      Side before, Side after, List<long[]> recorded, CheckOptions options, Effort effort) {
    Optional<Figures> onTensors =
        after.figures.get().filter(found -> found.onTensors().isPresent());
    if (onTensors.isPresent()) {
      return TensorContrast.of(before.pair, onTensors.get(), options, effort);
    }
    Optional<Gradable> was = Gradable.elementwise(before.pair, options);
    Optional<Gradable> is = Gradable.elementwise(after.pair, options);
    boolean elementwise = was.isPresent() && is.isPresent();
    Map<String, Gradable> old =
        elementwise ? Map.of("", was.get()) : Gradable.onTensors(before.pair, options, effort);
    Map<String, Gradable> now =
        elementwise ? Map.of("", is.get()) : Gradable.onTensors(after.pair, options, effort);
    // What one choice of shapes has shown, another need not.
    Map<List<?>, Change> changes = new LinkedHashMap<>();
    boolean isCompared = false;
    for (Map.Entry<String, Gradable> shapes : old.entrySet()) {
      Gradable counterpart = now.get(shapes.getKey());
      if (counterpart != null && counterpart.ranges().equals(shapes.getValue().ranges())) {
        isCompared = true;
        new DifferentialSearch(shapes.getValue(), counterpart, options, effort)
            .changes(before, after.figures.get().orElseThrow(), recorded)
            .forEach(
                change ->
                    changes.putIfAbsent(
                        List.of(change.direction(), change.what(), elementwise ? change : ""),
                        change));
      }
    }
    return isCompared
        ? List.copyOf(changes.values())
        : List.of(Change.worse("arguments", "as recorded", "others"));
  }

  private List<Change> changes(Side recordedSide, Figures found, List<long[]> recorded) {
    List<Change> changes = new ArrayList<>();
    if (!before.grader().problem().equals(after.grader().problem())) {
      changes.addAll(run(recordedSide, found, recorded));
    }
    if (!flags(before).equals(flags(after))) {
      Direction direction = flags(before).containsAll(flags(after)) ? BETTER : WORSE;
      changes.add(
          new Change(
              direction, "added flags", "" + flags(before), "" + after.addedFlags(), List.of()));
    }
    return changes;
  }

  /** Without the places where they stand. */
  private static List<String> flags(Gradable program) {
    return program.addedFlags().stream().map(use -> use.split(" ", -1)[0]).toList();
  }

  private List<Change> run(Side recordedSide, Figures found, List<long[]> recorded) {
    InputSpace all = new InputSpace(after.ranges().stream().map(Range::type).toList());
    if (all.bits() <= ENUMERATED_BITS) {
      regressions.add(LongStream.range(0, all.size()).mapToObj(all::input).toList());
      // The witnesses are graded even where both agree, and so give the largest error of each.
      regressions.addWitnesses(fitting(witnesses(found)));
      return regressions.changes(true);
    }
    int draws =
        (int)
            Math.min(
                found.inputs(), Math.max(LEAST_DRAWS, Math.min(MOST_DRAWS, found.inputs() / 8)));
    List<long[]> witnesses = fitting(Stream.concat(witnesses(found), recorded.stream()));
    regressions.addWitnesses(witnesses);
    explore(witnesses, draws);
    Optional<Figures> old =
        regressions.worstCases().isEmpty() ? Optional.empty() : recordedSide.figures.get();
    old.ifPresent(figures -> regressions.addWitnesses(fitting(witnesses(figures))));
    for (int round = 0; round < ROUNDS; round++) {
      regressions.add(near(regressions.worstCases(), draws / ROUNDS));
    }
    boolean swept = found.coverage() == Coverage.EXHAUSTIVE;
    List<Change> changes = new ArrayList<>(regressions.changes(swept));
    if (swept && changes.stream().noneMatch(Change::isWorse)) {
      // A sweep counts even those inputs that nothing leads to.
      long was = old.or(recordedSide.figures).map(DifferentialSearch::defects).orElse(0L);
      if (defects(found) > was) {
        changes.add(Change.worse("defects", Wording.count(was), Wording.count(defects(found))));
      }
    }
    return changes;
  }

  /** Programs part ways at a threshold of one of them, so a moved one shows on a single input. */
  private void explore(List<long[]> witnesses, int draws) {
    Optional<TensorPatterns> tensors =
        after.lengths().isEmpty()
            ? Optional.empty()
            : Optional.of(new TensorPatterns(inputs, after.lengths(), after.grader().problem()));
    List<long[]> centers = new ArrayList<>(witnesses);
    for (Gradable program : List.of(before, after)) {
      Landmarks landmarks = new Landmarks(program.grader().problem().lowered(), inputs, tensors);
      centers.addAll(landmarks.find(1 + draws / DRAWS_PER_LANDMARK, choices));
    }
    regressions.add(centers);
    regressions.add(near(centers, draws / 2));
    Grid grid = new Grid(inputs, draws / 4);
    regressions.add(filled((int) grid.size(), (input, i) -> grid.get(i, input)));
    regressions.add(filled(draws, (input, i) -> inputs.draw(choices, input)));
    tensors.ifPresent(
        patterns -> regressions.add(filled(draws, (input, i) -> patterns.draw(i, choices, input))));
  }

  private List<long[]> near(List<long[]> centers, int count) {
    return filled(
        centers.isEmpty() ? 0 : count,
        (input, i) -> inputs.drawNear(centers.get(choices.below(centers.size())), choices, input));
  }

  private List<long[]> filled(int count, ObjIntConsumer<long[]> fill) {
    long[][] all = new long[count][inputs.size()];
    for (int i = 0; i < count; i++) {
      fill.accept(all[i], i);
    }
    return Arrays.asList(all);
  }

  /** A check of tensors has its witnesses at one choice of shapes. */
  private List<long[]> fitting(Stream<long[]> witnesses) {
    return witnesses.filter(input -> input.length == inputs.size()).toList();
  }

  private static Stream<long[]> witnesses(Figures figures) {
    List<Optional<Cases>> cases = new ArrayList<>(List.of(figures.undecided()));
    figures.breaks().forEach(breaks -> cases.add(breaks.cases()));
    for (Defects defects : figures.defects()) {
      cases.addAll(
          List.of(Optional.of(defects.cases()), defects.inRealPart(), defects.inImaginaryPart()));
    }
    return Stream.of(
            figures.worst().stream(),
            figures.overBudget().stream(),
            figures.worstExcess().stream(),
            figures.worstNormwise().stream(),
            figures.regions().stream().map(Figures.Region::worst),
            cases.stream().flatMap(Optional::stream).map(Cases::example))
        .flatMap(witnesses -> witnesses)
        .map(Witness::bits);
  }

  private static long defects(Figures figures) {
    return figures.defects().stream().mapToLong(defects -> defects.cases().count()).sum();
  }
}
