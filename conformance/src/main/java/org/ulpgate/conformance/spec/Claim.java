package org.ulpgate.conformance.spec;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.result.Property;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.spec.Problem.Part;
import org.ulpgate.numerics.measure.Defect;

/**
 * What a pass would say, beyond that no error is over the budget. This is where a verdict is
 * decided.
 *
 * @param allowed the defects that do not fail
 * @param required the properties whose breaks do
 * @param measured the properties that the source is known to have
 */
public record Claim(Set<Defect> allowed, Set<Property> required, List<Property> measured) {
  /** With the reason, where the figures do not give it. */
  public record Decision(Verdict verdict, @Nullable String reason) {}

  public boolean isRefutedBy(Evidence evidence) {
    Counts counts = evidence.counts();
    return evidence.worstCases().overBudget().example() != null
        || Stream.of(Defect.values())
            .anyMatch(
                kind -> !allowed.contains(kind) && counts.of(kind, false, Part.WHOLE).count() > 0)
        || measured.stream()
            .anyMatch(each -> required.contains(each) && counts.breaks(each).count() > 0);
  }

  /**
   * A failure needs one input. A pass needs all the work that is owed, and nothing left in doubt.
   */
  public Decision decide(Evidence evidence, Work work) {
    Counts counts = evidence.counts();
    if (isRefutedBy(evidence)) {
      return new Decision(Verdict.FAIL, null);
    }
    if (work.done() < work.owed() || counts.undecided().count() > 0) {
      return new Decision(Verdict.UNDECIDED, null);
    }
    long unspecified = counts.of(Defect.UNSPECIFIED, false, Part.WHOLE).count();
    if (counts.leftOut() + unspecified == counts.inputs()) {
      String or = unspecified == 0 ? "" : ", or its result is unspecified";
      return new Decision(Verdict.UNDECIDED, "every input was left out" + or);
    }
    for (Property property : List.of(Property.MONOTONICITY, Property.SYMMETRY)) {
      if (required.contains(property) && !measured.contains(property)) {
        return new Decision(
            Verdict.UNDECIDED,
            property.label() + " is required, but is not measured for this source or machine");
      }
    }
    return new Decision(Verdict.PASS, null);
  }
}
