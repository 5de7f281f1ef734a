package org.ulpgate.conformance.gate.baseline;

import static org.ulpgate.conformance.gate.baseline.Change.Direction.BETTER;
import static org.ulpgate.conformance.gate.baseline.Change.Direction.WORSE;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.gate.baseline.Change.Direction;
import org.ulpgate.conformance.report.Wording;
import org.ulpgate.conformance.result.Coverage;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.numerics.format.Decimals;

/** Finds how a check differs from its baseline. Whatever might hide a fault counts as worse. */
public final class Comparison {
  /** Up to here a result is correctly rounded, and none could be better. */
  private static final BigDecimal CORRECTLY_ROUNDED = new BigDecimal("0.5");

  private static final String NONE = "none";

  private final List<Change> changes = new ArrayList<>();

  private Comparison() {}

  /** The changes for the worse come first, and among them the most telling. */
  public static List<Change> of(Entry before, Entry after) {
    Comparison comparison = new Comparison();
    comparison.entries(before, after);
    comparison.changes.sort(Comparator.comparing(Change::direction));
    return List.copyOf(comparison.changes);
  }

  private void entries(Entry before, Entry after) {
    if (!before.type().equals(after.type()) && before.measurement().isPresent()) {
      add(WORSE, "type", before.type(), after.type().isEmpty() ? NONE : after.type());
    } else if (before.measurement().isPresent() && after.measurement().isPresent()) {
      measurements(before.measurement().get(), after.measurement().get());
    } else if (before.measurement().isPresent()) {
      add(WORSE, "figures", "measured", NONE);
    } else if (after.measurement().isPresent() && after.verdict() != Verdict.PASS) {
      add(WORSE, "figures", NONE, "not within the budget");
    }
    if (before.verdict() != after.verdict()) {
      Direction direction = after.verdict() == Verdict.PASS ? BETTER : WORSE;
      add(direction, "verdict", before.verdict().label(), after.verdict().label());
    } else if (before.assertions() != after.assertions()) {
      Direction direction = after.assertions() > before.assertions() ? BETTER : WORSE;
      add(direction, "assertions", "" + before.assertions(), "" + after.assertions());
    }
    List<String> gone = new ArrayList<>(before.problems());
    for (String problem : after.problems()) {
      if (!gone.remove(problem)) {
        add(WORSE, "problem", NONE, problem);
      }
    }
    gone.forEach(problem -> add(BETTER, "problem", problem, NONE));
  }

  private void measurements(Measurement before, Measurement after) {
    for (String label : labels(before.counts(), after.counts())) {
      count(label, before, after);
    }
    List<String> labels = new ArrayList<>(labels(before.errors(), after.errors()));
    labels.sort(Comparator.comparing(label -> error(after.errors().get(label)).negate()));
    for (String label : labels) {
      error(label, before.errors().get(label), after.errors().get(label));
    }
    coverage(before, after);
    terms(before.terms(), after.terms());
  }

  private static Set<String> labels(Map<String, Mark> before, Map<String, Mark> after) {
    Set<String> labels = new LinkedHashSet<>(after.keySet());
    labels.addAll(before.keySet());
    return labels;
  }

  private void error(String label, @Nullable Mark before, @Nullable Mark after) {
    int growth = error(after).compareTo(error(before));
    if (growth != 0) {
      List<String> input = after == null ? List.of() : after.patterns();
      changes.add(
          new Change(
              growth > 0 ? WORSE : BETTER, label, ulps(label, before), ulps(label, after), input));
    }
  }

  private static BigDecimal error(@Nullable Mark mark) {
    return mark == null ? CORRECTLY_ROUNDED : mark.size().max(CORRECTLY_ROUNDED);
  }

  private static String ulps(String label, @Nullable Mark mark) {
    if (mark == null) {
      return label.startsWith(Measurement.REGION) ? "at most 0.5 ulp" : NONE;
    }
    return mark.figure() + " ulp";
  }

