package org.ulpgate.conformance.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.check.Checker;
import org.ulpgate.conformance.cli.Targets.Job;
import org.ulpgate.conformance.explain.Checked;
import org.ulpgate.conformance.report.TextReport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code ulpgate check}. */
@Command(
    name = "check",
    description = "Finds how wrong a lowering is at worst, and where.",
    sortOptions = false,
    customSynopsis = {
      "ulpgate check OP [--type T] [--lowering NAME]   a built-in lowering",
      "       ulpgate check OP LOWERED.mlir...                yours, against an op",
      "       ulpgate check SOURCE.mlir LOWERED.mlir          before and after a pass",
      "       ulpgate check [OP] FILE.td[:LINE] [--type T]    TableGen patterns",
      "       ulpgate check FOLDER                            each NAME.source.mlir",
      "                                                       and NAME.lowered.mlir"
    })
class CheckCommand implements Callable<Integer> {
  @Mixin private Targets targets = new Targets();
  @Mixin private CheckFlags flags = new CheckFlags();
  @Mixin private Reports reports = new Reports();

  @Override
  public Integer call() {
    CheckOptions options = flags.options();
    List<Reports.Task> tasks = new ArrayList<>();
    for (Job job : targets.jobs()) {
      tasks.add(
          new Reports.Task(
              job.operands(),
              job.target(),
              effort -> new Checker(options, effort).check(job.target())));
    }
    return reports.run(
        tasks,
        flags,
        "nothing to check: no NAME.source.mlir in " + targets.first(),
        this::describe);
  }

  /** What is printed of one check. */
  String describe(Checked checked, boolean verbose) {
    String replay = checked.result().replay();
    String report = TextReport.of(checked.result(), verbose);
    return replay == null || checked.probe().isEmpty()
        ? report
        : report + "  next: " + replay.replaceFirst("check", "explain") + "\n";
  }
}
