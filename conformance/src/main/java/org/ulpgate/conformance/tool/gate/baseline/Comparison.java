package org.ulpgate.conformance.tool.gate.baseline;

import static org.ulpgate.conformance.tool.gate.baseline.Change.Direction.BETTER;
import static org.ulpgate.conformance.tool.gate.baseline.Change.Direction.WORSE;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.ulpgate.conformance.result.Coverage;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.tool.gate.baseline.Change.Direction;
import org.ulpgate.conformance.tool.report.Wording;
import org.ulpgate.numerics.format.Decimals;

/**
 * Finds how a check differs from its baseline in all but its errors and defects. Those depend on
 * the search and on the release, so it takes the recorded program to compare them.
 */
public final class Comparison {
  static final String NONE = "none";

  /** A proof stops refining within so much of what it could reach. */
  private static final double BOUND_SLACK = 1.05;

  private final List<Change> changes = new ArrayList<>();
  private final BaselineEntry before;
  private final BaselineEntry after;

  private Comparison(BaselineEntry before, BaselineEntry after) {
    this.before = before;
    this.after = after;
  }

  /**
   * The changes for the worse come first, and among them the most telling.
   *
   * @param format that of the baseline
   * @param numerics compares errors and defects; asked only if both have them, of other programs
   */
  public static List<Change> of(
      BaselineEntry before, BaselineEntry after, int format, Supplier<List<Change>> numerics) {
    Comparison comparison = new Comparison(before, after);
    if (before.measurement().isPresent() && after.measurement().isPresent()) {
      comparison.measured(before.measurement().get(), after.measurement().get(), numerics);
    } else if (!before.hasProgramOf(after) || after.verdict() == Verdict.UNSUPPORTED) {
      comparison.unmeasured(format);
    }
    comparison.changes.sort(Comparator.comparing(Change::direction));
    return List.copyOf(comparison.changes);
  }

  private void measured(RecordedFigures old, RecordedFigures now, Supplier<List<Change>> numerics) {
    if (!before.type().equals(after.type())) {
      add(WORSE, "type", before.type(), after.type());
      return;
    }
    boolean isEdited = before.program().isPresent() && !before.hasProgramOf(after);
    if (!before.hasProgramOf(after)) {
      changes.addAll(numerics.get());
    }
    for (String op : isEdited ? after.unlowered() : List.<String>of()) {
      if (!before.unlowered().contains(op)) {
        changes.add(0, Change.worse(op, "lowered", "left as it is"));
      }
    }
    boolean isResized = !old.terms().depth().equals(now.terms().depth());
    if (isResized
        || (isEdited
            && old.coverage() == Coverage.PROVED
            && now.coverage() == Coverage.SEARCH
            && after.verdict() == Verdict.PASS)) {
      coverage(old, now);
    }
    if (isEdited && old.provedUlp().isPresent() && now.provedUlp().isPresent()) {
      bound(old.provedUlp().getAsDouble(), now.provedUlp().getAsDouble());
    }
    boolean isWorse = changes.stream().anyMatch(Change::isWorse);
    boolean isBetter = !isWorse && !changes.isEmpty();
    int known = changes.size();
    terms(old.terms(), now.terms());
    // A verdict that changes for no reason of the user's tells of a flaw that was always there.
    boolean isDoubted = isEdited && after.verdict() == Verdict.UNDECIDED;
    if (changes.size() > known
        || (after.verdict() == Verdict.PASS ? isBetter : isWorse || isDoubted)) {
      verdict();
    }
  }

  private void unmeasured(int format) {
    // An earlier release said less of what it could not check, and could check less.
    boolean isAlike = before.verdict() == after.verdict() && before.measurement().isEmpty();
    if (format == 1
        && (before.verdict() == Verdict.UNSUPPORTED || (isAlike && before.assertions() == 0))) {
      return;
    }
    if (before.measurement().isPresent()) {
      add(WORSE, "figures", "measured", NONE);
    } else if (after.measurement().isPresent() && after.verdict() != Verdict.PASS) {
      add(WORSE, "figures", NONE, "not within the budget");
    }
    verdict();
    if (isAlike && before.assertions() != after.assertions()) {
      Direction direction = after.assertions() > before.assertions() ? BETTER : WORSE;
      add(direction, "assertions", "" + before.assertions(), "" + after.assertions());
    }
    if (isAlike && after.verdict() != Verdict.FAIL) {
      return;
    }
    List<String> gone = new ArrayList<>(before.problems());
    for (String problem : after.problems()) {
      if (!gone.remove(problem)) {
        add(WORSE, "problem", NONE, problem);
      }
    }
    gone.forEach(problem -> add(BETTER, "problem", problem, NONE));
  }

  private void verdict() {
    if (before.verdict() != after.verdict()) {
      Direction direction = after.verdict() == Verdict.PASS ? BETTER : WORSE;
      add(direction, "verdict", before.verdict().label(), after.verdict().label());
    }
  }

  private void coverage(RecordedFigures old, RecordedFigures now) {
    int growth = Long.compare(reach(now), reach(old));
    if (growth != 0) {
      add(growth > 0 ? BETTER : WORSE, "coverage", extent(old), extent(now));
    }
  }

  private void bound(double old, double now) {
    if (Math.max(old, now) > Math.max(0.5, Math.min(old, now)) * BOUND_SLACK) {
      add(
          now > old ? WORSE : BETTER,
          RecordedFigures.PROVED_BOUND,
          Decimals.shortest(old) + " ulp",
          Decimals.shortest(now) + " ulp");
    }
  }

  private static long reach(RecordedFigures measurement) {
    return measurement.coverage() == Coverage.SEARCH ? measurement.inputs() : Long.MAX_VALUE;
  }

  private static String extent(RecordedFigures measurement) {
    String article = measurement.coverage() == Coverage.SEARCH ? "a " : "";
    return article + Wording.coverage(measurement.coverage(), measurement.inputs());
  }

  private void terms(RecordedOptions old, RecordedOptions now) {
    int budget = Double.compare(now.budget().orElse(-1), old.budget().orElse(-1));
    if (budget != 0 && (old.isBudgetStated() || now.isBudgetStated())) {
      add(budget > 0 ? WORSE : BETTER, "budget", Baseline.budget(old), Baseline.budget(now));
    }
    if (now.floor() != old.floor()) {
      Direction direction = now.floor() > old.floor() ? WORSE : BETTER;
      add(direction, "floor", Decimals.shortest(old.floor()), Decimals.shortest(now.floor()));
    }
    if (!now.allowed().equals(old.allowed())) {
      Direction direction = old.allowed().containsAll(now.allowed()) ? BETTER : WORSE;
      add(direction, "allowed", words(old.allowed()), words(now.allowed()));
    }
    if (!now.required().equals(old.required())) {
      Direction direction = now.required().containsAll(old.required()) ? BETTER : WORSE;
      add(direction, "required", words(old.required()), words(now.required()));
    }
  }

  private static <E extends Enum<E>> String words(Set<E> constants) {
    return constants.isEmpty() ? NONE : Baseline.words(constants);
  }

  private void add(Direction direction, String what, String was, String is) {
    changes.add(new Change(direction, what, was, is, List.of()));
  }
}
