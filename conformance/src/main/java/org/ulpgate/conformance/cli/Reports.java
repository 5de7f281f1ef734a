package org.ulpgate.conformance.cli;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.report.JsonReport;
import org.ulpgate.conformance.report.TextReport;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.score.Effort;
import org.ulpgate.interpreter.compile.SimdEngine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options and the reporting of the commands that grade results. */
final class Reports {
  private static final int MAX_THREADS = 1024;

  /** How to get one result, and the words that would ask for it alone. */
  record Task(List<String> operands, Function<Effort, Result> work) {}

  @Spec(Spec.Target.MIXEE)
  @SuppressWarnings("NullAway.Init")
  private CommandSpec spec;

  @Option(names = "--threads", paramLabel = "N", description = "Default: one for each core.")
  private int threads = Runtime.getRuntime().availableProcessors();

  @Option(names = "--json", paramLabel = "FILE", description = "Also write the results as JSON.")
  private @Nullable String json;

  @Option(
      names = {"-v", "--verbose"},
      description = "Show the histogram and every region.")
  private boolean verbose;

  /** Runs and reports each task in turn, and returns the exit status. */
  int run(List<Task> tasks, CheckFlags flags, String ifNone) {
    if (threads < 1 || threads > MAX_THREADS) {
      throw new UsageException("--threads takes a number from 1 to " + MAX_THREADS);
    }
    Output jsonOutput =
        new Output(json, tasks.stream().flatMap(task -> task.operands().stream()).toList());
    PrintWriter out = spec.commandLine().getOut();
    PrintWriter text = jsonOutput.isStandardOutput() ? spec.commandLine().getErr() : out;
    ProgressBar bar = new ProgressBar(spec.commandLine().getErr());
    Effort effort =
        new Effort(
            SimdEngine.orPlain(), threads, ProgressBar.isTerminal() ? bar : Effort.Progress.SILENT);
    List<Result> results = new ArrayList<>();
    for (Task task : tasks) {
      Result result = withReplay(task.work().apply(effort), task, flags);
      bar.reset();
      results.add(result);
      text.print(TextReport.of(result, verbose));
      text.flush();
    }
    if (results.size() > 1) {
      text.println(TextReport.summary(results));
    }
    if (results.isEmpty()) {
      text.println(ifNone);
    }
    if (jsonOutput.isWanted()) {
      jsonOutput.write(JsonReport.of(results), out);
    }
    return ExitStatus.of(results);
  }

  private Result withReplay(Result result, Task task, CheckFlags flags) {
    if (result.verdict() != Verdict.FAIL || result.figures() == null) {
      return result;
    }
    String input = TextReport.hex(result.figures().firstFailure().orElseThrow().input());
    List<String> at = input.isEmpty() ? List.of() : List.of("--at", input);
    return result.withReplay(
        Stream.of(List.of("ulpgate", spec.name()), task.operands(), flags.forReplay(), at)
            .flatMap(List::stream)
            .map(Reports::quoted)
            .collect(joining(" ")));
  }

  /** As one word of a POSIX shell. */
  private static String quoted(String word) {
    return word.matches("[\\w./,:=+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
