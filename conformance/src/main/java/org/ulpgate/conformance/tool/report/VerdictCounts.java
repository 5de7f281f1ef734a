package org.ulpgate.conformance.tool.report;

import java.util.ArrayList;
import java.util.List;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;

/** The one line that ends a run. */
public final class VerdictCounts {
  private VerdictCounts() {}

  public static String ofChecks(List<Result> results) {
    return Wording.count(results.size(), "check") + ": " + String.join(", ", counts(results));
  }

  public static String ofFiles(List<Result> results, int excluded) {
    List<String> counts = counts(results);
    counts.addAll(excluded > 0 ? List.of(excluded + " excluded") : List.of());
    return counts.isEmpty()
        ? "nothing to run: no .mlir file was found"
        : Wording.count(results.size() + (long) excluded, "file")
            + ": "
            + String.join(", ", counts);
  }

  private static List<String> counts(List<Result> results) {
    List<String> counts = new ArrayList<>();
    for (Verdict verdict : Verdict.values()) {
      long count = results.stream().filter(result -> result.verdict() == verdict).count();
      if (count > 0) {
        counts.add(count + " " + verdict.label());
      }
    }
    return counts;
  }
}
