package org.ulpgate.conformance.cli;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.check.Checker;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.cli.Targets.Job;
import org.ulpgate.conformance.report.JsonReport;
import org.ulpgate.conformance.report.TextReport;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.score.Effort;
import org.ulpgate.interpreter.compile.SimdEngine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code ulpgate check}. */
@Command(
    name = "check",
    description = "Finds how wrong a lowering is at worst, and where.",
    sortOptions = false,
    customSynopsis = {
      "ulpgate check OP [--type T] [--lowering NAME]   a built-in lowering",
      "       ulpgate check OP LOWERED.mlir                   yours, against an op",
      "       ulpgate check SOURCE.mlir LOWERED.mlir          before and after a pass",
      "       ulpgate check FOLDER                            each NAME.source.mlir",
      "                                                       and NAME.lowered.mlir"
    })
final class CheckCommand implements Callable<Integer> {
  private static final int MAX_THREADS = 1024;

  @Spec
  @SuppressWarnings("NullAway.Init")
  private CommandSpec spec;

  @Mixin private Targets targets = new Targets();
  @Mixin private CheckFlags flags = new CheckFlags();

  @Option(names = "--threads", paramLabel = "N", description = "Default: one for each core.")
  private int threads = Runtime.getRuntime().availableProcessors();

  @Option(names = "--json", paramLabel = "FILE", description = "Also write the results as JSON.")
  private @Nullable String json;

  @Option(
      names = {"-v", "--verbose"},
      description = "Show the histogram and every region.")
  private boolean verbose;

  @Override
  public Integer call() {
    CheckOptions options = flags.options();
    if (threads < 1 || threads > MAX_THREADS) {
      throw new UsageException("--threads takes a number from 1 to " + MAX_THREADS);
    }
    List<Job> jobs = targets.jobs();
    Output jsonOutput =
        new Output(json, jobs.stream().flatMap(job -> job.operands().stream()).toList());
    PrintWriter out = spec.commandLine().getOut();
    PrintWriter text = jsonOutput.isStandardOutput() ? spec.commandLine().getErr() : out;
    ProgressBar bar = new ProgressBar(spec.commandLine().getErr());
    Effort effort =
        new Effort(
            SimdEngine.orPlain(), threads, ProgressBar.isTerminal() ? bar : Effort.Progress.SILENT);
    List<Result> results = new ArrayList<>();
    for (Job job : jobs) {
      Result result = withReplay(new Checker(options, effort).check(job.target()), job);
      bar.reset();
      results.add(result);
      text.print(TextReport.of(result, verbose));
      text.flush();
    }
    if (results.size() != 1) {
      text.println(
          results.isEmpty()
              ? "nothing to check: no NAME.source.mlir in " + targets.first()
              : TextReport.summary(results));
    }
    if (jsonOutput.isWanted()) {
      jsonOutput.write(JsonReport.of(results), out);
    }
    return ExitStatus.of(results);
  }

  private Result withReplay(Result result, Job job) {
    if (result.verdict() != Verdict.FAIL || result.figures() == null) {
      return result;
    }
    String input = TextReport.hex(result.figures().firstFailure().orElseThrow().input());
    List<String> at = input.isEmpty() ? List.of() : List.of("--at", input);
    return result.withReplay(
        Stream.of(List.of("ulpgate", "check"), job.operands(), flags.forReplay(), at)
            .flatMap(List::stream)
            .map(CheckCommand::quoted)
            .collect(joining(" ")));
  }

  /** As one word of a POSIX shell. */
  private static String quoted(String word) {
    return word.matches("[\\w./,:=+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
