package org.ulpgate.numerics.taylor;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What the magnitude of a model is made of. It guides and explains; no bound rests on it.
 *
 * @param polynomial the part with no symbol
 * @param symbols by number; a product counts for its newest
 * @param looseness the remainder and the terms in t, which shrink with the interval
 */
public record Breakdown(double polynomial, Map<Integer, Double> symbols, double looseness) {
  /** An interval of t. */
  public record Window(double from, double to) {}

  /** In units of {@code 2^unit}. */
  public static Breakdown of(TaylorModel model, int unit) {
    Map<Integer, Double> symbols = new TreeMap<>();
    double looseness = model.remainder;
    for (Row row : model.rows) {
      looseness += row.norm - Math.max(Math.abs(row.at(-1)), Math.abs(row.at(1))) + row.swing() / 4;
      if (row.monomial != 0) {
        symbols.merge(row.symbol(), model.inUnits(row.norm, unit), Double::sum);
      }
    }
    double polynomial = model.inUnits(model.rows[0].norm + model.remainder, unit);
    return new Breakdown(polynomial, symbols, model.inUnits(looseness, unit));
  }

  /** Where a model leaves its sign in doubt, if that is a small part of its interval. */
  public static Optional<Window> nearZero(TaylorModel model) {
    Row row = model.rows[0];
    if (model.isUnknown() || !row.isMonotone()) {
      return Optional.empty();
    }
    double doubt = 1.25 * (model.remainder + model.noise());
    if (Math.min(row.at(-1), row.at(1)) > doubt + 0x1p-50 * row.norm
        || Math.max(row.at(-1), row.at(1)) < -doubt - 0x1p-50 * row.norm) {
      return Optional.empty();
    }
    double a = solve(row, -doubt);
    double b = solve(row, doubt);
    return Math.abs(a - b) < 0.5
        ? Optional.of(new Window(Math.min(a, b), Math.max(a, b)))
        : Optional.empty();
  }

  private static double solve(Row row, double value) {
    double t = 0;
    for (double step = 0.5; step > 0x1p-56; step /= 2) {
      t += (row.at(t) < value) == (row.terms[2] > 0) ? step : -step;
    }
    return t;
  }
}
