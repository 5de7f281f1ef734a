package org.ulpgate.conformance.tool.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.result.Figures.Breaks;
import org.ulpgate.conformance.result.Figures.Cases;
import org.ulpgate.conformance.result.Figures.Defects;
import org.ulpgate.conformance.result.Figures.Region;
import org.ulpgate.conformance.result.Figures.Standing;
import org.ulpgate.conformance.result.Property;
import org.ulpgate.conformance.result.Regions;
import org.ulpgate.conformance.result.Value;
import org.ulpgate.conformance.result.Witness;
import org.ulpgate.conformance.spec.Evidence;
import org.ulpgate.conformance.spec.Flaw;
import org.ulpgate.conformance.spec.Grade;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.GraphProperties;
import org.ulpgate.conformance.spec.Occurrences;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.spec.WorstCase;
import org.ulpgate.numerics.format.Decimals;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.measure.Defect;
import org.ulpgate.numerics.measure.Resolution;
import org.ulpgate.numerics.oracle.Parity;

/**
 * Turns a score into the parts of a result. Each input is replayed, and must bear the score out.
 */
final class Summary {
  private final Grader grader;
  private final Problem problem;
  private final Evidence score;
  private final Replay replay;
  private final List<Slot> arguments;

  Summary(Grader grader, Evidence score, List<Slot> arguments, Replay replay) {
    this.grader = grader;
    this.problem = grader.problem();
    this.score = score;
    this.arguments = arguments;
    this.replay = replay;
  }

  Optional<Witness> leading(WorstCase worstCase) {
    return leading(worstCase, Grade::error, Grade::worstOutput);
  }

  Optional<Witness> exceeding(WorstCase worstCase) {
    return leading(worstCase, Grade::excess, Grade::excessOutput);
  }

  Optional<Witness> normwise() {
    return leading(score.worstCases().normwise(), Grade::normwiseError, Grade::worstOutput);
  }

  private Optional<Witness> leading(
      WorstCase worstCase, ToDoubleFunction<Grade> figure, ToIntFunction<Grade> output) {
    return worstCase
        .input()
        .map(
            input ->
                replay.of(
                    input,
                    grade -> Resolution.rank(figure.applyAsDouble(grade)) == worstCase.rank(),
                    output));
  }

  /** Flags that the lowering adds are a defect at every input, such as this one. */
  Defects fastMath(List<String> flags, long[] input) {
    return new Defects(
        Defect.FAST_MATH,
        grader.budget().allowed().contains(Defect.FAST_MATH) ? Standing.ALLOWED : Standing.FAILS,
        new Cases(score.counts().inputs(), replay.of(input, grade -> true, Grade::worstOutput)),
        Optional.empty(),
        Optional.empty(),
        Optional.of(String.join("; ", flags)));
  }

  Optional<Cases> undecided() {
    return cases(score.counts().undecided(), grade -> !grade.isFinal());
  }

  List<Defects> defects() {
    List<Defects> found = new ArrayList<>();
    for (Defect kind : Defect.values()) {
      for (boolean shared : new boolean[] {false, true}) {
        Predicate<Flaw> ofKind = flaw -> flaw.defect() == kind && flaw.shared() == shared;
        Standing standing =
            shared
                ? Standing.SHARED
                : grader.budget().allowed().contains(kind) ? Standing.ALLOWED : Standing.FAILS;
        flaws(ofKind)
            .ifPresent(
                cases ->
                    found.add(
                        new Defects(
                            kind,
                            standing,
                            cases,
                            flaws(ofKind.and(Flaw::inReal)),
                            flaws(ofKind.and(Flaw::inImaginary)),
                            kind == Defect.RANGE ? bounds() : Optional.empty())));
      }
    }
    return found;
  }

  private Optional<Cases> flaws(Predicate<Flaw> wanted) {
    Occurrences all = new Occurrences();
    for (Map.Entry<Flaw, Occurrences> entry : score.counts().flaws().entrySet()) {
      if (wanted.test(entry.getKey())) {
        all.add(entry.getValue());
      }
    }
    return cases(all, grade -> grade.flaw().filter(wanted).isPresent());
  }

  private Optional<String> bounds() {
    return problem
        .lastFunction(0)
        .filter(function -> problem.outputCount() == 1)
        .map(
            function -> {
              FloatFormat format = problem.outputType(0).format();
              return "["
                  + Decimals.shortest(format, format.encode(function.lowest(format)))
                  + ", "
                  + Decimals.shortest(format, format.encode(function.highest(format)))
                  + "]";
            });
  }

  List<Breaks> breaks(CheckOptions options) {
    GraphProperties shape = new GraphProperties(problem);
    List<Breaks> found = new ArrayList<>();
    if (shape.isMonotone()) {
      found.add(breaks(Property.MONOTONICITY, score.counts().orderBreaks(), options));
    }
    if (shape.parity() != Parity.NONE) {
      found.add(breaks(Property.SYMMETRY, score.counts().symmetryBreaks(), options));
    }
    return found;
  }

  private Breaks breaks(Property property, Occurrences occurrences, CheckOptions options) {
    return new Breaks(
        property, options.required().contains(property), cases(occurrences, grade -> true));
  }

  private Optional<Cases> cases(Occurrences occurrences, Predicate<Grade> expected) {
    return occurrences
        .first()
        .map(
            input ->
                new Cases(occurrences.count(), replay.of(input, expected, Grade::flawedOutput)));
  }

  List<Region> regions() {
    Regions regions = score.worstCases().regions();
    return IntStream.range(0, regions.count())
        .boxed()
        .flatMap(
            index ->
                leading(score.worstCases().in(index))
                    .map(worst -> new Region(index, describe(regions.bands(index)), worst))
                    .stream())
        .toList();
  }

  private String describe(List<Regions.Band> bands) {
    List<String> names = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      String name = Value.argumentName(i, arguments.size());
      names.addAll(
          arguments.get(i).complex() ? List.of("re " + name, "im " + name) : List.of(name));
    }
    List<String> conditions = new ArrayList<>();
    for (int i = 0; i < bands.size(); i++) {
      bands.get(i).describe(names.get(i)).ifPresent(conditions::add);
    }
    return conditions.isEmpty() ? "any input" : String.join(", ", conditions);
  }
}
