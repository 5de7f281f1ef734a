package org.ulpgate.conformance.accel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ulpgate.conformance.accel.Facts.describe;
import static org.ulpgate.conformance.accel.Facts.facts;
import static org.ulpgate.interpreter.kernel.Expr.select;
import static org.ulpgate.interpreter.kernel.ScalarType.F32;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.ulpgate.conformance.check.Budget;
import org.ulpgate.conformance.spec.Counts;
import org.ulpgate.conformance.spec.Evidence;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.GraphProperties;
import org.ulpgate.conformance.spec.KernelPairs;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.spec.Refinement;
import org.ulpgate.conformance.spec.WorstCase;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.conformance.strategy.enumerate.InputSpace;
import org.ulpgate.interpreter.compile.SimdEngine;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.lowering.builtin.LoweringSets;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.measure.Defect;
import org.ulpgate.numerics.oracle.RealFunction;

/** The sweep must say exactly what the grader would say of each input in turn. */
class SweepTest {
  private static final Engine SIMD = SimdEngine.orPlain();
  private static final List<String> OPS =
      List.of("erf", "asinh", "acos", "asin", "acosh", "atanh", "atan", "tan");

  /** Where behaviour changes: zero, subnormals, tiny, around 1, saturation, huge, infinity, NaN. */
  private static final long[] BLOCKS = {
    0, 0x00e00000, 0x1f800000, 0x33000000, 0x39800000, 0x3d8d0000, 0x3f000000, 0x3f7f0000,
        0x3f800000,
    0x3fc90000, 0x40670000, 0x407f0000, 0x41200000, 0x4b000000, 0x5f7f0000, 0x7f7f0000, 0x7f800000,
        0x7fc00000
  };

  @Property(seed = "1", tries = 24, shrinking = ShrinkingMode.OFF)
  void aBlockScoresAsTheJudgeDoesWithAnyShortcuts(@ForAll long seed) {
    compareWithTheJudge(new Random(seed));
  }

  @Tag("long")
  @Property(seed = "2", tries = 200, shrinking = ShrinkingMode.OFF)
  void soDoManyMore(@ForAll long seed) {
    compareWithTheJudge(new Random(seed));
  }

  private static void compareWithTheJudge(Random random) {
    Problem problem = mutant(classic(OPS.get(random.nextInt(OPS.size()))), random);
    double[] budgets = {0.5, 1, 2, 4};
    Budget budget =
        new Budget(
            OptionalDouble.of(budgets[random.nextInt(4)]),
            random.nextInt(5) == 0 ? 1e-7 : 0,
            Set.of());
    Grader grader = new Grader(problem, budget);
    int size = 1 << 14;
    long start =
        BLOCKS[random.nextInt(BLOCKS.length)]
            + (long) size * random.nextInt(4)
            + (random.nextInt(3) == 0 ? 1L << 31 : 0);

    Evidence expected = judged(grader, start, size);
    Set<Shortcut> allButOne =
        EnumSet.complementOf(EnumSet.of(Shortcut.values()[random.nextInt(4)]));
    for (Set<Shortcut> shortcuts :
        List.of(EnumSet.allOf(Shortcut.class), allButOne, Set.<Shortcut>of())) {
      assertThat(facts(scored(grader, shortcuts, start, size)))
          .as("%s at %x of%n%s", shortcuts, start, problem.lowered())
          .isEqualTo(facts(expected));
    }
  }

  @Property(seed = "3", tries = 24, shrinking = ShrinkingMode.OFF)
  void aBoxOfTwoHalvesScoresAsTheJudgeDoes(@ForAll long seed) {
    Random random = new Random(seed);
    ScalarType type = ScalarType.of(random.nextBoolean() ? FloatFormat.F16 : FloatFormat.BF16);
    Expr x = Expr.input(type);
    Expr y = Expr.input(type);
    Kernel source = Kernel.of(List.of(x, y), List.of(Expr.call(RealFunction.POW, x, y)));
    Expr naive = Expr.call(RealFunction.EXP, y.mul(Expr.call(RealFunction.LOG, x)));
    Kernel lowered = Kernel.of(List.of(x, y), List.of(naive));
    Grader grader = new Grader(KernelPairs.problem(source, lowered), Budget.DEFAULT);
    InputSpace domain = new InputSpace(List.of(type, type));
    int size = 1 << 13;
    long start = Integer.toUnsignedLong(random.nextInt()) & -size;

    Evidence score = scored(grader, EnumSet.allOf(Shortcut.class), start, size);
    assertThat(facts(score))
        .as("%s at %x", type, start)
        .isEqualTo(facts(judged(grader, start, size)));
    assertThat(domain.generator().evaluate(start, 77)).isEqualTo(domain.input(start + 77));
  }

