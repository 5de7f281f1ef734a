package org.ulpgate.conformance.cli;

import java.util.concurrent.Callable;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.lowering.LoweringSet;
import org.ulpgate.interpreter.text.Source;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code ulpgate lower}. */
@Command(name = "lower", description = "Applies built-in lowerings and prints the MLIR.")
final class LowerCommand implements Callable<Integer> {
  @Spec
  @SuppressWarnings("NullAway.Init")
  private CommandSpec spec;

  @Parameters(paramLabel = "FILE", description = "MLIR text, or - for standard input.")
  private String file = "";

  @Option(
      names = "--lowering",
      paramLabel = "NAME",
      description = "The set of lowerings. Default: ${DEFAULT-VALUE}.")
  private String lowering = LoweringSet.DEFAULT;

  private boolean printed;

  @Override
  public Integer call() {
    LoweringSet set = Names.lowerings(lowering);
    return Sections.each(
        Source.read(file, Limits.DEFAULT),
        spec.commandLine().getErr(),
        module -> print(set.apply(module)));
  }

  private int print(LoweringSet.Lowered lowered) {
    String separator = printed ? "\n" + Source.SEPARATOR + "\n\n" : "";
    spec.commandLine().getOut().print(separator + Modules.print(lowered.module()));
    printed = true;
    lowered.declined().forEach(spec.commandLine().getErr()::println);
    return lowered.declined().isEmpty() ? ExitStatus.PASSED : ExitStatus.INCONCLUSIVE;
  }
}
