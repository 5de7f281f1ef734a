package org.ulpgate.conformance.cli;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.check.Checker;
import org.ulpgate.conformance.check.Pair;
import org.ulpgate.conformance.check.PairFiles;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.report.JsonReport;
import org.ulpgate.conformance.report.TextReport;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.score.Effort;
import org.ulpgate.interpreter.compile.SimdEngine;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.lowering.LoweringSet;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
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

  /** One check, and the operands that would ask for it alone. */
  private record Job(List<String> operands, Function<Checker, Result> check) {}

  @Spec
  @SuppressWarnings("NullAway.Init")
  private CommandSpec spec;

  @Parameters(arity = "1..2", paramLabel = "WHAT", hidden = true)
  private List<String> operands = new ArrayList<>();

  @Option(
      names = "--type",
      paramLabel = "T",
      description = "The element type, such as f32 or c64 (default: each that the op takes).")
  private @Nullable String type;

  @Option(
      names = "--lowering",
      paramLabel = "NAME",
      description = "The built-in set (default: " + LoweringSet.DEFAULT + ").")
  private @Nullable String lowering;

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
    List<Job> jobs = jobs();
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
      Result result = withReplay(job.check().apply(new Checker(options, effort)), job);
      bar.reset();
      results.add(result);
      text.print(TextReport.of(result, verbose));
      text.flush();
    }
    if (results.size() != 1) {
      text.println(
          results.isEmpty()
              ? "nothing to check: no NAME.source.mlir in " + operands.get(0)
              : TextReport.summary(results));
    }
    if (jsonOutput.isWanted()) {
      jsonOutput.write(JsonReport.of(results), out);
    }
    return ExitStatus.of(results);
  }

  /** Reads every file first, so that a bad one is reported before any long work. */
  private List<Job> jobs() {
    String first = operands.get(0);
    OpDefinition op = Dialects.named(first);
    if (op != null && operands.size() == 1) {
      return builtIn(op, first);
    }
    if (type != null || lowering != null) {
      throw new UsageException(
          op != null || Files.exists(Path.of(first))
              ? "--type and --lowering go with a built-in lowering; files bring their own"
              : noSuchOp(first));
    }
    if (op != null) {
      ModuleOp lowered = Modules.read(operands.get(1));
      return List.of(new Job(operands, checker -> checker.check(first, lowered)));
    }
    if (operands.size() == 2) {
      if (operands.equals(List.of("-", "-"))) {
        throw new UsageException("only one of the two programs can come from standard input");
      }
      return List.of(job(PairFiles.of(first, operands.get(1))));
    }
    if (!Files.isDirectory(Path.of(first))) {
      throw new UsageException(
          Files.exists(Path.of(first))
              ? "a file is checked against a source: ulpgate check OP|SOURCE.mlir " + first
              : noSuchOp(first));
    }
    return PairFiles.in(Path.of(first)).stream().map(CheckCommand::job).toList();
  }

  private static String noSuchOp(String name) {
    return "there is no op or folder named " + name + "; 'ulpgate list' shows the ops";
  }

  private static Job job(PairFiles files) {
    Pair pair = files.read();
    return new Job(List.of(files.source(), files.lowered()), checker -> checker.check(pair));
  }

  private List<Job> builtIn(OpDefinition op, String name) {
    LoweringSet set = Names.lowerings(lowering == null ? LoweringSet.DEFAULT : lowering);
    if (op.formula() == null) {
      throw new UsageException(
          name + " cannot be checked by name alone; give a source and a lowered file");
    }
    List<ElementType> types = type == null ? Modules.typesOf(op) : List.of(Names.type(type));
    return types.stream()
        .map(
            each ->
                new Job(
                    List.of(name, "--type", each.shortName(), "--lowering", set.name()),
                    checker -> checker.check(name, each, set)))
        .toList();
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
