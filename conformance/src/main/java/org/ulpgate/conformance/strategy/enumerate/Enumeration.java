package org.ulpgate.conformance.strategy.enumerate;

import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.ulpgate.conformance.result.Shard;
import org.ulpgate.conformance.spec.Counts;
import org.ulpgate.conformance.spec.Evidence;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.GraphProperties;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.conformance.strategy.RunningTotal;
import org.ulpgate.interpreter.kernel.Range;

/** Grades every input, in chunks that threads and shards take in turn. */
public class Enumeration {
  private static final int CHUNK_BITS = 20;
  protected static final int SMALL_CHUNK_BITS = 10;

  /** A large chunk takes seconds, which is too long to keep a defect from the watch. */
  private static final int INPUTS_PER_TALLY = 1 << 12;

  protected final Grader grader;
  protected final Effort effort;
  protected final InputSpace domain;
  protected final GraphProperties graph;
  protected final boolean isLarge;

  /** Each chunk of the lower half of the domain is taken with its twin in the upper. */
  protected final long half;

  protected final long chunkSize;

  /** The problem leaves out every input beyond these. */
  private final List<Range> hull;

  public Enumeration(Grader grader, Effort effort, List<Range> hull) {
    this.hull = hull;
    this.grader = grader;
    this.effort = effort;
    this.domain = new InputSpace(grader.problem().inputTypes());
    this.graph = new GraphProperties(grader.problem());
    this.isLarge = domain.bits() > CHUNK_BITS;
    this.half = Math.max(1, domain.size() / 2);
    this.chunkSize = Math.min(half, 1L << (isLarge ? CHUNK_BITS : SMALL_CHUNK_BITS));
  }

  /** A shard's chunks alternate with those of the others, so shards cost alike. */
  public RunningTotal.Reading run(Shard shard) {
    return runChunks(start -> shard.owns(start / chunkSize));
  }

  public Evidence run(LongPredicate chosenStarts) {
    return runChunks(chosenStarts).evidence();
  }

  private RunningTotal.Reading runChunks(LongPredicate chosenStarts) {
    long[] starts =
        LongStream.range(0, half / chunkSize).map(this::scatter).filter(chosenStarts).toArray();
    RunningTotal total = new RunningTotal(half / chunkSize);
    // A small domain is swept even by a quick check.
    String advice = isLarge ? "; --quick searches for about a second instead" : "";
    Pace pace = new Pace(starts.length, line -> effort.progress().note(line + advice));
    Supplier<LongConsumer> workers = workers(total);
    long began = System.nanoTime();
    effort.forEachUntilStopped(
        starts.length,
        thread -> {
          LongConsumer worker = workers.get();
          return task -> {
            worker.accept(starts[task]);
            effort.progress().advance(1.0 / starts.length);
          };
        },
        () -> {
          effort.watch().accept(total);
          pace.observe((System.nanoTime() - began) * 1e-9, total.done());
        });
    RunningTotal.Reading reading = total.read();
    finish(reading.evidence());
    return reading;
  }

  /** Makes each thread's worker, which adds the chunk at a start and its twin to the total. */
  protected Supplier<LongConsumer> workers(RunningTotal total) {
    return () ->
        start -> {
          Evidence found = new Evidence(new Counts(), total.worstCases());
          for (long first = start; first < domain.size(); first += half) {
            grade(first, chunkSize, found, total);
          }
          total.take(found.counts(), 1, 1);
        };
  }

  private void grade(long start, long size, Evidence found, RunningTotal total) {
    List<Range> block = domain.ranges(start, size);
    if (IntStream.range(0, hull.size())
        .anyMatch(
            i ->
                block.get(i).high() < hull.get(i).low()
                    || hull.get(i).high() < block.get(i).low())) {
      found.counts().addUnbinned(size, size);
    } else if (size > INPUTS_PER_TALLY) {
      grade(start, size / 2, found, total);
      grade(start + size / 2, size / 2, found, total);
    } else {
      for (long index = start; index < start + size; index++) {
        long[] input = domain.input(index);
        found.add(input, grader.grade(input));
        graph.probe(index, index < half, found.counts());
      }
      total.take(found.counts(), 1, 0);
    }
  }

  protected void finish(Evidence evidence) {}

  /** Bit-reversed order meets large errors early, which spares the oracle later candidates. */
  private long scatter(long chunk) {
    int chunkBits = Long.numberOfTrailingZeros(half / chunkSize);
    return chunkBits == 0 ? 0 : (Long.reverse(chunk) >>> -chunkBits) * chunkSize;
  }
}
