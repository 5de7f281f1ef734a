package org.ulpgate.conformance.cli;

import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.tool.gate.Annotations;
import org.ulpgate.conformance.tool.gate.Gate;
import org.ulpgate.conformance.tool.gate.GateResult;
import org.ulpgate.conformance.tool.gate.GateShard;
import org.ulpgate.conformance.tool.gate.MarkdownReport;
import org.ulpgate.conformance.tool.gate.Outcome;
import org.ulpgate.conformance.tool.gate.Setup;
import org.ulpgate.conformance.tool.gate.Status;
import org.ulpgate.conformance.tool.gate.baseline.Baseline;
import org.ulpgate.conformance.tool.gate.config.GateFile;
import org.ulpgate.conformance.tool.gate.config.Starter;
import org.ulpgate.conformance.tool.output.Output;
import org.ulpgate.conformance.tool.report.JsonReport;
import org.ulpgate.conformance.tool.report.JunitReport;
import org.ulpgate.conformance.tool.report.Wording;
import org.ulpgate.conformance.tool.report.html.HtmlReport;
import org.ulpgate.conformance.tool.shard.ShardFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ulpgate gate}. */
@Command(
    name = "gate",
    description = "Runs the checks of a gate file, and fails if any is worse than its baseline.")
final class GateCommand extends Subcommand {

  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description = "The gate file, or its folder (default: " + GateFile.DEFAULT_NAME + ").")
  private String operand = GateFile.DEFAULT_NAME;

  @Option(names = "--init", description = "Write a first gate file for what its folder holds.")
  private boolean init;

  @Option(names = "--update", description = "Record the results as the baseline.")
  private boolean update;

  @Option(
      names = "--loosen",
      description = "Let --update record what is worse, and drop what has vanished.")
  private boolean loosen;

  @Option(
      names = "--cache",
      paramLabel = "FOLDER",
      description = "Where results are kept (default: .ulpgate-cache beside the gate file).")
  private @Nullable String cache;

  @Option(names = "--fresh", description = "Measure again what is in the cache.")
  private boolean fresh;

  @Option(
      names = "--markdown",
      paramLabel = "FILE",
      description = "Also write a before-and-after table for a pull request.")
  private @Nullable String markdown;

  @Option(names = "--github", description = "Also print annotations for GitHub Actions.")
  private boolean github;

  @Mixin private ShardFlag shardFlag = new ShardFlag();
  @Mixin private GradingFlags grading = new GradingFlags();
  @Mixin private LimitFlags limitFlags = new LimitFlags();

  @Override
  public Integer call() {
    Path given = Path.of(operand);
    Path file = Files.isDirectory(given) ? given.resolve(GateFile.DEFAULT_NAME) : given;
    if (init) {
      return start(file);
    }
    if (loosen && !update) {
      throw new UsageException("--loosen goes with --update");
    }
    if (update && shardFlag.shard().isPresent()) {
      throw new UsageException("--update needs every check, so it takes no --shard");
    }
    if (Files.notExists(file)) {
      throw new UsageException("there is no " + file + "; 'ulpgate gate --init' writes one");
    }
    ProgressBar bar = grading.progressBar();
    Optional<Path> folder = Optional.ofNullable(cache).map(Path::of);
    Setup setup = new Setup(grading.ulpgate(), limitFlags.limits(), bar, folder, !fresh, update);
    return new Run(Gate.load(file, setup), bar).toEnd();
  }

  private int start(Path file) {
    if (line().getParseResult().matchedOptions().size() > 1) {
      throw new UsageException("--init takes no other option");
    }
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw new UsageException(file + " exists already");
    }
    if (!file.toString().endsWith(".toml")) {
      throw new UsageException("--init takes a folder or a .toml file, not " + file);
    }
    Output output = new Output(file.toString(), List.of());
    Starter starter = Starter.beside(file);
    output.write(starter.text(), out());
    out().print(starter.advice(file));
    return starter.isEmpty() ? ExitStatus.INCONCLUSIVE : ExitStatus.PASSED;
  }

  /** One run of a gate. Its outputs are refused, if at all, before any work is done. */
  private final class Run {
    private final Gate gate;
    private final ProgressBar bar;
    private final Reports.Destinations reports;
    private final Output table;
    private final Output baseline;
    private final PrintWriter text;

    Run(Gate gate, ProgressBar bar) {
      this.gate = gate;
      this.bar = bar;
      List<String> inputs = new ArrayList<>(gate.inputs());
      String baselineFile = gate.baselineFile().toAbsolutePath().toString();
      this.baseline = new Output(update ? baselineFile : null, inputs);
      inputs.add(baselineFile);
      this.reports = grading.open(inputs);
      this.table = new Output(markdown, inputs);
      Output.requireDistinct(baseline, reports.json(), reports.junit(), reports.html(), table);
      this.text = table.isStandardOutput() ? err() : reports.text();
    }

    int toEnd() {
      Optional<GateShard> share = shardFlag.shard().map(shard -> new GateShard(gate, shard));
      List<String> names = share.map(GateShard::names).orElseGet(gate::names);
      gate.prepare(names);
      List<Outcome> outcomes = new ArrayList<>();
      for (String name : names) {
        Outcome outcome = gate.run(name);
        bar.reset();
        outcomes.add(outcome);
        text.print(outcome.text(grading.isVerbose()));
        if (!outcome.cached()) {
          text.flush();
        }
      }
      GateResult results = new GateResult(outcomes);
      long cached = outcomes.stream().filter(Outcome::cached).count();
      text.println(results.summary() + (cached == 0 ? "" : " (" + cached + " from the cache)"));
      try {
        Optional<ShardFile> file = share.map(part -> part.file(results));
        file.ifPresent(part -> text.println(part.reminder()));
        int status =
            share.isPresent()
                ? ExitStatus.of(share.get().verdict(results))
                : update ? record(results) : conclude(results);
        publish(results, file);
        return status;
      } finally {
        text.flush();
      }
    }

    private int conclude(GateResult results) {
      if (gate.baseline().isEmpty()) {
        text.println(
            "There is no baseline, so only budgets count. --update records today's figures.");
      } else if (results.loosenings() > results.count(Status.BROKEN)) {
        text.println("If that is intended, --update --loosen records it.");
      } else if (results.count(Status.IMPROVED) + results.count(Status.NEW) > 0) {
        text.println("--update records what is new or improved, so that it stays so.");
      }
      if (gate.baseline().filter(read -> read.format() == 1).isPresent()) {
        text.println(
            "The baseline holds no programs, so a search can miss what got worse. --update adds them.");
      }
      noteIfNothingChecked(results);
      return ExitStatus.of(results.verdict());
    }

    private void noteIfNothingChecked(GateResult results) {
      if (!results.hasCheckedSomething()) {
        text.println("Nothing could be checked.");
      }
    }

    private int record(GateResult results) {
      Path file = gate.baselineFile();
      if (results.count(Status.BROKEN) > 0) {
        text.println(file + " is not written: a command that fails cannot be recorded.");
        return ExitStatus.FAILED;
      }
      if (gate.baseline().isPresent() && results.loosenings() > 0 && !loosen) {
        String count = Wording.count(results.loosenings(), "check");
        text.println(
            file + " is not written: it would be looser for " + count + ". --loosen allows that.");
        return ExitStatus.FAILED;
      }
      Baseline next = results.baseline();
      if (gate.baseline().map(Baseline::text).equals(Optional.of(next.text()))) {
        text.println(file + " is up to date.");
      } else {
        baseline.write(next.text(), out());
        text.println(
            "Recorded " + Wording.count(next.entries().size(), "check") + " in " + file + ".");
      }
      noteIfNothingChecked(results);
      return results.hasCheckedSomething() ? ExitStatus.PASSED : ExitStatus.INCONCLUSIVE;
    }

    private void publish(GateResult results, Optional<ShardFile> share) {
      if (github) {
        String workspace = Objects.requireNonNullElse(System.getenv("GITHUB_WORKSPACE"), "");
        text.print(Annotations.of(results, Path.of(workspace)));
      }
      List<Outcome> outcomes = results.outcomes();
      List<String> names = outcomes.stream().map(Outcome::name).toList();
      reports.write(
          reports.json(),
          () -> share.map(ShardFile::json).orElseGet(() -> JsonReport.of(results.all())));
      reports.write(reports.junit(), () -> JunitReport.of("ulpgate gate", results.all(), names));
      reports.write(
          reports.html(), () -> HtmlReport.of(outcomes.stream().map(gate::checked).toList()));
      table.append(MarkdownReport.of(results), out());
    }
  }
}
