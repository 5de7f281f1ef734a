package org.ulpgate.conformance.strategy.search;

import java.util.List;
import org.ulpgate.conformance.spec.Called;
import org.ulpgate.conformance.spec.Counts;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.GraphProperties;
import org.ulpgate.conformance.spec.WorstCases;
import org.ulpgate.conformance.strategy.TileGrader;
import org.ulpgate.conformance.strategy.generate.Choices;
import org.ulpgate.conformance.strategy.generate.Inputs;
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
  final WorstCases worstCases = new WorstCases();

  private final Inputs inputs;
  private final GraphProperties shape;
  private final TileGrader tiles;
  private final List<Column> columns;
  private final int outputCount;
  private final long[] input;

  Searcher(Engine engine, Grader grader, Inputs inputs, TileGrader.Factory factory) {
    this.inputs = inputs;
    this.shape = new GraphProperties(grader.problem());

    this.tiles = factory.make(engine, grader, worstCases);
    this.columns = tiles.inputs();
    this.outputCount = grader.problem().outputCount();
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
    tiles.score(count, counts);
  }

  /** Scores only the lanes that a ration admits, which come to the front, and counts them. */
  int score(int count, Ration ration, double progress) {
    tiles.runLowered(count);
    List<Column> all = tiles.lowered() instanceof Called.Tiles calls ? calls.columns() : columns;
    int kept = ration.admit(all, tiles.results(), count, progress);
    if (kept == count) {
      tiles.score(count, counts);
    } else if (kept > 0) {
      score(kept);
    }
    return kept;
  }

  /**
   * Moves each lane along one axis to where a result changes sign, if there is such a place nearby.
   * Relative error is at its worst there, and all lanes are bisected at once.
   */
  void moveOntoRoots(int count, Choices choices) {
    int axis = choices.below(input.length);
    Column moving = columns.get(axis);
    Column result = tiles.results().get(choices.below(outputCount));
    ScalarType type = moving.type();
    int reach = type.isFloat() ? type.format().fractionBits() + 1 : type.width() - 2;
    long[] near = new long[count];
    long[] far = new long[count];
    boolean[] negative = new boolean[count];
    tiles.runLowered(count);
    for (int lane = 0; lane < count; lane++) {
      near[lane] = moving.get(lane);
      negative[lane] = isNegative(result, lane);
      moving.set(lane, moved(axis, near[lane], 1L << reach));
    }
    tiles.runLowered(count);
    for (int lane = 0; lane < count; lane++) {
      boolean crossesUpward = isNegative(result, lane) != negative[lane];
      far[lane] = crossesUpward ? moving.get(lane) : moved(axis, near[lane], -1L << reach);
    }
    for (int halving = 0; halving <= reach; halving++) {
      for (int lane = 0; lane < count; lane++) {
        moving.set(lane, Landmarks.halfway(type, near[lane], far[lane]));
      }
      tiles.runLowered(count);
      for (int lane = 0; lane < count; lane++) {
        (isNegative(result, lane) == negative[lane] ? near : far)[lane] = moving.get(lane);
      }
    }
    for (int lane = 0; lane < count; lane++) {
      moving.set(lane, choices.flip() ? near[lane] : far[lane]);
    }
  }

  private long moved(int axis, long from, long steps) {
    long to = inputs.patterns(axis).moved(from, steps);
    return inputs.range(axis).contains(to) ? to : from;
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
