package org.ulpgate.conformance.tool.gate.compare;

import static org.ulpgate.conformance.tool.gate.baseline.Change.Direction.BETTER;
import static org.ulpgate.conformance.tool.gate.baseline.Change.Direction.WORSE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ulpgate.conformance.result.Property;
import org.ulpgate.conformance.result.Regions;
import org.ulpgate.conformance.result.Value;
import org.ulpgate.conformance.spec.Grade;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.conformance.strategy.generate.Choices;
import org.ulpgate.conformance.strategy.generate.SeededChoices;
import org.ulpgate.conformance.tool.gate.baseline.Change;
import org.ulpgate.conformance.tool.gate.baseline.Change.Direction;
import org.ulpgate.conformance.tool.gate.baseline.Mark;
import org.ulpgate.conformance.tool.run.Gradable;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.measure.Defect;

/** Grades a recorded program and a new one on the inputs given. This defines "worse". */
final class Regressions {
  private static final int BATCH = 1 << 12;
  private static final int CHUNK = 64;

  /** An error this many times what the recorded program has nearby is no luck of rounding. */
  private static final double SPIKE = 4;

  private static final int NEIGHBOURS = 256;

  private final Gradable before;
  private final Gradable after;
  private final Effort effort;
  private final boolean sameSource;
  private final Regions regions;
  private final NewBreaks breaks;
  private final Choices choices = new SeededChoices(0, 0);

  /** What one input shows by itself; of each kind, that of the lowest input. */
  private final Map<String, Change> pointChanges = new LinkedHashMap<>();

  private final Map<String, long[]> pointInputs = new LinkedHashMap<>();
  private final MaxErrors overall = new MaxErrors(Grade::error);
  private final MaxErrors normwise = new MaxErrors(Grade::normwiseError);
  private final SortedMap<Integer, MaxErrors> byRegion = new TreeMap<>();

  /** An error that the source's own excuses must not hide one that it does not. */
  private final SortedMap<Integer, MaxErrors> excessByRegion = new TreeMap<>();

  Regressions(Gradable before, Gradable after, Set<Property> required, Effort effort) {
    this.before = before;
    this.after = after;
    this.effort = effort;
    Problem problem = after.grader().problem();
    this.sameSource = before.grader().problem().source().equals(problem.source());
    this.regions = after.grader().regions();
    this.breaks = new NewBreaks(before.grader().problem(), problem, required);
  }

  /** Spares the oracle where both programs give the same bits. */
  void add(List<long[]> inputs) {
    add(inputs, input -> !sameSource || mayDiffer(input));
  }

  private boolean mayDiffer(long[] input) {
    long[] got = run(after, input);
    return !Arrays.equals(run(before, input), got)
        || after.grader().status(got) == Problem.Status.OPEN;
  }

  void addWitnesses(List<long[]> inputs) {
    add(inputs, input -> true);
  }

  private static long[] run(Gradable program, long[] input) {
    return program.grader().problem().implementation().evaluate(input);
  }

  private void add(List<long[]> inputs, Predicate<long[]> matters) {
    for (int start = 0; start < inputs.size(); start += BATCH) {
      List<long[]> batch = inputs.subList(start, Math.min(inputs.size(), start + BATCH));
      Graded[] graded = new Graded[batch.size()];
      effort.forEach(
          (graded.length + CHUNK - 1) / CHUNK,
          thread ->
              chunk -> {
                for (int i = chunk * CHUNK; i < Math.min(graded.length, (chunk + 1) * CHUNK); i++) {
                  long[] input = batch.get(i);
                  if (matters.test(input)) {
                    graded[i] =
                        new Graded(
                            input, before.grader().grade(input), after.grader().grade(input));
                  }
                }
              });
      Arrays.stream(graded).filter(Objects::nonNull).forEach(this::enter);
    }
  }

  private void enter(Graded both) {
    Grade old = both.before();
    Grade now = both.after();
    if (old.isLeftOut() || !old.isClassified()) {
      return;
    }
    if (now.isLeftOut() || !now.isClassified()) {
      changeAt(WORSE, "result", "graded", now.isLeftOut() ? "left out" : "undecided", both.input());
      return;
    }
    breaks.at(both.input(), (what, input) -> changeAt(WORSE, what, "none", "one", input));
    int growth = severity(now) - severity(old);
    boolean spreads = growth == 0 && (parts(now) & ~parts(old)) != 0;
    if (growth > 0 || spreads) {
      changeAt(WORSE, "defect", defect(old), defect(now), both.input());
    } else if (growth < 0 || parts(now) != parts(old)) {
      changeAt(BETTER, "defect", defect(old), defect(now), both.input());
    } else {
      overall.add(both);
      int region = regions.indexOf(both.input());
      byRegion.computeIfAbsent(region, first -> new MaxErrors(Grade::error)).addIfUnequal(both);
      if (now.isOverBudget() || old.isOverBudget()) {
        excessByRegion
            .computeIfAbsent(region, first -> new MaxErrors(Grade::excess))
            .addIfUnequal(both);
      }
      normwise.addIfUnequal(both);
      watchForSpike(both);
    }
  }

