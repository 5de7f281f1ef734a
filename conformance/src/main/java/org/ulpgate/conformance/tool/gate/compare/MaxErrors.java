package org.ulpgate.conformance.tool.gate.compare;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.spec.Grade;
import org.ulpgate.conformance.tool.gate.baseline.Change;
import org.ulpgate.conformance.tool.report.Wording;

/** The largest error of a recorded program and of a new one, over the same inputs. */
final class MaxErrors {
  /** The maxima that a search finds of two equally good programs differ by some percent. */
  private static final double SEARCH_NOISE = 1.1;

  /** The last digit that is shown, as a share of an ulp or of a larger error. */
  private static final double RESOLUTION = 1e-6;

  private final ToDoubleFunction<Grade> measure;
  private @Nullable Graded oldWorst;
  private @Nullable Graded newWorst;
  private boolean hasGain;
  private boolean hasLoss;
  private boolean wasOver;
  private boolean isOver;

  MaxErrors(ToDoubleFunction<Grade> measure) {
    this.measure = measure;
  }

  /** Up to half an ulp a result is correctly rounded, and none could be better. */
  static double floored(double error) {
    return Math.max(0.5, error);
  }

  static String ulps(double error) {
    return (error <= 0.5 ? "at most 0.5" : Wording.ulpsInFull(error)) + " ulp";
  }

  private double error(Grade grade) {
    return floored(measure.applyAsDouble(grade));
  }

  private static boolean exceeds(double error, double other) {
    return error - other > RESOLUTION * Math.max(1, other);
  }

  /** So a flaw that both programs share hides no change beside it. */
  void addIfUnequal(Graded both) {
    double old = error(both.before());
    double now = error(both.after());
    if (exceeds(old, now) || exceeds(now, old)) {
      add(both);
    }
  }

  void add(Graded both) {
    double old = error(both.before());
    double now = error(both.after());
    oldWorst = oldWorst == null || old > oldError() ? both : oldWorst;
    newWorst = newWorst == null || now > newError() ? both : newWorst;
    hasGain |= exceeds(old, now);
    hasLoss |= exceeds(now, old);
    wasOver |= both.before().isOverBudget();
    isOver |= both.after().isOverBudget();
  }

  private double oldError() {
    return oldWorst == null ? 0 : error(oldWorst.before());
  }

  double newError() {
    return newWorst == null ? 0 : error(newWorst.after());
  }

  Stream<long[]> worstCases() {
    return Stream.concat(Stream.ofNullable(oldWorst), Stream.ofNullable(newWorst))
        .map(Graded::input);
  }

  /**
   * Noise is allowed for where a search has seen gains and losses, and the budget is not at stake.
   */
  Optional<Change> change(String what, boolean swept, Function<long[], List<String>> hex) {
    double margin = !swept && hasGain && hasLoss && wasOver == isOver ? SEARCH_NOISE : 1;
    boolean grew = exceeds(newError(), margin * oldError());
    if (newWorst == null || !(grew || exceeds(oldError(), margin * newError()))) {
      return Optional.empty();
    }
    Change.Direction direction = grew ? Change.Direction.WORSE : Change.Direction.BETTER;
    return Optional.of(
        new Change(
            direction, what, ulps(oldError()), ulps(newError()), hex.apply(newWorst.input())));
  }
}
