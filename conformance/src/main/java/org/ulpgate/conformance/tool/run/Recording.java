package org.ulpgate.conformance.tool.run;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.spec.Counts;
import org.ulpgate.conformance.spec.Evidence;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.spec.Refinement;
import org.ulpgate.conformance.spec.Work;
import org.ulpgate.conformance.spec.WorstCases;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.conformance.strategy.TileGrader;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Program;

/**
 * What a back end gave for one op, to be graded as a check grades a lowering. Each recorded result
 * is one more input, which the source ignores and the lowered program returns. So a witness shows
 * the back end's own value, even where an input occurs twice with two results.
 */
public final class Recording {
  private final Pair pair;
  private final ScalarFunction op;
  private final List<Tensor> tensors;

  /**
   * @param label stands where the name of a lowering would
   * @param module of one op, from {@code Modules.ofOneOp}
   * @param tensors of one shape: the op's operands, then its results
   */
  public Recording(String label, ModuleOp module, List<Tensor> tensors) {
    Region body = module.entry().body();
    List<Value> recorded = body.results().stream().map(due -> new Value("", due.type())).toList();
    List<Value> arguments = Stream.concat(body.arguments().stream(), recorded.stream()).toList();
    Op end = new Op("func.return", recorded, List.of(), Map.of(), List.of(), module.location());
    this.pair =
        new Pair(
            body.ops().get(0).name(),
            label,
            module(new Region(arguments, body.ops()), module.location()),
            module(new Region(arguments, List.of(end)), module.location()));
    this.op = Refinement.elementwise(module);
    this.tensors = List.copyOf(tensors);
  }

  private static ModuleOp module(Region body, Location at) {
    Type.Signature type =
        new Type.Signature(Value.types(body.arguments()), Value.types(body.results()));
    return ModuleOp.of(new FuncOp("main", type, Map.of(), body, at));
  }

  /** Grades the elements that the options' range and single input leave. */
  public Result score(CheckOptions options, Effort effort) {
    Problem problem =
        Refinement.of(
            Refinement.elementwise(pair.source()),
            Refinement.elementwise(pair.lowered()),
            options,
            op.kernel().inputCount());
    Trial trial = new Trial(op, problem, options, null, List.of());
    Evidence score = score(trial.grader(), chosen(trial, options), effort);
    Result result =
        score.counts().inputs() == 0
            ? pair.result(Verdict.UNDECIDED, "there is no element to score")
            : new Part(
                    pair.result(Verdict.UNDECIDED, null),
                    new Work(1, 1, 1, 0, false),
                    trial.measured(score, false, Optional.empty(), effort.engine()))
                .decided(true);
    return result.on(options.machine());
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
          TileGrader scorer = Trial.tiles(effort).make(effort.engine(), grader, worstCases);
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
