package org.ulpgate.conformance.cli;

import java.util.List;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;

/** What the process tells its caller. */
final class ExitStatus {
  static final int PASSED = 0;
  static final int FAILED = 1;
  static final int BAD_INPUT = 2;

  /** Nothing failed, but something was unsupported or undecided, or nothing was checked. */
  static final int INCONCLUSIVE = 3;

  private ExitStatus() {}

  static int of(List<Result> results) {
    return of(Verdict.ofAll(results));
  }

  static int of(Verdict verdict) {
    return switch (verdict) {
      case PASS -> PASSED;
      case FAIL -> FAILED;
      case UNDECIDED, UNSUPPORTED -> INCONCLUSIVE;
    };
  }
}
