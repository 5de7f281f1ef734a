package org.ulpgate.conformance.tool.gate.baseline;

import static org.ulpgate.conformance.tool.gate.baseline.Change.Direction.BETTER;
import static org.ulpgate.conformance.tool.gate.baseline.Change.Direction.WORSE;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.result.Coverage;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Verdict;

/**
 * Compares figures with those of a baseline that holds no program. A search may now find what was
 * always there, so its figures count only once there is a sign that the program has changed.
 *
 * @param isWhole whether the figures are of the only result; those recorded are of all together
 */
public record FormatOne(
    BaselineEntry recorded, Figures figures, RecordedFigures now, boolean isWhole) {
  private static final BigDecimal CORRECTLY_ROUNDED = new BigDecimal("0.5");

  /** Those of the release that wrote format 1. */
  private static final List<String> KINDS =
      List.of("undefined", "poison", "nan", "infinity", "zero_sign", "range", "mismatch");

  /** With {@code replay}, which measures one input if the program takes it. */
  public List<Change> changes(Function<List<String>, Optional<RecordedFigures>> replay) {
    RecordedFigures old = recorded.measurement().orElseThrow();
    boolean swept = old.coverage() != Coverage.SEARCH && now.coverage() != Coverage.SEARCH;
    if (swept || hasClearlyFailed(old)) {
      return figures(old, now, swept);
    }
    for (Map.Entry<String, Mark> error : old.errors().entrySet()) {
      Mark mark = error.getValue();
      boolean isNormwise = error.getKey().equals(RecordedFigures.NORMWISE_ERROR);
      if (mark.equals(now.errors().get(error.getKey())) || mark.patterns().isEmpty()) {
        continue;
      }
      RecordedFigures there = replay.apply(mark.patterns()).orElse(null);
      if (there == null) {
        continue;
      }
      Mark again = there.errors().get(isNormwise ? error.getKey() : RecordedFigures.MAX_ERROR);
      int growth = size(again).compareTo(size(mark));
      if (growth > 0) {
        return List.of(error(error.getKey(), mark, again));
      }
      if ((growth < 0 && isWhole && !hasExcuses()) || !counts(old, there, false).isEmpty()) {
        return figures(old, now, false);
      }
    }
    return List.of();
  }

  /** For compiled code, whose program cannot be had: no growth is put down to the search. */
  public List<Change> everyChange() {
    return figures(recorded.measurement().orElseThrow(), now, true);
  }

  /** An earlier search of a few numbers that passed would not have missed so much. */
  private boolean hasClearlyFailed(RecordedFigures old) {
    BigDecimal twice =
        BigDecimal.valueOf(old.terms().budget().orElse(0)).multiply(BigDecimal.valueOf(2));
    return recorded.verdict() == Verdict.PASS
        && figures.firstFailure().filter(failure -> failure.input().size() <= 3).isPresent()
        && (!now.counts().isEmpty()
            || size(now.errors().get(RecordedFigures.OVER_BUDGET)).compareTo(twice) > 0);
  }

  /** Whether the source's own run bears on the errors, which were then measured otherwise. */
  private boolean hasExcuses() {
    return figures.worst().filter(worst -> worst.sourceUlp().isPresent()).isPresent();
  }

  private List<Change> figures(RecordedFigures old, RecordedFigures found, boolean swept) {
    List<Change> changes = counts(old, found, swept);
    found.errors().entrySet().stream()
        .filter(
            error -> size(error.getValue()).compareTo(size(old.errors().get(error.getKey()))) > 0)
        .sorted(Comparator.comparing(error -> size(error.getValue()).negate()))
        .forEach(
            error ->
                changes.add(
                    error(error.getKey(), old.errors().get(error.getKey()), error.getValue())));
    Mark was = old.errors().get(RecordedFigures.MAX_ERROR);
    Mark is = found.errors().get(RecordedFigures.MAX_ERROR);
    if (isWhole && !hasExcuses() && size(is).compareTo(size(was)) < 0) {
      changes.add(error(RecordedFigures.MAX_ERROR, was, is));
    }
    return changes;
  }

  private List<Change> counts(RecordedFigures old, RecordedFigures found, boolean swept) {
    List<Change> changes = new ArrayList<>();
    // One result's defect hid another's, and another budget makes other defects.
    boolean isComparable =
        (isWhole || old.counts().isEmpty())
            && old.terms().budget().isPresent() == found.terms().budget().isPresent();
    found
        .counts()
        .forEach(
            (label, mark) -> {
              Mark was = old.counts().get(label);
              boolean isKnownKind =
                  !label.startsWith(RecordedFigures.DEFECT)
                      || KINDS.contains(label.split(" ", -1)[1]);
              boolean grew = was == null || (swept && mark.size().compareTo(was.size()) > 0);
              if (isComparable && isKnownKind && grew) {
                String count = was == null ? Comparison.NONE : was.figure();
                changes.add(new Change(WORSE, label, count, mark.figure(), mark.patterns()));
              }
            });
    return changes;
  }

  private static Change error(String label, @Nullable Mark was, @Nullable Mark is) {
    Change.Direction direction = size(is).compareTo(size(was)) > 0 ? WORSE : BETTER;
    List<String> input = is == null ? List.of() : is.patterns();
    return new Change(direction, label, size(was) + " ulp", size(is) + " ulp", input);
  }

  private static BigDecimal size(@Nullable Mark mark) {
    return mark == null ? CORRECTLY_ROUNDED : mark.size().max(CORRECTLY_ROUNDED);
  }
}
