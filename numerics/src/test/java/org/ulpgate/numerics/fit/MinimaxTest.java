package org.ulpgate.numerics.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class MinimaxTest {
  private static FitProblem absolute(String function, double low, double high) {
    return new FitProblem(Formula.parse(function), low, high, 0, Basis.PLAIN, Formula.parse("1"));
  }

  private static void assertDigits(List<BigDecimal> found, int digits, String... published) {
    MathContext context = new MathContext(digits);
    assertThat(found.stream().map(term -> term.round(context)))
        .usingElementComparator(BigDecimal::compareTo)
        .containsExactlyElementsOf(
            Stream.of(published).map(p -> new BigDecimal(p, context)).toList());
  }

  /** Example 3 under {@code remez} in Sollya's manual, at its finest quality. */
  @Test
  void reproducesSollyasErrorForExp() {
    Minimax fit = Minimax.of(absolute("exp(x)", 0, 1), new Degree(6, 1)).polished();
    assertDigits(List.of(new BigDecimal(fit.error())), 16, "1.1295698022747867561e-6");
  }

  /** Example 2 there, which stops at a quality of 1e-5. */
  @Test
  void reproducesSollyasCoefficientsForCos() {
    FitProblem problem =
        new FitProblem(Formula.parse("cos(x)"), 0, Math.PI / 4, 0, Basis.EVEN, null);
    assertDigits(
        Minimax.of(problem, Degree.of(Basis.EVEN, 8, 0)).ratio(false).numerator(),
        13,
        "0.99999999994393732180",
        "-0.49999999571556857768",
        "4.1666613233473633009e-2",
        "-1.3886529147145693651e-3",
        "2.4372679177224179934e-5");
  }

  /** What Mathematica's {@code MiniMaxApproximation} prints for exp, in relative error. */
  @Test
  void reproducesMathematicasCoefficientsForExp() {
    FitProblem problem = new FitProblem(Formula.parse("exp(x)"), -1, 1, 0, Basis.PLAIN, null);
    assertDigits(
        Minimax.of(problem, new Degree(6, 1)).ratio(false).numerator(),
        6,
        "1.00003",
        "0.999837",
        "0.499342",
        "0.167274",
        "0.0436463",
        "0.00804051");
  }

  /**
   * The best rational of degree 16 for exp on the negative axis is CRAM-16, whose error is its
   * published value at infinity. A Moebius map of the axis keeps the degree and the error.
   */
  @Test
  @Tag("long")
  void reproducesTheErrorOfCram16() {
    Minimax fit = Minimax.of(absolute("exp(9*(x-1)/(x+1))", -1, 1), new Degree(17, 17)).polished();
    assertDigits(List.of(new BigDecimal(fit.error())), 16, "2.124853710495224e-16");
  }

  /** Chebyshev's theorem. */
  @Property(seed = "1", tries = 6)
  void missesAPowerByItsChebyshevPolynomial(@ForAll @IntRange(min = 1, max = 14) int power) {
    assertThat(Minimax.of(absolute("x^" + power, -1, 1), new Degree(power, 1)).error())
        .isCloseTo(Math.scalb(1.0, 1 - power), withinPercentage(1e-7));
  }

  @Test
  void findsAPeakAtAKink() {
    Minimax fit = Minimax.of(absolute("abs(x)", -1, 1), new Degree(3, 1)).polished();
    assertThat(fit.error()).isCloseTo(0.125, withinPercentage(1e-5));
  }

  /** The peaks crowd toward 0, far closer than the grid's points; a plain scan is the witness. */
  @Test
  void levelsARationalNearASingularity() {
    Minimax fit = Minimax.of(absolute("sqrt(x)", 0, 1), new Degree(5, 5));
    Ratio ratio = fit.ratio(false);
    int swings = 0;
    double last = 0;
    for (int i = 0; i <= 4000; i++) {
      double x = Math.pow(i / 4000.0, 8);
      BigDecimal u = new BigDecimal(x);
      double error =
          Wide.horner(ratio.numerator(), u).doubleValue()
                  / Wide.horner(ratio.denominator(), u).doubleValue()
              - Math.sqrt(x);
      assertThat(Math.abs(error)).isLessThan(fit.error() * (1 + 1e-8));
      if (Math.abs(error) > 0.999 * fit.error() && error * last <= 0) {
        swings++;
        last = error;
      }
    }
    assertThat(swings).isEqualTo(10);
  }

  @Test
  void takesTheLeastDegreeThatMeetsALimit() {
    FitProblem problem = absolute("exp(x)", 0, 1);
    assertThat(Minimax.within(problem, 1.13e-6).ratio(false).numerator()).hasSize(6);
    assertThat(Minimax.within(problem, 1.12e-6).ratio(false).numerator()).hasSize(7);
  }

  /** Hilbert's matrix: f64 and refinement manage order 8, and order 20 needs the wide solver. */
  @Test
  void solvesSystemsThatDefeatDoubles() {
    for (int size : new int[] {8, 20}) {
      BigDecimal[][] matrix = new BigDecimal[size][size];
      BigDecimal[] sums = Wide.zeros(size);
      for (int i = 0; i < size; i++) {
        for (int j = 0; j < size; j++) {
          matrix[i][j] = BigDecimal.ONE.divide(BigDecimal.valueOf(i + j + 1L), Wide.WORK);
          sums[i] = sums[i].add(matrix[i][j]);
        }
      }
      assertThat(LinearSystem.solve(matrix, sums).orElseThrow())
          .allMatch(x -> x.subtract(BigDecimal.ONE).abs().doubleValue() < 1e-45);
    }
  }
}
