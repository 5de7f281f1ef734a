package org.ulpgate.conformance.score;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ulpgate.conformance.score.Facts.facts;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ulpgate.conformance.check.Pair;
import org.ulpgate.conformance.check.Subjects;
import org.ulpgate.conformance.check.Target;
import org.ulpgate.conformance.generate.Choices;
import org.ulpgate.conformance.generate.Inputs;
import org.ulpgate.conformance.generate.SeededChoices;
import org.ulpgate.interpreter.compile.SimdEngine;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.kernel.Program;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.lowering.builtin.LoweringSets;

/** On scattered inputs of any type, screening must say what the judge would say of each. */
class TileScorerTest {
  @ParameterizedTest
  @CsvSource({
    "chlo.asinh, f64, false",
    "chlo.erf, f64, false",
    "chlo.atanh, f64, true",
    "chlo.tan, f32, true",
    "chlo.acosh, f8E4M3FN, false",
    "chlo.asin, f4E2M1FN, true",
    "stablehlo.exponential, c128, false",
    "stablehlo.divide, c128, false",
    "stablehlo.divide, c64, true",
    "stablehlo.multiply, c64, false",
    "stablehlo.abs, c128, false"
  })
  void scoresAsTheJudgeDoes(String op, String type, boolean againstItself) throws Exception {
    Pair pair =
        (Pair)
            Target.lowering(
                op,
                ElementType.named(type).orElseThrow(),
                LoweringSets.named("classic").orElseThrow());
    ScalarFunction source = ScalarFunction.of(pair.source(), pair.source().entry());
    ScalarFunction lowered = ScalarFunction.of(pair.lowered(), pair.lowered().entry());
    // With the roles swapped, the source has several ops and errors of its own.
    Subject subject = againstItself ? Subjects.of(lowered, source) : Subjects.of(source, lowered);
    Judge judge = new Judge(subject, Budget.DEFAULT.withMaxUlp(0.25));
    Score expected = Score.empty(judge);
    Score screened = Score.empty(judge);
    TileScorer tiles = new TileScorer(SimdEngine.orPlain(), judge, screened.leaders());
    Inputs inputs = new Inputs(subject.inputTypes().stream().map(Range::all).toList());
    Choices choices = new SeededChoices(1, 0);
    long[] input = new long[inputs.size()];
    for (int tile = 0; tile < 16; tile++) {
      for (int lane = 0; lane < Program.TILE; lane++) {
        inputs.draw(choices, input);
        for (int i = 0; i < input.length; i++) {
          tiles.inputs().get(i).set(lane, input[i]);
        }
        Grade grade = judge.grade(input);
        expected.counts().add(input, grade);
        expected.leaders().offer(input, grade);
      }
      tiles.runLowered(Program.TILE);
      tiles.score(Program.TILE, false, screened.counts());
    }
    List<String> due = facts(expected);
    assertThat(facts(screened).stream().filter(fact -> !due.contains(fact)))
        .as("%s", due)
        .isEmpty();
  }
}
