package org.ulpgate.conformance.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.api.Conform;
import org.ulpgate.conformance.api.Report;
import org.ulpgate.conformance.api.Ulpgate;
import org.ulpgate.conformance.job.Lookup;
import org.ulpgate.conformance.tool.suite.Exclusions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ulpgate conform}. */
@Command(name = "conform", description = "Runs MLIR files that check themselves.")
final class ConformCommand extends Subcommand {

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

  @Mixin private ShardFlag shardFlag = new ShardFlag();
  @Mixin private Reports reports = new Reports();
  @Mixin private LimitFlags limitFlags = new LimitFlags();

  @Override
  public Integer call() {
    Conform suite =
        new Conform(
            paths,
            lowering == null ? null : Lookup.lowerings(lowering),
            exclusionFile == null ? Exclusions.NONE : Exclusions.read(exclusionFile));
    List<String> inputs =
        Stream.concat(suite.files().stream(), Stream.ofNullable(exclusionFile)).toList();
    Reports.Destinations destinations = reports.open(line(), null, inputs);
    Ulpgate ulpgate = new Ulpgate().withLimits(limitFlags.limits());
    Report report =
        shardFlag
            .shard()
            .map(shard -> ulpgate.conform(suite, shard))
            .orElseGet(() -> ulpgate.conform(suite));
    return destinations.publish(report, report.text(false));
  }
}
