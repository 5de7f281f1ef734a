package org.ulpgate.conformance.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.api.Report;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.job.Lookup;
import org.ulpgate.conformance.job.ReplayCommand;
import org.ulpgate.conformance.job.Sources;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.tool.run.Recording;
import org.ulpgate.conformance.tool.run.Reference;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.npy.Npy;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ulpgate score}. */
@Command(
    name = "score",
    description = "Grades the results that another back end gave.",
    customSynopsis = "ulpgate score SOURCE INPUTS.npy... OUTPUTS.npy [--type T]")
final class ScoreCommand implements Callable<Integer> {
  @Parameters(
      index = "0",
      paramLabel = "SOURCE",
      description = "An op that 'ulpgate list' shows, a formula or an MLIR file.")
  private String op = "";

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "FILE.npy",
      description = "One for each operand, then one for each result, all of one shape.")
  private List<String> files = new ArrayList<>();

  @Option(
      names = "--type",
      paramLabel = "T",
      description = "The operands' element type (default: the first file's dtype).")
  private @Nullable String type;

  @Option(names = "--function", paramLabel = "NAME", description = "The function of an MLIR file.")
  private @Nullable String function;

  @Mixin private CheckFlags flags = new CheckFlags();
  @Mixin private GradingFlags grading = new GradingFlags();
  @Mixin private LimitFlags limitFlags = new LimitFlags();

  /** The command, less the options of a check that choose inputs or say how to run them. */
  static CommandSpec spec() {
    CommandSpec spec = CommandSpec.forAnnotatedObject(new ScoreCommand());
    Stream.of(
            "--require",
            "--quick",
            "--exhaustive",
            "--samples",
            "--seed",
            "--fma",
            "--primitive-ulp")
        .map(spec::findOption)
        .forEach(spec::remove);
    return spec;
  }

  @Override
  public Integer call() {
    return limitFlags.limits().withStack(this::score);
  }

  private Integer score() {
    CheckOptions options = flags.options();
    String element = Sources.isFile(op) ? type : elementType().shortName();
    Reference source = Sources.reference(op, element, function, limitFlags.limits());
    Recording recording =
        new Recording(files.get(files.size() - 1), source, read(source.function()));
    List<String> operands = Sources.words(op, element, function);
    operands.addAll(1, files);
    operands.addAll(ReplayCommand.flagsOf(limitFlags.limits()));
    Reports.Destinations destinations = grading.open(operands);
    ProgressBar bar = grading.progressBar();
    Result result = recording.score(options, grading.ulpgate().withListener(bar).effort());
    bar.reset();
    Report report =
        Report.of("score", List.of(ReplayCommand.of("score", operands, options).addTo(result)));
    return destinations.publish(report, report.text(grading.isVerbose()));
  }

  private ElementType elementType() {
    if (type != null) {
      return Lookup.type(type);
    }
    Predicate<ElementType> isTaken =
        Sources.isFormula(op)
            ? ElementType::isFloat
            : Modules.typesOf(Objects.requireNonNull(Dialects.named(Lookup.op(op))))::contains;
    return Npy.elementOf(Path.of(files.get(0)))
        .filter(isTaken)
        .orElseThrow(
            () ->
                new UsageException(
                    op
                        + " does not take the dtype of "
                        + files.get(0)
                        + "; if it holds the bits of a type that NumPy lacks, name that with --type"));
  }

  private List<Tensor> read(ScalarFunction signature) {
    List<ElementType> types =
        Stream.concat(signature.arguments().stream(), signature.results().stream()).toList();
    if (files.size() != types.size()) {
      throw new UsageException(
          op
              + " needs "
              + types.size()
              + " files, "
              + signature.arguments().size()
              + " of inputs and "
              + signature.results().size()
              + " of outputs, not "
              + files.size());
    }
    List<Tensor> tensors = new ArrayList<>();
    for (int i = 0; i < types.size(); i++) {
      tensors.add(Npy.read(Path.of(files.get(i)), types.get(i), limitFlags.limits()));
      Shape shape = tensors.get(i).shape();
      if (!shape.equals(tensors.get(0).shape())) {
        throw new BadInputException(
            Location.of(files.get(i)),
            "the shape is " + shape + ", but " + files.get(0) + " has " + tensors.get(0).shape());
      }
    }
    return tensors;
  }
}
