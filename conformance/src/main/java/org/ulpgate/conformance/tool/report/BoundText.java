package org.ulpgate.conformance.tool.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.OptionalDouble;
import org.ulpgate.conformance.result.ErrorBound;
import org.ulpgate.conformance.result.ErrorBound.Stretch;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.numerics.format.Decimals;

/** Spells proved bounds, always rounded up. */
public final class BoundText {
  private BoundText() {}

  public static String ulps(double bound) {
    BigDecimal value = new BigDecimal(bound);
    return bound < 1e6
        ? value.setScale(3, RoundingMode.CEILING).toPlainString()
        : Decimals.text(value.round(new MathContext(4, RoundingMode.CEILING)));
  }

  /** To follow the largest error found: such as {@code , at most 1.047}, or nothing. */
  public static String atMost(Figures figures) {
    OptionalDouble proved = figures.provedUlp();
    return proved.isPresent() ? ", at most " + ulps(proved.getAsDouble()) : "";
  }

  /** The bound, or why there is none. */
  public static String of(Stretch stretch) {
    return stretch.obstacle().orElseGet(() -> "at most " + ulps(stretch.ulps()) + " ulp");
  }

  /** The inputs that are not shown to be within a budget, and why; empty if all are. */
  public static Optional<String> open(ErrorBound bound, double limit) {
    String text =
        bound.stretches().stream()
            .filter(stretch -> stretch.obstacle().isPresent() || stretch.ulps() > limit)
            .collect(
                groupingBy(
                    stretch -> stretch.obstacle().orElse("the bound is over the budget"),
                    LinkedHashMap::new,
                    mapping(Stretch::inputs, joining(" and "))))
            .entrySet()
            .stream()
            .map(entry -> entry.getKey() + " for " + entry.getValue())
            .collect(joining("; "));
    return Optional.of(text).filter(found -> !found.isEmpty());
  }
}