  private void count(String label, Measurement before, Measurement after) {
    Mark old = before.counts().get(label);
    Mark now = after.counts().get(label);
    if (now == null) {
      add(BETTER, label, count(old, before), NONE);
      return;
    }
    boolean exhaustive =
        before.coverage() == Coverage.EXHAUSTIVE && after.coverage() == Coverage.EXHAUSTIVE;
    // Searches of two sizes compare by the share of their inputs.
    int growth =
        old == null
            ? 1
            : now.size()
                .multiply(BigDecimal.valueOf(before.inputs()))
                .compareTo(old.size().multiply(BigDecimal.valueOf(after.inputs())));
    if (old != null && exhaustive && growth <= 0 && hasMoved(old, now, growth == 0)) {
      String from = count(old, before) + " from " + old.input();
      changes.add(new Change(WORSE, label + ", moved", from, count(now, after), now.patterns()));
    } else if (growth != 0) {
      Direction direction = growth > 0 ? WORSE : BETTER;
      changes.add(
          new Change(direction, label, count(old, before), count(now, after), now.patterns()));
    }
  }

  /**
   * Whether some input that was right must now be wrong. An example is the lowest input of its
   * kind, so a lower one is new; and if the old one is mended but the count stays, another is new.
   */
  private static boolean hasMoved(Mark before, Mark after, boolean sameCount) {
    // Bit patterns of one type have one length, so their text sorts as they do.
    int order = after.input().compareToIgnoreCase(before.input());
    return order < 0 || (order > 0 && sameCount);
  }

  private static String count(@Nullable Mark mark, Measurement of) {
    if (mark == null) {
      return NONE;
    }
    return Wording.count(mark.size().longValue())
        + (of.coverage() == Coverage.SEARCH ? " of " + Wording.count(of.inputs()) : "");
  }

  private void coverage(Measurement before, Measurement after) {
    boolean searched = before.coverage() == Coverage.SEARCH;
    if (searched != (after.coverage() == Coverage.SEARCH)) {
      add(searched ? BETTER : WORSE, "coverage", extent(before), extent(after));
    } else if (before.coverage() == after.coverage()) {
      long judgedBefore = before.inputs() - before.leftOut();
      long judgedAfter = after.inputs() - after.leftOut();
      if (before.inputs() != after.inputs()) {
        Direction direction = after.inputs() > before.inputs() ? BETTER : WORSE;
        add(direction, "coverage", extent(before), extent(after));
      }
      // How many inputs a search leaves out depends on where the lowering draws it.
      if (after.inputs() >= before.inputs()
          && judgedAfter < (searched ? judgedBefore / 2 : judgedBefore)) {
        add(WORSE, "left out", Wording.count(before.leftOut()), Wording.count(after.leftOut()));
      }
    }
  }

  private static String extent(Measurement measurement) {
    return switch (measurement.coverage()) {
      case PROVED -> "proved";
      case EXHAUSTIVE -> "all " + Wording.count(measurement.inputs(), "input");
      case SEARCH -> "a search of " + Wording.count(measurement.inputs(), "input");
    };
  }

  private void terms(Terms before, Terms after) {
    int budget = Double.compare(after.budget().orElse(-1), before.budget().orElse(-1));
    if (budget != 0) {
      add(budget > 0 ? WORSE : BETTER, "budget", Baseline.budget(before), Baseline.budget(after));
    }
    if (after.floor() != before.floor()) {
      Direction direction = after.floor() > before.floor() ? WORSE : BETTER;
      add(direction, "floor", Decimals.shortest(before.floor()), Decimals.shortest(after.floor()));
    }
    if (!after.allowed().equals(before.allowed())) {
      Direction direction = before.allowed().containsAll(after.allowed()) ? BETTER : WORSE;
      add(direction, "allowed", words(before.allowed()), words(after.allowed()));
    }
    if (!after.required().equals(before.required())) {
      Direction direction = after.required().containsAll(before.required()) ? BETTER : WORSE;
      add(direction, "required", words(before.required()), words(after.required()));
    }
  }

  private static <E extends Enum<E>> String words(Set<E> constants) {
    return constants.isEmpty() ? NONE : Baseline.words(constants);
  }

  private void add(Direction direction, String what, String before, String after) {
    changes.add(new Change(direction, what, before, after, List.of()));
  }
}
