package org.ulpgate.conformance.accel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ulpgate.conformance.accel.Facts.facts;
import static org.ulpgate.interpreter.kernel.ScalarType.F32;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.ulpgate.conformance.check.Budget;
import org.ulpgate.conformance.spec.Evidence;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.KernelPairs;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.spec.Refinement;
import org.ulpgate.conformance.spec.SpyEngine;
import org.ulpgate.conformance.strategy.generate.Choices;
import org.ulpgate.conformance.strategy.generate.Inputs;
import org.ulpgate.conformance.strategy.generate.SeededChoices;
import org.ulpgate.conformance.tool.run.Pair;
import org.ulpgate.conformance.tool.run.Target;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Program;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.lowering.builtin.LoweringSets;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.ComplexFunction;
import org.ulpgate.numerics.oracle.RealFunction;

/** On scattered inputs of any type, screening must say what the grader would say of each. */
class TileScorerTest {
  /** Raise it to try more pairs. */
  private static final int ROUNDS = Integer.getInteger("ulpgate.rounds", 1);

  private static final int LANES = 256;

  @ParameterizedTest
  @EnumSource(FloatFormat.class)
  void randomPairsScoreAsTheJudgeDoes(FloatFormat format) {
    int inBalls = 0;
    int inDoubleDoubles = 0;
    for (int seed = 0; seed < (format.width() < 32 ? 40 : 120) * ROUNDS; seed++) {
      KernelPairs pairs = new KernelPairs(seed * 7919L + format.ordinal());
      Grader grader = pairs.real(Collections.nCopies(1 + seed % 2, ScalarType.of(format)));
      SpyEngine engine = compare(grader, SpyEngine.plain(), draw(grader, pairs));
      inBalls += Long.signum(engine.lanesInBalls(grader.problem().source()));
      inDoubleDoubles += Long.signum(engine.lanesInDoubleDoubles(grader.problem().source()));
    }
    assertThat(format == FloatFormat.F64 ? inDoubleDoubles : inBalls).isGreaterThan(15);
  }

  @ParameterizedTest
  @EnumSource(names = {"F32", "F64"})
  void complexOpsScoreAsTheJudgeDoes(FloatFormat format) {
    ScalarType type = ScalarType.of(format);
    int inLoops = 0;
    for (int seed = 0; seed < 2 * ROUNDS; seed++) {
      KernelPairs pairs = new KernelPairs(seed * 7919L);
      List<Grader> judges = new ArrayList<>(List.of(pairs.complexProduct(type)));
      Stream.of(ComplexFunction.values())
          .filter(function -> function != ComplexFunction.POW)
          .forEach(function -> judges.add(pairs.complex(type, function)));
      for (Grader grader : judges) {
        SpyEngine engine = compare(grader, SpyEngine.plain(), draw(grader, pairs));
        inLoops += Long.signum(engine.lanesInDoubleDoubles(grader.problem().source()));
      }
    }
    assertThat(inLoops).isGreaterThan(24);
  }

  /** The ball of {@code big * (exp(x) - exp(x + tiny))} reaches past both ends of the format. */
  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = "F[468]E.*")
  void aBallThatSpansAFormatIsNotTakenForItsEnds(FloatFormat format) {
    ScalarType type = ScalarType.of(format);
    Kernel source =
        KernelPairs.unary(
            F32,
            x ->
                Expr.call(RealFunction.ATAN, x.add(x.like(0x1p-100)))
                    .sub(Expr.call(RealFunction.ATAN, x))
                    .mul(x.like(0x1p100))
                    .convert(type));
    Kernel lowered = KernelPairs.unary(F32, x -> Expr.number(type, Double.NaN));
    Grader grader = new Grader(KernelPairs.problem(source, lowered), Budget.DEFAULT.withMaxUlp(1));
    List<long[]> inputs =
        LongStream.range(0, 32).mapToObj(i -> new long[] {0x3f000000 + (i << 19)}).toList();

    assertThat(compare(grader, SpyEngine.plain(), inputs).lanesInBalls(source)).isEqualTo(32);
  }

  @ParameterizedTest
  @CsvSource({
    "chlo.asinh, f64, false, doubled",
    "chlo.erf, f64, false, oracle",
    "chlo.atanh, f64, true, doubled",
    "chlo.tan, f32, true, balls",
    "chlo.acosh, f8E4M3FN, false, balls",
    "chlo.asin, f4E2M1FN, true, doubled",
    "stablehlo.exponential, c128, false, doubled",
    "stablehlo.divide, c128, false, doubled",
    "stablehlo.divide, c64, true, balls",
    "stablehlo.multiply, c64, false, balls",
    "stablehlo.abs, c128, false, doubled"
  })
  void compiledLoopsScoreAsTheJudgeDoes(String op, String type, boolean againstItself, String tier)
      throws Exception {
    Pair pair =
        (Pair)
            Target.lowering(
                op,
                ElementType.named(type).orElseThrow(),
                LoweringSets.named("classic").orElseThrow());
    ScalarFunction source = ScalarFunction.of(pair.source(), pair.source().entry());
    ScalarFunction lowered = ScalarFunction.of(pair.lowered(), pair.lowered().entry());
    // With the roles swapped, the source has several ops and errors of its own.
    Problem problem =
        againstItself ? Refinement.of(lowered, source) : Refinement.of(source, lowered);
    Grader grader = new Grader(problem, Budget.DEFAULT.withMaxUlp(0.25));
    Inputs generator = new Inputs(problem.inputTypes().stream().map(Range::all).toList());
    Choices choices = new SeededChoices(1, 0);
    List<long[]> inputs =
        Stream.generate(() -> new long[generator.size()]).limit(8 * Program.TILE).toList();
    inputs.forEach(input -> generator.draw(choices, input));

    SpyEngine engine = compare(grader, SpyEngine.simd(), inputs);

    assertThat(engine.lanesInBalls(problem.source()) > 0).isEqualTo(tier.equals("balls"));
    assertThat(engine.lanesInDoubleDoubles(problem.source()) > 0).isEqualTo(tier.equals("doubled"));
    assertThat(engine.lanes(problem.lowered())).isEqualTo(inputs.size());
  }

  private static List<long[]> draw(Grader grader, KernelPairs pairs) {
    List<ScalarType> types = grader.problem().inputTypes();
    return Stream.generate(() -> types.stream().mapToLong(pairs::value).toArray())
        .limit(LANES)
        .toList();
  }

  private static SpyEngine compare(Grader grader, SpyEngine engine, List<long[]> inputs) {
    if (Facts.isSlowToJudge(grader, inputs)) {
      return engine;
    }
    Evidence screened = new Evidence();
    TileScorer tiles = new TileScorer(engine, grader, screened.worstCases());
    for (int start = 0; start < inputs.size(); start += Program.TILE) {
      int count = Math.min(Program.TILE, inputs.size() - start);
      for (int lane = 0; lane < count; lane++) {
        Column.scatter(inputs.get(start + lane), tiles.inputs(), lane);
      }
      tiles.runLowered(count);
      tiles.score(count, screened.counts());
    }
    Facts.assertSame(facts(screened), facts(Facts.judged(grader, inputs)), grader, "scattered");
    return engine;
  }
}
