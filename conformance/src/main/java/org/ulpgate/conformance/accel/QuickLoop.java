package org.ulpgate.conformance.accel;

import static org.ulpgate.interpreter.kernel.Expr.select;
import static org.ulpgate.interpreter.kernel.Program.TILE;
import static org.ulpgate.interpreter.kernel.ScalarType.F32;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.spec.Classifier;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Program;

/**
 * One way for the {@link QuickScorer} to screen a tile. Its tallies count the lanes that pass,
 * those of them that are correctly rounded and, where equal bits are demanded, those that differ.
 */
abstract class QuickLoop {
  /** As a number of steps: the lane did not pass. */
  static final int REFUSED = (int) F32.format().nanBits();

  /** How many steps each result is from the correct rounding; see {@link #REFUSED}. */
  final Column steps;

  final Classifier classifier;
  final TileScorer tiles;
  final QuickBlock block;
  final double absFloor;
  private final Engine engine;

  /** All that the loops of one thread share. */
  record Shared(Engine engine, Grader grader, TileScorer tiles, QuickBlock block, Column steps) {}

  Ceiling ceiling = Ceiling.NONE;
  boolean needsOwnRun;
  private @Nullable Program compiled;

  private boolean hasOwnRun;

  QuickLoop(Shared shared) {
    this.engine = shared.engine;
    this.tiles = shared.tiles;
    this.block = shared.block;
    this.steps = shared.steps;
    this.classifier = shared.grader.classifier();
    this.absFloor = shared.grader.budget().absFloor();
  }

  /** Prepares for the current block; false if it cannot serve. */
  abstract boolean begin();

  /** For the inputs from one on. */
  abstract void readBars(long[] first);

  abstract Program compile();

  /** Prepares for a new tile. */
  void prepare() {
    hasOwnRun = false;
  }

  /** No lane that passed is further from the correct rounding. */
  double mostSteps() {
    return Double.POSITIVE_INFINITY;
  }

  final Program program() {
    if (compiled == null) {
      compiled = compile();
    }
    return compiled;
  }

  /** Returns how many lanes it refused. */
  final int run() {
    if (needsOwnRun && !hasOwnRun) {
      tiles.runSource(TILE);
      hasOwnRun = true;
    }
    program().run(TILE);
    return TILE - program().tally(0);
  }

  final Program compile(
      List<Expr> inputs, List<Column> columns, Expr isPlain, Expr apart, Expr differs) {
    Expr counted = select(isPlain, apart, apart.likeBits(REFUSED));
    Kernel kernel =
        Kernel.of(
            inputs,
            List.of(counted),
            Stream.of(isPlain, counted.eq(apart.like(0)), isPlain.and(differs))
                .limit(classifier.demandsEqualBits() ? 3 : 2)
                .toList());
    return engine.compileWithAnyNaN(kernel).bind(columns, List.of(steps));
  }
}
