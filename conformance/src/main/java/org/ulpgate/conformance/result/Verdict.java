package org.ulpgate.conformance.result;

import java.util.List;
import java.util.Locale;

/** How a check or a test came out. */
public enum Verdict {
  PASS,
  FAIL,
  UNDECIDED,
  UNSUPPORTED;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** A failure if there is one; a pass if there are results and all pass; else undecided. */
  public static Verdict ofAll(List<Result> results) {
    if (results.stream().anyMatch(result -> result.verdict() == FAIL)) {
      return FAIL;
    }
    boolean allPassed = results.stream().allMatch(result -> result.verdict() == PASS);
    return allPassed && !results.isEmpty() ? PASS : UNDECIDED;
  }
}
