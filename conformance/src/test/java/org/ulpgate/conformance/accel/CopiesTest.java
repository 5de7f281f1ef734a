package org.ulpgate.conformance.accel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ulpgate.conformance.accel.Facts.facts;
import static org.ulpgate.interpreter.kernel.Expr.select;
import static org.ulpgate.interpreter.kernel.ScalarType.F32;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.ulpgate.conformance.check.Budget;
import org.ulpgate.conformance.spec.Counts;
import org.ulpgate.conformance.spec.Evidence;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.KernelPairs;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.spec.SpyEngine;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.interpreter.compile.SimdEngine;
import org.ulpgate.interpreter.estimate.BlockReading;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.numerics.oracle.RealFunction;

/** Copying a block must say exactly what scoring it would. */
class CopiesTest {
  private static final long BINADE = 1 << 23;
  private static final long CHUNK = 1 << 20;
  private static final double ERF_SLOPE = 2 / Math.sqrt(Math.PI);

  /** From the subnormals, through the edge of a region, to where the graphs begin to bend. */
  private static final long[] EXPONENTS = {0, 1, 2, 3, 4, 9, 40, 63, 64, 65, 76, 77, 100, 101, 102};

  @Property(seed = "1", tries = 16, shrinking = ShrinkingMode.OFF)
  void aSweepIsTheSameWithoutCopies(@ForAll long seed) {
    Random random = new Random(seed);
    RealFunction function = List.of(RealFunction.ERF, RealFunction.EXPM1).get(random.nextInt(2));
    double slope = function == RealFunction.ERF ? ERF_SLOPE : 1;
    double a = 0.1 + random.nextDouble();
    double edge = Math.scalb(1.0, -40 - random.nextInt(80));
    List<UnaryOperator<Expr>> lowerings =
        List.of(
            x -> x.mul(x.like(a)).div(x.like(a / slope)),
            // These two step backward now and then, and cannot be proved odd.
            x -> x.mul(x.like(slope + a / 8)).sub(x.mul(x.like(a / 8))),
            x -> x.div(x.like(3)).add(x.mul(x.like(slope - 1 / 3.0))).add(x.mul(x)),
            x -> select(x.lt(x.like(0)), x.mul(x.like(slope + 1e-7)), x.mul(x.like(slope))),
            x ->
                select(
                    x.abs().lt(x.like(edge)), x.mul(x.like(slope + 3e-7)), x.mul(x.like(slope))));
    Budget budget = Budget.DEFAULT.withMaxUlp(0.5 + random.nextInt(3));
    Grader grader = new Grader(problem(function, lowerings.get(random.nextInt(5))), budget);
    long place = random.nextInt(8) * CHUNK;
    Set<Long> chunks =
        LongStream.of(EXPONENTS).mapToObj(e -> e * BINADE + place).collect(Collectors.toSet());
    assertThat(facts(sweep(grader, EnumSet.allOf(Shortcut.class), chunks)))
        .as("%s", grader.problem().lowered())
        .isEqualTo(facts(sweep(grader, EnumSet.complementOf(EnumSet.of(Shortcut.COPIES)), chunks)));
  }

  @Test
  void aCopiedChunkScoresAsTheJudgeDoes() {
    Grader grader =
        new Grader(problem(RealFunction.EXPM1, x -> x.mul(x.like(1 + 0x1p-23))), Budget.DEFAULT);
    long[] starts = {40 * BINADE, 41 * BINADE, 50 * BINADE};
    SpyEngine engine = SpyEngine.simd();
    Evidence score = new Evidence();
    // A larger error in the region, at a lower pattern, so that no copy holds a worst case.
    long[] worstCase = {39 * BINADE - 2};
    score.worstCases().offer(worstCase, grader.grade(worstCase));
    score.counts().add(worstCase, grader.grade(worstCase));
    BlockScorer blocks = Facts.scorer(engine, grader, score, EnumSet.allOf(Shortcut.class));
    Copies copies =
        new Copies(grader, score.worstCases(), new BlockReading(grader.problem().source()), false);
    List<long[]> inputs = new ArrayList<>(List.of(worstCase));
    for (long binade : starts) {
      long start = binade + BINADE / 4;
      copies.score(start, BlockScorer.BLOCK, score.counts(), blocks::score);
      LongStream.range(start, start + BlockScorer.BLOCK).forEach(x -> inputs.add(new long[] {x}));
    }

    assertThat(facts(score)).isEqualTo(facts(Facts.judged(grader, inputs)));
    assertThat(engine.lanes(grader.problem().lowered())).isLessThan(3 * BlockScorer.BLOCK);
  }

  @Test
  void onlyAProportionalPairIsCopied() {
    UnaryOperator<Expr> line = x -> x.mul(x.like(ERF_SLOPE));
    long planted = 50 * BINADE + 0x654321;
    assertThat(isCopied(problem(RealFunction.ERF, line), 0.5)).isTrue();
    assertThat(isCopied(problem(RealFunction.CBRT, line), 0.5)).isFalse();
    assertThat(
            isCopied(
                problem(RealFunction.ERF, x -> select(x.eq(x.likeBits(planted)), x, line.apply(x))),
                0.5))
        .isFalse();
  }

  @Test
  void aBlockWhoseErrorsCouldLeadIsScoredAgain() {
    assertThat(isCopied(problem(RealFunction.ERF, x -> x.mul(x.like(ERF_SLOPE))), 5)).isFalse();
  }

  /** Whether, after a block whose errors have some bound, its like in another binade is spared. */
  private static boolean isCopied(Problem problem, double ceiling) {
    Grader grader = new Grader(problem, Budget.DEFAULT);
    Evidence score = new Evidence();
    long[] worstCase = {0x00e0b62f};
    score.worstCases().offer(worstCase, grader.grade(worstCase));
    worstCase[0] = F32.format().encode(3);
    score.worstCases().offer(worstCase, grader.grade(worstCase));
    Copies copies =
        new Copies(grader, score.worstCases(), new BlockReading(grader.problem().source()), true);
    int[] scored = {0};
    for (long binade : new long[] {40 * BINADE, 50 * BINADE}) {
      copies.score(
          binade,
          BlockScorer.BLOCK,
          new Counts(),
          (start, size, counts) -> {
            scored[0]++;
            return new Ceiling(ceiling, ceiling, false, false);
          });
    }
    return scored[0] == 1;
  }

  private static Evidence sweep(Grader grader, Set<Shortcut> shortcuts, Set<Long> chunks) {
    return new Sweep(grader, new Effort(SimdEngine.orPlain(), 2, Effort.Progress.SILENT), shortcuts)
        .run(chunks::contains);
  }

  private static Problem problem(RealFunction function, UnaryOperator<Expr> lowering) {
    return KernelPairs.problem(
        KernelPairs.unary(F32, x -> Expr.call(function, x)), KernelPairs.unary(F32, lowering));
  }
}
