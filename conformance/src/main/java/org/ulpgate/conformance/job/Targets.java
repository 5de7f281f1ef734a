package org.ulpgate.conformance.job;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.tool.run.Pair;
import org.ulpgate.conformance.tool.run.PairFiles;
import org.ulpgate.conformance.tool.run.Target;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.lowering.LoweringSet;
import org.ulpgate.interpreter.lowering.builtin.LoweringSets;
import org.ulpgate.interpreter.text.Source;

/**
 * What is to be checked, in the words of {@code ulpgate check}.
 *
 * @param operands an op; an op and lowered files; two files; a folder; or a TableGen file, after an
 *     op if only its patterns are wanted
 * @param type the element type, if not each that applies
 * @param lowering the name of a built-in set, if not the default
 * @param function the one function of the files to check, as {@code --function} takes it
 */
public record Targets(
    List<String> operands,
    @Nullable String type,
    @Nullable String lowering,
    @Nullable String function,
    Limits limits) {
  public Targets {
    operands = List.copyOf(operands);
    if (operands.isEmpty()) {
      throw new UsageException("name an op, a file or a folder to check");
    }
  }

  public static Targets of(String... operands) {
    return new Targets(List.of(operands), null, null, null, Limits.DEFAULT);
  }

  public Targets withType(@Nullable String name) {
    return new Targets(operands, name, lowering, function, limits);
  }

  public Targets withLowering(@Nullable String name) {
    return new Targets(operands, type, name, function, limits);
  }

  public Targets withFunction(@Nullable String name) {
    return new Targets(operands, type, lowering, name, limits);
  }

  public Targets withLimits(Limits other) {
    return new Targets(operands, type, lowering, function, other);
  }

  /** Reads every file, so that a bad one is reported before any long work. */
  public Selection select() {
    return limits.withStack(this::resolve);
  }

  /** As for two files, of texts that are already read. The results go by the name. */
  public List<Job> pair(String name, Source source, Source lowered) {
    return limited(Pairs.of(name, operands, functions(source), functions(lowered), function));
  }

  /** As for an op and a file, of a text that is already read. */
  public List<Job> againstOp(@Nullable String label, Source lowered) {
    return limited(Pairs.ofOp(first(), label, operands, functions(lowered), function));
  }

  private Pairs.Functions functions(Source text) {
    return Pairs.Functions.of(text, limits);
  }

  private List<Job> limited(List<Job> jobs) {
    return jobs.stream().map(job -> job.under(limits)).toList();
  }

  private Selection resolve() {
    OpDefinition op = Dialects.named(first());
    if (function != null
        && ((op != null && operands.size() == 1)
            || PatternTargets.isNamedBy(operands.get(operands.size() - 1)))) {
      throw new UsageException("--function picks a function of an MLIR file");
    }
    if (op != null && operands.size() == 1) {
      return builtIn(op);
    }
    List<Job> jobs = inFiles(op);
    return new Selection(
        jobs,
        jobs.isEmpty()
            ? List.of("nothing to check: no NAME.source.mlir in " + first())
            : List.of());
  }

  private String first() {
    return operands.get(0);
  }

  private List<Job> inFiles(@Nullable OpDefinition op) {
    String last = operands.get(operands.size() - 1);
    if (PatternTargets.isNamedBy(last)) {
      return patterns(last, op);
    }
    if (operands.size() == 2 && Sources.isFormula(first()) && type == null && lowering == null) {
      return limited(
          Sources.ofFormula(first(), last, functions(Source.read(last, limits)), function));
    }
    if (Sources.isFormula(first())) {
      throw new UsageException(
          "a formula goes with one lowered file, which brings its type, or with compiled code");
    }
    boolean exists = first().equals("-") || Files.exists(Path.of(first()));
    if (op == null && !exists && !first().contains("/") && !first().matches(".*\\.(mlir|ll)")) {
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
      return operands.stream().skip(1).flatMap(file -> usersLowering(file).stream()).toList();
    }
    if (operands.size() > 2) {
      throw new UsageException(
          "several lowered files go with an op: ulpgate check OP A.mlir B.mlir");
    }
    if (operands.size() == 2) {
      return jobs(PairFiles.of(first(), operands.get(1)));
    }
    if (exists && !Files.isDirectory(Path.of(first()))) {
      return limited(Sources.alone(first(), functions(Source.read(first(), limits)), function));
    }
    return PairFiles.in(Path.of(first())).stream().flatMap(files -> jobs(files).stream()).toList();
  }

  private List<Job> patterns(String operand, @Nullable OpDefinition op) {
    if (lowering != null) {
      throw new UsageException("give a TableGen file or --lowering, not both");
    }
    if (operands.size() > (op == null ? 1 : 2)) {
      throw new UsageException(
          "one TableGen file is checked at a time: ulpgate check [OP] FILE.td");
    }
    return limited(
        new PatternTargets(operand, limits).jobs(op, type == null ? null : Lookup.type(type)));
  }

  /** A user's lowering of the op. Where there are several, each goes by its file. */
  private List<Job> usersLowering(String file) {
    if (PatternTargets.isNamedBy(file)) {
      throw new UsageException("a TableGen file is checked alone: ulpgate check [OP] FILE.td");
    }
    return narrowed(first(), file)
        .againstOp(operands.size() > 2 ? file : null, Source.read(file, limits));
  }

  private List<Job> jobs(PairFiles files) {
    return narrowed(files.source(), files.lowered())
        .pair(
            files.name(),
            Source.read(files.source(), limits),
            Source.read(files.lowered(), limits));
  }

  private Targets narrowed(String source, String lowered) {
    return new Targets(List.of(source, lowered), type, lowering, function, limits);
  }

  private Selection builtIn(OpDefinition op) {
    LoweringSet set = Lookup.lowerings(lowering == null ? LoweringSets.DEFAULT : lowering);
    if (op.formula() == null) {
      throw new UsageException(
          first() + " cannot be checked by name alone; give a source and a lowered file");
    }
    List<Job> lowered = new ArrayList<>();
    Map<String, Job> declined = new LinkedHashMap<>();
    for (ElementType each : type == null ? Modules.typesOf(op) : List.of(Lookup.type(type))) {
      List<String> words = List.of(first(), "--type", each.shortName(), "--lowering", set.name());
      Job job = new Job(words, Target.lowering(first(), each, set)).under(limits);
      if (job.target() instanceof Pair) {
        lowered.add(job);
      } else {
        declined.put(each.shortName(), job);
      }
    }
    if (lowered.isEmpty()) {
      return new Selection(List.copyOf(declined.values()), List.of());
    }
    String note =
        "not checked: "
            + set.name()
            + " does not lower "
            + first()
            + " for "
            + String.join(", ", declined.keySet());
    return new Selection(lowered, declined.isEmpty() ? List.of() : List.of(note));
  }
}
