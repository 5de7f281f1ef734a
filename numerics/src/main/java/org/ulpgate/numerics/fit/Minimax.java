package org.ulpgate.numerics.fit;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import org.ulpgate.numerics.format.Decimals;

/** The best fit of its degree, with real coefficients. */
public final class Minimax {
  final FitTarget target;

  /** Where the error peaks, with alternating signs. */
  final List<Sample> reference;

  /** Enough points to see every swing of the error. */
  final List<Sample> scan;

  private final Ratio ratio;
  private final double error;

  Minimax(FitTarget target, Ratio ratio, double error, List<Sample> reference, List<Sample> scan) {
    this.target = target;
    this.ratio = ratio;
    this.error = error;
    this.reference = reference;
    this.scan = scan;
  }

  /**
   * The fit of this degree.
   *
   * @throws FitException if there is no such fit, or it cannot be found
   */
  public static Minimax of(FitProblem problem, Degree degree) {
    return new Remez(new FitTarget(problem)).best(degree);
  }

  /** The polynomial of least degree whose error is within a limit. */
  public static Minimax within(FitProblem problem, double limit) {
    Remez remez = new Remez(new FitTarget(problem));
    // The error never rises with the degree, so double the degree and then bisect.
    int tooFew = 0;
    Minimax enough = remez.best(new Degree(1, 1));
    while (enough.error > limit && enough.terms() < Degree.MAX_COEFFICIENTS) {
      tooFew = enough.terms();
      enough = remez.best(new Degree(Math.min(2 * tooFew, Degree.MAX_COEFFICIENTS), 1));
    }
    enough.require(limit);
    while (enough.terms() > tooFew + 1) {
      Minimax middle = remez.best(new Degree((tooFew + enough.terms()) / 2, 1));
      if (middle.error > limit) {
        tooFew = middle.terms();
      } else {
        enough = middle;
      }
    }
    return enough;
  }

  /** The same fit with its peaks placed so well that the error is good to a double's precision. */
  public Minimax polished() {
    Ratio fit = ratio;
    List<Sample> peaks = reference;
    for (int round = 0; round < 2; round++) {
      List<Sample> moved = new ArrayList<>();
      for (int i = 0; i < peaks.size(); i++) {
        double spacing = Math.abs(peaks.get(i).x() - peaks.get(i == 0 ? 1 : i - 1).x());
        moved.add(Peaks.vertex(target, fit, peaks.get(i), spacing));
      }
      peaks = moved;
      fit = Levelling.on(peaks, ratio.degree()).orElse(fit);
    }
    double level = fit.level(peaks.get(0));
    return Math.abs(level - error) <= 1e-8 * error
        ? new Minimax(target, fit, level, peaks, scan)
        : this;
  }

  private int terms() {
    return ratio.numerator().size();
  }

  /** Refuses a limit that, by the alternation theorem, no coefficients of this degree can meet. */
  public void require(double limit) {
    if (error > limit) {
      throw new FitException(
          "no fit of degree %s has an error within %s: the best has %s"
              .formatted(
                  ratio.degree().in(problem().form()), Decimals.shortest(limit), brief(error)));
    }
  }

  /** An error to five digits. */
  public static String brief(double error) {
    return Double.isFinite(error)
        ? Decimals.text(new BigDecimal(error, new MathContext(5)))
        : Decimals.shortest(error);
  }

  public FitProblem problem() {
    return target.problem;
  }

  /** The coefficients, with Q's constant term equal to 1, or else its highest. */
  public Ratio ratio(boolean monic) {
    return ratio.normalized(monic);
  }

  /** The largest weighted error. */
  public double error() {
    return error;
  }

  /** The same of another fit, in exact arithmetic. */
  double errorOf(Ratio other) {
    return other.hasNoPole(scan)
        ? Peaks.highest(Peaks.of(target, other, scan)).height()
        : Double.POSITIVE_INFINITY;
  }
}
