package org.ulpgate.conformance.accel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ulpgate.interpreter.kernel.ScalarType.F32;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.ulpgate.conformance.spec.Evidence;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.SpyEngine;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.interpreter.compile.SimdEngine;
import org.ulpgate.interpreter.estimate.BlockReading;
import org.ulpgate.interpreter.exact.ExactReading;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Program;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.numerics.oracle.LocalPolynomial;
import org.ulpgate.numerics.oracle.RealFunction;
import org.ulpgate.numerics.precise.Enclosure;
import org.ulpgate.numerics.precise.Tier;

/**
 * On sources that cancel, tie and overflow, the shortcuts say what the oracle and the grader say.
 */
class EverydaySweepTest {
  private static final int ROUNDS = Integer.getInteger("ulpgate.rounds", 1);
  private static final int FIRST = Integer.getInteger("ulpgate.seed", 0);
  private static final int CHUNK = 1 << 20;
  private static final long BINADE = 1 << 23;
  private static final int SIZE = 2 * Program.TILE;

  @Test
  void whatIsSaidOfABlockHoldsForItsInputs() {
    Map<String, Integer> said = new HashMap<>();
    for (int seed = FIRST; seed < FIRST + 150 * ROUNDS; seed++) {
      EverydaySources random = new EverydaySources(seed * 7919L);
      Kernel source = random.source();
      BlockReading reading = new BlockReading(source);
      for (int i = 0; i < 6; i++) {
        int size = 1 << (8 + 3 * i);
        long start = random.start(size);
        Range block = Range.between(F32, start, start + size - 1);
        for (long input : new long[] {start, start + size / 3, start + size - 1}) {
          assertHolds(reading, source, block, input, said);
        }
      }
    }
    assertThat(said).containsKeys("range", "polynomial", "line", "slope");
  }

  private static void assertHolds(
      BlockReading reading, Kernel source, Range block, long input, Map<String, Integer> said) {
    Enclosure exact =
        new ExactReading(source).at(Tier.BITS_768, new long[] {input}).get(0).enclosure();
    double x = F32.format().decode(input);
    String where = "at %x of %s%n%s".formatted(input, block, source);
    if (exact.isUnknown()) {
      return;
    }
    Enclosure range = reading.over(List.of(block)).get(0).enclosure();
    if (Double.isNaN(exact.head()) || Double.isNaN(range.head())) {
      assertThat(range.isUnknown() || (Double.isNaN(range.head()) && Double.isNaN(exact.head())))
          .as(where)
          .isTrue();
      assertThat(reading.polynomial(block)).as(where).isEmpty();
      return;
    }
    if (!range.isUnknown()) {
      said.merge("range", 1, Integer::sum);
      assertThat(range.lower() <= exact.upper() && exact.lower() <= range.upper())
          .as(where)
          .isTrue();
      if (range.round(F32.format()).isPresent() && exact.round(F32.format()).isPresent()) {
        assertThat(range.round(F32.format())).as(where).isEqualTo(exact.round(F32.format()));
      }
    }
    reading
        .polynomial(block)
        .ifPresent(
            fit -> {
              double value = 0;
              for (int k = LocalPolynomial.DEGREE; k >= 0; k--) {
                value = Math.fma(value, x - fit.center(), fit.coefficient(k));
              }
              assertNear(exact, value, -fit.bound(), fit.bound(), where);
              said.merge("polynomial", 1, Integer::sum);
            });
    reading
        .line(block)
        .ifPresent(
            line -> {
              assertNear(
                  exact,
                  line.slope() * x + line.intercept(),
                  line.tail().lower(),
                  line.tail().upper(),
                  where);
              said.merge("line", 1, Integer::sum);
            });
    reading
        .slope(block, 0x1p-47)
        .ifPresent(
            slope -> {
              double reach = Math.abs(slope * x) * (0x1p-47 + 0x1p-53);
              assertNear(exact, slope * x, -reach, reach, where);
              said.merge("slope", 1, Integer::sum);
            });
  }

