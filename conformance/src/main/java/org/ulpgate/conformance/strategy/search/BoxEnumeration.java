package org.ulpgate.conformance.strategy.search;

import static org.ulpgate.interpreter.kernel.Program.TILE;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import org.ulpgate.conformance.result.Shard;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.conformance.strategy.RunningTotal;
import org.ulpgate.conformance.strategy.TileGrader;
import org.ulpgate.conformance.strategy.generate.Inputs;
import org.ulpgate.interpreter.kernel.Range;

/** Scores every input in a box, where the types themselves are too wide to sweep. */
public record BoxEnumeration(List<Range> box) {
  private static final int CHUNK = 64 * TILE;

  public BigInteger size() {
    return box.stream()
        .map(
            side ->
                new BigInteger(Long.toUnsignedString(side.high() - side.low())).add(BigInteger.ONE))
        .reduce(BigInteger.ONE, BigInteger::multiply);
  }

  /** Scores a shard's chunks. */
  public RunningTotal.Reading run(
      Grader grader, Effort effort, TileGrader.Factory tiles, Shard shard) {
    long size = size().longValueExact();
    int chunks = Math.toIntExact((size + CHUNK - 1) / CHUNK);
    int[] own = IntStream.range(0, chunks).filter(shard::owns).toArray();
    RunningTotal tally = new RunningTotal(chunks);
    effort.forEachUntilStopped(
        own.length,
        thread -> {
          Searcher searcher = new Searcher(effort.engine(), grader, new Inputs(box), tiles);
          return task -> {
            long start = (long) own[task] * CHUNK;
            score(searcher, start, Math.min(size, start + CHUNK));
            tally.offer(searcher.worstCases);
            tally.take(searcher.counts, 1, 1);
            effort.progress().advance(1.0 / own.length);
          };
        },
        () -> effort.watch().accept(tally));
    return tally.read();
  }

  private void score(Searcher searcher, long start, long end) {
    for (long tile = start; tile < end; tile += TILE) {
      long first = tile;
      int count = (int) Math.min(TILE, end - first);
      searcher.fill(count, (lane, input) -> get(first + lane, input));
      searcher.score(count);
      searcher.probeShape(count);
    }
  }

  private void get(long index, long[] input) {
    for (int i = input.length - 1; i >= 0; i--) {
      Range side = box.get(i);
      long length = side.high() - side.low() + 1;
      input[i] = side.type().fromOrdinal(side.low() + index % length);
      index /= length;
    }
  }
}
