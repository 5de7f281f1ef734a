package org.ulpgate.conformance.tool.explain;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.ulpgate.conformance.result.ErrorBound;
import org.ulpgate.conformance.result.ErrorBound.Stretch;
import org.ulpgate.conformance.strategy.bound.Conjecture;
import org.ulpgate.conformance.tool.explain.Explanation.Finding;
import org.ulpgate.conformance.tool.report.BoundText;
import org.ulpgate.interpreter.kernel.Range;

/** Tells which ranges and lines make up a proved bound. */
final class BoundParts {
  private static final int MAX_PARTS = 6;
  private static final double LEAST_PART = 0.0005;

  private BoundParts() {}

  static List<Finding> of(ErrorBound bound, Conjecture conjecture) {
    String ranges =
        bound.stretches().stream()
            .map(each -> BoundText.of(each) + " for " + each.inputs())
            .collect(joining("; "));
    Finding byRange = new Finding("proved", ranges);
    return bound
        .worst()
        .map(worst -> List.of(byRange, byLine(worst, conjecture)))
        .orElse(List.of(byRange));
  }

  private static Finding byLine(Stretch worst, Conjecture conjecture) {
    Range inputs =
        Range.between(worst.from().type(), worst.from().parts().get(0), worst.to().parts().get(0));
    List<Map.Entry<String, Double>> all = conjecture.shares(inputs);
    List<Map.Entry<String, Double>> large =
        all.stream().filter(part -> part.getValue() >= LEAST_PART).limit(MAX_PARTS).toList();
    double rest = all.stream().skip(large.size()).mapToDouble(Map.Entry::getValue).sum();
    String parts =
        large.stream().map(part -> part(part.getValue(), part.getKey())).collect(joining(", "));
    return new Finding(
        "highest bound",
        BoundText.of(worst)
            + " for "
            + worst.inputs()
            + (parts.isEmpty() ? "" : ": " + parts)
            + (rest < LEAST_PART ? "" : ", " + part(rest, "other lines")));
  }

  private static String part(double ulps, String origin) {
    return String.format(Locale.ROOT, "%.3f from %s", ulps, origin);
  }
}
