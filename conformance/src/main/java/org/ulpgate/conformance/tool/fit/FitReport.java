package org.ulpgate.conformance.tool.fit;

import static java.util.stream.Collectors.joining;
import static org.ulpgate.numerics.fit.Minimax.brief;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.ulpgate.numerics.fit.Basis;
import org.ulpgate.numerics.fit.Fit;
import org.ulpgate.numerics.fit.FitProblem;
import org.ulpgate.numerics.fit.Minimax;
import org.ulpgate.numerics.fit.Ratio;
import org.ulpgate.numerics.fit.Scheme;
import org.ulpgate.numerics.format.Decimals;
import org.ulpgate.numerics.format.FloatFormat;

/** A fit as lines of {@code name: value}. Coefficients run from the lowest power up. */
public final class FitReport {
  private static final MathContext EXACT_DIGITS = new MathContext(21);

  private FitReport() {}

  /** The real coefficients, before any rounding to a type. */
  public static List<String> exact(Minimax minimax, boolean monic) {
    List<String> lines =
        heading(minimax, Decimals.text(new BigDecimal(minimax.error(), MathContext.DECIMAL64)));
    Ratio ratio = minimax.ratio(monic);
    Function<BigDecimal, String> digits = term -> Decimals.text(term.round(EXACT_DIGITS));
    addRows(lines, ratio.numerator(), ratio.denominator(), digits);
    return lines;
  }

  public static List<String> table(Fit fit) {
    Scheme scheme = fit.scheme();
    FloatFormat format = scheme.format();
    List<String> lines = heading(fit.minimax(), brief(fit.minimax().error()));
    lines.add("with " + format + " coefficients: " + brief(fit.error()));
    lines.add(
        String.format(
            Locale.ROOT,
            "measured in %s: %s%s on %,d inputs",
            format,
            brief(fit.measured()),
            fit.minimax().problem().weight() == null ? " ulp" : "",
            fit.points()));
    Function<Double, String> digits = term -> Decimals.shortest(format, format.encode(term));
    addRows(lines, scheme.numerator(), scheme.denominator(), digits);
    if (!scheme.tails().isEmpty()) {
      lines.add(row("tails", scheme.tails(), digits));
    }
    return lines;
  }

  private static <T> void addRows(
      List<String> lines, List<T> numerator, List<T> denominator, Function<T, String> digits) {
    lines.add(row("numerator", numerator, digits));
    if (denominator.size() > 1) {
      lines.add(row("denominator", denominator, digits));
    }
  }

  private static <T> String row(String name, List<T> terms, Function<T, String> digits) {
    return terms.stream().map(digits).collect(joining(", ", name + ": ", ""));
  }

  private static List<String> heading(Minimax minimax, String error) {
    FitProblem problem = minimax.problem();
    Ratio ratio = minimax.ratio(false);
    String weight = String.valueOf(problem.weight());
    String measure =
        problem.weight() == null
            ? "relative"
            : weight.equals("1") ? "absolute" : "weighted by " + weight;
    return new ArrayList<>(
        List.of(
            "function: %s for %s <= x <= %s"
                .formatted(
                    problem.function(),
                    Decimals.shortest(problem.low()),
                    Decimals.shortest(problem.high())),
            "form: " + shape(problem, ratio) + ", degree " + ratio.degree().in(problem.form()),
            "minimax error: " + error + ", " + measure));
  }

  private static String shape(FitProblem problem, Ratio ratio) {
    double center = problem.center();
    String t = center == 0 ? "x" : "t";
    String argument = "(" + t + (problem.form() == Basis.PLAIN ? ")" : "^2)");
    String shift = (center > 0 ? " - " : " + ") + Decimals.shortest(Math.abs(center));
    return (problem.form() == Basis.ODD ? t + " P" : "P")
        + argument
        + (ratio.denominator().size() > 1 ? " / Q" + argument : "")
        + (center == 0 ? "" : " with t = x" + shift);
  }
}
