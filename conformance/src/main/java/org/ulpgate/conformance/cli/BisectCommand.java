package org.ulpgate.conformance.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.api.Listener;
import org.ulpgate.conformance.api.Report;
import org.ulpgate.conformance.job.Dump;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.tool.explain.Checked;
import org.ulpgate.conformance.tool.report.TextReport;
import org.ulpgate.conformance.tool.report.Wording;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ulpgate bisect}. */
@Command(
    name = "bisect",
    description = "Prints the error after each pass, and names the first that breaks the budget.",
    customSynopsis = {
      "ulpgate bisect [OP|SOURCE] DUMP     what --mlir-print-ir-after-all printed",
      "       ulpgate bisect [OP|SOURCE] FOLDER   a .mlir or .ll file for each stage"
    })
final class BisectCommand implements Callable<Integer> {
  @Parameters(arity = "1..2", paramLabel = "WHAT", hidden = true)
  private List<String> operands = new ArrayList<>();

  @Option(
      names = "--function",
      paramLabel = "NAME",
      description = "The function to follow (default: main, or the only public one).")
  private @Nullable String function;

  @Mixin private CheckFlags flags = new CheckFlags();
  @Mixin private GradingFlags grading = new GradingFlags();
  @Mixin private LimitFlags limitFlags = new LimitFlags();

  @Override
  public Integer call() {
    Dump dump =
        new Dump(
            operands.get(operands.size() - 1),
            operands.size() > 1 ? operands.get(0) : null,
            function);
    Reports.Destinations destinations = grading.open(operands);
    ProgressBar bar = grading.progressBar();
    try (Interruption interruption = new Interruption()) {
      Listener console =
          new Listener() {
            @Override
            public boolean isStopped() {
              return interruption.hasHappened();
            }

            @Override
            public void advance(double share) {
              bar.advance(share);
            }

            @Override
            public void finished(Checked checked) {
              bar.reset();
              destinations.text().print(row(checked.result()));
              destinations.text().flush();
            }
          };
      Report report =
          grading
              .ulpgate()
              .withLimits(limitFlags.limits())
              .withListener(console)
              .bisect(dump, flags.options());
      return destinations.publish(
          report, "\n" + evidence(report) + String.join("\n", report.notes()) + "\n");
    }
  }

  private static String row(Result result) {
    Figures figures = result.figures();
    String found = String.valueOf(result.message()).lines().findFirst().orElse("");
    if (figures != null) {
      List<String> words = new ArrayList<>();
      if (figures.worst().isPresent()) {
        words.add(Wording.ulps(figures.headline()) + " ulp");
      }
      figures.defects().forEach(defect -> words.add(defect.kind().label()));
      words.add(figures.coverage().name().toLowerCase(Locale.ROOT));
      found = String.join(", ", words);
    }
    return String.format(
        Locale.ROOT, "%-40s %-11s %s\n", result.name(), result.verdict().name(), found);
  }

  private String evidence(Report report) {
    return report.results().stream()
        .filter(result -> result.verdict() == Verdict.FAIL)
        .findFirst()
        .map(result -> TextReport.of(result, grading.isVerbose()) + "\n")
        .orElse("");
  }
}
