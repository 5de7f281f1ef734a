package org.ulpgate.conformance.tool.gate.compare;

import java.util.ArrayList;
import java.util.List;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.conformance.tool.gate.baseline.Change;
import org.ulpgate.conformance.tool.gate.baseline.RecordedFigures;
import org.ulpgate.conformance.tool.report.Wording;
import org.ulpgate.conformance.tool.run.Checker;
import org.ulpgate.conformance.tool.run.Pair;
import org.ulpgate.numerics.measure.Defect;

/** Compares two programs that are checked on whole tensors, by their figures on the same inputs. */
final class TensorContrast {
  /** Two legal orders of a sum differ by luck, so an error must grow by this much to count. */
  private static final double SIGNIFICANT = 1.5;

  private final List<Change> changes = new ArrayList<>();

  private TensorContrast() {}

  static List<Change> of(Pair recorded, Figures now, CheckOptions options, Effort effort) {
    Figures old = new Checker(options.withSamples(now.inputs()), effort).check(recorded).figures();
    if (old == null) {
      return List.of(Change.worse("arguments", "as recorded", "others"));
    }
    TensorContrast contrast = new TensorContrast();
    Figures.OnTensors after = now.onTensors().orElseThrow();
    old.onTensors()
        .ifPresent(
            before -> {
              // Up to one unit is a single rounding.
              contrast.error(RecordedFigures.SCALED_ERROR, before.scaled(), after.scaled(), 1);
              if (Math.max(before.scaled(), after.scaled()) > SIGNIFICANT) {
                contrast.error(
                    RecordedFigures.ABSOLUTE_ERROR, before.absolute(), after.absolute(), 0);
              }
            });
    contrast.error("error beyond the source's", old.headline(), now.headline(), 1);
    if (old.overBudget().isPresent() != now.overBudget().isPresent()) {
      boolean worse = now.overBudget().isPresent();
      contrast.add(worse, "over budget", worse ? "no" : "yes", worse ? "yes" : "no");
    }
    for (Defect kind : Defect.values()) {
      long before = count(old, kind);
      long since = count(now, kind);
      if (before != since) {
        contrast.add(
            since > before, "defect " + kind.label(), Wording.count(before), Wording.count(since));
      }
    }
    return contrast.changes;
  }

  private static long count(Figures figures, Defect kind) {
    return figures.defects().stream()
        .filter(found -> found.kind() == kind && found.standing() == Figures.Standing.FAILS)
        .mapToLong(found -> found.cases().count())
        .sum();
  }

  private void error(String what, double before, double after, double floor) {
    if (Math.max(before, after) > SIGNIFICANT * Math.max(floor, Math.min(before, after))) {
      add(after > before, what, Wording.digits(before), Wording.digits(after));
    }
  }

  private void add(boolean worse, String what, String before, String after) {
    Change.Direction direction = worse ? Change.Direction.WORSE : Change.Direction.BETTER;
    changes.add(new Change(direction, what, before, after, List.of()));
  }
}
