package org.ulpgate.conformance.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.tool.output.Output;
import org.ulpgate.interpreter.eval.Evaluator;
import org.ulpgate.interpreter.eval.Observer;
import org.ulpgate.interpreter.eval.Signatures;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Tensor;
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
      description =
          "The next argument: a literal such as [[1, 2]], a .npy file or FILE.npz:NAME. FILE.npz gives all its arrays.")
  private List<String> arguments = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "FOLDER",
      description = "Write the results there as out0.npy, out1.npy and so on.")
  private @Nullable Path folder;

  @Option(
      names = "--trace",
      paramLabel = "FOLDER",
      description = "Write the value of every op there, as FUNCTION.NAME.npy.")
  private @Nullable Path traceFolder;

  @Mixin private LimitFlags limitFlags = new LimitFlags();

  private final Map<String, Integer> traced = new HashMap<>();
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
    List<Tensor> values = RunArguments.read(arguments, function, module.limits());
    List<Path> targets = targets(function);
    Evaluator.Outcome outcome = Evaluator.run(module, function, values, module.limits(), tracer());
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

  /** A value that comes again, in a loop or another call, gets -2, -3 and so on after its name. */
  private @Nullable Observer tracer() {
    Path into = traceFolder;
    if (into == null) {
      return null;
    }
    List<String> inputs = RunArguments.files(arguments);
    return (function, op, result, value) -> {
      String name = (function.name() + "." + result.name()).replaceAll("[^\\w.]|^\\.", "_");
      // Some file systems ignore case.
      int count = traced.merge(name.toLowerCase(Locale.ROOT), 1, Integer::sum);
      Output.save(Output.in(into, name + (count == 1 ? "" : "-" + count) + ".npy", inputs), value);
    };
  }

  /** The files for a function's results, refused before it runs if they cannot be written. */
  private List<Path> targets(FuncOp function) {
    if (folder == null) {
      return List.of();
    }
    List<String> inputs = RunArguments.files(arguments);
    List<Path> targets = new ArrayList<>();
    for (int i = Signatures.results(function).size(); i > 0; i--) {
      targets.add(Output.in(folder, "out" + resultCount++ + ".npy", inputs));
    }
    return targets;
  }
}
