package org.ulpgate.numerics.fit;

import org.ulpgate.numerics.format.Decimals;
import org.ulpgate.numerics.format.FloatFormat;

/**
 * A minimax fit made into a program of one format.
 *
 * @param error the weighted error of the scheme's coefficients, in exact arithmetic
 * @param measured the largest error of the scheme as it runs: in ULP for a relative fit
 * @param points how many inputs that was measured on
 */
public record Fit(Minimax minimax, Scheme scheme, double error, double measured, int points) {
  private static final int MAX_PASSES = 8;

  /** A move must gain this much, so that tuning does not chase the noise of the sample. */
  private static final double WORTHWHILE = 0.99;

  /**
   * How the coefficients are to be stored.
   *
   * @param split how many of P's first coefficients are each the sum of two numbers
   * @param monic whether Q's highest coefficient is 1, rather than its constant term
   * @param tuned whether to move them where that lowers the measured error
   */
  public record Storage(FloatFormat format, int split, boolean monic, boolean tuned) {}

  public static Fit of(Minimax minimax, Storage storage) {
    FloatFormat format = storage.format();
    double center = minimax.problem().center();
    if (format.round(center) != center) {
      throw new FitException(
          "the center is not a number of %s; the nearest is %s"
              .formatted(format, Decimals.shortest(format.round(center))));
    }
    int splittable = minimax.ratio(false).numerator().size() - 1;
    if (storage.split() < 0 || storage.split() > splittable) {
      throw new FitException("from 0 to " + splittable + " coefficients of this fit can be split");
    }
    ErrorSampler measurement = new ErrorSampler(minimax.target, format);
    LatticeRounding rounding =
        new LatticeRounding(minimax, format, storage.split(), storage.monic());
    Scheme scheme = storage.tuned() ? tune(rounding, measurement) : rounding.best();
    double error = minimax.errorOf(scheme.ratio());
    double measured = measurement.of(scheme).worst();
    if (!Double.isFinite(error + measured)) {
      throw new FitException(
          "in " + format + " the fit overflows, or divides by zero, in the range");
    }
    return new Fit(minimax, scheme, error, measured, measurement.points());
  }

  /**
   * Descends along the lattice's short vectors, and keeps the end only if its worst is no worse.
   */
  private static Scheme tune(LatticeRounding rounding, ErrorSampler measurement) {
    Scheme start = rounding.best();
    ErrorSampler.Result before = measurement.of(start);
    Scheme scheme = start;
    ErrorSampler.Result result = before;
    boolean gained = true;
    for (int pass = 0; gained && pass < MAX_PASSES; pass++) {
      gained = false;
      for (int direction = 0; direction < rounding.directions(); direction++) {
        for (int steps : new int[] {1, -1, 8, -8}) {
          Scheme candidate = rounding.neighbour(scheme, direction, steps);
          ErrorSampler.Result found = measurement.of(candidate);
          if (found.score() < WORTHWHILE * result.score()) {
            scheme = candidate;
            result = found;
            gained = true;
          }
        }
      }
    }
    return result.worst() <= before.worst() ? scheme : start;
  }
}
