package org.ulpgate.numerics.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ulpgate.numerics.fit.Peaks.Peak;

/**
 * Remez's second algorithm: level the error on a reference, then move the reference to its peaks.
 */
final class Remez {
  private static final int MAX_EXCHANGES = 40;

  /** The best error lies between the lowest peak and the highest, so this is its precision. */
  private static final double TOLERANCE = 1e-9;

  /** Below this share of the function's size, an error is the noise of the function's values. */
  private static final double NOISE = 1e-37;

  private final FitTarget target;
  private String obstacle = "";

  Remez(FitTarget target) {
    this.target = target;
  }

  Minimax best(Degree degree) {
    List<Sample> grid = target.grid(degree.unknowns() < 16 ? 256 : 512);
    if (grid.stream().allMatch(sample -> sample.weight() == 0)) {
      throw new FitException("the weight is zero throughout the range");
    }
    requireBounded(grid);
    return find(degree, grid)
        .orElseThrow(
            () ->
                new FitException(
                    "found no best fit of degree "
                        + degree.in(target.problem.form())
                        + ": "
                        + obstacle));
  }

  /** A rational may need a better start than Chebyshev's nodes: the peaks of a lower degree. */
  private Optional<Minimax> find(Degree degree, List<Sample> grid) {
    int points = degree.unknowns() + 1;
    List<Sample> nodes = new ArrayList<>();
    for (int i = 0; i < points; i++) {
      // Off the ends, where a weight may vanish, and lopsided, or a symmetric problem levels at 0.
      nodes.add(target.at(target.node((i + 0.21) / (points - 0.68))));
    }
    Optional<Minimax> direct = exchange(degree, grid, nodes);
    if (direct.isPresent() || degree.denominatorTerms() == 1) {
      return direct;
    }
    String first = obstacle;
    Degree lower =
        new Degree(Math.max(1, degree.numeratorTerms() - 1), degree.denominatorTerms() - 1);
    Optional<Minimax> raised =
        find(lower, grid).flatMap(fit -> exchange(degree, grid, stretch(fit.reference, points)));
    obstacle = first;
    return raised;
  }

  /** More points, spread as the given ones are. */
  private List<Sample> stretch(List<Sample> reference, int points) {
    List<Sample> stretched = new ArrayList<>();
    int gaps = reference.size() - 1;
    for (int i = 0; i < points; i++) {
      double place = (double) i * gaps / (points - 1);
      int gap = Math.min((int) place, gaps - 1);
      double from = reference.get(gap).x();
      double to = reference.get(gap + 1).x();
      stretched.add(target.at(Math.min(to, from + (place - gap) * (to - from))));
    }
    return stretched;
  }

  private Optional<Minimax> exchange(Degree degree, List<Sample> grid, List<Sample> start) {
    double noise =
        NOISE
            * grid.stream()
                .mapToDouble(sample -> sample.weight() * Math.abs(sample.value().doubleValue()))
                .max()
                .orElseThrow();
    List<Sample> reference = start;
    for (int round = 0; round < MAX_EXCHANGES; round++) {
      Optional<Ratio> levelled = Levelling.on(reference, degree);
      if (levelled.isEmpty()) {
        return fail("the function does not determine so many coefficients; lower the degree");
      }
      Ratio fit = levelled.get();
      List<Sample> scan = Peaks.scan(target, grid, reference);
      if (!fit.hasNoPole(scan)) {
        return fail("the denominator has a root in the range; try other degrees or another form");
      }
      if (scan.stream().allMatch(sample -> Math.abs(fit.error(sample)) <= 1e3 * noise)) {
        double error = scan.stream().mapToDouble(s -> Math.abs(fit.error(s))).max().orElseThrow();
        return Optional.of(new Minimax(target, fit, error, reference, scan));
      }
      List<Peak> peaks = Peaks.thin(Peaks.of(target, fit, scan), start.size());
      Peak top = Peaks.highest(peaks);
      obstacle = "the error does not level out" + near(top.sample()) + "; look for a jump there";
      if (peaks.size() < start.size()) {
        break;
      }
      reference = peaks.stream().map(Peak::sample).toList();
      double least = top.height() * (1 - TOLERANCE) - noise;
      if (peaks.stream().allMatch(peak -> peak.height() >= least)) {
        return Optional.of(new Minimax(target, fit, top.height(), reference, scan));
      }
    }
    return Optional.empty();
  }

  /** Without this, an exchange could settle on the two doubles beside a pole. */
  private void requireBounded(List<Sample> grid) {
    FitProblem problem = target.problem;
    Optional<Sample> pole = Peaks.pole(target, s -> Math.abs(s.value().doubleValue()), grid);
    if (pole.isPresent()) {
      throw new FitException(problem.function() + " is unbounded" + near(pole.get()));
    }
    Optional<Sample> heavy = Peaks.pole(target, Sample::weight, grid);
    if (heavy.isPresent()) {
      throw target.unboundedWeight(near(heavy.get()));
    }
  }

  private static String near(Sample sample) {
    return " near x = " + Minimax.brief(sample.x());
  }

  private Optional<Minimax> fail(String reason) {
    obstacle = reason;
    return Optional.empty();
  }
}
