package org.ulpgate.conformance.accel;

import java.util.List;
import org.ulpgate.conformance.spec.Counts;
import org.ulpgate.conformance.spec.GraphProperties;
import org.ulpgate.conformance.spec.Implementation;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Program;

/** Counts breaks of monotonicity between neighbouring bit patterns. */
final class OrderWatch implements ResultWatch {
  private final GraphProperties shape;
  private final Implementation lowered;
  private final Column results;
  private final Column before;
  private final Program falls;
  private final Program rises;
  private final long[] input = new long[1];
  private long previous;

  OrderWatch(Engine engine, GraphProperties shape, Implementation lowered, Column results) {
    this.shape = shape;
    this.lowered = lowered;
    this.results = results;
    this.before = Column.tile(results.type());
    Expr a = Expr.input(results.type());
    Expr b = Expr.input(results.type());
    Engine.Compiled less = engine.compile(Kernel.of(List.of(a, b), List.of(), List.of(a.lt(b))));
    this.falls = less.bind(List.of(results, before), List.of());
    this.rises = less.bind(List.of(before, results), List.of());
  }

  @Override
  public void beginChunk(long start) {

    previous = lowered.evaluate(Math.max(0, start - 1))[0];
  }

  @Override
  public void seeConstant(long start, long size, long result, Counts counts) {
    check(start, previous, result, counts);
    previous = result;
  }

  @Override
  public void seeTile(long start, int count, Counts counts) {
    int trend = shape.trendInto(start);
    boolean oneTrend = count == Program.TILE && trend == shape.trendInto(start + count - 1);
    long earlier = previous;
    previous = results.get(count - 1);
    if (oneTrend && trend == 0) {
      return;
    }
    before.set(0, earlier);
    results.copyTo(0, before, 1, count - 1);
    if (oneTrend) {
      Program breaks = trend > 0 ? falls : rises;
      breaks.run(count);
      input[0] = start;
      if (ResultWatch.tryAdd(counts.orderBreaks(), input, breaks.tally(0))) {
        return;
      }
    }
    for (int lane = 0; lane < count; lane++) {
      check(start + lane, before.get(lane), results.get(lane), counts);
    }
  }

  private void check(long bits, long earlier, long later, Counts counts) {
    if (shape.breaksOrder(bits, earlier, later)) {
      input[0] = bits;
      counts.orderBreaks().add(input, 1);
    }
  }
}
