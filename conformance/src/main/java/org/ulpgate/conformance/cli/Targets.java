package org.ulpgate.conformance.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.Pair;
import org.ulpgate.conformance.check.PairFiles;
import org.ulpgate.conformance.check.Target;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.lowering.LoweringSet;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The operands and options that say what is to be checked. */
final class Targets {
  /** A target, and the words that would ask for it alone. */
  record Job(List<String> operands, Target target) {}

  @Parameters(arity = "1..*", paramLabel = "WHAT", hidden = true)
  private List<String> operands = new ArrayList<>();

  @Option(
      names = "--type",
      paramLabel = "T",
      description = "The element type, such as f32 or c64 (default: each that the op takes).")
  private @Nullable String type;

  @Option(
      names = "--lowering",
      paramLabel = "NAME",
      description = "The built-in set (default: " + LoweringSet.DEFAULT + ").")
  private @Nullable String lowering;

  String first() {
    return operands.get(0);
  }

  /** Reads every file, so that a bad one is reported before any long work. */
  List<Job> jobs() {
    OpDefinition op = Dialects.named(first());
    String last = operands.get(operands.size() - 1);
    if (PatternTargets.isNamedBy(last)) {
      return patterns(last, op);
    }
    if (op != null && operands.size() == 1) {
      return builtIn(op);
    }
    boolean exists = first().equals("-") || Files.exists(Path.of(first()));
    if (op == null && !exists && !first().contains("/") && !first().endsWith(".mlir")) {
      throw new UsageException(
          "there is no op, file or folder named " + first() + "; 'ulpgate list' shows the ops");
    }
    if (type != null || lowering != null) {
      throw new UsageException(
          "--type and --lowering go with a built-in lowering; MLIR files bring their own");
    }
    if (Collections.frequency(operands, "-") > 1) {
      throw new UsageException("only one of the programs can come from standard input");
    }
    if (op != null) {
      return operands.stream().skip(1).map(this::lowering).toList();
    }
    if (operands.size() > 2) {
      throw new UsageException(
          "several lowered files go with an op: ulpgate check OP A.mlir B.mlir");
    }
    if (operands.size() == 2) {
      return List.of(job(PairFiles.of(first(), operands.get(1))));
    }
    if (exists && !Files.isDirectory(Path.of(first()))) {
      throw new UsageException(
          "a file is checked against an op or a source: ulpgate check OP|SOURCE.mlir " + first());
    }
    return PairFiles.in(Path.of(first())).stream().map(Targets::job).toList();
  }

  private List<Job> patterns(String operand, @Nullable OpDefinition op) {
    if (lowering != null) {
      throw new UsageException("give a TableGen file or --lowering, not both");
    }
    if (operands.size() > (op == null ? 1 : 2)) {
      throw new UsageException(
          "one TableGen file is checked at a time: ulpgate check [OP] FILE.td");
    }
    return new PatternTargets(operand).jobs(op, type == null ? null : Names.type(type));
  }

  /** A user's lowering of the op. Where there are several, each goes by its file. */
  private Job lowering(String file) {
    if (PatternTargets.isNamedBy(file)) {
      throw new UsageException("a TableGen file is checked alone: ulpgate check [OP] FILE.td");
    }
    Pair pair = Pair.ofOp(first(), Modules.read(file));
    String label = operands.size() > 2 ? file : null;
    return new Job(
        List.of(first(), file), new Pair(pair.name(), label, pair.source(), pair.lowered()));
  }

  private static Job job(PairFiles files) {
    return new Job(List.of(files.source(), files.lowered()), files.read());
  }

  private List<Job> builtIn(OpDefinition op) {
    LoweringSet set = Names.lowerings(lowering == null ? LoweringSet.DEFAULT : lowering);
    if (op.formula() == null) {
      throw new UsageException(
          first() + " cannot be checked by name alone; give a source and a lowered file");
    }
    List<ElementType> types = type == null ? Modules.typesOf(op) : List.of(Names.type(type));
    return types.stream()
        .map(
            each ->
                new Job(
                    List.of(first(), "--type", each.shortName(), "--lowering", set.name()),
                    Target.lowering(first(), each, set)))
        .toList();
  }
}
