package org.ulpgate.interpreter.compile;

import static org.ulpgate.interpreter.kernel.ScalarType.BOOL;
import static org.ulpgate.interpreter.kernel.ScalarType.F64;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.estimate.DoubleDouble;
import org.ulpgate.interpreter.estimate.DoubleDoubleFunctions;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Program;
import org.ulpgate.interpreter.kernel.Step;

/**
 * A correctly rounded function in f64: a {@link DoubleDouble} ball rounds nearly all lanes, and the
 * oracle the rest. Such a ball is dear, so the lanes that selects choose are first packed together.
 */
final class WideCallStage implements Stage {
  private final SimdEngine engine;
  private final Step step;
  private final int index;
  private final ScalarStage oracle;

  WideCallStage(SimdEngine engine, Step step, int index, ScalarStage oracle) {
    this.engine = engine;
    this.step = step;
    this.index = index;
    this.oracle = oracle;
  }

  /** Gives the rounded value and whether it is sure. The only NaN that is sure is a constant. */
  private Optional<Kernel> estimate() {
    List<Expr> arguments = Stream.generate(() -> Expr.input(F64)).limit(step.arity()).toList();
    return DoubleDoubleFunctions.atFloats(step.operation().function(), arguments)
        .map(
            ball -> {
              Expr rounded = ball.roundedEnd(-1);
              Expr agree = rounded.asInteger().eq(ball.roundedEnd(1).asInteger());
              return Kernel.of(arguments, List.of(rounded, agree.and(ball.radius().isFinite())));
            });
  }

  @Override
  public Bound bind(IntFunction<Column> columns, int[] tallies) {
    return new Packing(oracle.bind(columns, tallies), columns.apply(index));
  }

  private final class Packing extends Bound {
    private final ScalarStage.Lanes lanes;
    private final Column result;
    private final int[] chosen = new int[Program.TILE];
    private final List<Column> packed = Column.tiles(Collections.nCopies(step.arity(), F64));
    private final Column rounded = Column.tile(F64);
    private final Column sure = Column.tile(BOOL);
    private @Nullable Program program;

    private boolean triedProgram;
    private long lanesSeen;
    private long lanesChosen;

    Packing(ScalarStage.Lanes lanes, Column result) {
      this.lanes = lanes;
      this.result = result;
    }

    @Override
    public void run(int count) {
      int size = lanes.chosen(count, chosen);
      lanesSeen += count;
      lanesChosen += size;
      if (!triedProgram && repaysCompiling()) {
        triedProgram = true;
        program =
            estimate()
                .map(
                    kernel -> engine.compileWithAnyNaN(kernel).bind(packed, List.of(rounded, sure)))
                .orElse(null);
      }
      if (program == null) {
        lanes.run(count);
        return;
      }
      for (int k = 0; k < packed.size(); k++) {
        lanes.pack(k, chosen, size, (long[]) packed.get(k).array());
      }
      program.run(size);
      unpack(size);
    }

    /** The loops are long, so they wait for work enough, done or foreseen, to repay the JIT. */
    private boolean repaysCompiling() {
      // The 64 tiles keep the first few from counting for too much.
      double foreseen = (double) engine.inputs() * lanesChosen / (lanesSeen + 64 * Program.TILE);
      return lanesChosen > engine.patience() / 8 || foreseen > engine.patience() / 2.0;
    }

    private void unpack(int size) {
      int[] isSure = (int[]) sure.array();
      long[] from = (long[]) rounded.array();
      long[] to = (long[]) result.array();
      for (int i = 0; i < size; i++) {
        if (isSure[i] != 0) {
          to[chosen[i]] = from[i];
        } else {
          lanes.runLane(chosen[i]);
        }
      }
    }
  }
}
