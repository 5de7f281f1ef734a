package org.ulpgate.conformance.backend;

import static org.ulpgate.interpreter.kernel.Program.TILE;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.spec.CompiledCode;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Conditions;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Program;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.ScalarType;

/** Passes one thread's tiles through a back end, which works a batch ahead in a stream. */
final class SessionRunner implements CompiledCode.Runner {
  private final Session session;
  private final Session.Line line;
  private final List<Column> inputs;
  private final List<Column> results;
  private final List<Column> sent;
  private final List<Column> resultsAgain;
  private final Column leftOut = Column.tile(ScalarType.BOOL);
  private final @Nullable Program findLeftOut;
  private final Program findMarks;

  /** An input that is not left out, to send in place of those that are. */
  private long @Nullable [] standIn;

  private LongConsumer generator = place -> {};
  private long streamSize;
  private int batchSize = TILE;
  private long nextBatch;

  /** For each buffer: the request that is still to be waited for, and whether it was sent. */
  private final Connection.@Nullable Request[] requests = new Connection.Request[2];

  private final boolean[] isRun = new boolean[2];

  SessionRunner(
      Session session,
      Engine engine,
      List<Column> inputs,
      List<Column> results,
      @Nullable Kernel isLeftOut) {
    this.session = session;
    this.line = session.line();
    this.inputs = inputs;
    this.results = results;
    this.sent = Column.tiles(session.signature().argumentParts());
    this.resultsAgain = Column.tiles(session.signature().resultParts());
    this.findLeftOut =
        isLeftOut == null
            ? null
            : engine.compile(counting(isLeftOut)).bind(inputs, List.of(leftOut));
    this.findMarks =
        engine.compile(marks(session.signature().resultParts())).bind(results, List.of());
  }

  private static Kernel counting(Kernel condition) {
    List<Expr> inputs = condition.freshInputs();
    List<Expr> holds = condition.inline(inputs);
    return Kernel.of(inputs, holds, holds);
  }

  private static Kernel marks(List<ScalarType> types) {
    List<Expr> parts = types.stream().map(Expr::input).toList();
    Expr isMarked = Conditions.NEVER;
    for (Expr part : parts) {
      Expr bits = part.asInteger();
      isMarked = Conditions.or(isMarked, bits.eq(bits.likeBits(mark(part.type()))));
    }
    return Kernel.of(parts, List.of(), List.of(isMarked));
  }

  /** Where a type fills no whole byte, reading has refused the mark itself. */
  private static long mark(ScalarType type) {
    return SharedArray.repeated(Batch.MARK, Long.BYTES) & type.mask();
  }

  @Override
  public void run(int count) {
    // Requests are of whole tiles, lest a loop's scalar tail answer otherwise than its body.
    for (Column column : inputs) {
      for (int lane = count; lane < TILE; lane++) {
        column.set(lane, column.get(0));
      }
    }
    if (fill(line.tile, TILE, lane -> {})) {
      line.await(line.send(line.tile));
      read(line.tile, 0, count);
    }
  }

  @Override
  public void stream(long size, LongConsumer tiles) {
    settle(0);
    settle(1);
    generator = tiles;
    streamSize = size;
    batchSize = (int) Math.min(size, line.capacity());
    nextBatch = 0;
  }

  @Override
  public void load(long place) {
    if (streamSize < TILE) {
      generator.accept(place);
      run((int) streamSize);
      return;
    }
    int buffer = fetch(place);
    generator.accept(place);
    if (isRun[buffer]) {
      read(line.buffers.get(buffer), (int) (place % batchSize), TILE);
    }
  }

  @Override
  public List<Range> ranges(long place, long size) {
    return size < TILE || size > batchSize || !isRun[fetch(place)]
        ? results.stream().map(column -> Range.all(column.type())).toList()
        : line.buffers.get(fetch(place)).resultRanges((int) (place % batchSize), (int) size);
  }

  /** Waits for the batch of a place, with the next one under way, and gives its buffer. */
  private int fetch(long place) {
    long wanted = place / batchSize;
    nextBatch = Math.max(nextBatch, wanted);
    for (; nextBatch <= wanted + 1 && nextBatch * batchSize < streamSize; nextBatch++) {
      int buffer = (int) (nextBatch % 2);
      long start = nextBatch * batchSize;
      Batch batch = line.buffers.get(buffer);
      settle(buffer);
      isRun[buffer] = fill(batch, batchSize, lane -> generator.accept(start + lane));
      requests[buffer] = isRun[buffer] ? line.send(batch) : null;
    }
    settle((int) (wanted % 2));
    return (int) (wanted % 2);
  }

  private void settle(int buffer) {
    Connection.Request request = requests[buffer];
    if (request != null) {
      line.await(request);
      requests[buffer] = null;
    }
  }

  /** False if every input is left out. */
  private boolean fill(Batch batch, int count, LongConsumer tiles) {
    List<Integer> unused = new ArrayList<>();
    batch.resize(count);
    for (int lane = 0; lane < count; lane += TILE) {
      tiles.accept(lane);
      if (!put(batch, lane)) {
        unused.add(lane);
      }
    }
    if (unused.size() * TILE == count) {
      return false;
    }
    for (int part = 0; part < sent.size() && standIn != null; part++) {
      sent.get(part).fill(standIn[part]);
    }
    unused.forEach(lane -> batch.put(lane, sent));
    return true;
  }

  /** Puts the tile of inputs in a batch, unless all of it is left out. */
  private boolean put(Batch batch, int place) {
    if (findLeftOut == null) {
      batch.put(place, inputs);
      return true;
    }
    findLeftOut.run(TILE);
    if (findLeftOut.tally(0) == TILE) {
      return false;
    }
    for (int lane = 0; standIn == null; lane++) {
      if (leftOut.get(lane) == 0) {
        standIn = new long[inputs.size()];
        Column.gather(inputs, lane, standIn);
      }
    }
    boolean isMixed = findLeftOut.tally(0) > 0;
    for (int part = 0; isMixed && part < sent.size(); part++) {
      for (int lane = 0; lane < TILE; lane++) {
        sent.get(part)
            .set(lane, leftOut.get(lane) == 0 ? inputs.get(part).get(lane) : standIn[part]);
      }
    }
    batch.put(place, isMixed ? sent : inputs);
    return true;
  }

  private boolean mayHaveMark(int count) {
    if (count == 1) {
      return results.stream().anyMatch(column -> column.get(0) == mark(column.type()));
    }
    findMarks.run(TILE);
    return findMarks.tally(0) > 0;
  }

  /** A result that looks like the mark is real only if it comes again over another mark. */
  private void read(Batch batch, int place, int count) {
    batch.getResults(place, results);
    if (!mayHaveMark(count) || !fill(line.secondOpinion, TILE, lane -> {})) {
      return;
    }
    line.await(line.send(line.secondOpinion));
    line.secondOpinion.getResults(0, resultsAgain);
    for (int part = 0; part < results.size(); part++) {
      long mark = mark(results.get(part).type());
      for (int lane = 0; lane < count; lane++) {
        if (results.get(part).get(lane) == mark && resultsAgain.get(part).get(lane) != mark) {
          long[] input = new long[inputs.size()];
          Column.gather(inputs, lane, input);
          throw session.exception("wrote no result at input " + session.spell(input));
        }
      }
    }
  }
}