  private static void assertNear(
      Enclosure exact, double head, double below, double above, String where) {
    assertThat(exact.belowFrom(head, 0) <= above && below <= exact.aboveFrom(head, 0))
        .as("%s is not within %s + [%s, %s] %s", exact, head, below, above, where)
        .isTrue();
  }

  @Test
  void blocksScoreAsTheJudgeDoes() {
    compare(FIRST, 30 * ROUNDS, SpyEngine::plain);
  }

  @Tag("long")
  @Test
  void soDoManyMoreAndSomeInCompiledLoops() {
    compare(1000, 300, SpyEngine::plain);
    compare(2000, 30, SpyEngine::simd);
  }

  /** On whole chunks, which have too many inputs for the grader. */
  @Tag("long")
  @Test
  void copiesChangeNothing() {
    int copied = 0;
    for (int seed = FIRST; copied < 12 * ROUNDS; seed++) {
      EverydaySources random = new EverydaySources(seed * 7919L);
      Grader grader = random.grader();
      long place = random.start(CHUNK) % BINADE;
      Set<Long> chunks =
          LongStream.of(3, 20, 21, 50, 51, 110, 170, 200, 201, 250)
              .mapToObj(e -> e * BINADE + place)
              .collect(Collectors.toSet());
      BlockReading reading = new BlockReading(grader.problem().source());
      List<long[]> inputs =
          chunks.stream()
              .flatMap(x -> Stream.of(new long[] {x + 1}, new long[] {x + 1 | 1L << 31}))
              .toList();
      if (Stream.of(20, 200)
              .anyMatch(
                  e ->
                      reading
                          .slope(Range.between(F32, e * BINADE, (e + 1) * BINADE - 1), 0x1p-50)
                          .isPresent())
          && grader.problem().source().steps().stream()
              .noneMatch(
                  step ->
                      step.operation().callee() == RealFunction.SIN
                          || step.operation().callee() == RealFunction.COS)
          && inputs.stream().allMatch(input -> grader.gradeClosely(input).isRounded())) {
        copied++;
        Facts.assertSame(
            sweep(grader, chunks, EnumSet.allOf(Shortcut.class)),
            sweep(
                grader, chunks, EnumSet.complementOf(EnumSet.of(Shortcut.COPIES, Shortcut.MIRROR))),
            grader,
            "seed " + seed);
      }
    }
  }

  private static List<String> sweep(Grader grader, Set<Long> chunks, Set<Shortcut> shortcuts) {
    return Facts.facts(
        new Sweep(grader, new Effort(SimdEngine.orPlain(), 2, Effort.Progress.SILENT), shortcuts)
            .run(chunks::contains));
  }

  /** Later blocks meet the bars that earlier ones have raised. */
  private static void compare(int first, int count, Supplier<SpyEngine> engines) {
    for (int seed = first; seed < first + count; seed++) {
      EverydaySources random = new EverydaySources(seed * 7919L);
      Grader grader = random.grader();
      Evidence score = new Evidence();
      Evidence due = new Evidence();
      BlockScorer blocks =
          Facts.scorer(engines.get(), grader, score, EnumSet.allOf(Shortcut.class));
      for (long start :
          LongStream.generate(() -> random.start(SIZE)).limit(4).distinct().toArray()) {
        List<long[]> inputs =
            LongStream.range(start, start + SIZE).mapToObj(x -> new long[] {x}).toList();
        // Where no tier can round, an expansion may know more than the grader.
        if (!Facts.isSlowToJudge(grader, inputs)
            && grader.gradeClosely(inputs.get(1)).isRounded()) {
          blocks.score(start, SIZE, score.counts());
          inputs.forEach(input -> due.add(input, grader.grade(input)));
          Facts.assertSame(
              Facts.facts(score), Facts.facts(due), grader, "seed %d at %x".formatted(seed, start));
        }
      }
    }
  }
}
