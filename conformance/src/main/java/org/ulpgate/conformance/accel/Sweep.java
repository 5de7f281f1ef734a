package org.ulpgate.conformance.accel;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import org.ulpgate.conformance.result.Shard;
import org.ulpgate.conformance.spec.Counts;
import org.ulpgate.conformance.spec.Evidence;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.GraphProperties;
import org.ulpgate.conformance.spec.InputSpace;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.spec.WorstCases;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.conformance.strategy.RunningTotal;
import org.ulpgate.conformance.strategy.enumerate.Pace;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Symmetry;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.Parity;

/** Scores every input, in chunks that threads take in turn. */
public final class Sweep {
  private static final int CHUNK_BITS = 20;
  private static final int SMALL_CHUNK_BITS = 10;

  /** On a small domain the others cost more to find than they save. */
  private static final Set<Shortcut> CHEAP_SHORTCUTS =
      Set.of(Shortcut.CONSTANT_BLOCKS, Shortcut.MIRROR);

  private final Grader grader;
  private final Effort effort;
  private final Set<Shortcut> shortcuts;
  private final InputSpace domain;
  private final GraphProperties shape;
  private final long half;
  private final long chunkSize;

  /** Inputs below this also stand for their negatives; 0 if none does. */
  private final long mirroredBelow;

  public Sweep(Grader grader, Effort effort, Set<Shortcut> shortcuts) {
    this.grader = grader;
    this.effort = effort;
    this.domain = new InputSpace(grader.problem().inputTypes());
    boolean large = domain.bits() > CHUNK_BITS;
    boolean fillsTiles = domain.bits() > SMALL_CHUNK_BITS;
    this.shortcuts =
        shortcuts.stream()
            .filter(each -> large || (fillsTiles && CHEAP_SHORTCUTS.contains(each)))
            .collect(toSet());
    this.shape = new GraphProperties(grader.problem());
    this.half = Math.max(1, domain.size() / 2);
    this.chunkSize = Math.min(half, 1L << (large ? CHUNK_BITS : SMALL_CHUNK_BITS));
    boolean mirrors = this.shortcuts.contains(Shortcut.MIRROR) && isSymmetric(grader.problem());
    this.mirroredBelow =
        mirrors ? domain.types().get(0).format().encode(Double.POSITIVE_INFINITY) & -chunkSize : 0;
  }

  private static boolean isSymmetric(Problem problem) {
    if (problem.inputTypes().size() != 1
        || !problem.inputTypes().get(0).isFloat()
        || problem.hasComplexResult()) {
      return false;
    }
    List<Parity> source = Symmetry.of(problem.source());
    List<Parity> lowered = Symmetry.of(problem.lowered());
    return !source.contains(Parity.NONE)
        && source.equals(lowered.subList(0, source.size()))
        && (!problem.hasStatus() || lowered.get(source.size()) == Parity.EVEN);
  }

  /** Sweeps a shard's chunks. They alternate with those of the others, so shards cost alike. */
  public RunningTotal.Reading run(Shard shard) {
    return sweep(start -> shard.owns(start / chunkSize));
  }

  /** Sweeps the chosen chunks of the lower half of the domain, each with its twin in the upper. */
  public Evidence run(LongPredicate chosenStarts) {
    return sweep(chosenStarts).score();
  }

  private RunningTotal.Reading sweep(LongPredicate chosenStarts) {
    long[] starts =
        LongStream.range(0, half / chunkSize).map(this::scatter).filter(chosenStarts).toArray();
    RunningTotal tally = new RunningTotal(grader, half / chunkSize);
    // A small domain is swept even by a quick check.
    String advice =
        domain.bits() > CHUNK_BITS ? "; --quick searches for about a second instead" : "";
    Pace pace = new Pace(starts.length, line -> effort.progress().note(line + advice));
    Copies copies =
        shortcuts.contains(Shortcut.COPIES) && SmoothScorer.suits(grader)
            ? new Copies(grader, tally.worstCases(), mirroredBelow == 0)
            : null;
    long began = System.nanoTime();
    effort.forEachUntilStopped(
        starts.length,
        thread -> {
          Counts counts = new Counts();
          BlockScorer blocks =
              new BlockScorer(
                  effort.engine(), grader, tally.worstCases(), shortcuts, this::watches);
          Copies.Scorer scorer = (start, size, into) -> scoreWithTwin(blocks, start, size, into);
          return task -> {
            long start = starts[task];
            if (copies == null) {
              scorer.score(start, chunkSize, counts);
            } else {
              copies.score(start, chunkSize, counts, scorer);
            }
            tally.take(counts, start < mirroredBelow ? 2 : 1, 1);
            effort.progress().advance(1.0 / starts.length);
          };
        },
        () -> pace.observe((System.nanoTime() - began) * 1e-9, tally.done()));
    RunningTotal.Reading reading = tally.read();
    mirrorWorstCases(reading.score().worstCases());
    return reading;
  }

  private double scoreWithTwin(BlockScorer blocks, long start, long size, Counts counts) {
    double ceiling = blocks.score(start, size, counts);
    boolean hasTwin = start >= mirroredBelow && start + half < domain.size();
    return hasTwin ? Math.max(ceiling, blocks.score(start + half, size, counts)) : ceiling;
  }

  private List<ResultWatch> watches(Column results) {
    List<ResultWatch> watches = new ArrayList<>();
    if (shape.isMonotone()) {
      watches.add(new OrderWatch(effort.engine(), shape, grader.problem().lowered(), results));
    }
    if (shape.parity() != Parity.NONE && mirroredBelow == 0) {
      FloatFormat format = domain.types().get(0).format();
      watches.add(new MirrorWatch(effort.engine(), shape, format, results, (int) chunkSize));
    }
    return watches;
  }

  /** Bit-reversed order meets large errors early, which spares the oracle later candidates. */
  private long scatter(long chunk) {
    int chunkBits = Long.numberOfTrailingZeros(half / chunkSize);
    return chunkBits == 0 ? 0 : (Long.reverse(chunk) >>> -chunkBits) * chunkSize;
  }

  private void mirrorWorstCases(WorstCases worstCases) {
    for (int region = 0; region < worstCases.regions().count(); region++) {
      worstCases
          .in(region)
          .input()
          .filter(input -> mirroredBelow > 0 && input[0] < mirroredBelow)
          .map(input -> new long[] {input[0] | half})
          .ifPresent(negative -> worstCases.offer(negative, grader.grade(negative)));
    }
  }
}
