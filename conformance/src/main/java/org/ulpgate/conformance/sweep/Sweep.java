package org.ulpgate.conformance.sweep;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import org.ulpgate.conformance.result.Shard;
import org.ulpgate.conformance.score.Counts;
import org.ulpgate.conformance.score.Effort;
import org.ulpgate.conformance.score.Judge;
import org.ulpgate.conformance.score.Leaders;
import org.ulpgate.conformance.score.Score;
import org.ulpgate.conformance.score.Shape;
import org.ulpgate.conformance.score.SmoothScorer;
import org.ulpgate.conformance.score.Subject;
import org.ulpgate.conformance.score.Tally;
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

  private final Judge judge;
  private final Effort effort;
  private final Set<Shortcut> shortcuts;
  private final Domain domain;
  private final Shape shape;
  private final long half;
  private final long chunkSize;

  /** Inputs below this also stand for their negatives; 0 if none does. */
  private final long mirroredBelow;

  public Sweep(Judge judge, Effort effort, Set<Shortcut> shortcuts) {
    this.judge = judge;
    this.effort = effort;
    this.domain = new Domain(judge.subject().inputTypes());
    boolean large = domain.bits() > CHUNK_BITS;
    boolean fillsTiles = domain.bits() > SMALL_CHUNK_BITS;
    this.shortcuts =
        shortcuts.stream()
            .filter(each -> large || (fillsTiles && CHEAP_SHORTCUTS.contains(each)))
            .collect(toSet());
    this.shape = new Shape(judge.subject());
    this.half = Math.max(1, domain.size() / 2);
    this.chunkSize = Math.min(half, 1L << (large ? CHUNK_BITS : SMALL_CHUNK_BITS));
    boolean mirrors = this.shortcuts.contains(Shortcut.MIRROR) && isSymmetric(judge.subject());
    this.mirroredBelow =
        mirrors ? domain.types().get(0).format().encode(Double.POSITIVE_INFINITY) & -chunkSize : 0;
  }

  private static boolean isSymmetric(Subject subject) {
    if (subject.inputTypes().size() != 1
        || !subject.inputTypes().get(0).isFloat()
        || subject.hasComplexResult()) {
      return false;
    }
    List<Parity> source = Symmetry.of(subject.source());
    List<Parity> lowered = Symmetry.of(subject.lowered());
    return !source.contains(Parity.NONE)
        && source.equals(lowered.subList(0, source.size()))
        && (!subject.hasStatus() || lowered.get(source.size()) == Parity.EVEN);
  }

  /** Sweeps a shard's chunks. They alternate with those of the others, so shards cost alike. */
  public Tally.Reading run(Shard shard) {
    return sweep(start -> shard.owns(start / chunkSize));
  }

  /** Sweeps the chosen chunks of the lower half of the domain, each with its twin in the upper. */
  public Score run(LongPredicate chosenStarts) {
    return sweep(chosenStarts).score();
  }

  private Tally.Reading sweep(LongPredicate chosenStarts) {
    long[] starts =
        LongStream.range(0, half / chunkSize).map(this::scatter).filter(chosenStarts).toArray();
    Tally tally = new Tally(judge, half / chunkSize);
    // A small domain is swept even by a quick check.
    String advice =
        domain.bits() > CHUNK_BITS ? "; --quick searches for about a second instead" : "";
    Pace pace = new Pace(starts.length, line -> effort.progress().note(line + advice));
    Copies copies =
        shortcuts.contains(Shortcut.COPIES) && SmoothScorer.suits(judge)
            ? new Copies(judge, tally.leaders(), mirroredBelow == 0)
            : null;
    long began = System.nanoTime();
    effort.forEachUntilStopped(
        starts.length,
        thread -> {
          Counts counts = new Counts();
          BlockScorer blocks =
              new BlockScorer(effort.engine(), judge, tally.leaders(), shortcuts, this::watches);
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
    Tally.Reading reading = tally.read();
    mirrorLeaders(reading.score().leaders());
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
      watches.add(new OrderWatch(effort.engine(), shape, judge.subject().lowered(), results));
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

  private void mirrorLeaders(Leaders leaders) {
    for (int region = 0; region < leaders.regions().count(); region++) {
      leaders
          .in(region)
          .input()
          .filter(input -> mirroredBelow > 0 && input[0] < mirroredBelow)
          .map(input -> new long[] {input[0] | half})
          .ifPresent(negative -> leaders.offer(negative, judge.grade(negative)));
    }
  }
}
