package org.ulpgate.conformance.accel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.ulpgate.conformance.spec.Counts;
import org.ulpgate.conformance.spec.Evidence;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.spec.WorstCase;
import org.ulpgate.interpreter.estimate.BlockReading;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.numerics.measure.Defect;
import org.ulpgate.numerics.measure.Histogram;

/** Everything in a score, as lines that tests can compare. */
public final class Facts {
  private Facts() {}

  public static List<String> facts(Evidence score) {
    Counts counts = score.counts();
    List<String> facts =
        new ArrayList<>(List.of("inputs " + counts.inputs(), "left out " + counts.leftOut()));
    // Once one input is over budget, whether others are as well is not worked out.
    if (score.worstCases().overBudget().input().isEmpty()) {
      facts.add("undecided " + describe(counts.undecided()));
    }
    for (int bin = 0; bin < Histogram.BINS; bin++) {
      facts.add("bin " + bin + ": " + counts.histogram().count(bin));
    }
    for (Defect kind : Defect.values()) {
      for (Problem.Part part : Problem.Part.values()) {
        facts.add(kind + " " + part + " " + describe(counts.of(kind, false, part)));
        facts.add(kind + " " + part + " shared " + describe(counts.of(kind, true, part)));
      }
    }
    facts.add(
        "order "
            + describe(counts.orderBreaks())
            + ", symmetry "
            + describe(counts.symmetryBreaks()));
    facts.add("worst " + describe(score.worstCases().worst()));
    facts.add("normwise " + describe(score.worstCases().normwise()));
    facts.add("over " + describe(score.worstCases().overBudget()));
    facts.add("excess " + describe(score.worstCases().excess()));
    score.worstCases().regions().stream()
        .filter(region -> score.worstCases().in(region).example() != null)
        .forEach(
            region ->
                facts.add("region " + region + ": " + describe(score.worstCases().in(region))));
    return facts;
  }

  static BlockScorer scorer(Engine engine, Grader grader, Evidence score, Set<Shortcut> shortcuts) {
    BlockReading reading = new BlockReading(grader.problem().source());
    return new BlockScorer(
        engine, grader, score.worstCases(), reading, shortcuts, results -> List.of());
  }

  /** What the grader says of each input in turn. */
  public static Evidence judged(Grader grader, List<long[]> inputs) {
    Evidence score = new Evidence();
    for (long[] input : inputs) {
      score.add(input, grader.grade(input));
    }
    return score;
  }

  /** A random source such as {@code exp(x) - exp(x)} takes every input through every tier. */
  public static boolean isSlowToJudge(Grader grader, List<long[]> inputs) {
    return IntStream.range(0, 16)
            .filter(i -> !grader.grade(inputs.get(i * (inputs.size() - 1) / 15)).isFinal())
            .limit(2)
            .count()
        == 2;
  }

  /** No fact may be missing, and none may be extra. */
  public static void assertSame(List<String> got, List<String> due, Grader grader, String where) {
    assertThat(got.stream().filter(fact -> !due.contains(fact)).toList())
        .as(
            "%s under %s%n%s%n%s",
            where,
            grader.budget(),
            line(grader.problem().source()),
            line(grader.problem().lowered()))
        .isEqualTo(due.stream().filter(fact -> !got.contains(fact)).toList());
  }

  private static String line(Kernel kernel) {
    return kernel.toString().replace("\n", "; ");
  }

  public static String describe(WorstCase occurrences) {
    return occurrences.count() + " " + occurrences.rank() + hex(occurrences.input());
  }

  private static String hex(Optional<long[]> input) {
    return input
        .map(bits -> Arrays.stream(bits).mapToObj(Long::toHexString).toList().toString())
        .orElse("[]");
  }
}
