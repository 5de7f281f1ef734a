package org.ulpgate.numerics.fit;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.ulpgate.numerics.format.FloatFormat;

class FitTest {
  private static Minimax relative(String function, double high, int terms) {
    FitProblem problem = new FitProblem(Formula.parse(function), 0, high, 0, Basis.PLAIN, null);
    return Minimax.of(problem, new Degree(terms, 1));
  }

  private static Fit inF32(Minimax minimax, int split, boolean tuned) {
    return Fit.of(minimax, new Fit.Storage(FloatFormat.F32, split, false, tuned));
  }

  @Test
  void roundingTogetherBeatsRoundingEachToNearest() {
    Minimax minimax = relative("exp(x)", 1, 11);
    Scheme nearest = Scheme.nearest(minimax.problem(), minimax.ratio(false), FloatFormat.F32, 0);
    Fit joint = inF32(minimax, 0, false);
    assertThat(joint.error()).isLessThan(minimax.errorOf(nearest.ratio()) / 4);
    assertThat(joint.scheme().numerator()).allMatch(term -> term == term.floatValue());
  }

  @Test
  void aSplitCoefficientRemovesTheErrorOfItsRounding() {
    Minimax minimax = relative("exp(x)/3", 0.125, 7);
    assertThat(inF32(minimax, 0, false).error()).isGreaterThan(2.9e-8);
    assertThat(inF32(minimax, 1, false).error()).isLessThan(1e-9);
  }

  @Test
  void tuningLowersTheMeasuredError() {
    Minimax minimax = relative("exp(x)", 1, 7);
    assertThat(inF32(minimax, 0, true).measured()).isLessThan(inF32(minimax, 0, false).measured());
  }
}
