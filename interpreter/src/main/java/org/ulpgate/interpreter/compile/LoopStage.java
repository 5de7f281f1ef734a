package org.ulpgate.interpreter.compile;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.kernel.Bypass;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Step;

/** Steps fused into one generated loop. */
final class LoopStage implements Stage {
  private final PrimedLoop primed;

  /** The steps whose columns the loop reads, then those that it writes. */
  private final List<Integer> columnSteps = new ArrayList<>();

  private final int[] ownTallies;

  /**
   * Compiles some steps of a kernel.
   *
   * @param uniforms earlier steps to be read as one value for all lanes
   * @param bypasses for some steps, their {@link Bypass}
   * @param results the steps whose values are needed after the stage
   * @param exactNaNs the steps whose NaN bits may be seen
   */
  LoopStage(
      SimdEngine engine,
      Kernel kernel,
      List<Integer> steps,
      List<Integer> uniforms,
      Map<Integer, Integer> bypasses,
      List<Integer> results,
      BitSet exactNaNs) {
    List<Expr> inputs = new ArrayList<>();
    Map<Integer, Expr> values = new HashMap<>();
    IntFunction<Expr> valueOf =
        index -> values.computeIfAbsent(index, i -> read(kernel, i, uniforms.contains(i), inputs));
    for (int index : steps) {
      int passedOn = bypasses.getOrDefault(index, Bypass.NONE);
      if (passedOn != Bypass.NONE) {
        values.put(index, valueOf.apply(passedOn));
        continue;
      }
      Step step = kernel.step(index);
      List<Expr> operands = new ArrayList<>();
      for (int k = 0; k < step.arity(); k++) {
        operands.add(valueOf.apply(step.operand(k)));
      }
      values.put(index, Legalizer.legalize(step.operation(), operands, exactNaNs.get(index)));
    }
    columnSteps.addAll(results);
    List<Expr> outputs = results.stream().map(i -> Legalizer.store(valueOf.apply(i))).toList();
    List<Integer> positions = new ArrayList<>();
    List<Expr> tallies = new ArrayList<>();
    for (int i = 0; i < kernel.tallies().size(); i++) {
      if (steps.contains(kernel.tallies().get(i))) {
        positions.add(i);
        tallies.add(valueOf.apply(kernel.tallies().get(i)));
      }
    }
    this.ownTallies = positions.stream().mapToInt(Integer::intValue).toArray();
    this.primed = engine.loop(Kernel.of(inputs, outputs, tallies).folded());
  }

  private Expr read(Kernel kernel, int index, boolean uniform, List<Expr> inputs) {
    Step step = kernel.step(index);
    if (step.primitive() == Primitive.CONSTANT) {
      return Legalizer.constant(step.type(), step.operation().constant());
    }
    ScalarType stored = Legalizer.stored(step.type());
    Expr input =
        uniform || step.primitive() == Primitive.UNIFORM
            ? Expr.uniform(stored)
            : Expr.input(stored);
    inputs.add(input);
    columnSteps.add(index);
    return Legalizer.load(step.type(), input);
  }

  @Override
  public Bound bind(IntFunction<Column> columns, int[] tallies) {
    Object[] arrays = columnSteps.stream().map(step -> columns.apply(step).array()).toArray();
    int[] counts = new int[ownTallies.length];
    primed.expect();
    return new Bound() {
      private @Nullable Loop loop;

      @Override
      public void run(int count) {
        if (loop == null) {
          loop = primed.get();
        }
        loop.run(arrays, count, counts);
        for (int i = 0; i < counts.length; i++) {
          tallies[ownTallies[i]] = counts[i];
        }
      }
    };
  }
}
