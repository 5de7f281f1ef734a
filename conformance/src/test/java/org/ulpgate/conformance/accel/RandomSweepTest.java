package org.ulpgate.conformance.accel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ulpgate.interpreter.kernel.ScalarType.F32;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ulpgate.conformance.check.Budget;
import org.ulpgate.conformance.spec.Counts;
import org.ulpgate.conformance.spec.Evidence;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.GraphProperties;
import org.ulpgate.conformance.spec.KernelPairs;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.spec.SpyEngine;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.conformance.strategy.enumerate.InputSpace;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Program;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Symmetry;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.Parity;
import org.ulpgate.numerics.oracle.RealFunction;

/** On random pairs over every format, each shortcut of a sweep says what the grader says. */
class RandomSweepTest {
  private static final Set<Shortcut> ALL = EnumSet.allOf(Shortcut.class);
  private static final ScalarType F16 = ScalarType.of(FloatFormat.F16);
  private static final int SIZE = 2 * Program.TILE;

  /** Raise it to try more pairs. */
  private static final int ROUNDS = Integer.getInteger("ulpgate.rounds", 1);

  @Test
  void blocksOfF32ScoreAsTheJudgeDoes() {
    Map<String, Integer> ran = new HashMap<>();
    for (int seed = 0; seed < 100 * ROUNDS; seed++) {
      KernelPairs pairs = new KernelPairs(seed * 7919L);
      compare(pairs.real(List.of(F32)), pairs.value(F32) & -SIZE, SpyEngine::plain, ran);
    }
    for (String tier : List.of("balls", "polynomial", "smooth", "constant", "ranges")) {
      assertThat(ran.get(tier)).as(tier).isGreaterThan(10);
    }
  }

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"F32", "F64"})
  void boxesOfANarrowFormatScoreAsTheJudgeDoes(FloatFormat format) {
    Map<String, Integer> ran = new HashMap<>();
    ScalarType type = ScalarType.of(format);
    for (int seed = 0; seed < 12 * ROUNDS || (seed < 100 && !ran.containsKey("constant")); seed++) {
      KernelPairs pairs = new KernelPairs(seed * 7919L + format.ordinal());
      List<ScalarType> types = seed % 2 == 0 ? List.of(type, F16) : List.of(F16, type);
      long start = new Random(seed * 7919L).nextLong(new InputSpace(types).size()) & -SIZE;
      compare(pairs.real(types), start, SpyEngine::plain, ran);
    }
    assertThat(ran).containsKeys("balls", "constant");
  }

  /** Both ends of the block's values overflow, to the same NaN or to opposite limits. */
  @ParameterizedTest
  @EnumSource(FloatFormat.class)
  void aBlockThatSpansAFormatIsNotTakenForItsEnds(FloatFormat format) {
    ScalarType type = ScalarType.of(format);
    double scale = Math.min(4 * format.maxFinite(), 0x1p127);
    Kernel source =
        KernelPairs.unary(
            F32,
            x -> Expr.call(RealFunction.SIN, x).mul(x.like(scale)).mul(x.like(4)).convert(type));
    for (double result : new double[] {Double.NaN, format.maxFinite()}) {
      Problem problem =
          KernelPairs.problem(source, KernelPairs.unary(F32, x -> Expr.number(type, result)));
      compare(new Grader(problem, Budget.DEFAULT), 0x49800000, SpyEngine::plain, new HashMap<>());
    }
  }

  @Tag("long")
  @Test
  void soDoBlocksInCompiledLoops() {
    Map<String, Integer> ran = new HashMap<>();
    for (int seed = 0; seed < 40 * ROUNDS; seed++) {
      KernelPairs pairs = new KernelPairs(seed * 7919L);
      compare(pairs.real(List.of(F32)), pairs.value(F32) & -SIZE, SpyEngine::simd, ran);
    }
    assertThat(ran).containsKeys("balls", "polynomial", "smooth", "constant", "ranges");
  }

  /** With all shortcuts, and with as few as it takes for each later tier to get the block. */
  private static void compare(
      Grader grader, long start, Supplier<SpyEngine> engines, Map<String, Integer> ran) {
    Problem problem = grader.problem();
    InputSpace domain = new InputSpace(problem.inputTypes());
    List<long[]> inputs = LongStream.range(start, start + SIZE).mapToObj(domain::input).toList();
    if (Facts.isSlowToJudge(grader, inputs)) {
      return;
    }
    List<String> due = Facts.facts(Facts.judged(grader, inputs));
    Set<String> tiers = new HashSet<>();
    for (Set<Shortcut> shortcuts :
        List.of(ALL, Set.of(Shortcut.BLOCK_ORACLE), Set.<Shortcut>of())) {
      SpyEngine engine = engines.get();
      Evidence score = new Evidence();
      Facts.scorer(engine, grader, score, shortcuts).score(start, SIZE, score.counts());
      Facts.assertSame(
          Facts.facts(score), due, grader, shortcuts + " at " + Long.toHexString(start));
      Map.of(
              "balls", engine.lanesInBalls(problem.source()),
              "double-doubles", engine.lanesInDoubleDoubles(problem.source()),
              "polynomial", engine.lanesInPolynomials(),
              "smooth", engine.lanesInSmoothBlocks(),
              "constant", SIZE - engine.lanes(problem.lowered()),
              "ranges", engine.lanesWithRanges())
          .entrySet()
          .stream()
          .filter(tier -> tier.getValue() > 0)
          .forEach(tier -> tiers.add(tier.getKey()));
    }
    tiers.forEach(tier -> ran.merge(tier, 1, Integer::sum));
  }

  @Test
  void aMirroredSweepScoresAsTheJudgeDoes() {
    int mirrored = 0;
    for (int seed = 0; mirrored < 20 * ROUNDS; seed++) {
      assertThat(seed).as("pairs tried").isLessThan(2000 * ROUNDS);
      KernelPairs pairs = new KernelPairs(seed * 7919L);
      ScalarType type = pairs.pick(List.of(F16, ScalarType.of(FloatFormat.BF16)));
      Grader grader = pairs.real(List.of(type));
      Problem problem = grader.problem();
      long start = pairs.value(type) & 0x7c00;
      List<long[]> inputs =
          LongStream.range(start, start + Program.TILE)
              .flatMap(x -> LongStream.of(x, x | 0x8000))
              .mapToObj(x -> new long[] {x})
              .toList();
      if (Symmetry.of(problem.source()).contains(Parity.NONE)
          || Facts.isSlowToJudge(grader, inputs)) {
        continue;
      }
      SpyEngine engine = SpyEngine.plain();
      Evidence swept =
          new Sweep(grader, new Effort(engine, 1, Effort.Progress.SILENT), Set.of(Shortcut.MIRROR))
              .run(chunk -> chunk == start);
      Evidence due = Facts.judged(grader, inputs);
      GraphProperties shape = new GraphProperties(problem);
      Counts negative = new Counts();
      inputs.forEach(x -> shape.probe(x[0], x[0] < 0x8000 ? due.counts() : negative));
      due.counts().orderBreaks().add(negative.orderBreaks());
      Facts.assertSame(
          Facts.facts(swept), Facts.facts(due), grader, "at " + Long.toHexString(start));
      mirrored += engine.lanes(problem.lowered()) == Program.TILE ? 1 : 0;
    }
  }
}
