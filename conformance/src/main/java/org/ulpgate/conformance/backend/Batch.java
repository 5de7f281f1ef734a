package org.ulpgate.conformance.backend;

import static org.ulpgate.interpreter.kernel.Program.TILE;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Range;

/**
 * The arrays of one request, in shared memory. Results are first filled with a mark, so that one
 * which the back end skips cannot be taken for an answer.
 */
final class Batch {
  /** The byte that fills results not yet written. */
  static final byte MARK = (byte) 0xa5;

  private final List<SharedArray> arguments = new ArrayList<>();
  private final List<SharedArray> results = new ArrayList<>();
  private final String offsets;
  private int count;

  /** Takes its room from the memory's position on. */
  Batch(ByteBuffer memory, Signature signature, int capacity, byte mark) {
    for (ElementType type : signature.arguments()) {
      arguments.add(new SharedArray(memory, type, capacity, mark));
    }
    for (ElementType type : signature.results()) {
      results.add(new SharedArray(memory, type, capacity, mark));
    }
    this.offsets =
        Stream.concat(arguments.stream(), results.stream())
            .map(array -> " " + array.offset())
            .collect(Collectors.joining());
  }

  int count() {
    return count;
  }

  String request() {
    return "run " + count + offsets;
  }

  /** Sets how many inputs there are: a power of two, and a tile at least. */
  void resize(int lanes) {
    count = lanes;
  }

  /** Writes a whole tile of inputs, with a column for each part. */
  void put(int lane, List<Column> inputs) {
    int next = 0;
    for (SharedArray array : arguments) {
      next = array.write(lane, inputs, next);
    }
    results.forEach(array -> array.mark(lane));
  }

  void getInputs(int lane, List<Column> into) {
    read(arguments, lane, into);
  }

  void getResults(int lane, List<Column> into) {
    read(results, lane, into);
  }

  private static void read(List<SharedArray> arrays, int lane, List<Column> into) {
    int next = 0;
    for (SharedArray array : arrays) {
      next = array.read(lane, into, next);
    }
  }

  /** For each part of the results: its value if some lanes all have that one, else any value. */
  List<Range> resultRanges(int lane, int lanes) {
    List<Range> ranges = new ArrayList<>();
    results.forEach(array -> array.addRanges(lane, lanes, ranges));
    return ranges;
  }

  /** How many results at the start have been written, by the look of them. */
  int progress() {
    int lane = 0;
    while (lane < count && !results.get(0).isMarked(lane)) {
      lane++;
    }
    return lane;
  }

  /** The parts of each input. */
  List<long[]> inputs(List<Column> scratch) {
    List<long[]> inputs = new ArrayList<>(count);
    for (int lane = 0; lane < count; lane++) {
      if (lane % TILE == 0) {
        getInputs(lane, scratch);
      }
      inputs.add(new long[scratch.size()]);
      Column.gather(scratch, lane % TILE, inputs.get(lane));
    }
    return inputs;
  }

  /** Holds these inputs, and the last again until there is a power of two of them. */
  void fill(List<long[]> inputs, List<Column> scratch) {
    resize(Math.max(TILE, Integer.highestOneBit(2 * inputs.size() - 1)));
    for (int lane = 0; lane < count; lane++) {
      Column.scatter(inputs.get(Math.min(lane, inputs.size() - 1)), scratch, lane % TILE);
      if (lane % TILE == TILE - 1) {
        put(lane + 1 - TILE, scratch);
      }
    }
  }
}
