package org.ulpgate.conformance.cli;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.lowering.builtin.LoweringSets;
import org.ulpgate.numerics.measure.Defect;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** {@code ulpgate completion}. */
@Command(name = "completion", description = "Prints a completion script for bash and zsh.")
final class CompletionCommand extends Subcommand {
  /** The labels of the operands that may name an op. */
  private static final Set<String> OP_LABELS = Set.of("OP", "WHAT");

  @Override
  public Integer call() {
    List<String> ops = Dialects.elementwise().stream().map(OpDefinition::name).toList();
    List<String> types =
        Dialects.elementwise().stream()
            .flatMap(op -> Modules.typesOf(op).stream())
            .map(ElementType::shortName)
            .distinct()
            .toList();
    List<String> defects =
        Stream.of(Defect.values()).map(kind -> kind.name().toLowerCase(Locale.ROOT)).toList();
    CommandLine parser = Main.parser();
    for (CommandLine line : parser.getSubcommands().values()) {
      CommandSpec command = line.getCommandSpec();
      offer(command, "--type", types);
      offer(command, "--lowering", LoweringSets.NAMES);
      offer(command, "--allow", defects);
      offerOps(command, ops);
    }
    out().print(AutoComplete.bash("ulpgate", parser));
    return ExitStatus.PASSED;
  }

  private static void offer(CommandSpec command, String name, List<String> values) {
    OptionSpec option = command.findOption(name);
    if (option != null) {
      command.remove(option).addOption(option.toBuilder().completionCandidates(values).build());
    }
  }

  private static void offerOps(CommandSpec command, List<String> ops) {
    if (command.positionalParameters().stream()
        .anyMatch(operand -> OP_LABELS.contains(operand.paramLabel()))) {
      command.addPositional(
          PositionalParamSpec.builder()
              .index("0")
              .paramLabel("OP")
              .completionCandidates(ops)
              .build());
    }
  }
}
