package org.ulpgate.conformance.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.api.Ulpgate;
import org.ulpgate.conformance.tool.output.Output;
import org.ulpgate.interpreter.eval.Evaluator;
import org.ulpgate.interpreter.eval.Signatures;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.npy.Npy;
import org.ulpgate.interpreter.text.Arguments;
import org.ulpgate.interpreter.text.Source;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ulpgate run}. */
@Command(
    name = "run",
    description = "Runs a function and prints its results.",
    footer = {"", "Example: ulpgate run erf.mlir --arg '[0.5, 1]'"})
final class RunCommand extends Subcommand {

  @Parameters(paramLabel = "FILE", description = "MLIR text, or - for standard input.")
  private String file = "";

  @Option(
      names = "--function",
      paramLabel = "NAME",
      description = "Default: main, or else the only public function.")
  private @Nullable String functionName;

  @Option(
      names = "--arg",
      paramLabel = "X",
      description = "The next argument: a .npy file, or a literal such as 1.5 or [[1, 2]].")
  private List<String> arguments = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "FOLDER",
      description = "Write the results there as out0.npy, out1.npy and so on.")
  private @Nullable Path folder;

  @Mixin private LimitFlags limitFlags = new LimitFlags();

  private int resultCount;
  private boolean ran;

  @Override
  public Integer call() {
    Source source = Source.read(file, limitFlags.limits());
    int status = Sections.each(source, limitFlags.limits(), err(), this::section);
    if (!ran && status == ExitStatus.PASSED) {
      String wanted = functionName == null ? "to run" : "@" + name(functionName);
      throw new BadInputException(Location.of(source.name()), "there is no function " + wanted);
    }
    return status;
  }

  private static String name(String given) {
    return given.startsWith("@") ? given.substring(1) : given;
  }

  private int section(ModuleOp module) {
    if (module.functions().isEmpty()) {
      return ExitStatus.PASSED;
    }
    FuncOp function =
        functionName == null ? module.entry() : module.functions().get(name(functionName));
    if (function == null) {
      return ExitStatus.PASSED;
    }
    ran = true;
    Evaluator.requireSupported(module, function);
    List<Tensor> values = new ArrayList<>();
    for (ShapedType type : Signatures.parameters(function, arguments.size())) {
      values.add(argument(values.size(), type));
    }
    List<Path> targets = targets(function);
    Evaluator.Outcome outcome =
        new Ulpgate().withLimits(module.limits()).run(module, function.name(), values);
    for (int i = 0; i < outcome.results().size(); i++) {
      if (targets.isEmpty()) {
        out().println(outcome.results().get(i));
      } else {
        Output.save(targets.get(i), outcome.results().get(i));
      }
    }
    outcome.failures().forEach(err()::println);
    return outcome.failures().isEmpty() ? ExitStatus.PASSED : ExitStatus.FAILED;
  }

  private Tensor argument(int index, ShapedType type) {
    String text = arguments.get(index);
    return isFile(text)
        ? Npy.read(Path.of(text), type.element(), limitFlags.limits())
        : Arguments.parse(Source.of("argument " + index, text), type, limitFlags.limits());
  }

  private static boolean isFile(String argument) {
    return argument.toLowerCase(Locale.ROOT).endsWith(".npy");
  }

  /** The files for a function's results, refused before it runs if they cannot be written. */
  private List<Path> targets(FuncOp function) {
    if (folder == null) {
      return List.of();
    }
    List<String> inputs = arguments.stream().filter(RunCommand::isFile).toList();
    List<Path> targets = new ArrayList<>();
    for (int i = Signatures.results(function).size(); i > 0; i--) {
      targets.add(Output.in(folder, "out" + resultCount++ + ".npy", inputs));
    }
    return targets;
  }
}
