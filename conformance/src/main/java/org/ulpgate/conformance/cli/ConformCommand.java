package org.ulpgate.conformance.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.report.JsonReport;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.suite.Exclusions;
import org.ulpgate.conformance.suite.Suite;
import org.ulpgate.conformance.suite.TestFile;
import org.ulpgate.interpreter.lowering.LoweringSet;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code ulpgate conform}. */
@Command(name = "conform", description = "Runs MLIR files that check themselves.")
final class ConformCommand implements Callable<Integer> {
  @Spec
  @SuppressWarnings("NullAway.Init")
  private CommandSpec spec;

  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "Files, or folders to search for .mlir files.")
  private List<String> paths = new ArrayList<>();

  @Option(
      names = "--lowering",
      paramLabel = "NAME",
      description = "Lower each file with this set first.")
  private @Nullable String lowering;

  @Option(
      names = "--exclusions",
      paramLabel = "FILE",
      description = "Lines of 'path: reason' for files that are known to fail.")
  private @Nullable String exclusionFile;

  @Option(names = "--json", paramLabel = "FILE", description = "Also write the results as JSON.")
  private @Nullable String json;

  @Override
  public Integer call() {
    LoweringSet set = lowering == null ? null : Names.lowerings(lowering);
    Exclusions exclusions =
        exclusionFile == null ? Exclusions.NONE : Exclusions.read(exclusionFile);
    List<String> files = Suite.files(paths);
    Output jsonOutput =
        new Output(json, Stream.concat(files.stream(), Stream.ofNullable(exclusionFile)).toList());
    List<TestFile> outcomes = Suite.run(files, set);
    List<Result> results =
        outcomes.stream().flatMap(file -> exclusions.apply(file).stream()).toList();
    PrintWriter out = spec.commandLine().getOut();
    report(
        jsonOutput.isStandardOutput() ? spec.commandLine().getErr() : out, results, files.size());
    if (jsonOutput.isWanted()) {
      jsonOutput.write(JsonReport.of(results), out);
    }
    return outcomes.stream().anyMatch(TestFile::malformed)
        ? ExitStatus.BAD_INPUT
        : ExitStatus.of(results);
  }

  private static void report(PrintWriter text, List<Result> results, int files) {
    Map<Verdict, Integer> counts = new TreeMap<>();
    for (Result result : results) {
      counts.merge(result.verdict(), 1, Integer::sum);
      if (result.verdict() != Verdict.PASS) {
        text.println(result.name() + "   " + result.verdict());
        text.print(String.valueOf(result.message()).indent(2));
      }
    }
    StringJoiner summary =
        new StringJoiner(", ", files + (files == 1 ? " file: " : " files: "), "");
    counts.forEach((verdict, count) -> summary.add(count + " " + verdict.label()));
    if (results.size() < files) {
      summary.add((files - results.size()) + " excluded");
    }
    text.println(summary.setEmptyValue("nothing to run: no .mlir file was found"));
  }
}
