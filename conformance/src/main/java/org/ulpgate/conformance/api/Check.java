package org.ulpgate.conformance.api;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.backend.Backend;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.job.Job;
import org.ulpgate.conformance.job.Lookup;
import org.ulpgate.conformance.job.Pairs;
import org.ulpgate.conformance.job.Selection;
import org.ulpgate.conformance.job.Sources;
import org.ulpgate.conformance.job.Targets;
import org.ulpgate.conformance.tool.run.Target;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.lowering.LoweringSet;

/**
 * What to check, and with which options. It is immutable, and reads no file until it is run by
 * {@link Ulpgate#check}.
 */
public final class Check {
  private final Function<Limits, Selection> selection;
  private final CheckOptions options;

  private Check(Function<Limits, Selection> selection, CheckOptions options) {
    this.selection = selection;
    this.options = options;
  }

  /** Whatever {@code ulpgate check} can name. */
  public static Check of(Targets targets) {
    return new Check(limits -> targets.withLimits(limits).select(), CheckOptions.DEFAULT);
  }

  /** The default lowering of an op such as {@code chlo.erf}, in each type that it lowers. */
  public static Check op(String op) {
    return of(Targets.of(op));
  }

  /** The default lowering of an op in one type, such as {@code f32} or {@code c64}. */
  public static Check op(String op, String type) {
    return of(Targets.of(op).withType(type));
  }

  /** The lowering of an op by a built-in set, such as {@code accurate}. */
  public static Check op(String op, String type, String lowering) {
    return of(Targets.of(op).withType(type).withLowering(lowering));
  }

  /** The lowering of an op by a set of your own, such as one from {@link Ulpgate#lowering}. */
  public static Check op(String op, String type, LoweringSet lowering) {
    return ofJobs(
        () ->
            List.of(
                new Job(List.of(), Target.lowering(Lookup.op(op), Lookup.type(type), lowering))));
  }

  /** A lowered file against an op, in the file's element type. */
  public static Check against(String op, Path lowered) {
    return of(Targets.of(Lookup.op(op), lowered.toString()));
  }

  /** A lowered program against an op, in the program's element type. */
  public static Check against(String op, ModuleOp lowered) {
    return ofJobs(
        () -> Pairs.ofOp(Lookup.op(op), null, List.of(), Pairs.Functions.of(lowered), null));
  }

  /**
   * Compiled code against an op, a formula or an MLIR file.
   *
   * @param type the element type; a file has its own
   */
  public static Check against(String source, @Nullable String type, Backend backend) {
    return against(source, type, null, backend);
  }

  /** The same for one of a file's functions. */
  public static Check against(
      String source, @Nullable String type, @Nullable String function, Backend backend) {
    return new Check(
        limits ->
            new Selection(
                List.of(Sources.compiled(source, type, function, backend, limits)), List.of()),
        CheckOptions.DEFAULT);
  }

  /** A file before and after a pass. */
  public static Check pair(Path source, Path lowered) {
    return of(Targets.of(source.toString(), lowered.toString()));
  }

  /** A program before and after a pass; the result goes by the name. */
  public static Check pair(String name, ModuleOp source, ModuleOp lowered) {
    return ofJobs(
        () ->
            Pairs.of(
                name, List.of(), Pairs.Functions.of(source), Pairs.Functions.of(lowered), null));
  }

  /**
   * Each pair of NAME.source.mlir and NAME.lowered.mlir in a folder, or each pattern of a TableGen
   * file.
   */
  public static Check all(Path folderOrPatterns) {
    return of(Targets.of(folderOrPatterns.toString()));
  }

  private static Check ofJobs(Supplier<List<Job>> jobs) {
    return new Check(limits -> new Selection(jobs.get(), List.of()), CheckOptions.DEFAULT);
  }

  /** With other options than {@link CheckOptions#DEFAULT}, whose withers make them. */
  public Check with(CheckOptions other) {
    return new Check(selection, other);
  }

  /** What the check demands, and which inputs it tries. */
  public CheckOptions options() {
    return options;
  }

  Selection select(Limits limits) {
    return selection.apply(limits);
  }
}
