package org.ulpgate.interpreter.compile;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.ulpgate.interpreter.compile.Schedule.Guard;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Operation;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.Program;
import org.ulpgate.interpreter.kernel.Step;

/** One step, lane by lane, through its plain meaning; only in lanes where selects choose it. */
final class ScalarStage implements Stage {
  private static final int[] ALL_LANES = IntStream.range(0, Program.TILE).toArray();

  private final Kernel kernel;
  private final int index;
  private final Guard[] guards;

  ScalarStage(Kernel kernel, int index, List<Guard> guards) {
    this.guards =
        guards.stream()
            .filter(guard -> kernel.step(guard.condition()).primitive() != Primitive.UNIFORM)
            .toArray(Guard[]::new);
    this.kernel = kernel;
    this.index = index;
  }

  @Override
  public Lanes bind(IntFunction<Column> columns, int[] tallies) {
    return new Lanes(columns);
  }

  /** The step on its columns. */
  final class Lanes extends Bound {
    private final Step step = kernel.step(index);
    private final Operation operation = step.operation();
    private final Column[] operands = new Column[step.arity()];
    private final boolean[] uniform = new boolean[step.arity()];
    private final long[] values = new long[step.arity()];
    private final Column[] conditions = new Column[guards.length];
    private final int[] lanes = new int[Program.TILE];
    private final Column result;

    private Lanes(IntFunction<Column> columns) {
      for (int k = 0; k < operands.length; k++) {
        operands[k] = columns.apply(step.operand(k));
        uniform[k] = kernel.step(step.operand(k)).primitive() == Primitive.UNIFORM;
      }
      for (int k = 0; k < guards.length; k++) {
        conditions[k] = columns.apply(guards[k].condition());
      }
      this.result = columns.apply(index);
    }

    @Override
    public void run(int count) {
      int chosen = chosen(count, lanes);
      for (int i = 0; i < chosen; i++) {
        runLane(lanes[i]);
      }
    }

    /** Lists the lanes in which selects choose the step, and returns how many there are. */
    int chosen(int count, int[] lanes) {
      if (guards.length == 0) {
        System.arraycopy(ALL_LANES, 0, lanes, 0, count);
      }
      int left = count;
      int[] from = ALL_LANES;
      for (int k = 0; k < guards.length; k++) {
        int[] condition = (int[]) conditions[k].array();
        int unwanted = 1 - guards[k].value();
        int kept = 0;
        for (int i = 0; i < left; i++) {
          // Without a branch, which would be mispredicted half the time.
          int lane = from[i];
          lanes[kept] = lane;
          kept += (condition[lane] ^ unwanted) & 1;
        }
        left = kept;
        from = lanes;
      }
      return left;
    }

    /** Copies some lanes of an f64 operand next to each other. */
    void pack(int position, int[] lanes, int count, long[] into) {
      long[] from = (long[]) operands[position].array();
      int laneMask = uniform[position] ? 0 : -1;
      for (int i = 0; i < count; i++) {
        into[i] = from[lanes[i] & laneMask];
      }
    }

    private long operand(int position, int lane) {
      return operands[position].get(uniform[position] ? 0 : lane);
    }

    void runLane(int lane) {
      for (int k = 0; k < values.length; k++) {
        values[k] = operand(k, lane);
      }
      result.set(lane, operation.apply(values));
    }
  }
}
