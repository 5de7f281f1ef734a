package org.ulpgate.conformance.result;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.ulpgate.conformance.result.Figures.Breaks;
import org.ulpgate.conformance.result.Figures.Cases;
import org.ulpgate.conformance.result.Figures.Defects;
import org.ulpgate.conformance.result.Figures.Region;
import org.ulpgate.conformance.result.Figures.Standing;
import org.ulpgate.numerics.measure.Histogram;
import org.ulpgate.numerics.measure.Resolution;

/** Adds figures up by the rules that threads follow, so that the order makes no difference. */
final class FigureSum {
  private static final Comparator<Witness> LOWEST_FIRST =
      (a, b) -> Arrays.compareUnsigned(a.bits(), b.bits());

  private FigureSum() {}

  static Figures of(Figures a, Figures b) {
    Histogram histogram = new Histogram();
    histogram.add(a.histogram());
    histogram.add(b.histogram());
    return new Figures(
        a.coverage(),
        a.domain(),
        a.inputs() + b.inputs(),
        a.leftOut() + b.leftOut(),
        a.seed(),
        a.budgetUlp(),
        a.absFloor(),
        either(a.worst(), b.worst(), worse(Witness::ulp)),
        either(a.overBudget(), b.overBudget(), worse(Witness::excessUlp)),
        either(a.worstExcess(), b.worstExcess(), worse(Witness::excessUlp)),
        either(a.worstNormwise(), b.worstNormwise(), worse(Witness::normwiseUlp)),
        histogram,
        joined(a.regions(), b.regions(), Region::index, FigureSum::region),
        joined(a.defects(), b.defects(), FigureSum::place, FigureSum::defects),
        cases(a.undecided(), b.undecided()),
        joined(a.breaks(), b.breaks(), found -> found.property().ordinal(), FigureSum::breaks),
        a.whyNotProved(),
        a.onTensors(),
        a.simd() && b.simd(),
        a.seconds() + b.seconds());
  }

  private static BinaryOperator<Witness> worse(Function<Witness, OptionalDouble> error) {
    Comparator<Witness> byRank =
        Comparator.comparingDouble(witness -> Resolution.rank(error.apply(witness).orElse(0)));
    return BinaryOperator.minBy(byRank.reversed().thenComparing(LOWEST_FIRST));
  }

  private static Region region(Region a, Region b) {
    return new Region(a.index(), a.inputs(), worse(Witness::ulp).apply(a.worst(), b.worst()));
  }

  private static int place(Defects found) {
    return 2 * found.kind().ordinal() + (found.standing() == Standing.SHARED ? 1 : 0);
  }

  private static Defects defects(Defects a, Defects b) {
    return new Defects(
        a.kind(),
        a.standing(),
        cases(a.cases(), b.cases()),
        cases(a.inRealPart(), b.inRealPart()),
        cases(a.inImaginaryPart(), b.inImaginaryPart()),
        a.bounds());
  }

  private static Breaks breaks(Breaks a, Breaks b) {
    return new Breaks(a.property(), a.required(), cases(a.cases(), b.cases()));
  }

  private static Optional<Cases> cases(Optional<Cases> a, Optional<Cases> b) {
    return either(a, b, FigureSum::cases);
  }

  private static Cases cases(Cases a, Cases b) {
    return new Cases(
        a.count() + b.count(), BinaryOperator.minBy(LOWEST_FIRST).apply(a.example(), b.example()));
  }

  private static <T> Optional<T> either(Optional<T> a, Optional<T> b, BinaryOperator<T> both) {
    return Stream.concat(a.stream(), b.stream()).reduce(both);
  }

  private static <T> List<T> joined(
      List<T> a, List<T> b, ToIntFunction<T> place, BinaryOperator<T> both) {
    Map<Integer, T> byPlace = new TreeMap<>();
    Stream.concat(a.stream(), b.stream())
        .forEach(item -> byPlace.merge(place.applyAsInt(item), item, both));
    return List.copyOf(byPlace.values());
  }
}