  @Test
  void everyBitOfAnIndexIsOneBitOfTheInputs() {
    InputSpace domain = new InputSpace(List.of(ScalarType.integer(16), ScalarType.integer(16)));
    assertThat(
            IntStream.range(0, 32)
                .mapToObj(bit -> domain.input(1L << bit))
                .map(input -> input[0] << 16 | input[1]))
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, 32).mapToObj(bit -> 1L << bit).toList());
  }

  @ParameterizedTest
  @CsvSource({"erf, 0x00e00000", "erf, 0x2a300000", "asinh, 0x9f800000"})
  void aNearlyStraightChunkScoresAsTheJudgeDoes(String op, String chunk) {
    Grader grader = new Grader(classic(op), Budget.DEFAULT.withMaxUlp(1));
    Evidence score = scored(grader, EnumSet.allOf(Shortcut.class), Long.decode(chunk), 1 << 17);
    assertThat(facts(score)).isEqualTo(facts(judged(grader, Long.decode(chunk), 1 << 17)));
  }

  @ParameterizedTest
  @CsvSource({"lgamma, 0xcafff000", "lgamma, 0xcb000000", "digamma, 0xe0000000"})
  void polesScoreAsTheJudgeDoes(String op, String block) {
    Grader grader = new Grader(builtIn(op, "accurate"), Budget.DEFAULT);
    Evidence score = scored(grader, EnumSet.allOf(Shortcut.class), Long.decode(block), 1 << 12);
    assertThat(facts(score)).isEqualTo(facts(judged(grader, Long.decode(block), 1 << 12)));
  }

  private static Evidence scored(Grader grader, Set<Shortcut> shortcuts, long start, int size) {
    Evidence score = new Evidence();
    Facts.scorer(SIMD, grader, score, shortcuts).score(start, size, score.counts());
    return score;
  }

  private static Evidence judged(Grader grader, long start, int size) {
    InputSpace domain = new InputSpace(grader.problem().inputTypes());
    return Facts.judged(
        grader, LongStream.range(start, start + size).mapToObj(domain::input).toList());
  }

  @ParameterizedTest
  @EnumSource(Shortcut.class)
  void aSweepIsTheSameWithoutAShortcut(Shortcut dropped) {
    Grader grader = new Grader(classic("asinh"), Budget.DEFAULT.withMaxUlp(1));
    Set<Long> chunks = Set.of(0L, 0x3f800000L, 0x60000000L, 0x7f800000L);
    Evidence with = sweep(grader, 2, EnumSet.allOf(Shortcut.class), chunks);
    Evidence without = sweep(grader, 1, EnumSet.complementOf(EnumSet.of(dropped)), chunks);
    assertThat(with.counts().inputs()).isEqualTo(8 << 20);
    assertThat(facts(without)).isEqualTo(facts(with));
  }

  @ParameterizedTest
  @CsvSource({
    "erf, 0x42c80001", // Saturated.
    "erf, 0xbf000123", // On the negative side only.
    "asinh, 0x00000123", // Subnormal.
    "asinh, 0xdf123456",
    "acos, 0x20000001", // Where the result is constant.
    "acos, 0x40400000", // Outside the domain.
    "asinh, 0x7fa00001", // A signalling NaN.
    "erf, 0xffc12345",
    "atan, 0x80000000",
    "atan, 0xff800000"
  })
  void onePlantedFaultIsFound(String op, String pattern) {
    long planted = Long.decode(pattern);
    Problem sound = classic(op);
    List<UnaryOperator<Expr>> triggers = new ArrayList<>();
    triggers.add(x -> x.asInteger().eq(x.asInteger().likeBits(planted)));
    if (Math.abs(F32.format().decode(planted)) > 0) {
      triggers.add(x -> x.eq(x.likeBits(planted)));
    }
    for (UnaryOperator<Expr> trigger : triggers) {
      Expr x = Expr.input(F32);
      Expr faulty =
          select(trigger.apply(x), x.like(0.25), sound.lowered().inline(List.of(x)).get(0));
      Grader grader =
          new Grader(
              with(sound, Kernel.of(List.of(x), List.of(faulty))), Budget.DEFAULT.withMaxUlp(100));
      Evidence score =
          sweep(grader, 2, EnumSet.allOf(Shortcut.class), Set.of(planted & 0x7ff00000));
      Optional<long[]> found =
          score
              .worstCases()
              .overBudget()
              .input()
              .or(
                  () ->
                      Stream.of(Defect.values())
                          .map(kind -> score.counts().of(kind, false, Problem.Part.WHOLE))
                          .filter(cases -> cases.count() > 0)
                          .findFirst()
                          .flatMap(WorstCase::input));
      assertThat(found).hasValueSatisfying(input -> assertThat(input).containsExactly(planted));
    }
  }

  @ParameterizedTest
  @CsvSource({"acos, 0x39300000", "atanh, 0x3e000000", "asinh, 0x7f800000"})
  void breaksAreCountedAsOnThePlainEvaluator(String op, String chunk) {
    Problem sound = classic(op);
    Expr x = Expr.input(F32);
    Expr y = sound.lowered().inline(List.of(x)).get(0);
    Expr bits = x.asInteger();
    Expr sometimes = bits.and(bits.likeBits(0x800003ffL)).eq(bits.likeBits(0x80000000L));
    Problem problem =
        with(sound, Kernel.of(List.of(x), List.of(select(sometimes, y.mul(y.like(0.75)), y))));
    long start = Long.decode(chunk);
    Counts positive = new Counts();
    Counts negative = new Counts();
    GraphProperties shape = new GraphProperties(problem);
    for (long input = start; input < start + (1 << 20); input++) {
      shape.probe(input, positive);
      shape.probe(input | 1L << 31, negative);
    }
    positive.orderBreaks().add(negative.orderBreaks());
    Counts swept =
        sweep(new Grader(problem, Budget.DEFAULT), 2, EnumSet.allOf(Shortcut.class), Set.of(start))
            .counts();
    assertThat(describe(swept.orderBreaks())).isEqualTo(describe(positive.orderBreaks()));
    assertThat(describe(swept.symmetryBreaks())).isEqualTo(describe(positive.symmetryBreaks()));
  }

  private static Evidence sweep(
      Grader grader, int threads, Set<Shortcut> shortcuts, Set<Long> chunks) {
    return new Sweep(grader, new Effort(SIMD, threads, Effort.Progress.SILENT), shortcuts)
        .run(chunks::contains);
  }

  private static Problem classic(String op) {
    return builtIn(op, "classic");
  }

  private static Problem builtIn(String op, String set) {
    ModuleOp source = Modules.ofOneOp("chlo." + op, ElementType.F32);
    ModuleOp lowered = LoweringSets.named(set).orElseThrow().apply(source).module();
    return Refinement.of(Refinement.elementwise(source), Refinement.elementwise(lowered));
  }

  private static Problem with(Problem problem, Kernel lowered) {
    return KernelPairs.problem(problem.source(), lowered);
  }

  /** Breaks a lowering slightly or wholly, or makes the lowering a source of several ops. */
  private static Problem mutant(Problem sound, Random random) {
    Expr x = Expr.input(F32);
    Expr y = sound.lowered().inline(List.of(x)).get(0);
    Kernel moved =
        Kernel.of(
            List.of(x),
            List.of(y.asInteger().add(y.asInteger().like(random.nextInt(9) - 4)).bitcast(F32)));
    return switch (random.nextInt(8)) {
      case 0 -> sound;
      case 5 ->
          with(
              sound,
              Kernel.of(
                  List.of(x),
                  List.of(
                      x.like(
                          List.of(0.0, 1.0, -1e-30, Double.NaN, Double.POSITIVE_INFINITY)
                              .get(random.nextInt(5))))));
      case 6 ->
          with(sound, Kernel.of(List.of(x), List.of(x.sub(x).div(y.like(random.nextInt(2))))));
      case 1 -> with(sound, moved);
      case 7 ->
          KernelPairs.problem(
              sound.lowered(), KernelPairs.unary(F32, u -> u.like(Double.POSITIVE_INFINITY)));
      case 2 -> KernelPairs.problem(sound.lowered(), moved);
      case 3 ->
          with(
              sound,
              Kernel.of(List.of(x), List.of(y.mul(y.like(1 + 0x1p-23 * random.nextInt(4))))));
      default ->
          with(
              sound,
              sound
                  .lowered()
                  .rewrite(
                      (op, operands) ->
                          op.primitive() == Primitive.CONSTANT
                                  && op.type() == F32
                                  && random.nextInt(3) == 0
                              ? Expr.bits(F32, op.constant() + 1)
                              : Expr.of(op, operands)));
    };
  }
}
