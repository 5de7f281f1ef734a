package org.ulpgate.conformance.strategy;

import java.util.List;
import org.ulpgate.conformance.spec.Counts;
import org.ulpgate.conformance.spec.Evidence;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.spec.WorstCases;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Program;

/** Runs tiles of inputs for one thread, and brings every lane to the grader. */
public class TileGrader {
  /** Makes one of these, or one that gives the same evidence sooner. */
  public interface Factory {
    TileGrader make(Engine engine, Grader grader, WorstCases worstCases);
  }

  protected final Grader grader;
  protected final WorstCases worstCases;
  protected final List<Column> inputs;
  protected final List<Column> got;
  private final Program lowered;

  public TileGrader(Engine engine, Grader grader, WorstCases worstCases) {
    Problem problem = grader.problem();
    this.grader = grader;
    this.worstCases = worstCases;
    this.inputs = Column.tiles(problem.inputTypes());
    this.got = Column.tiles(problem.lowered().outputTypes());
    this.lowered = problem.implementation().compile(engine).bind(inputs, got);
  }

  /** For the caller to fill. */
  public List<Column> inputs() {
    return inputs;
  }

  /** What the lowered program gave in the last run. */
  public List<Column> results() {
    return got;
  }

  public Program lowered() {
    return lowered;
  }

  public void runLowered(int count) {
    lowered.run(count);
  }

  /** Grades the lanes of the last run. */
  public void score(int count, Counts counts) {
    long[] input = new long[inputs.size()];
    for (int lane = 0; lane < count; lane++) {
      Column.gather(inputs, lane, input);
      new Evidence(counts, worstCases).add(input, grader.grade(input));
    }
  }
}
