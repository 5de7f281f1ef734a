package org.ulpgate.conformance.junit;

import org.junit.jupiter.api.Assertions;
import org.ulpgate.conformance.api.Check;
import org.ulpgate.conformance.api.Report;
import org.ulpgate.conformance.api.Ulpgate;

/**
 * Assertions whose message is what the command line would print.
 *
 * <pre>{@code
 * assertPasses(Check.against("chlo.acos", Path.of("my_acos.mlir")));
 * }</pre>
 */
public final class UlpgateAssertions {
  private UlpgateAssertions() {}

  /** Runs a check and asserts as {@link #assertPasses(Report)} does. */
  public static Report assertPasses(Check check) {
    return assertPasses(new Ulpgate().check(check));
  }

  /**
   * Asserts that something was checked and all of it passed. An undecided or unsupported result
   * fails the test.
   *
   * @return the report, for further assertions on its figures
   */
  public static Report assertPasses(Report report) {
    if (!report.passed()) {
      Assertions.fail((report.results().isEmpty() ? "nothing was checked\n" : "") + report);
    }
    return report;
  }
}
