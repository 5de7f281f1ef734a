package org.ulpgate.conformance.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.job.Job;
import org.ulpgate.conformance.job.Lookup;
import org.ulpgate.conformance.job.Targets;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.conformance.tool.accuracy.AccuracyTable;
import org.ulpgate.conformance.tool.accuracy.Bound;
import org.ulpgate.conformance.tool.accuracy.SetComparison;
import org.ulpgate.conformance.tool.report.TextReport;
import org.ulpgate.conformance.tool.run.Pair;
import org.ulpgate.interpreter.lowering.builtin.LoweringSets;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ulpgate accuracy}. */
@Command(
    name = "accuracy",
    description =
        "Tabulates the error and op count of a set of lowerings, beside classic and upstream.")
final class AccuracyCommand extends Subcommand {

  @Parameters(
      arity = "0..1",
      paramLabel = "FOLDER",
      description = "Upstream's lowerings, as NAME.source.mlir and NAME.lowered.mlir.")
  private @Nullable Path folder;

  @Option(
      names = "--lowering",
      paramLabel = "NAME",
      description = "The set to hold to its bounds (default: " + LoweringSets.DEFAULT + ").")
  private String lowering = LoweringSets.DEFAULT;

  @Option(names = "--op", paramLabel = "OP", description = "Only this op; may be repeated.")
  private List<String> ops = new ArrayList<>();

  @Option(names = "--type", paramLabel = "T", description = "Only f32, f64, c64 or c128.")
  private @Nullable String type;

  @Option(
      names = "--full",
      description = "Look as hard as check does, f32 exhaustively (default: as check --quick).")
  private boolean full;

  @Option(names = "--samples", paramLabel = "N", description = "Search this many inputs.")
  private @Nullable String samples;

  @Mixin private ThreadsFlag threads = new ThreadsFlag();

  @Mixin private LimitFlags limitFlags = new LimitFlags();

  @Override
  public Integer call() {
    CheckOptions coverage = coverage();
    String set = Lookup.lowerings(lowering).name();
    List<Bound> bounds = bounds(set);
    List<Pair> pairs = folder == null ? List.of() : pairsIn(folder);
    Effort effort = threads.ulpgate().effort();
    out().print(AccuracyTable.head(set));
    List<Result> results = new ArrayList<>();
    for (Bound bound : bounds) {
      SetComparison comparison = SetComparison.of(set, bound, pairs, coverage, effort);
      results.add(comparison.own().result());
      out().print(AccuracyTable.row(comparison));
      out().flush();
    }
    out().print(AccuracyTable.legend(set));
    results.stream()
        .filter(result -> result.verdict() != Verdict.PASS)
        .forEach(result -> err().print(TextReport.of(result, false)));
    return ExitStatus.of(results);
  }

  private CheckOptions coverage() {
    if (samples == null) {
      return full ? CheckOptions.DEFAULT : CheckOptions.DEFAULT.with(CheckOptions.Depth.QUICK);
    }
    if (full) {
      throw new UsageException("give only one of --full and --samples");
    }
    return CheckOptions.DEFAULT.withSamples(CheckFlags.count(samples));
  }

  private List<Bound> bounds(String set) {
    if (Bound.of(set).isEmpty()) {
      throw new UsageException(
          set + " has no bounds; its errors stand beside those of each set that has");
    }
    List<String> names = ops.stream().map(Lookup::op).toList();
    List<Bound> chosen =
        Bound.of(set).stream()
            .filter(bound -> names.isEmpty() || names.contains(bound.op()))
            .filter(bound -> type == null || Lookup.type(type).equals(Lookup.type(bound.type())))
            .toList();
    String inType = type == null ? "" : " in " + type;
    for (String name : names) {
      if (chosen.stream().noneMatch(bound -> bound.op().equals(name))) {
        throw new UsageException("the table has no row for " + name + inType);
      }
    }
    if (chosen.isEmpty()) {
      throw new UsageException("the table has no row" + inType);
    }
    return chosen;
  }

  private List<Pair> pairsIn(Path path) {
    if (!Files.isDirectory(path)) {
      throw new UsageException(path + " is not a folder");
    }
    List<Pair> pairs = new ArrayList<>();
    for (Job job : Targets.of(path.toString()).withLimits(limitFlags.limits()).select().jobs()) {
      if (job.target() instanceof Pair pair) {
        pairs.add(pair);
      }
    }
    if (pairs.isEmpty()) {
      throw new UsageException(path + " holds no NAME.source.mlir and NAME.lowered.mlir");
    }
    return pairs;
  }
}
