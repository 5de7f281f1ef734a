package org.ulpgate.conformance.api;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.tool.explain.Checked;
import org.ulpgate.conformance.tool.explain.Explanation;
import org.ulpgate.conformance.tool.report.Wording;

/** Says which of a compiler's passes is the first to break the budget. */
final class Bisection {
  private Bisection() {}

  static List<String> conclusion(List<Checked> passes) {
    List<String> suspects = new ArrayList<>();
    boolean hasPassed = false;
    for (Checked pass : passes) {
      Result result = pass.result();
      if (result.verdict() == Verdict.FAIL) {
        String others =
            suspects.isEmpty()
                ? ""
                : ", unless one that was passed over does: " + String.join(", ", suspects);
        return Stream.concat(
                Stream.of(
                    "first to break the budget: "
                        + result.name()
                        + (hasPassed || !suspects.isEmpty()
                            ? ""
                            : ", or a pass before the dump starts")
                        + others),
                pass.explanation().stream().map(Bisection::blame))
            .toList();
      }
      if (result.verdict() == Verdict.PASS) {
        hasPassed = true;
        suspects.clear();
      } else {
        suspects.add(result.name());
      }
    }
    long unchecked =
        passes.stream().filter(pass -> pass.result().verdict() != Verdict.PASS).count();
    return List.of(
        unchecked == 0
            ? "no pass breaks the budget"
            : "no pass that was checked breaks the budget; not checked: "
                + Wording.count(unchecked, "stage"));
  }

  private static String blame(Explanation explanation) {
    String place =
        explanation.blamedLine() == 0
            ? ""
            : explanation.file() + ":" + explanation.blamedLine() + ": ";
    return place + explanation.blame();
  }
}
