package org.ulpgate.conformance.accel;

import static org.ulpgate.interpreter.kernel.ScalarType.F32;

import java.util.List;
import org.ulpgate.conformance.spec.Counts;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Program;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.measure.Histogram;

/** Sorts a whole tile into the histogram, with one quick pass for each bin that it reaches. */
final class StepCounter {
  private final Column edge = new Column(F32, 1);
  private final Program beyond;
  private int lowestBin;

  /** Each lane of {@code steps} holds a number of steps, of either sign. */
  StepCounter(Engine engine, Column steps) {
    Expr limit = Expr.uniform(F32);
    Expr lane = Expr.input(F32);
    Kernel kernel = Kernel.of(List.of(limit, lane), List.of(), List.of(lane.abs().gt(limit)));
    this.beyond = engine.compile(kernel).bind(List.of(edge, steps), List.of());
  }

  /**
   * Adds the lanes that are some steps off, none more than {@code most}. The others are 0 or NaN.
   */
  void count(int lanes, double most, Counts counts) {
    int left = lanes;
    // Large errors tend to stay large.
    int bin = lowestBin > 2 && left > 0 && beyond(lowestBin - 1) == left ? lowestBin : 1;
    lowestBin = bin;
    for (; left > 0 && Histogram.limit(bin) + 1 <= most && bin < Histogram.BINS - 1; bin++) {
      int further = beyond(bin);
      counts.addToBin(bin, left - further);
      lowestBin += further == lanes ? 1 : 0;
      left = further;
    }
    counts.addToBin(bin, left);
  }

  private int beyond(int bin) {
    edge.set(0, FloatFormat.F32.encode(Histogram.limit(bin) + 0.5));
    beyond.run(Program.TILE);
    return beyond.tally(0);
  }
}
