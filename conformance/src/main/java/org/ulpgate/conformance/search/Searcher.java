package org.ulpgate.conformance.search;

import static org.ulpgate.interpreter.kernel.Program.TILE;

import java.util.List;
import org.ulpgate.conformance.generate.Choices;
import org.ulpgate.conformance.generate.Inputs;
import org.ulpgate.conformance.score.Counts;
import org.ulpgate.conformance.score.Judge;
import org.ulpgate.conformance.score.Leaders;
import org.ulpgate.conformance.score.Shape;
import org.ulpgate.conformance.score.TileScorer;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.oracle.Parity;

/** One thread of a search: it fills a tile, may move it onto roots, and scores it. */
final class Searcher {
  /** Writes the input of one lane. */
  interface Source {
    void draw(int lane, long[] input);
  }

  private static final int CLUSTER = 8;

  final Counts counts = new Counts();

  private final Inputs inputs;
  private final Shape shape;
  private final TileScorer tiles;
  private final List<Column> columns;
  private final int outputCount;
  private final long[] input;

  Searcher(Engine engine, Judge judge, Leaders leaders, Inputs inputs, Shape shape) {
    this.inputs = inputs;
    this.shape = shape;
    this.tiles = new TileScorer(engine, judge, leaders);
    this.columns = tiles.inputs();
    this.outputCount = judge.subject().outputCount();
    this.input = new long[inputs.size()];
  }

  void fill(int count, Source source) {
    for (int lane = 0; lane < count; lane++) {
      source.draw(lane, input);
      for (int i = 0; i < input.length; i++) {
        columns.get(i).set(lane, input[i]);
      }
    }
  }

  /**
   * Like {@link #fill}, but most lanes are the last one drawn with some low bits changed. Drawing
   * costs more than scoring, and it is the low bits that decide how the roundings fall.
   */
  void fillInClusters(int count, Choices choices, Source source) {
    for (int lane = 0; lane < count; lane++) {
      boolean drawn = lane % CLUSTER == 0;
      if (drawn) {
        source.draw(lane, input);
      }
      for (int i = 0; i < input.length; i++) {
        columns.get(i).set(lane, drawn ? input[i] : inputs.jitter(i, input[i], choices));
      }
    }
  }

  void score(int count) {
    tiles.runLowered(count);
    tiles.score(count, false, counts);
  }

  /**
   * Moves each lane along one axis to where a result changes sign, if there is such a place nearby.
   * Relative error is at its worst there, and all lanes are bisected at once.
   */
  void moveOntoRoots(Choices choices) {
    int axis = choices.below(input.length);
    Column moving = columns.get(axis);
    Column result = tiles.results().get(choices.below(outputCount));
    ScalarType type = moving.type();
    int reach = type.isFloat() ? type.format().fractionBits() + 1 : type.width() - 2;
    long[] near = new long[TILE];
    long[] far = new long[TILE];
    for (int lane = 0; lane < TILE; lane++) {
      near[lane] = moving.get(lane);
      long other = inputs.patterns(axis).moved(near[lane], (choices.flip() ? 1L : -1L) << reach);
      far[lane] = inputs.range(axis).contains(other) ? other : near[lane];
    }
    tiles.runLowered(TILE);
    boolean[] negative = new boolean[TILE];
    for (int lane = 0; lane < TILE; lane++) {
      negative[lane] = isNegative(result, lane);
    }
    for (int halving = 0; halving <= reach; halving++) {
      for (int lane = 0; lane < TILE; lane++) {
        moving.set(lane, Landmarks.halfway(type, near[lane], far[lane]));
      }
      tiles.runLowered(TILE);
      for (int lane = 0; lane < TILE; lane++) {
        (isNegative(result, lane) == negative[lane] ? near : far)[lane] = moving.get(lane);
      }
    }
    for (int lane = 0; lane < TILE; lane++) {
      moving.set(lane, choices.flip() ? near[lane] : far[lane]);
    }
  }

  private static boolean isNegative(Column column, int lane) {
    return column.type().ordinal(column.get(lane)) < 0;
  }

  /** Compares the tile just scored with the next smaller magnitudes and with the negatives. */
  void probeShape(int count) {
    if (!shape.isMonotone() && shape.parity() == Parity.NONE) {
      return;
    }
    Column x = columns.get(0);
    Column y = tiles.results().get(0);
    long sign = x.type().format().signMask();
    long[] points = new long[count];
    long[] results = new long[count];
    for (int lane = 0; lane < count; lane++) {
      points[lane] = x.get(lane);
      results[lane] = y.get(lane);
      x.set(lane, shape.trendInto(points[lane]) == 0 ? points[lane] : points[lane] - 1);
    }
    tiles.runLowered(count);
    for (int lane = 0; lane < count; lane++) {
      if (shape.breaksOrder(points[lane], y.get(lane), results[lane])) {
        counts.orderBreaks().add(new long[] {points[lane]}, 1);
      }
      x.set(lane, points[lane] ^ sign);
    }
    tiles.runLowered(count);
    for (int lane = 0; lane < count && shape.parity() != Parity.NONE; lane++) {
      if (!x.type().isNaN(points[lane]) && shape.breaksSymmetry(results[lane], y.get(lane))) {
        counts.symmetryBreaks().add(new long[] {points[lane] & ~sign}, 1);
      }
    }
  }
}
