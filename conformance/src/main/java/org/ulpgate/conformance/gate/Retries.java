package org.ulpgate.conformance.gate;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Figures.Breaks;
import org.ulpgate.conformance.result.Figures.Defects;
import org.ulpgate.conformance.result.Figures.Region;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.result.Witness;

/** Adds to a search what was found on other inputs, such as those that a baseline recorded. */
final class Retries {
  private Retries() {}

  /** The worse of each figure. Counts stay the search's, but for kinds that it did not meet. */
  static Result merge(Result search, Result other) {
    Figures found = search.figures();
    Figures more = other.figures();
    if (found == null || more == null) {
      return other.verdict() == Verdict.FAIL && search.verdict() != Verdict.FAIL ? other : search;
    }
    boolean isGraver =
        search.verdict() != Verdict.FAIL
            && (other.verdict() == Verdict.FAIL || more.undecided().isPresent());
    Result leading = isGraver ? other : search;
    return new Result(
        leading.name(),
        leading.type(),
        leading.lowering(),
        leading.verdict(),
        leading.message(),
        merge(found, more),
        leading.machine(),
        leading.replay(),
        null,
        List.of(),
        List.of());
  }

  private static Figures merge(Figures search, Figures other) {
    return new Figures(
        search.coverage(),
        search.domain(),
        search.inputs(),
        search.leftOut(),
        search.seed(),
        search.budgetUlp(),
        search.absFloor(),
        worse(search.worst(), other.worst(), Witness::ulp),
        worse(search.overBudget(), other.overBudget(), Witness::ulp),
        worse(search.worstExcess(), other.worstExcess(), Witness::excessUlp),
        worse(search.worstNormwise(), other.worstNormwise(), Witness::normwiseUlp),
        search.histogram(),
        union(search.regions(), other.regions(), Region::inputs, Retries::worse),
        union(
            search.defects(),
            other.defects(),
            defects -> List.of(defects.kind(), defects.standing()),
            Retries::both),
        search.undecided().or(other::undecided),
        union(
            search.breaks(),
            other.breaks(),
            Breaks::property,
            (a, b) -> a.cases().isPresent() ? a : b),
        search.whyNotProved(),
        search.simd(),
        search.seconds() + other.seconds());
  }

  private static Optional<Witness> worse(
      Optional<Witness> a, Optional<Witness> b, Function<Witness, OptionalDouble> error) {
    return a.isEmpty()
            || (b.isPresent() && error.apply(b.get()).orElse(0) > error.apply(a.get()).orElse(0))
        ? b
        : a;
  }

  private static Region worse(Region a, Region b) {
    return b.worst().ulp().orElse(0) > a.worst().ulp().orElse(0) ? b : a;
  }

  private static Defects both(Defects a, Defects b) {
    return new Defects(
        a.kind(),
        a.standing(),
        a.cases(),
        a.inRealPart().or(b::inRealPart),
        a.inImaginaryPart().or(b::inImaginaryPart),
        a.bounds());
  }

  private static <T> List<T> union(
      List<T> first, List<T> second, Function<T, Object> key, BinaryOperator<T> merge) {
    Map<Object, T> all = new LinkedHashMap<>();
    first.forEach(each -> all.put(key.apply(each), each));
    second.forEach(each -> all.merge(key.apply(each), each, merge));
    return new ArrayList<>(all.values());
  }
}
