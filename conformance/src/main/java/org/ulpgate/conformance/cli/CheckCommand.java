package org.ulpgate.conformance.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.api.Check;
import org.ulpgate.conformance.api.Listener;
import org.ulpgate.conformance.api.Report;
import org.ulpgate.conformance.api.Ulpgate;
import org.ulpgate.conformance.job.Job;
import org.ulpgate.conformance.job.Targets;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Shard;
import org.ulpgate.conformance.tool.explain.Checked;
import org.ulpgate.conformance.tool.report.FailureText;
import org.ulpgate.conformance.tool.report.TextReport;
import org.ulpgate.interpreter.lowering.builtin.LoweringSets;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ulpgate check}. */
@Command(
    name = "check",
    description = "Finds how wrong a lowering is at worst, and where.",
    customSynopsis = {
      "ulpgate check OP [--type T] [--lowering NAME]   a built-in lowering",
      "       ulpgate check OP LOWERED.mlir...                yours, against an op",
      "       ulpgate check SOURCE.mlir LOWERED.mlir          before and after a pass",
      "       ulpgate check PROGRAM.mlir                      against its exact reading",
      "       ulpgate check FORMULA LOWERED.mlir              against one such as sin(pi*x)",
      "       ulpgate check SOURCE LIBRARY:SYMBOL [--type T]  a compiled C function",
      "       ulpgate check SOURCE --backend COMMAND          any other back end",
      "       ulpgate check [OP] FILE.td[:LINE] [--type T]    TableGen patterns",
      "       ulpgate check FOLDER                            each NAME.source.mlir",
      "                                                       and NAME.lowered.mlir"
    })
class CheckCommand implements Callable<Integer> {
  @Parameters(arity = "1..*", paramLabel = "WHAT", hidden = true)
  private List<String> operands = new ArrayList<>();

  @Option(
      names = "--type",
      paramLabel = "T",
      description = "The element type, such as f32 or c64 (default: each that is lowered).")
  private @Nullable String type;

  @Option(
      names = "--lowering",
      paramLabel = "NAME",
      description = "The built-in set (default: " + LoweringSets.DEFAULT + ").")
  private @Nullable String lowering;

  @Option(
      names = "--function",
      paramLabel = "NAME[=NAME]",
      description =
          "Check only this function, or this one against that (default: every public one).")
  private @Nullable String function;

  @Option(names = "--fail-fast", description = "Stop at the first failure, with partial figures.")
  private boolean failFast;

  @Mixin private BackendFlags backend = new BackendFlags();
  @Mixin private WitnessFlag witnesses = new WitnessFlag();

  @Mixin private CheckFlags flags = new CheckFlags();
  @Mixin private ShardFlag shardFlag = new ShardFlag();
  @Mixin private GradingFlags grading = new GradingFlags();
  @Mixin private LimitFlags limitFlags = new LimitFlags();

  @Override
  public Integer call() {
    Check check =
        backend
            .of(operands, lowering)
            .map(code -> Check.against(operands.get(0), type, function, code))
            .orElseGet(
                () ->
                    Check.of(
                        Targets.of(operands.toArray(String[]::new))
                            .withType(type)
                            .withLowering(lowering)
                            .withFunction(function)))
            .with(flags.options());
    Optional<Shard> shard = shardFlag.shard();
    try (Interruption interruption = new Interruption();
        Console console = new Console(interruption)) {

      Ulpgate ulpgate =
          grading
              .ulpgate()
              .withLimits(limitFlags.limits())
              .withListener(console)
              .withFailFast(failFast)
              .withWitnessFolder(witnesses.folder);
      Report report = shard.isEmpty() ? ulpgate.check(check) : ulpgate.check(check, shard.get());
      return console
          .destinations()
          .publish(report, report.summary() + (interruption.hasHappened() ? "interrupted\n" : ""));
    }
  }

  /** Prints each result as it comes. */
  private final class Console implements Listener, AutoCloseable {
    private final Interruption interruption;
    private final ProgressBar bar = grading.progressBar();
    private final EarlyFailure early = new EarlyFailure(bar::note, EarlyFailure.PATIENCE);
    private Reports.@Nullable Destinations destinations;
    private boolean cutShort;

    Console(Interruption interruption) {
      this.interruption = interruption;
    }

    @Override
    public boolean isStopped() {
      return interruption.hasHappened();
    }

    Reports.Destinations destinations() {
      return Objects.requireNonNull(destinations);
    }

    @Override
    public void starting(List<Job> jobs) {
      destinations = grading.open(jobs.stream().flatMap(job -> job.operands().stream()).toList());
      early.reset();
    }

    @Override
    public void advance(double share) {
      bar.advance(share);
    }

    @Override
    public void note(String line) {
      bar.note(line);
    }

    @Override
    public void failing(Result soFar) {
      if (!failFast) {
        early.found(FailureText.of(soFar) + "; the check goes on");
      }
    }

    @Override
    public void finished(Checked checked) {
      early.reset();
      bar.reset();
      // After an interruption, the checks that never began are only counted.
      if (!cutShort) {
        destinations().text().print(describe(checked, grading.isVerbose()));
        destinations().text().flush();
      }
      cutShort = isStopped();
    }

    @Override
    public void close() {
      early.reset();
    }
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
