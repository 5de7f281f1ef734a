package org.ulpgate.conformance.accel;

import static org.ulpgate.interpreter.kernel.ScalarType.BOOL;
import static org.ulpgate.interpreter.kernel.ScalarType.F32;
import static org.ulpgate.interpreter.kernel.ScalarType.F64;
import static org.ulpgate.interpreter.kernel.ScalarType.I32;

import java.util.ArrayList;
import java.util.List;
import org.ulpgate.conformance.spec.Counts;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Program;
import org.ulpgate.numerics.format.FloatFormat;

/**
 * Holds a tile against estimates of its exact values. It decides nothing: it bounds each lane's
 * error, and marks every lane that may need a closer look.
 */
final class Filter {
  /** Of {@link DefectKernel#ORDINARY} and its like. */
  final Column states = Column.tile(I32);

  final Column steps = Column.tile(F32);
  final Column errors = Column.tile(F64);
  final Column excess = Column.tile(F64);
  final Column normwise = Column.tile(F64);
  final List<Column> rounded;

  private final Column bar = new Column(F64, 1);
  private final Column budgetBar = new Column(F64, 1);
  private final Program errorProgram;
  private final Program defectProgram;
  private final StepCounter stepCounter;

  /** Reads the results of the lowered program and of the source's own run. */
  Filter(Engine engine, Grader grader, List<Column> got, List<Column> own, Estimator estimator) {
    this.rounded = Column.tiles(grader.problem().source().outputTypes());
    Column unbounded = Column.tile(BOOL);
    List<Column> forErrors = new ArrayList<>(List.of(bar, budgetBar));
    List<Column> ofErrors = new ArrayList<>(List.of(errors, excess, unbounded));
    List<Column> forDefects = new ArrayList<>(List.of(unbounded));
    for (int i = 0; i < rounded.size(); i++) {
      List<Column> results = List.of(got.get(i), own.get(i));
      List<Column> ends = List.of(rounded.get(i), Column.tile(rounded.get(i).type()));
      forErrors.addAll(results);
      forErrors.addAll(
          List.of(estimator.heads.get(i), estimator.tails.get(i), estimator.radii.get(i)));
      ofErrors.addAll(ends);
      forDefects.addAll(results);
      forDefects.addAll(ends);
    }
    forDefects.addAll(got.subList(rounded.size(), got.size()));
    if (grader.problem().hasComplexResult()) {
      ofErrors.add(normwise);
    } else {
      normwise.fill(FloatFormat.F64.encode(-1));
    }
    this.errorProgram = engine.compileWithAnyNaN(ErrorKernel.of(grader)).bind(forErrors, ofErrors);
    this.defectProgram =
        engine.compileWithAnyNaN(DefectKernel.of(grader)).bind(forDefects, List.of(states, steps));
    this.stepCounter = new StepCounter(engine, steps);
  }

  /** The bars are those of {@link Thresholds#ofError} and {@link Thresholds#ofExcess}. */
  void run(int count, double forRanking, double forBudget) {
    bar.setDouble(0, forRanking);
    budgetBar.setDouble(0, forBudget);
    errorProgram.run(count);
    defectProgram.run(count);
  }

  /** Whether no lane of a whole tile needs a look of its own. */
  boolean isPlain() {
    return errorProgram.tally(0) == 0 && defectProgram.tally(0) == 0;
  }

  boolean isUnderBars(int lane) {
    double error = errors.getDouble(lane);
    return error <= bar.getDouble(0)
        && excess.getDouble(lane) <= budgetBar.getDouble(0)
        && normwise.getDouble(lane) < 0;
  }

  /** How many lanes of a whole tile have one of the {@link DefectKernel#TALLIED} defects. */
  int tallied(int defect) {
    return defectProgram.tally(defect + 1);
  }

  /** Sorts a whole, plain tile into the histogram. */
  void countSteps(Counts counts) {
    stepCounter.count(0, Program.TILE, Double.POSITIVE_INFINITY, counts);
  }

  /** The lane with the largest valid error. */
  int worstLane(int count) {
    int worst = 0;
    double largest = -1;
    for (int lane = 0; lane < count; lane++) {
      if (errors.getDouble(lane) > largest && states.get(lane) != DefectKernel.IN_DOUBT) {
        worst = lane;
        largest = errors.getDouble(lane);
      }
    }
    return worst;
  }
}
