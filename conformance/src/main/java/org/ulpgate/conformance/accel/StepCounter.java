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

  /** Each lane of {@code steps} holds a number of steps, of either sign. */
  StepCounter(Engine engine, Column steps) {
    Expr limit = Expr.uniform(F32);
    Expr lane = Expr.input(F32);
    Kernel kernel = Kernel.of(List.of(limit, lane), List.of(), List.of(lane.abs().gt(limit)));
    this.beyond = engine.compile(kernel).bind(List.of(edge, steps), List.of());
  }

  /**
   * Adds the lanes that lie in bin {@code first} or later, none more than {@code most} steps off.
   */
  void count(int first, int lanes, double most, Counts counts) {
    int left = lanes;
    int bin = first;
    for (; left > 0 && Histogram.limit(bin) + 1 <= most && bin < Histogram.BINS - 1; bin++) {
      edge.set(0, FloatFormat.F32.encode(Histogram.limit(bin) + 0.5));
      beyond.run(Program.TILE);
      counts.addToBin(bin, left - beyond.tally(0));
      left = beyond.tally(0);
    }
    counts.addToBin(bin, left);
  }
}
