package org.ulpgate.interpreter.compile;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.Program;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Step;

/** A kernel as compiled stages that pass values through columns. */
final class StagedKernel implements Engine.Compiled {
  /**
   * A stage with its place in the kernel.
   *
   * @param results the steps whose columns it writes
   * @param counts whether it gives the condition of a tally
   */
  record Part(
      Stage stage, List<Integer> steps, List<Integer> results, boolean counts, Variants variants) {}

  final Kernel kernel;
  final List<Part> parts = new ArrayList<>();

  /** Whether steps are numbered as in the caller's kernel, so that its ranges apply. */
  final boolean keepsNumbering;

  /** The tallies that no loop counts; their conditions are in columns. */
  final List<Integer> uncountedTallies = new ArrayList<>();

  private final SimdEngine engine;
  private final BitSet results;
  private final BitSet exactNaNs;

  StagedKernel(SimdEngine engine, Kernel given, boolean canonicalNaNs) {
    this.engine = engine;
    this.kernel = given.folded();
    this.keepsNumbering = kernel.equals(given);
    List<Schedule.Group> groups = Schedule.of(kernel);
    this.results = results(groups);
    this.exactNaNs = canonicalNaNs ? exactNaNs() : new BitSet();
    BitSet inLoops = new BitSet();
    for (Schedule.Group group : groups) {
      List<Integer> steps = group.steps();
      boolean isLoop = Legalizer.accepts(kernel.step(steps.get(0)).operation());
      steps.forEach(step -> inLoops.set(step, isLoop));
      parts.add(
          new Part(
              isLoop ? loop(steps, List.of(), Map.of()) : laneByLane(group),
              steps,
              isLoop ? resultsAmong(steps) : steps,
              kernel.tallies().stream().anyMatch(steps::contains),
              new Variants(kernel, steps, engine.patience())));
    }
    for (int i = 0; i < kernel.tallies().size(); i++) {
      if (!inLoops.get(kernel.tallies().get(i))) {
        uncountedTallies.add(i);
      }
    }
  }

  /** A loop over some steps, to which the values of others are given as uniforms. */
  Stage loop(List<Integer> steps, List<Integer> uniforms, Map<Integer, Integer> bypasses) {
    return new LoopStage(engine, kernel, steps, uniforms, bypasses, resultsAmong(steps), exactNaNs);
  }

  private List<Integer> resultsAmong(List<Integer> steps) {
    return steps.stream().filter(results::get).toList();
  }

  private Stage laneByLane(Schedule.Group group) {
    int index = group.steps().get(0);
    Step step = kernel.step(index);
    ScalarStage lanes = new ScalarStage(kernel, index, group.guards());
    if (step.primitive() != Primitive.CALL) {
      return lanes;
    }
    ScalarType seenAs = seenAs(index);
    return seenAs.isWide()
        ? new WideCallStage(engine, step, index, lanes)
        : new CallStage(engine, kernel, index, seenAs, lanes);
  }

  /** A step's type; for an f64 that is only converted to one other, that. */
  private ScalarType seenAs(int index) {
    ScalarType own = kernel.step(index).type();
    if (!own.isWide() || kernel.outputs().contains(index)) {
      return own;
    }
    List<ScalarType> seen =
        kernel.steps().stream()
            .filter(
                user -> IntStream.range(0, user.arity()).anyMatch(k -> user.operand(k) == index))
            .map(
                user ->
                    user.primitive() == Primitive.CONVERT && user.type().format().isIeee()
                        ? user.type()
                        : own)
            .distinct()
            .toList();
    return seen.size() == 1 ? seen.get(0) : own;
  }

  @Override
  public Program bind(List<Column> inputs, List<Column> outputs) {
    return new StagedProgram(this, inputs, outputs);
  }

  /** The steps that are outputs or are used in another stage. */
  private BitSet results(List<Schedule.Group> stages) {
    int[] stageOf = new int[kernel.steps().size()];
    Arrays.fill(stageOf, -1);
    BitSet results = new BitSet();
    kernel.outputs().forEach(results::set);
    for (int stage = 0; stage < stages.size(); stage++) {
      stages.get(stage).guards().forEach(guard -> results.set(guard.condition()));
      for (int index : stages.get(stage).steps()) {
        stageOf[index] = stage;
        Step step = kernel.step(index);
        for (int k = 0; k < step.arity(); k++) {
          if (stageOf[step.operand(k)] != stage) {
            results.set(step.operand(k));
          }
        }
      }
    }
    return results;
  }

  /** The steps whose bits reach an output, a bitcast or a sign without passing arithmetic. */
  private BitSet exactNaNs() {
    BitSet seen = new BitSet();
    kernel.outputs().forEach(seen::set);
    for (int i = kernel.steps().size() - 1; i >= 0; i--) {
      Step step = kernel.step(i);
      boolean passesOn =
          switch (step.primitive()) {
            case BITCAST -> true;
            case SELECT, NEGATE, ABS, COPY_SIGN -> seen.get(i);
            default -> false;
          };
      for (int k = 0; passesOn && k < step.arity(); k++) {
        seen.set(step.operand(k));
      }
      if (step.primitive() == Primitive.COPY_SIGN) {
        seen.set(step.operand(1));
      }
    }
    return seen;
  }
}
