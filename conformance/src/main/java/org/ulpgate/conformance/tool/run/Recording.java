package org.ulpgate.conformance.tool.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.spec.Counts;
import org.ulpgate.conformance.spec.Evidence;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.Work;
import org.ulpgate.conformance.spec.WorstCases;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.conformance.strategy.TileGrader;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Program;

/**
 * What a back end gave for a source, to be graded as a check grades a lowering. A witness shows the
 * back end's own value, even where an input occurs twice with two results.
 */
public final class Recording {
  private final String label;
  private final Reference source;
  private final ScalarFunction op;
  private final List<Tensor> tensors;

  /**
   * @param label stands where the name of a lowering would
   * @param tensors of one shape: the source's arguments, then its results
   */
  public Recording(String label, Reference source, List<Tensor> tensors) {
    this.label = label;
    this.source = source;
    this.op = source.function();
    this.tensors = List.copyOf(tensors);
  }

  /** Grades the elements that the options' range and single input leave. */
  public Result score(CheckOptions given, Effort effort) {
    CheckOptions options = source.options(given);
    int count = op.results().size();
    Effort share = effort.oneOf(count, effort.engine());
    List<Part> parts = new ArrayList<>();
    for (int output = 0; output < count; output++) {
      Result open = source.result(label).ofOutput(count > 1 ? output : null, List.of());
      Trial trial = source.trial(output, source.problem(output, options), options);
      Evidence score = score(trial.grader(), chosen(trial, options), share);
      parts.add(
          score.counts().inputs() == 0
              ? Part.settled(open.with(Verdict.UNDECIDED, "there is no element to score", null))
              : new Part(
                  open,
                  new Work(1, 1, 1, 0, false),
                  trial.measured(score, false, Optional.empty(), List.of(), effort.engine())));
    }
    return new Findings(parts, options.machine()).result();
  }

  private int[] chosen(Trial trial, CheckOptions options) {
    IntStream positions = IntStream.range(0, tensors.get(0).count());
    int width = op.kernel().inputCount();
    if (!options.only().isEmpty()) {
      long[] only = Slot.parse(Slot.of(op.arguments()), options.only());
      positions = positions.filter(at -> Arrays.equals(Arrays.copyOf(row(at), width), only));
    }
    if (options.interval().isPresent()) {
      List<Expr> inputs = op.kernel().freshInputs();
      Kernel inside = Kernel.of(inputs, List.of(trial.isInside(inputs)));
      positions = positions.filter(at -> inside.evaluate(Arrays.copyOf(row(at), width))[0] != 0);
    }
    return positions.toArray();
  }

  private long[] row(int position) {
    long[] row = new long[op.kernel().inputCount() + op.kernel().outputs().size()];
    int next = 0;
    for (Tensor tensor : tensors) {
      next = tensor.get(position, row, next);
    }
    return row;
  }

  private Evidence score(Grader grader, int[] positions, Effort effort) {
    WorstCases worstCases = new WorstCases();
    List<Counts> byThread = Stream.generate(Counts::new).limit(effort.threads()).toList();
    effort.forEach(
        (positions.length + Program.TILE - 1) / Program.TILE,
        thread -> {
          TileGrader scorer = TrialRun.tiles(effort).make(effort.engine(), grader, worstCases);
          return tile -> {
            int start = tile * Program.TILE;
            int count = Math.min(Program.TILE, positions.length - start);
            for (int lane = 0; lane < count; lane++) {
              Column.scatter(row(positions[start + lane]), scorer.inputs(), lane);
            }
            scorer.runLowered(count);
            scorer.score(count, byThread.get(thread));
            effort.progress().advance((double) count / positions.length);
          };
        });
    Counts counts = new Counts();
    byThread.forEach(counts::add);
    return new Evidence(counts, worstCases);
  }
}
