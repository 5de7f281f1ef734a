package org.ulpgate.conformance.score;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.numerics.measure.Histogram;

/** Everything in a score, as lines that tests can compare. */
public final class Facts {
  private Facts() {}

  public static List<String> facts(Score score) {
    Counts counts = score.counts();
    List<String> facts =
        new ArrayList<>(List.of("inputs " + counts.inputs(), "left out " + counts.leftOut()));
    // Once one input is over budget, whether others are as well is not worked out.
    if (score.leaders().overBudget().input().isEmpty()) {
      facts.add("undecided " + describe(counts.undecided()));
    }
    for (int bin = 0; bin < Histogram.BINS; bin++) {
      facts.add("bin " + bin + ": " + counts.histogram().count(bin));
    }
    counts.flaws().forEach((flaw, where) -> facts.add(flaw + " " + describe(where)));
    facts.add(
        "order "
            + describe(counts.orderBreaks())
            + ", symmetry "
            + describe(counts.symmetryBreaks()));
    facts.add("worst " + describe(score.leaders().worst()));
    facts.add("normwise " + describe(score.leaders().normwise()));
    facts.add("over " + describe(score.leaders().overBudget()));
    for (int region = 0; region < score.leaders().regions().count(); region++) {
      facts.add("region " + region + ": " + describe(score.leaders().in(region)));
    }
    return facts;
  }

  /** What the judge says of each input in turn. */
  public static Score judged(Judge judge, List<long[]> inputs) {
    Score score = Score.empty(judge);
    for (long[] input : inputs) {
      Grade grade = judge.grade(input);
      score.counts().add(input, grade);
      score.leaders().offer(input, grade);
    }
    return score;
  }

  /** A random source such as {@code exp(x) - exp(x)} takes every input through every tier. */
  public static boolean isSlowToJudge(Judge judge, List<long[]> inputs) {
    return IntStream.range(0, 16)
            .filter(i -> !judge.grade(inputs.get(i * (inputs.size() - 1) / 15)).isFinal())
            .limit(2)
            .count()
        == 2;
  }

  /** No fact may be missing, and none may be extra. */
  public static void assertSame(List<String> got, List<String> due, Judge judge, String where) {
    assertThat(got.stream().filter(fact -> !due.contains(fact)).toList())
        .as(
            "%s under %s%n%s%n%s",
            where, judge.budget(), line(judge.subject().source()), line(judge.subject().lowered()))
        .isEqualTo(due.stream().filter(fact -> !got.contains(fact)).toList());
  }

  private static String line(Kernel kernel) {
    return kernel.toString().replace("\n", "; ");
  }

  private static String describe(Leader leader) {
    return leader.rank() + hex(leader.input());
  }

  public static String describe(Occurrences occurrences) {
    return occurrences.count() + hex(occurrences.first());
  }

  private static String hex(Optional<long[]> input) {
    return input
        .map(bits -> Arrays.stream(bits).mapToObj(Long::toHexString).toList().toString())
        .orElse("[]");
  }
}
