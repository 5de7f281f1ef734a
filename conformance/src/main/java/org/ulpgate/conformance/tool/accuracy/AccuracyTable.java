package org.ulpgate.conformance.tool.accuracy;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ulpgate.conformance.result.Coverage;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.tool.accuracy.SetComparison.Measured;
import org.ulpgate.conformance.tool.report.BoundText;
import org.ulpgate.conformance.tool.report.Wording;
import org.ulpgate.numerics.format.Decimals;

/** Comparisons as a Markdown table, a line at a time. */
public final class AccuracyTable {
  private static final String HEAD =
      """
      | op | type | bound | classic | ops | upstream | ops | %s | ops | inputs |
      | --- | --- | --- | --- | --- | --- | --- | --- | --- | --- |
      """;

  private static final String LEGEND =
      """

      Errors are in ulps, followed by the kinds of defect. `>=` marks a search, which gives a lower
      bound; other figures are exhaustive. Ops leave out constants. Inputs are those of `%s`.
      """;

  private AccuracyTable() {}

  public static String head(String set) {
    return HEAD.formatted(set);
  }

  public static String legend(String set) {
    return LEGEND.formatted(set);
  }

  public static String row(SetComparison comparison) {
    Bound bound = comparison.bound();
    Figures figures = comparison.own().result().figures();
    List<String> cells =
        List.of(
            bound.op().substring(bound.op().indexOf('.') + 1),
            bound.type(),
            terms(bound),
            errorAndOps(comparison.classic()),
            errorAndOps(comparison.upstream()),
            errorAndOps(Optional.of(comparison.own())),
            figures == null ? "-" : Wording.count(figures.inputs()));
    return "| " + String.join(" | ", cells) + " |\n";
  }

  private static String terms(Bound bound) {
    String range = " on " + Decimals.shortest(bound.low()) + ":" + Decimals.shortest(bound.high());
    return Decimals.shortest(bound.maxUlp())
        + (bound.coversAllInputs() ? "" : range)
        + (bound.floor() == 0 ? "" : ", floor " + Decimals.shortest(bound.floor()));
  }

  private static String errorAndOps(Optional<Measured> measured) {
    return measured.map(found -> error(found) + " | " + found.ops()).orElse("- | -");
  }

  private static String error(Measured measured) {
    List<String> words = new ArrayList<>();
    Figures figures = measured.result().figures();
    if (figures != null) {
      double ulps = figures.worst().map(worst -> worst.ulp().orElse(0)).orElse(0.0);
      words.add(
          (figures.coverage() != Coverage.EXHAUSTIVE ? ">= " : "")
              + Wording.ulps(ulps)
              + BoundText.atMost(figures));
      figures.defects().forEach(defects -> words.add(defects.kind().label()));
    }
    Verdict verdict = measured.result().verdict();
    if (verdict != Verdict.PASS && verdict != Verdict.FAIL) {
      words.add(verdict.label());
    }
    return String.join(", ", words);
  }
}
