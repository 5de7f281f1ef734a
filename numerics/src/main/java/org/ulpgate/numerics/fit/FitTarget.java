package org.ulpgate.numerics.fit;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ulpgate.numerics.format.Decimals;

/** A problem's samples. An odd or even one is folded onto the longer side of its center. */
final class FitTarget {
  /** How far, as a share of the range, a sample steps aside from a removable singularity. */
  private static final double SIDESTEP = 0x1p-50;

  final FitProblem problem;
  final double low;
  final double high;
  private final Map<Double, Sample> known = new HashMap<>();

  FitTarget(FitProblem problem) {
    this.problem = problem;
    double below = problem.center() - problem.low();
    double above = problem.high() - problem.center();
    boolean folds = problem.form() != Basis.PLAIN && below > 0 && above > 0;
    low = folds && above >= below ? problem.center() : problem.low();
    high = folds && above < below ? problem.center() : problem.high();
    if (folds) {
      requireSymmetry(Math.min(below, above));
    }
  }

  private void requireSymmetry(double reach) {
    for (int i = 1; i < 16; i++) {
      // A multiple of a coarse step, so that both points are exact.
      double step = Math.ulp(Math.abs(problem.center()) + reach) * 2;
      double t = Math.rint(reach * i / 16.1 / step) * step;
      double right = at(problem.center() + t).value().doubleValue();
      double left = at(problem.center() - t).value().doubleValue();
      if (Math.abs(right - left) > 1e-9 * Math.max(Math.abs(right), 1e-3)) {
        throw new FitException(
            "%s is not %s about x = %s"
                .formatted(
                    problem.function(),
                    problem.form() == Basis.ODD ? "odd" : "even",
                    Decimals.shortest(problem.center())));
      }
    }
  }

  /** The variable of P and Q. */
  BigDecimal variable(double x) {
    BigDecimal t = shifted(x);
    return problem.form() == Basis.PLAIN ? t : t.multiply(t, Wide.WORK);
  }

  private BigDecimal shifted(double x) {
    return Wide.of(x).subtract(Wide.of(problem.center()), Wide.WORK);
  }

  /** The point at a share of a half turn, spaced in the variable of P as Chebyshev's nodes are. */
  double node(double turn) {
    if (turn <= 0 || turn >= 1) {
      return turn <= 0 ? low : high;
    }
    double share = (1 - StrictMath.cos(Math.PI * turn)) / 2;
    if (problem.form() == Basis.PLAIN) {
      return low + share * (high - low);
    }
    double from = low - problem.center();
    double to = high - problem.center();
    double size = Math.sqrt((1 - share) * from * from + share * to * to);
    return Math.max(low, Math.min(high, problem.center() + Math.copySign(size, from + to)));
  }

  /** Samples from end to end, closer together near the ends. */
  List<Sample> grid(int gaps) {
    List<Sample> grid = new ArrayList<>();
    for (int i = 0; i <= gaps; i++) {
      grid.add(at(node((double) i / gaps)));
    }
    for (int i = 0; i < gaps && problem.weight() == null; i++) {
      if (grid.get(i).value().signum() != grid.get(i + 1).value().signum()) {
        throw vanishes(
            "changes sign between x = "
                + Decimals.shortest(grid.get(i).x())
                + " and "
                + Decimals.shortest(grid.get(i + 1).x()));
      }
    }
    return grid;
  }

  /** The sample at x, or right beside it where x is a removable singularity. */
  Sample at(double x) {
    return known.computeIfAbsent(x, key -> exactlyAt(x, Wide.VALUES).orElseGet(() -> beside(x)));
  }

  Optional<Sample> exactlyAt(double x, MathContext digits) {
    BigDecimal factor = problem.form() == Basis.ODD ? shifted(x) : BigDecimal.ONE;
    Optional<BigDecimal> found = problem.function().at(x, digits);
    if (found.isEmpty() || factor.signum() == 0) {
      return Optional.empty();
    }
    BigDecimal value = found.get().divide(factor, digits);
    Formula given = problem.weight();
    double weight =
        given == null
            ? 1 / value.doubleValue()
            : given.at(x, MathContext.DECIMAL64).map(BigDecimal::doubleValue).orElse(Double.NaN)
                * factor.doubleValue();
    return Double.isFinite(weight)
        ? Optional.of(new Sample(x, variable(x), value, Math.abs(weight)))
        : Optional.empty();
  }

  /** A singularity counts as removable if neither the value nor the weight grows on the way in. */
  private Sample beside(double x) {
    double inward = x - low < high - x ? 1 : -1;
    double step = inward * Math.max(SIDESTEP * (high - low), Math.ulp(x));
    Optional<Sample> near = exactlyAt(x + step, Wide.VALUES);
    Optional<Sample> far = exactlyAt(x + 256 * step, Wide.VALUES);
    String place = " at x = " + Decimals.shortest(x);
    boolean defined = problem.function().at(x + step, Wide.VALUES).isPresent();
    if (near.isPresent() && far.isPresent()) {
      if (grows(far.get().value().doubleValue(), near.get().value().doubleValue())) {
        throw new FitException(
            problem.form() == Basis.ODD && x == problem.center()
                ? problem.function() + " does not fall to zero" + place + " as an odd form does"
                : problem.function() + " is unbounded" + place);
      }
      if (!grows(far.get().weight(), near.get().weight())) {
        return near.get();
      }
    } else if (!defined) {
      throw new FitException(problem.function() + " has no finite value" + place);
    }
    throw unboundedWeight(place);
  }

  FitException unboundedWeight(String place) {
    return problem.weight() == null
        ? vanishes("is zero" + place)
        : new FitException("the weight " + problem.weight() + " has no finite value" + place);
  }

  private static boolean grows(double far, double near) {
    return Math.abs(near) > 1.01 * Math.abs(far);
  }

  private FitException vanishes(String how) {
    return new FitException(
        "%s %s, where relative error has no bound; divide the root out, or fit absolute error"
            .formatted(problem.function(), how));
  }
}
