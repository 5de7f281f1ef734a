package org.ulpgate.conformance.cli;

import java.util.ArrayList;
import java.util.List;
import org.ulpgate.conformance.api.Report;
import org.ulpgate.conformance.api.Ulpgate;
import org.ulpgate.conformance.tool.shard.ShardFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ulpgate merge}. */
@Command(name = "merge", description = "Joins the shards of a run into the result of the whole.")
final class MergeCommand extends Subcommand {

  @Parameters(
      arity = "1..*",
      paramLabel = "SHARD.json",
      description = "The --json file of each --shard I/N, in any order.")
  private List<String> files = new ArrayList<>();

  @Mixin private Reports reports = new Reports();
  @Mixin private WitnessFlag witnesses = new WitnessFlag();

  @Option(
      names = {"-v", "--verbose"},
      description = "Show the histogram and every region.")
  private boolean verbose;

  @Override
  public Integer call() {
    Reports.Destinations destinations = reports.open(line(), null, files);
    Report report =
        Ulpgate.mergeFiles(files.stream().map(ShardFile::read).toList(), witnesses.folder);
    return destinations.publish(report, report.text(verbose));
  }
}
