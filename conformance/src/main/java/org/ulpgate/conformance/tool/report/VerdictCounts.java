package org.ulpgate.conformance.tool.report;

import java.util.List;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;

/** The one line that ends a run. */
public final class VerdictCounts {
  private VerdictCounts() {}

  public static String ofChecks(List<Result> results) {
    return Wording.count(results.size(), "check") + ": " + of(results);
  }

  public static String ofFiles(List<Result> results, int excluded) {
    String others = excluded == 0 ? "" : (results.isEmpty() ? "" : ", ") + excluded + " excluded";
    return results.size() + excluded == 0
        ? "nothing to run: no .mlir file was found"
        : Wording.count(results.size() + (long) excluded, "file") + ": " + of(results) + others;
  }

  public static String of(List<Result> results) {
    return String.join(", ", Wording.counts(results.stream().map(Result::verdict), Verdict::label));
  }
}
