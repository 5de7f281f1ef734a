package org.ulpgate.conformance.accel;

import java.util.BitSet;
import java.util.List;
import org.ulpgate.conformance.spec.Counts;
import org.ulpgate.conformance.spec.GraphProperties;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Program;
import org.ulpgate.numerics.format.FloatFormat;

/** Counts breaks of symmetry: it keeps a positive chunk's results for the negative one after it. */
final class MirrorWatch implements ResultWatch {
  private final GraphProperties shape;
  private final FloatFormat inputs;
  private final Column results;
  private final Column kept;

  /**
   * The tiles whose results are in {@link #kept}; each other has one result, in {@link #constants}.
   */
  private final BitSet varying = new BitSet();

  private final long[] constants;

  private final Column mirrored;
  private final Program breaks;
  private final long[] input = new long[1];
  private long chunkStart;

  MirrorWatch(
      Engine engine, GraphProperties shape, FloatFormat inputs, Column results, int chunkSize) {
    this.shape = shape;
    this.inputs = inputs;
    this.results = results;
    this.kept = new Column(results.type(), chunkSize);
    this.constants = new long[Math.max(1, chunkSize / Program.TILE)];
    this.mirrored = Column.tile(results.type());
    Expr a = Expr.input(results.type());
    Expr b = Expr.input(results.type());
    Expr difference = a.asInteger().xor(b.asInteger());
    Expr neitherNaN = a.eq(a).and(b.eq(b));
    Expr broken = neitherNaN.and(difference.ne(difference.likeBits(shape.mirrorBits())));
    this.breaks =
        engine
            .compile(Kernel.of(List.of(a, b), List.of(), List.of(broken)))
            .bind(List.of(results, mirrored), List.of());
  }

  @Override
  public void beginChunk(long start) {
    chunkStart = start;
  }

  @Override
  public void seeConstant(long start, long size, long result, Counts counts) {
    boolean filled = false;
    for (long index = start; index < start + size; index += Program.TILE) {
      if (index < inputs.signMask()) {
        constants[tileOf(index)] = result;
        varying.clear(tileOf(index));
      } else if (varying.get(tileOf(index))
          || shape.breaksSymmetry(result, constants[tileOf(index)])) {
        if (!filled) {
          // The program that wrote the column last is told of new ranges before it runs again.
          results.fill(result);
          filled = true;
        }
        seeTile(index, Program.TILE, counts);
      }
    }
  }

  private int tileOf(long index) {
    return (int) (index - chunkStart) / Program.TILE;
  }

  @Override
  public void seeTile(long start, int count, Counts counts) {
    int offset = (int) (start - chunkStart);
    if (start < inputs.signMask()) {
      results.copyTo(0, kept, offset, count);
      varying.set(tileOf(start));
      return;
    }
    if (inputs.isNaN(start)) {
      return;
    }
    if (varying.get(tileOf(start))) {
      kept.copyTo(offset, mirrored, 0, count);
    } else {
      mirrored.fill(constants[tileOf(start)]);
    }
    input[0] = start - inputs.signMask();
    if (count == Program.TILE && !inputs.isNaN(start + count - 1)) {
      breaks.run(count);
      if (ResultWatch.tryAdd(counts.symmetryBreaks(), input, breaks.tally(0))) {
        return;
      }
    }
    for (int lane = 0; lane < count; lane++, input[0]++) {
      if (!inputs.isNaN(input[0]) && shape.breaksSymmetry(results.get(lane), mirrored.get(lane))) {
        counts.symmetryBreaks().add(input, 1);
      }
    }
  }
}
