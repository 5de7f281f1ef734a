package org.ulpgate.conformance.result;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.kernel.MachineModel;

/**
 * The outcome of one check or one test file.
 *
 * @param type the element type that was checked
 * @param lowering the name of the built-in lowering, if one was checked
 * @param message the reason for the verdict, where figures do not give it
 * @param figures absent if nothing was measured
 * @param machine the model of the machine that a check ran on
 * @param replay a command that shows a failure again, on one input
 * @param output of a function of several results, the one that the figures are of
 * @param byOutput the outcome for each of those, of which this is the gravest; else empty
 * @param unlowered the ops of the source that the lowered program still has
 * @param body of a pair that is raised to several plain ones, the one that the figures are of
 */
public record Result(
    String name,
    @Nullable String type,
    @Nullable String lowering,
    Verdict verdict,
    @Nullable String message,
    @Nullable Figures figures,
    @Nullable MachineModel machine,
    @Nullable String replay,
    @Nullable Integer output,
    List<Result> byOutput,
    List<String> unlowered,
    int body) {
  public Result(
      String name,
      @Nullable String type,
      @Nullable String lowering,
      Verdict verdict,
      @Nullable String message,
      @Nullable Figures figures) {
    this(
        name, type, lowering, verdict, message, figures, null, null, null, List.of(), List.of(), 0);
  }

  public Result on(MachineModel machineModel) {
    return new Result(
        name,
        type,
        lowering,
        verdict,
        message,
        figures,
        machineModel,
        replay,
        output,
        byOutput,
        unlowered,
        body);
  }

  public Result withReplay(@Nullable String command) {
    return new Result(
        name, type, lowering, verdict, message, figures, machine, command, output, byOutput,
        unlowered, body);
  }

  /** The same check with another outcome. */
  public Result with(Verdict outcome, @Nullable String reason, @Nullable Figures measured) {
    return new Result(
        name, type, lowering, outcome, reason, measured, machine, replay, output, byOutput,
        unlowered, body);
  }

  /** As the outcome for one result of a function, which keeps some ops of its source. */
  public Result ofOutput(@Nullable Integer index, List<String> keptOps) {
    return new Result(
        name, type, lowering, verdict, message, figures, machine, replay, index, byOutput, keptOps,
        body);
  }

  public Result ofBody(int index) {
    return new Result(
        name, type, lowering, verdict, message, figures, machine, replay, output, byOutput,
        unlowered, index);
  }

  public Result withOutputs(List<Result> each) {
    return new Result(
        name, type, lowering, verdict, message, figures, machine, replay, output, each, unlowered,
        body);
  }

  /** One for each result of the function. */
  public List<Result> outputs() {
    return byOutput.isEmpty() ? List.of(this) : byOutput;
  }

  /** What was checked, such as {@code chlo.erf f32 (classic) [fma]}. */
  public String title() {
    return name
        + (type == null ? "" : " " + type)
        + (lowering == null ? "" : " (" + lowering + ")")
        + (machine == null || machine.equals(MachineModel.IEEE)
            ? ""
            : " [" + machine.label() + "]");
  }

  /** A result that is no more than a verdict. */
  public static Result of(String name, Verdict verdict, @Nullable String message) {
    return new Result(name, null, null, verdict, message, null);
  }
}
