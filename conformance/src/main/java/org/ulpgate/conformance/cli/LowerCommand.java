package org.ulpgate.conformance.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.lowering.LoweringSet;
import org.ulpgate.interpreter.lowering.pass.Passes;
import org.ulpgate.interpreter.lowering.tablegen.PatternFile;
import org.ulpgate.interpreter.text.Source;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code ulpgate lower}. */
@Command(name = "lower", description = "Applies lowerings and prints the MLIR.")
final class LowerCommand implements Callable<Integer> {
  @Spec
  @SuppressWarnings("NullAway.Init")
  private CommandSpec spec;

  @Parameters(paramLabel = "FILE", description = "MLIR text, or - for standard input.")
  private String file = "";

  @Option(
      names = "--lowering",
      paramLabel = "NAME",
      description =
          "The set of lowerings. Default: "
              + LoweringSet.DEFAULT
              + ", or none with --pass or --patterns.")
  private @Nullable String lowering;

  @Option(
      names = "--patterns",
      paramLabel = "FILE.td",
      description = "TableGen rewrite patterns to apply first.")
  private @Nullable String patterns;

  @Option(
      names = "--pass",
      paramLabel = "NAME[=OPTIONS]",
      description = "A pass to run after the lowerings, with options as mlir-opt spells them.")
  private List<String> passes = new ArrayList<>();

  private boolean printed;

  @Override
  public Integer call() {
    List<Passes.Pass> pipeline = new ArrayList<>();
    boolean classic = "classic".equalsIgnoreCase(lowering);
    if (patterns != null) {
      pipeline.add(patternsIn(patterns));
    }
    if (lowering != null || (passes.isEmpty() && patterns == null)) {
      pipeline.add(Passes.of(Names.lowerings(lowering == null ? LoweringSet.DEFAULT : lowering)));
    }
    for (String spelling : passes) {
      try {
        pipeline.add(Passes.parse(spelling, classic));
      } catch (IllegalArgumentException e) {
        throw new UsageException(String.valueOf(e.getMessage()));
      }
    }
    return Sections.each(
        Source.read(file, Limits.DEFAULT),
        spec.commandLine().getErr(),
        module -> print(Passes.run(pipeline, module)));
  }

  /** A pattern whose op is unknown might have applied, so it counts as declined. */
  private Passes.Pass patternsIn(String name) {
    if (name.equals("-") && file.equals("-")) {
      throw new UsageException(
          "only one of the program and the patterns can come from standard input");
    }
    PatternFile read = PatternFile.of(Source.read(name, Limits.DEFAULT));
    if (read.patterns().isEmpty()) {
      throw new UnsupportedException(Location.of(name), "there is no pattern to apply");
    }
    return module -> {
      LoweringSet.Lowered lowered = read.apply(module);
      List<String> declined = new ArrayList<>(lowered.declined());
      read.patterns().stream()
          .filter(pattern -> pattern.op().isEmpty())
          .forEach(pattern -> declined.add(pattern.problem().orElseThrow()));
      return new LoweringSet.Lowered(lowered.module(), lowered.rewritten(), declined);
    };
  }

  private int print(LoweringSet.Lowered lowered) {
    String separator = printed ? "\n" + Source.SEPARATOR + "\n\n" : "";
    spec.commandLine().getOut().print(separator + Modules.print(lowered.module()));
    printed = true;
    lowered.declined().forEach(spec.commandLine().getErr()::println);
    return lowered.declined().isEmpty() ? ExitStatus.PASSED : ExitStatus.INCONCLUSIVE;
  }
}
