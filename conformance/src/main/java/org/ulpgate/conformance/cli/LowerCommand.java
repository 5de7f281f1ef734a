package org.ulpgate.conformance.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.api.Lower;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.lowering.LoweringSet;
import org.ulpgate.interpreter.lowering.builtin.LoweringSets;
import org.ulpgate.interpreter.text.Source;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ulpgate lower}. */
@Command(
    name = "lower",
    description = "Applies lowerings and prints the MLIR, or prints them as TableGen or C.")
final class LowerCommand extends Subcommand {

  @Parameters(
      paramLabel = "FILE",
      arity = "0..1",
      description = "MLIR text, or - for standard input.")
  private @Nullable String file;

  @Option(
      names = "--emit",
      paramLabel = "FORM",
      description =
          "mlir (the default); td: the set itself as TableGen patterns, with a FILE only those that it needs; or c: a portable set as a C header.")
  private String emit = "mlir";

  @Option(
      names = "--lowering",
      paramLabel = "NAME",
      description =
          "The set of lowerings. Default: "
              + LoweringSets.DEFAULT
              + "; none with --pass or --patterns; portable with --emit c.")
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

  @Mixin private LimitFlags limitFlags = new LimitFlags();

  private boolean printed;

  @Override
  public Integer call() {
    return switch (emit) {
      case "mlir" -> printProgram();
      case "td" -> printPatterns();
      case "c" -> printHeader();
      default -> throw new UsageException("--emit takes mlir, td or c, not '" + emit + "'");
    };
  }

  private String set() {
    return lowering == null ? LoweringSets.DEFAULT : lowering;
  }

  private int printPatterns() {
    if (patterns != null || !passes.isEmpty()) {
      throw new UsageException(
          "--emit td prints a built-in set, so it takes no --patterns or --pass");
    }
    Limits limits = limitFlags.limits();
    String text =
        file == null
            ? Lower.asTableGen(set())
            : Lower.asTableGen(set(), Modules.read(file, limits));
    out().print(text);
    return ExitStatus.PASSED;
  }

  private int printHeader() {
    if (file != null || patterns != null || !passes.isEmpty()) {
      throw new UsageException(
          "--emit c prints a built-in set, so it takes no FILE, --patterns or --pass");
    }
    out().print(Lower.asC(lowering == null ? "portable" : lowering));
    return ExitStatus.PASSED;
  }

  private int printProgram() {
    if (file == null) {
      throw new UsageException("name a FILE to lower, or - for standard input");
    }
    Limits limits = limitFlags.limits();
    Lower pipeline = pipeline(limits);
    return Sections.each(
        Source.read(file, limits), limits, err(), module -> print(pipeline.apply(module)));
  }

  private Lower pipeline(Limits limits) {
    if ("-".equals(patterns) && "-".equals(file)) {
      throw new UsageException(
          "only one of the program and the patterns can come from standard input");
    }
    Lower pipeline =
        patterns == null ? Lower.NOTHING : Lower.NOTHING.thenPatterns(patterns, limits);
    if (lowering != null || (passes.isEmpty() && patterns == null)) {
      pipeline = pipeline.thenLowering(set());
    }
    for (String spelling : passes) {
      pipeline = pipeline.thenPass(spelling);
    }
    return pipeline;
  }

  private int print(LoweringSet.Lowered lowered) {
    String separator = printed ? "\n" + Source.SEPARATOR + "\n\n" : "";
    out().print(separator + Modules.print(lowered.module()));
    printed = true;
    lowered.declined().forEach(err()::println);
    return lowered.declined().isEmpty() ? ExitStatus.PASSED : ExitStatus.INCONCLUSIVE;
  }
}
