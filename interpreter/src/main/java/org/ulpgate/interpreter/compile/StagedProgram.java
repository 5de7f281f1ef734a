package org.ulpgate.interpreter.compile;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.Program;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.Step;

/**
 * Runs a kernel's stages in turn. Given ranges, it skips each stage whose results are constant or
 * feed only the arms that selects do not choose; those arms then read stale lanes, harmlessly.
 */
final class StagedProgram implements Program {
  private final StagedKernel staged;
  private final Kernel kernel;
  private final @Nullable Column[] columns;
  private final int[] tallies;
  private final Stage.Bound[] stages;
  private final Stage.Bound[] finishers;
  private final boolean[] skipped;
  private final boolean[] needed;

  StagedProgram(StagedKernel staged, List<Column> inputs, List<Column> outputs) {
    this.staged = staged;
    this.kernel = staged.kernel;
    this.columns = new Column[kernel.steps().size()];
    this.needed = new boolean[columns.length];
    this.tallies = new int[kernel.tallies().size()];
    for (int i = 0; i < inputs.size(); i++) {
      columns[i] = inputs.get(i);
    }
    List<Stage.Bound> last = new ArrayList<>();
    for (int i = 0; i < outputs.size(); i++) {
      int step = kernel.outputs().get(i);
      if (columns[step] == null && kernel.step(step).primitive() != Primitive.CONSTANT) {
        columns[step] = outputs.get(i);
      } else {
        last.add(copier(step, outputs.get(i)));
      }
    }
    staged.uncountedTallies.forEach(tally -> last.add(counter(tally)));
    this.finishers = last.toArray(new Stage.Bound[0]);
    this.stages =
        staged.parts.stream()
            .map(part -> part.stage().bind(this::column, tallies))
            .toArray(Stage.Bound[]::new);
    this.skipped = new boolean[stages.length];
  }

  private Column column(int index) {
    Column column = columns[index];
    if (column == null) {
      Step step = kernel.step(index);
      column = Column.tile(step.type());
      if (step.primitive() == Primitive.CONSTANT) {
        column.fill(step.operation().constant());
      }
      columns[index] = column;
    }
    return column;
  }

  private Stage.Bound copier(int step, Column target) {
    Column source = column(step);
    return kernel.step(step).primitive() == Primitive.UNIFORM
        ? count -> target.fill(source.get(0))
        : count -> source.copyTo(0, target, 0, count);
  }

  private Stage.Bound counter(int tally) {
    int step = kernel.tallies().get(tally);
    Column source = column(step);
    boolean uniform = kernel.step(step).primitive() == Primitive.UNIFORM;
    return count -> {
      tallies[tally] = 0;
      for (int lane = 0; lane < count; lane++) {
        tallies[tally] += (int) source.get(uniform ? 0 : lane);
      }
    };
  }

  @Override
  public void run(int count) {
    for (int i = 0; i < stages.length; i++) {
      if (!skipped[i]) {
        stages[i].run(count);
      }
    }
    for (Stage.Bound finisher : finishers) {
      finisher.run(count);
    }
  }

  @Override
  public int tally(int index) {
    return tallies[index];
  }

  @Override
  public void assume(List<Range> promised) {
    List<Range> ranges = staged.keepsNumbering ? promised : List.of();
    Arrays.fill(needed, false);
    kernel.outputs().forEach(step -> needed[step] = true);
    kernel.tallies().forEach(step -> needed[step] = true);
    for (int i = stages.length - 1; i >= 0; i--) {
      skipped[i] = !ranges.isEmpty() && settle(staged.parts.get(i), ranges);
      if (!skipped[i]) {
        stages[i].assume(ranges);
      }
    }
  }

  /** Fills in a stage's needed results if all are constant; else marks its operands as needed. */
  private boolean settle(StagedKernel.Part part, List<Range> ranges) {
    boolean constant = !part.counts();
    for (int result : part.results()) {
      constant &= !needed[result] || ranges.get(result).isPoint();
    }
    if (constant) {
      for (int result : part.results()) {
        if (needed[result]) {
          column(result).fill(ranges.get(result).lowBits());
        }
      }
      return true;
    }
    for (int position = part.steps().size() - 1; position >= 0; position--) {
      int index = part.steps().get(position);
      if (needed[index]) {
        needOperands(kernel.step(index), ranges);
      }
    }
    return false;
  }

  private void needOperands(Step step, List<Range> ranges) {
    Range condition = ranges.get(step.operand(0));
    boolean decided = step.primitive() == Primitive.SELECT && condition.isPoint();
    int unchosen = !decided ? -1 : condition.low() != 0 ? 2 : 1;
    for (int k = 0; k < step.arity(); k++) {
      needed[step.operand(k)] |= k != unchosen;
    }
  }
}
