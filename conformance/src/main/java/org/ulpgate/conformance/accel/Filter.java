package org.ulpgate.conformance.accel;

import static org.ulpgate.interpreter.kernel.ScalarType.BOOL;
import static org.ulpgate.interpreter.kernel.ScalarType.F64;
import static org.ulpgate.interpreter.kernel.ScalarType.I32;

import java.util.ArrayList;
import java.util.List;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.strategy.Thresholds;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Program;
import org.ulpgate.numerics.format.FloatFormat;

/**
 * Holds a tile against estimates of its exact values. It decides nothing: it bounds each lane's
 * error, and sorts the lanes into those that are alike.
 */
final class Filter {
  /** Those of the {@link DefectKernel}. */
  final Column keys = Column.tile(I32);

  final Column errors = Column.tile(F64);
  final Column excess = Column.tile(F64);
  final Column normwise = Column.tile(F64);
  final List<Column> rounded;
  final KeyCounter keyCounter;

  private final Column bar = new Column(F64, 1);
  private final Column budgetBar = new Column(F64, 1);
  private final Program errorProgram;
  private final Program defectProgram;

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
        engine.compileWithAnyNaN(DefectKernel.of(grader)).bind(forDefects, List.of(keys));
    this.keyCounter = new KeyCounter(engine, keys);
  }

  /** The bars are those of {@link Thresholds#ofError} and {@link Thresholds#ofExcess}. */
  void run(int count, double forRanking, double forBudget) {
    bar.setDouble(0, forRanking);
    budgetBar.setDouble(0, forBudget);

    errorProgram.run(count);

    defectProgram.run(count);
  }

  /** How many lanes of a whole tile may have an error over a bar. */
  int overBars() {
    return errorProgram.tally(0);
  }

  /** How many lanes of a whole tile have a key that is like no other. */
  int unlike() {
    return defectProgram.tally(0);
  }

  int key(int lane) {
    return (int) keys.get(lane);
  }

  /** Whether a lane has a valid error that is over a bar, or a normwise one. */
  boolean isOverBars(int lane) {
    return (errors.getDouble(lane) > bar.getDouble(0)
            || excess.getDouble(lane) > budgetBar.getDouble(0)
            || normwise.getDouble(lane) >= 0)
        && hasError(lane);
  }

  boolean hasError(int lane) {
    return errors.getDouble(lane) >= 0
        && key(lane) != DefectKernel.IN_DOUBT
        && key(lane) < DefectKernel.FIRST_STATUS;
  }

  /** Among the lanes over a bar, that with the largest of some figures; -1 if there is none. */
  int worstLane(Column figures, int count) {
    int worst = -1;
    for (int lane = 0; lane < count; lane++) {
      if (isOverBars(lane) && (worst < 0 || figures.getDouble(lane) > figures.getDouble(worst))) {
        worst = lane;
      }
    }
    return worst;
  }
}
