package org.ulpgate.conformance.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.check.Checker;
import org.ulpgate.conformance.cli.Targets.Job;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code ulpgate check}. */
@Command(
    name = "check",
    description = "Finds how wrong a lowering is at worst, and where.",
    sortOptions = false,
    customSynopsis = {
      "ulpgate check OP [--type T] [--lowering NAME]   a built-in lowering",
      "       ulpgate check OP LOWERED.mlir                   yours, against an op",
      "       ulpgate check SOURCE.mlir LOWERED.mlir          before and after a pass",
      "       ulpgate check [OP] FILE.td[:LINE] [--type T]    TableGen patterns",
      "       ulpgate check FOLDER                            each NAME.source.mlir",
      "                                                       and NAME.lowered.mlir"
    })
final class CheckCommand implements Callable<Integer> {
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
              job.operands(), effort -> new Checker(options, effort).check(job.target())));
    }
    return reports.run(tasks, flags, "nothing to check: no NAME.source.mlir in " + targets.first());
  }
}
