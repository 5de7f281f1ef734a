package org.ulpgate.conformance.tool.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.junit.jupiter.api.Test;
import org.ulpgate.conformance.result.Coverage;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.tool.gate.baseline.Baseline;
import org.ulpgate.conformance.tool.gate.baseline.BaselineEntry;
import org.ulpgate.conformance.tool.gate.baseline.RecordedFigures;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.text.Source;

class BaselineTest {
  private static final String SMALL =
      """
      format: 1
      check: f
        verdict: fail
        type: f16
        budget: 4
        require: symmetry
        depth: default
        coverage: exhaustive
        inputs: 65536
        defect nan: 10 at 0x4000
        max error: 5 at 0x3c00
        error for 1 <= x < 2: 5 at 0x3c00
      end
      """;

  private static Baseline parse(String text) {
    return Baseline.parse(Source.of("b", text));
  }

  /** Users keep such files for years. When the format changes, add a sample and keep this one. */
  private static String formatOne() {
    try (InputStream in = BaselineTest.class.getResourceAsStream("format-1.baseline")) {
      return Source.of("sample", new String(in.readAllBytes(), UTF_8)).text();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void formatOneStillOpens() {
    Baseline baseline = parse(formatOne());
    assertThat(baseline.text()).isEqualTo(formatOne());
    BaselineEntry erf = baseline.entries().get("chlo.erf f32 (classic)").get(0);
    RecordedFigures figures = erf.measurement().orElseThrow();
    assertThat(erf.verdict()).isEqualTo(Verdict.FAIL);
    assertThat(figures.coverage()).isEqualTo(Coverage.EXHAUSTIVE);
    assertThat(figures.errors().get("max error")).hasToString("36.865203 at 0x00e0b62f");
    assertThat(figures.counts().get("defect range")).hasToString("152068 at 0x40671065");
  }

  @Test
  void aBaselineCutAnywhereIsRefused() {
    for (int length = 0; length < SMALL.strip().length(); length++) {
      String cut = SMALL.substring(0, length);
      assertThatThrownBy(() -> parse(cut)).isInstanceOf(BadInputException.class);
    }
  }

  private static void refuses(String from, String to, String message) {
    assertThatThrownBy(() -> parse(SMALL.replace(from, to))).hasMessageStartingWith(message);
  }

  @Test
  void aFaultHasItsLineAndColumn() {
    refuses("format: 1", "format: 3", "b:1:9: this ulpgate reads baselines up to format 2");
    refuses("  type: f16", "  program: 12ab", "b:4:12: there is no 'packed: 12ab'");
    refuses("max error", "max eror", "b:11:3: unexpected 'max eror'");
    refuses("error: 5 ", "error: NaN ", "b:11:14: expected a number");
    refuses("error: 5 ", "error: 1e999999999 ", "b:11:14: expected a finite");
    refuses("0x4000", "two", "b:10:15: expected a number and its input");
    refuses("fail", "fine", "b:3:12: expected one of pass, fail");
    refuses("  budget: 4\n", "", "b:2:1: 'budget' is missing");
    refuses("  type: f16", "  budget: 9", "b:5:3: 'budget' stands twice");
    refuses("  type: f16", "<<<<<<< HEAD", "b:4:1: a merge conflict");
    refuses("end", "check: f\nverdict: pass\nassertions: 1\nend", "b:13:8: f is recorded twice");
  }
}
