package org.ulpgate.conformance.tool.report;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ulpgate.conformance.result.Coverage;
import org.ulpgate.numerics.format.Decimals;
import org.ulpgate.numerics.measure.Histogram;

/** Numbers as every report spells them, whatever the locale and the JDK. */
public final class Wording {
  private Wording() {}

  /** To the resolution at which errors are ranked. */
  public static String ulpsInFull(double ulps) {
    BigDecimal value = new BigDecimal(ulps);
    return Decimals.text(
        ulps < 1e6
            ? value.setScale(6, RoundingMode.HALF_EVEN)
            : value.round(new MathContext(12, RoundingMode.DOWN)));
  }

  public static String ulps(double ulps) {
    BigDecimal value = new BigDecimal(ulps);
    return ulps < 1e12
        ? value.setScale(ulps < 1e6 ? 3 : 0, RoundingMode.HALF_EVEN).toPlainString()
        : Decimals.text(value.round(new MathContext(4)));
  }

  public static String count(long count) {
    StringBuilder text = new StringBuilder(Long.toString(count));
    for (int comma = text.length() - 3; comma > 0; comma -= 3) {
      text.insert(comma, ',');
    }
    return text.toString();
  }

  public static String count(long count, String noun) {
    return count(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** Which inputs a figure speaks for. */
  public static String coverage(Coverage coverage, long inputs) {
    return switch (coverage) {
      case PROVED -> "proved";
      case EXHAUSTIVE -> "all " + count(inputs, "input");
      case SEARCH -> "search of " + count(inputs, "input");
    };
  }

  /** How often each value occurs, such as {@code 2 pass}, in the order of the values. */
  public static <T extends Comparable<T>> List<String> counts(
      Stream<T> values, Function<T, String> label) {
    return values.collect(groupingBy(value -> value, TreeMap::new, counting())).entrySet().stream()
        .map(times -> times.getValue() + " " + label.apply(times.getKey()))
        .toList();
  }

  /** The steps that a bin of the histogram holds. */
  public static String steps(int bin) {
    if (bin == Histogram.BINS - 1) {
      return "more";
    }
    int limit = Histogram.limit(bin);
    return limit <= 2 ? Integer.toString(limit) : (limit / 2 + 1) + "-" + limit;
  }

  /** Four significant digits of a figure of any size, as JSON would spell them. */
  public static String digits(double figure) {
    return Decimals.shortest(new BigDecimal(figure).round(new MathContext(4)).doubleValue());
  }
}
