package org.ulpgate.conformance.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.job.Lookup;
import org.ulpgate.conformance.tool.output.Output;
import org.ulpgate.conformance.tool.rules.RuleChecker;
import org.ulpgate.conformance.tool.rules.RuleReport;
import org.ulpgate.conformance.tool.rules.RuleResult;
import org.ulpgate.interpreter.lowering.fold.Rules;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code ulpgate rules}. */
@Command(name = "rules", description = "Checks each fold and canonicalisation of arith.")
final class RulesCommand extends Subcommand {

  @Option(
      names = "--lowering",
      paramLabel = "NAME",
      description = "With classic, check the rules as MLIR once had them, not the corrected ones.")
  private @Nullable String lowering;

  @Option(names = "--json", paramLabel = "FILE", description = "Also write the results as JSON.")
  private @Nullable String json;

  @Override
  public Integer call() {
    String set = lowering == null ? null : Lookup.lowerings(lowering).name();
    Output jsonOutput = new Output(json, List.of());
    List<RuleResult> results =
        RuleChecker.check(Rules.all("classic".equals(set)), RuleChecker.TYPES, set);
    (jsonOutput.isStandardOutput() ? err() : out()).print(RuleReport.text(results));
    if (jsonOutput.isWanted()) {
      jsonOutput.write(RuleReport.json(results), out());
    }
    return ExitStatus.of(results.stream().map(RuleResult::result).toList());
  }
}
