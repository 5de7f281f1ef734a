package org.ulpgate.numerics.fit;

import static org.ulpgate.numerics.fit.Wide.WORK;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The fit whose error has one size E and alternating signs on a reference: at each point, {@code P
 * = (value +- E / weight) Q}. For a rational that is not linear, and Newton's method solves it.
 */
final class Levelling {
  private static final int MAX_STEPS = 20;

  private final List<Sample> reference;
  private final Degree degree;

  /** The powers are of {@code slope * u + offset}, which runs from -1 to 1, for a milder matrix. */
  private final BigDecimal slope;

  private final BigDecimal offset;
  private List<BigDecimal> denominator = List.of(BigDecimal.ONE);
  private BigDecimal level = BigDecimal.ZERO;

  private Levelling(List<Sample> reference, Degree degree) {
    this.reference = reference;
    this.degree = degree;
    BigDecimal first = reference.get(0).u();
    slope =
        BigDecimal.valueOf(2).divide(reference.get(reference.size() - 1).u().subtract(first), WORK);
    offset = first.multiply(slope).add(BigDecimal.ONE, WORK).negate();
  }

  static Optional<Ratio> on(List<Sample> reference, Degree degree) {
    boolean usable =
        reference.stream().allMatch(sample -> sample.weight() > 0)
            && reference.stream().map(Sample::x).distinct().count() == reference.size();
    return usable ? new Levelling(reference, degree).solve() : Optional.empty();
  }

  private Optional<Ratio> solve() {
    for (int step = 1; ; step++) {
      Optional<List<BigDecimal>> solved = newtonStep().map(Arrays::asList);
      if (solved.isEmpty()) {
        return Optional.empty();
      }
      List<BigDecimal> unknowns = solved.get();
      denominator = new ArrayList<>(unknowns.subList(degree.numeratorTerms(), degree.unknowns()));
      denominator.add(0, BigDecimal.ONE);
      double previous = level.doubleValue();
      level = unknowns.get(degree.unknowns());
      boolean settled = Math.abs(level.doubleValue() - previous) <= 1e-8 * Math.abs(previous);
      if (settled || degree.denominatorTerms() == 1 || step == MAX_STEPS) {
        Ratio scaled = new Ratio(unknowns.subList(0, degree.numeratorTerms()), denominator);
        return Optional.of(scaled.map(terms -> Wide.compose(terms, slope, offset)));
      }
    }
  }

  /** The unknowns are P, then Q but for its constant term of 1, then E. */
  private Optional<BigDecimal[]> newtonStep() {
    int size = reference.size();
    BigDecimal[][] matrix = new BigDecimal[size][size];
    BigDecimal[] right = new BigDecimal[size];
    for (int i = 0; i < size; i++) {
      Sample sample = reference.get(i);
      BigDecimal s = sample.u().multiply(slope).add(offset, WORK);
      BigDecimal swing = Wide.of((i % 2 == 0 ? 1 : -1) / sample.weight());
      BigDecimal aim = sample.value().add(swing.multiply(level), WORK);
      BigDecimal power = BigDecimal.ONE;
      for (int k = 0; k < Math.max(degree.numeratorTerms(), degree.denominatorTerms()); k++) {
        if (k < degree.numeratorTerms()) {
          matrix[i][k] = power;
        }
        if (k > 0 && k < degree.denominatorTerms()) {
          matrix[i][degree.numeratorTerms() + k - 1] = power.multiply(aim, WORK).negate();
        }
        power = power.multiply(s, WORK);
      }
      matrix[i][size - 1] = swing.multiply(Wide.horner(denominator, s), WORK).negate();
      right[i] = aim.add(matrix[i][size - 1].multiply(level), WORK);
    }
    return LinearSystem.solve(matrix, right);
  }
}
