package org.ulpgate.conformance.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.job.Lookup;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.conformance.tool.output.Output;
import org.ulpgate.conformance.tool.vectors.SelfCheck;
import org.ulpgate.conformance.tool.vectors.TestVectors;
import org.ulpgate.interpreter.compile.SimdEngine;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ulpgate vectors}. */
@Command(
    name = "vectors",
    description = "Writes an op's hardest inputs with their correctly rounded results.")
final class VectorsCommand extends Subcommand {
  private static final int MAX_COUNT = 1 << 20;

  @Parameters(paramLabel = "OP", description = "An op that 'ulpgate list' shows.")
  private String op = "";

  @Option(names = "--type", paramLabel = "T", required = true, description = "The element type.")
  private String type = "";

  @Option(
      names = "--out",
      paramLabel = "FOLDER",
      description = "Write inputs.npy and expected.npy, numbered from 0 where there are several.")
  private @Nullable Path folder;

  @Option(
      names = "--mlir",
      paramLabel = "FILE",
      description = "Write a StableHLO test that checks itself (default without --out: print it).")
  private @Nullable String mlir;

  @Option(names = "--count", paramLabel = "N", description = "How many inputs (default: 4096).")
  private int count = 4096;

  @Option(
      names = "--samples",
      paramLabel = "N",
      description = "Search this many inputs for those that are hard to round.")
  private @Nullable String samples;

  @Option(names = "--seed", paramLabel = "N", description = "The seed of the search (default: 1).")
  private long seed = CheckOptions.DEFAULT_SEED;

  @Override
  public Integer call() {
    if (count < 1 || count > MAX_COUNT) {
      throw new UsageException("--count takes a number from 1 to " + MAX_COUNT);
    }
    OptionalLong searched =
        samples == null ? OptionalLong.empty() : OptionalLong.of(CheckFlags.count(samples));
    ModuleOp module = Modules.ofOneOp(Lookup.op(op), Lookup.type(type));
    List<Path> files = files(module.entry().type());
    Output test = new Output(mlir == null && folder == null ? "-" : mlir, List.of());
    if (test.isWanted() && !op.contains("hlo.")) {
      throw new UsageException("a StableHLO test cannot hold " + op + "; give only --out FOLDER");
    }
    Effort effort =
        new Effort(
            SimdEngine.orPlain(),
            Runtime.getRuntime().availableProcessors(),
            Effort.Progress.SILENT);
    TestVectors vectors = TestVectors.of(module, count, seed, searched, effort);
    TestVectors comparable = vectors.withOneAnswer();
    if ((test.isWanted() ? comparable : vectors).count() == 0) {
      throw new UsageException("--count " + count + " leaves no input with one right result");
    }
    PrintWriter notes = test.isStandardOutput() ? err() : out();
    List<Tensor> tensors =
        Stream.concat(vectors.inputs().stream(), vectors.answers().stream()).toList();
    for (int i = 0; i < files.size(); i++) {
      Output.save(files.get(i), tensors.get(i));
      notes.println(files.get(i) + ": " + tensors.get(i).type());
    }
    if (test.isWanted()) {
      test.write(SelfCheck.of(op, comparable), out());
    }
    if (test.isWanted() && !test.isStandardOutput()) {
      notes.println(mlir + ": a test of " + comparable.count() + " inputs");
    }
    return ExitStatus.PASSED;
  }

  /** For the operands, then for the results. */
  private List<Path> files(Type.Signature signature) {
    List<Path> files = new ArrayList<>();
    for (String stem : folder == null ? List.<String>of() : List.of("inputs", "expected")) {
      int many = (stem.equals("inputs") ? signature.inputs() : signature.results()).size();
      for (int i = 0; i < many; i++) {
        files.add(
            Output.in(
                Objects.requireNonNull(folder), stem + (many == 1 ? "" : i) + ".npy", List.of()));
      }
    }
    return files;
  }
}
