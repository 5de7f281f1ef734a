package org.ulpgate.conformance.junit;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.ulpgate.conformance.api.Conform;
import org.ulpgate.conformance.api.Report;
import org.ulpgate.conformance.api.Ulpgate;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.tool.gate.Gate;
import org.ulpgate.conformance.tool.gate.GateResult;
import org.ulpgate.conformance.tool.gate.Outcome;
import org.ulpgate.conformance.tool.report.TextReport;

/**
 * Dynamic tests, to be returned by a {@code @TestFactory} method. What is undecided or unsupported
 * never passes, and neither does a suite or a gate with nothing in it.
 *
 * <pre>{@code
 * return UlpgateTests.suite(Path.of("src/test/mlir"));
 * }</pre>
 */
public final class UlpgateTests {
  private UlpgateTests() {}

  /** A test for each self-checking .mlir file under a folder. */
  public static Stream<DynamicTest> suite(Path folder) {
    return suite(Conform.of(folder));
  }

  /** A test for each file of a suite that is not excluded. The files run at once, in parallel. */
  public static Stream<DynamicTest> suite(Conform suite) {
    return of(new Ulpgate().conform(suite));
  }

  /**
   * A test for each check of a gate file, and a failing one for each check that is left only in the
   * baseline. A known flaw passes; a check that the baseline records as undecided is skipped,
   * unless the gate can check nothing at all.
   */
  public static Stream<DynamicTest> gate(Path file) {
    Gate gate = Gate.load(file);
    return gate.names().stream().map(name -> dynamicTest(name, () -> require(gate, name)));
  }

  private static void require(Gate gate, String name) {
    Outcome outcome = gate.run(name);
    if (outcome.verdict() != Verdict.PASS) {
      assumeFalse(outcome.isKnown() && checksSomething(gate), outcome::text);
      fail(outcome.text());
    }
  }

  private static boolean checksSomething(Gate gate) {
    return gate.names().stream()
        .anyMatch(name -> new GateResult(List.of(gate.run(name))).hasCheckedSomething());
  }

  /** A test for each result of a report, such as that of a folder of pairs. */
  public static Stream<DynamicTest> of(Report report) {
    if (report.results().isEmpty()) {
      return Stream.of(
          dynamicTest("something is checked", () -> UlpgateAssertions.assertPasses(report)));
    }
    return report.results().stream().map(UlpgateTests::test);
  }

  private static DynamicTest test(Result result) {
    return dynamicTest(
        result.type() == null ? result.name() : result.name() + " " + result.type(),
        () -> {
          if (result.verdict() != Verdict.PASS) {
            fail(TextReport.of(result, false));
          }
        });
  }
}
