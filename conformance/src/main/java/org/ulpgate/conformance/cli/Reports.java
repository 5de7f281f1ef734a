package org.ulpgate.conformance.cli;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.Target;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.explain.Checked;
import org.ulpgate.conformance.html.HtmlReport;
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
  record Task(List<String> operands, @Nullable Target target, Function<Effort, Result> work) {
    /** A task with no lowered program to look into. */
    Task(List<String> operands, Function<Effort, Result> work) {
      this(operands, null, work);
    }
  }

  /** Says what is printed of each result. */
  interface Voice {
    String describe(Checked checked, boolean verbose);
  }

  @Spec(Spec.Target.MIXEE)
  @SuppressWarnings("NullAway.Init")
  private CommandSpec spec;

  @Option(names = "--threads", paramLabel = "N", description = "Default: one for each core.")
  private int threads = Runtime.getRuntime().availableProcessors();

  @Option(names = "--json", paramLabel = "FILE", description = "Also write the results as JSON.")
  private @Nullable String json;

  @Option(names = "--html", paramLabel = "FILE", description = "Also write a page with charts.")
  private @Nullable String html;

  @Option(
      names = {"-v", "--verbose"},
      description = "Show the histogram and every region; in an explanation, every line.")
  private boolean verbose;

  /** Runs and reports each task in turn, and returns the exit status. */
  int run(List<Task> tasks, CheckFlags flags, String ifNone) {
    return run(tasks, flags, ifNone, (checked, all) -> TextReport.of(checked.result(), all));
  }

  int run(List<Task> tasks, CheckFlags flags, String ifNone, Voice voice) {
    if (threads < 1 || threads > MAX_THREADS) {
      throw new UsageException("--threads takes a number from 1 to " + MAX_THREADS);
    }
    List<String> inputs = tasks.stream().flatMap(task -> task.operands().stream()).toList();
    Output jsonOutput = new Output(json, inputs);
    Output htmlOutput = new Output(html, inputs);
    Output.requireDistinct(jsonOutput, htmlOutput);
    PrintWriter out = spec.commandLine().getOut();
    PrintWriter text =
        jsonOutput.isStandardOutput() || htmlOutput.isStandardOutput()
            ? spec.commandLine().getErr()
            : out;
    ProgressBar bar = new ProgressBar(spec.commandLine().getErr());
    Effort effort =
        new Effort(
            SimdEngine.orPlain(), threads, ProgressBar.isTerminal() ? bar : Effort.Progress.SILENT);
    List<Checked> checks = new ArrayList<>();
    for (Task task : tasks) {
      Result result = withReplay(task.work().apply(effort), task, flags);
      bar.reset();
      Checked checked = new Checked(task.target(), flags.options(), result);
      checks.add(checked);
      text.print(voice.describe(checked, verbose));
      text.flush();
    }
    List<Result> results = checks.stream().map(Checked::result).toList();
    if (results.size() > 1) {
      text.println(TextReport.summary(results));
    }
    if (results.isEmpty()) {
      text.println(ifNone);
    }
    if (jsonOutput.isWanted()) {
      jsonOutput.write(JsonReport.of(results), out);
    }
    if (htmlOutput.isWanted()) {
      htmlOutput.write(HtmlReport.of(checks), out);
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
