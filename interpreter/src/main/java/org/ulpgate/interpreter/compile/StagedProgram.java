package org.ulpgate.interpreter.compile;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.kernel.Bypass;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.Program;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.Step;

/**
 * Runs a kernel's stages in turn. Given ranges, it skips work whose results are constant or feed
 * only the arms that selects do not choose; those arms then read stale lanes, harmlessly.
 */
final class StagedProgram implements Program {
  private static final Stage.Bound NOTHING =
      new Stage.Bound() {
        @Override
        void run(int count) {}
      };

  /**
   * With an array's header, this sets neighbouring columns nine cache lines apart within a page.
   * Unpadded they would share a few cache sets, and each load would wait for stores whose addresses
   * end alike (4K aliasing). That made a loop of many columns up to four times slower.
   */
  private static final int PADDING_BYTES = 9 * 64 - 16;

  private final StagedKernel staged;
  private final Kernel kernel;
  private final @Nullable Column[] columns;
  private final int[] tallies;
  private final Stage.Bound[] stages;
  private final IntConsumer[] finishers;
  private final Stage.Bound[] current;
  private final Map<Map<Integer, Integer>, Stage.Bound> variants = new HashMap<>();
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
    List<IntConsumer> last = new ArrayList<>();
    for (int i = 0; i < outputs.size(); i++) {
      int step = kernel.outputs().get(i);
      if (columns[step] == null && kernel.step(step).primitive() != Primitive.CONSTANT) {
        columns[step] = outputs.get(i);
      } else {
        last.add(copier(step, outputs.get(i)));
      }
    }
    staged.uncountedTallies.forEach(tally -> last.add(counter(tally)));
    this.finishers = last.toArray(new IntConsumer[0]);
    this.stages =
        staged.parts.stream()
            .map(part -> part.stage().bind(this::column, tallies))
            .toArray(Stage.Bound[]::new);
    this.current = stages.clone();
  }

  private Column column(int index) {
    Column column = columns[index];
    if (column == null) {
      Step step = kernel.step(index);
      column = new Column(step.type(), TILE + PADDING_BYTES / (step.type().isWide() ? 8 : 4));
      if (step.primitive() == Primitive.CONSTANT) {
        column.fill(step.operation().constant());
      }
      columns[index] = column;
    }
    return column;
  }

  private IntConsumer copier(int step, Column target) {
    Column source = column(step);
    return kernel.step(step).primitive() == Primitive.UNIFORM
        ? count -> target.fill(source.get(0))
        : count -> source.copyTo(0, target, 0, count);
  }

  private IntConsumer counter(int tally) {
    int step = kernel.tallies().get(tally);
    Column source = column(step);
    if (kernel.step(step).primitive() == Primitive.UNIFORM
        || kernel.step(step).primitive() == Primitive.CONSTANT) {
      return count -> tallies[tally] = count * (int) source.get(0);
    }
    return count -> {
      tallies[tally] = 0;
      for (int lane = 0; lane < count; lane++) {
        tallies[tally] += (int) source.get(lane);
      }
    };
  }

  @Override
  public void run(int count) {
    for (Stage.Bound stage : current) {
      if (stage != NOTHING) {
        stage.run(count);
      }
    }
    for (IntConsumer finisher : finishers) {
      finisher.accept(count);
    }
  }

  @Override
  public int tally(int index) {
    return tallies[index];
  }

  @Override
  public void assume(List<Range> promised, long lanes) {
    List<Range> ranges = staged.keepsNumbering ? promised : List.of();
    Arrays.fill(needed, false);
    kernel.outputs().forEach(step -> needed[step] = true);
    kernel.tallies().forEach(step -> needed[step] = true);
    for (int i = stages.length - 1; i >= 0; i--) {
      current[i] =
          ranges.isEmpty() ? stages[i] : reduce(staged.parts.get(i), stages[i], ranges, lanes);
      current[i].assume(ranges);
    }
  }

  /** What is left to run of a stage. Fills in its constant results and marks what it reads. */
  private Stage.Bound reduce(
      StagedKernel.Part part, Stage.Bound whole, List<Range> ranges, long lanes) {
    if (part.counts()) {
      needAll(part, ranges);
      return whole;
    }
    SortedMap<Integer, Integer> varying = neededVarying(part, ranges);
    Stage.Bound reduced = varying.isEmpty() ? NOTHING : variants.get(varying);
    if (reduced == null && part.variants().merit(varying, lanes)) {
      reduced = variant(part, varying);
      variants.put(varying, reduced);
    }
    if (reduced == null) {
      needAll(part, ranges);
      return whole;
    }
    for (int result : part.results()) {
      if (needed[result] && ranges.get(result).isPoint()) {
        column(result).fill(ranges.get(result).lowBits());
      }
    }
    return reduced;
  }

  /** The needed steps that vary, each with its {@link Bypass}. Marks what they read. */
  private SortedMap<Integer, Integer> neededVarying(StagedKernel.Part part, List<Range> ranges) {
    SortedMap<Integer, Integer> varying = new TreeMap<>();
    for (int position = part.steps().size() - 1; position >= 0; position--) {
      int index = part.steps().get(position);
      if (needed[index] && !ranges.get(index).isPoint()) {
        int passedOn = Bypass.of(kernel.step(index), ranges);
        needOperands(kernel.step(index), passedOn);
        varying.put(index, passedOn);
      }
    }
    return varying;
  }

  /** Marks what the whole stage reads. Of its bypassed steps, only a select ignores an operand. */
  private void needAll(StagedKernel.Part part, List<Range> ranges) {
    for (int position = part.steps().size() - 1; position >= 0; position--) {
      int index = part.steps().get(position);
      Step step = kernel.step(index);
      if (needed[index]) {
        needOperands(
            step, step.primitive() == Primitive.SELECT ? Bypass.of(step, ranges) : Bypass.NONE);
      }
    }
  }

  /** The stage's other steps are constant or unchosen, so one value serves for each. */
  private Stage.Bound variant(StagedKernel.Part part, SortedMap<Integer, Integer> varying) {
    Map<Integer, Column> uniforms = new HashMap<>();
    for (int index : part.steps()) {
      if (!varying.containsKey(index)) {
        uniforms.put(index, new Column(kernel.step(index).type(), 1));
      }
    }
    Stage.Bound loop =
        staged
            .loop(List.copyOf(varying.keySet()), List.copyOf(uniforms.keySet()), varying)
            .bind(
                index -> uniforms.containsKey(index) ? uniforms.get(index) : column(index),
                tallies);
    return new Stage.Bound() {
      @Override
      public void run(int count) {
        loop.run(count);
      }

      @Override
      public void assume(List<Range> ranges) {
        uniforms.forEach((index, column) -> column.set(0, ranges.get(index).lowBits()));
      }
    };
  }

  /**
   * A select's condition is needed even if it is decided, since it guards the stages of its arms.
   */
  private void needOperands(Step step, int passedOn) {
    for (int k = 0; k < step.arity(); k++) {
      boolean guards = k == 0 && step.primitive() == Primitive.SELECT;
      needed[step.operand(k)] |= passedOn == Bypass.NONE || passedOn == step.operand(k) || guards;
    }
  }
}
