package org.ulpgate.numerics.fit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.optim.MaxEval;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.optim.univariate.BrentOptimizer;
import org.apache.commons.math3.optim.univariate.SearchInterval;
import org.apache.commons.math3.optim.univariate.UnivariateObjectiveFunction;

/** Finds the extrema of a fit's error. */
final class Peaks {
  /** A share of the bracket. The height of a smooth peak is then good to its square. */
  private static final double TOLERANCE = 1e-5;

  /** The fewest parts into which a scan cuts the gap between two points of the reference. */
  private static final int PARTS = 4;

  record Peak(Sample sample, double error) {
    double height() {
      return Math.abs(error);
    }
  }

  private Peaks() {}

  /** The grid and the reference in order, with more points where the reference outruns the grid. */
  static List<Sample> scan(FitTarget target, List<Sample> grid, List<Sample> reference) {
    TreeSet<Sample> all = new TreeSet<>(Comparator.comparingDouble(Sample::x));
    all.addAll(grid);
    all.addAll(reference);
    for (int i = 1; i < reference.size(); i++) {
      Sample from = reference.get(i - 1);
      Sample to = reference.get(i);
      if (all.subSet(from, to).size() <= PARTS) {
        for (int part = 1; part < PARTS; part++) {
          all.add(target.at(from.x() + (to.x() - from.x()) * part / PARTS));
        }
      }
    }
    return List.copyOf(all);
  }

  /** The highest point of each stretch where the error keeps its sign; so their signs alternate. */
  static List<Peak> of(FitTarget target, Ratio fit, List<Sample> scan) {
    double[] errors = scan.stream().mapToDouble(fit::error).toArray();
    List<Peak> peaks = new ArrayList<>();
    int best = 0;
    for (int i = 1; i <= errors.length; i++) {
      if (i == errors.length || Math.signum(errors[i]) * Math.signum(errors[best]) < 0) {
        double from = scan.get(Math.max(best - 1, 0)).x();
        double to = scan.get(Math.min(best + 1, errors.length - 1)).x();
        peaks.add(climb(target, fit::error, new Peak(scan.get(best), errors[best]), from, to));
        best = i;
      } else if (Math.abs(errors[i]) > Math.abs(errors[best])) {
        best = i;
      }
    }
    return peaks;
  }

  static Peak highest(List<Peak> peaks) {
    return peaks.stream().max(Comparator.comparingDouble(Peak::height)).orElseThrow();
  }

  private static Peak climb(
      FitTarget target, ToDoubleFunction<Sample> curve, Peak start, double from, double to) {
    double sign = Math.signum(start.error());
    DoubleFunction<Sample> at = share -> target.at(Math.min(to, from + share * (to - from)));
    double place = (start.sample().x() - from) / (to - from);
    if (place == 0 || place == 1) {
      // Most often the error rises all the way to an end of the range.
      place = Math.abs(place - TOLERANCE);
      if (sign * curve.applyAsDouble(at.apply(place)) <= start.height()) {
        return start;
      }
    }
    Sample top =
        at.apply(
            new BrentOptimizer(1e-12, TOLERANCE)
                .optimize(
                    MaxEval.unlimited(),
                    new UnivariateObjectiveFunction(
                        share -> sign * curve.applyAsDouble(at.apply(share))),
                    GoalType.MAXIMIZE,
                    new SearchInterval(0, 1, place))
                .getPoint());
    double error = curve.applyAsDouble(top);
    return sign * error > start.height() ? new Peak(top, error) : start;
  }

  /** Whether a peak is the flank of a pole, so that it keeps rising under a closer look. */
  static boolean isUnbounded(FitTarget target, ToDoubleFunction<Sample> curve, Peak peak) {
    Peak top = peak;
    for (double share : new double[] {1e-6, 1e-9}) {
      double x = top.sample().x();
      double reach = Math.max(share * (target.high - target.low), 4 * Math.ulp(x));
      double from = Math.max(target.low, x - reach);
      double to = Math.min(target.high, x + reach);
      double drop =
          curve.applyAsDouble(target.at(from))
              + curve.applyAsDouble(target.at(to))
              - 2 * top.error();
      if (Math.abs(drop) < 1e-3 * top.height()) {
        return false;
      }
      top = climb(target, curve, top, from, to);
    }
    return top.height() > 1.25 * peak.height();
  }

  /** A place between the grid's points where a positive curve has no bound, if one shows. */
  static Optional<Sample> pole(
      FitTarget target, ToDoubleFunction<Sample> curve, List<Sample> grid) {
    double[] heights = grid.stream().mapToDouble(curve).toArray();
    for (int i = 1; i < heights.length - 1; i++) {
      if (heights[i] > heights[i - 1] && heights[i] >= heights[i + 1]) {
        Peak start = new Peak(grid.get(i), heights[i]);
        Peak top = climb(target, curve, start, grid.get(i - 1).x(), grid.get(i + 1).x());
        if (isUnbounded(target, curve, top)) {
          return Optional.of(top.sample());
        }
      }
    }
    return Optional.empty();
  }

  /**
   * The top of a parabola through a peak and two points beside it. Comparing heights, as a search
   * does, cannot place a smooth peak as well.
   */
  static Sample vertex(FitTarget target, Ratio fit, Sample peak, double spacing) {
    double step = TOLERANCE * spacing;
    if (peak.x() - 8 * step < target.low || peak.x() + 8 * step > target.high) {
      return peak;
    }
    double middle = fit.error(peak);
    double left = fit.error(target.at(peak.x() - step)) - middle;
    double right = fit.error(target.at(peak.x() + step)) - middle;
    double shift = (left - right) / (left + right) / 2;
    Sample vertex = Math.abs(shift) < 8 ? target.at(peak.x() + shift * step) : peak;
    // At a kink the parabola misleads.
    return Math.abs(fit.error(vertex)) < Math.abs(middle) * (1 - 1e-14) ? peak : vertex;
  }

  /** Drops low peaks until this many are left, keeping the highest and the alternation. */
  static List<Peak> thin(List<Peak> all, int count) {
    List<Peak> peaks = new ArrayList<>(all);
    while (peaks.size() > count) {
      int last = peaks.size() - 1;
      int lowest =
          peaks.indexOf(peaks.stream().min(Comparator.comparingDouble(Peak::height)).orElseThrow());
      if (lowest == 0 || lowest == last || last == count) {
        peaks.remove(peaks.get(0).height() < peaks.get(last).height() ? 0 : last);
      } else {
        boolean leftIsLower = peaks.get(lowest - 1).height() < peaks.get(lowest + 1).height();
        int first = leftIsLower ? lowest - 1 : lowest;
        peaks.subList(first, first + 2).clear();
      }
    }
    return peaks;
  }
}
