package org.ulpgate.conformance.score;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.ulpgate.numerics.measure.Histogram;

/** Everything in a score, as lines that tests can compare. */
public final class Facts {
  private Facts() {}

  public static List<String> facts(Score score) {
    Counts counts = score.counts();
    List<String> facts =
        new ArrayList<>(
            List.of("inputs " + counts.inputs(), "undecided " + counts.undecided().count()));
    for (int bin = 0; bin < Histogram.BINS; bin++) {
      facts.add("bin " + bin + ": " + counts.histogram().count(bin));
    }
    counts.flaws().forEach((flaw, where) -> facts.add(flaw + " " + describe(where)));
    facts.add(
        "order "
            + describe(counts.orderBreaks())
            + ", symmetry "
            + describe(counts.symmetryBreaks()));
    facts.add("worst " + score.leaders().worst().rank() + hex(score.leaders().worst().input()));
    facts.add("normwise " + hex(score.leaders().normwise().input()));
    facts.add("over " + hex(score.leaders().overBudget().input()));
    for (int region = 0; region < score.leaders().regions().count(); region++) {
      facts.add("region " + region + hex(score.leaders().in(region).input()));
    }
    return facts;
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