  /**
   * None, then those that do not fail, then those that do; each from the last kind to the first.
   */
  private int severity(Grade grade) {
    int kinds = Defect.values().length;
    return grade
        .flaw()
        .map(
            flaw -> (flaw.fails(after.grader().budget()) ? 2 : 1) * kinds - flaw.defect().ordinal())
        .orElse(0);
  }

  private static int parts(Grade grade) {
    return grade
        .flaw()
        .map(flaw -> (flaw.inReal() ? 1 : 0) + (flaw.inImaginary() ? 2 : 0))
        .orElse(0);
  }

  private static String defect(Grade grade) {
    List<String> where =
        List.of("", " in the real part", " in the imaginary part", " in both parts");
    return grade.flaw().map(flaw -> flaw.defect().label() + where.get(parts(grade))).orElse("none");
  }

  /** A new flaw must not hide behind a larger one that was fixed in the same region. */
  private void watchForSpike(Graded both) {
    String key = "error, against the largest nearby";
    double error = both.after().error();
    if (pointChanges.containsKey(key) || !both.after().isOverBudget()) {
      return;
    }
    double nearby = MaxErrors.floored(both.before().error());
    for (int i = 0; i < NEIGHBOURS && error > SPIKE * nearby; i++) {
      Grade grade = before.grader().grade(neighbour(both.input()));
      nearby = severity(grade) > severity(both.before()) ? error : Math.max(nearby, grade.error());
    }
    if (error > SPIKE * nearby) {
      pointChanges.put(
          key,
          new Change(WORSE, key, MaxErrors.ulps(nearby), MaxErrors.ulps(error), hex(both.input())));
    }
  }

  /** Agrees with the input in the upper half of each significand. */
  private long[] neighbour(long[] input) {
    long[] other = input.clone();
    for (int i = 0; i < other.length; i++) {
      ScalarType type = after.ranges().get(i).type();
      other[i] ^= choices.upTo((1L << (type.isFloat() ? type.format().fractionBits() / 2 : 0)) - 1);
    }
    return other;
  }

  private void changeAt(Direction direction, String what, String was, String is, long[] input) {
    String key = what + was + is;
    long[] lowest = pointInputs.get(key);
    if (lowest == null || Arrays.compareUnsigned(input, lowest) < 0) {
      pointInputs.put(key, input);
      pointChanges.put(key, new Change(direction, what, was, is, hex(input)));
    }
  }

  /** The inputs around which to look further; none while the programs have not differed. */
  List<long[]> worstCases() {
    return Stream.concat(
            Stream.of(byRegion.values(), excessByRegion.values(), List.of(normwise))
                .flatMap(Collection::stream)
                .flatMap(MaxErrors::worstCases),
            pointInputs.values().stream())
        .toList();
  }

  /** With {@code swept}, the largest errors of both programs are among the inputs given. */
  List<Change> changes(boolean swept) {
    List<Change> errors = new ArrayList<>();
    byRegion.entrySet().stream()
        .sorted(Comparator.comparingDouble(region -> -region.getValue().newError()))
        .forEach(
            region ->
                region
                    .getValue()
                    .change("error for " + describe(region.getKey()), swept, this::hex)
                    .ifPresent(errors::add));
    excessByRegion.forEach(
        (region, maxima) ->
            maxima
                .change("excess error for " + describe(region), swept, this::hex)
                .filter(
                    excess ->
                        errors.stream().noneMatch(error -> error.direction() == excess.direction()))
                .ifPresent(errors::add));
    normwise.change("normwise error", swept, this::hex).ifPresent(errors::add);
    List<Change> changes = new ArrayList<>();
    overall
        .change("max error", swept, this::hex)
        .filter(max -> errors.stream().anyMatch(error -> error.direction() == max.direction()))
        .ifPresent(changes::add);
    changes.addAll(errors);
    pointChanges
        .values()
        .forEach(
            change -> changes.add(change.what().equals("defect") ? 0 : changes.size(), change));
    return changes;
  }

  private String describe(int region) {
    return region == regions.count() ? "NaN" : regions.describe(region, after.names());
  }

  private List<String> hex(long[] input) {
    return Mark.shown(
        IntStream.range(0, input.length)
            .mapToObj(i -> new Value(after.ranges().get(i).type(), false, List.of(input[i])))
            .toList());
  }
}
