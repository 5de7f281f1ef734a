package org.ulpgate.conformance.cli;

import org.ulpgate.conformance.tool.explain.Checked;
import org.ulpgate.conformance.tool.explain.ExplanationText;
import org.ulpgate.conformance.tool.report.TextReport;
import picocli.CommandLine.Command;

/** {@code ulpgate explain}: a check, and then its most telling input line by line. */
@Command(
    name = "explain",
    description = "Follows one input through a lowering, and names the line that loses the bits.",
    customSynopsis = {
      "ulpgate explain WHAT... [--at X]   WHAT and the options are those of check;",
      "                                          without --at, the worst input"
    })
final class ExplainCommand extends CheckCommand {
  @Override
  String describe(Checked checked, boolean verbose) {
    String report = TextReport.of(checked.result().withReplay(null), false);
    if (checked.result().figures() == null) {
      return report;
    }
    return report
        + checked
            .explanation()
            .map(explanation -> ExplanationText.of(explanation, verbose))
            .or(() -> checked.onTensors(verbose).map(text -> "\n" + text))
            .orElseGet(() -> "\n" + checked.whyUnexplained() + "\n");
  }
}
