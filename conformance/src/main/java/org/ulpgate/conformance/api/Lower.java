package org.ulpgate.conformance.api;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.job.Lookup;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.lowering.LoweringSet;
import org.ulpgate.interpreter.lowering.c.CHeader;
import org.ulpgate.interpreter.lowering.pass.Passes;
import org.ulpgate.interpreter.lowering.tablegen.PatternFile;
import org.ulpgate.interpreter.lowering.tablegen.PatternWriter;
import org.ulpgate.interpreter.text.Source;

/**
 * An immutable pipeline of patterns, lowerings and passes, as {@code ulpgate lower} runs it. Unlike
 * {@link Ulpgate#lower}, it does what it can and names the ops that it had to leave.
 */
public final class Lower {
  public static final Lower NOTHING = new Lower(List.of(), false);

  private final List<Passes.Pass> steps;
  private final boolean classic;

  private Lower(List<Passes.Pass> steps, boolean classic) {
    this.steps = steps;
    this.classic = classic;
  }

  /** A built-in set as TableGen patterns. */
  public static String asTableGen(String lowering) {
    return PatternWriter.print(Lookup.lowerings(lowering));
  }

  /** Only the patterns that a program needs. */
  public static String asTableGen(String lowering, ModuleOp program) {
    return PatternWriter.print(Lookup.lowerings(lowering), program);
  }

  /** The functions that a portable set spells in exactly specified ops alone, as a C header. */
  public static String asC(String lowering) {
    LoweringSet set = Lookup.lowerings(lowering);
    if (!set.name().startsWith("portable")) {
      throw new UsageException(
          "only portable and portable-fma keep their bounds in C; " + set.name() + " does not");
    }
    return CHeader.print(set);
  }

  /**
   * Then a built-in set. Only {@code classic} means to leave no complex value, so only it names the
   * ops that keep one alive; the passes after it keep their classic faults.
   */
  public Lower thenLowering(String name) {
    LoweringSet set = Lookup.lowerings(name);
    boolean isClassic = set.name().equals("classic");
    return then(isClassic ? Passes.of(set) : set::apply, isClassic);
  }

  /** Then a pass, with its options as mlir-opt spells them. */
  public Lower thenPass(String spelling) {
    try {
      return then(Passes.parse(spelling, classic), classic);
    } catch (IllegalArgumentException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }

  /** Then the patterns of a TableGen file, which is read at once. */
  public Lower thenPatterns(String file, Limits limits) {
    PatternFile read = PatternFile.of(Source.read(file, limits), limits);
    if (read.patterns().isEmpty()) {
      throw new UnsupportedException(Location.of(file), "there is no pattern to apply");
    }
    return then(module -> applied(read, module), classic);
  }

  public LoweringSet.Lowered apply(ModuleOp module) {
    return module.limits().withStack(() -> Passes.run(steps, module));
  }

  private Lower then(Passes.Pass step, boolean isClassic) {
    return new Lower(Stream.concat(steps.stream(), Stream.of(step)).toList(), isClassic);
  }

  /** A pattern whose op is unknown might have applied, so it counts as declined. */
  private static LoweringSet.Lowered applied(PatternFile file, ModuleOp module) {
    LoweringSet.Lowered lowered = file.apply(module);
    List<String> declined = new ArrayList<>(lowered.declined());
    file.patterns().stream()
        .filter(pattern -> pattern.op().isEmpty())
        .forEach(pattern -> declined.add(pattern.problem().orElseThrow()));
    return new LoweringSet.Lowered(lowered.module(), lowered.rewritten(), declined);
  }
}
