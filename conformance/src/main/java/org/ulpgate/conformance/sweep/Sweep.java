package org.ulpgate.conformance.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import org.ulpgate.conformance.score.Counts;
import org.ulpgate.conformance.score.Effort;
import org.ulpgate.conformance.score.Judge;
import org.ulpgate.conformance.score.Leaders;
import org.ulpgate.conformance.score.Score;
import org.ulpgate.conformance.score.Shape;
import org.ulpgate.conformance.score.Subject;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Symmetry;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.Parity;

/** Scores every input, in chunks that threads take in turn. */
public final class Sweep {
  private static final int CHUNK_BITS = 20;
  private static final int SMALL_CHUNK_BITS = 12;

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
    // In a small domain a shortcut costs more to find than it saves.
    this.shortcuts = large ? shortcuts : Set.of();
    this.shape = new Shape(judge.subject());
    this.half = Math.max(1, domain.size() / 2);
    this.chunkSize = Math.min(half, 1L << (large ? CHUNK_BITS : SMALL_CHUNK_BITS));
    boolean mirrors = this.shortcuts.contains(Shortcut.MIRROR) && isSymmetric(judge.subject());
    this.mirroredBelow = mirrors ? FloatFormat.F32.encode(Double.POSITIVE_INFINITY) : 0;
  }

  private static boolean isSymmetric(Subject subject) {
    if (!subject.inputTypes().equals(List.of(ScalarType.F32)) || subject.hasComplexResult()) {
      return false;
    }
    List<Parity> source = Symmetry.of(subject.source());
    List<Parity> lowered = Symmetry.of(subject.lowered());
    return !source.contains(Parity.NONE)
        && source.equals(lowered.subList(0, source.size()))
        && (!subject.hasStatus() || lowered.get(source.size()) == Parity.EVEN);
  }

  public Score run() {
    return run(start -> true);
  }

  /** Sweeps the chosen chunks of the lower half of the domain, each with its twin in the upper. */
  public Score run(LongPredicate chosenStarts) {
    long[] starts =
        LongStream.range(0, half / chunkSize).map(this::scatter).filter(chosenStarts).toArray();
    Score score = Score.empty(judge);
    Queue<Counts> parts = new ConcurrentLinkedQueue<>();
    effort.forEach(
        starts.length,
        thread -> {
          Counts once = new Counts();
          Counts twice = new Counts();
          parts.addAll(List.of(once, twice, twice));
          BlockScorer blocks =
              new BlockScorer(effort.engine(), judge, score.leaders(), shortcuts, this::watches);
          return task -> {
            long start = starts[task];
            blocks.score(start, chunkSize, start < mirroredBelow ? twice : once);
            if (start >= mirroredBelow && start + half < domain.size()) {
              blocks.score(start + half, chunkSize, once);
            }
            effort.progress().advance(1.0 / starts.length);
          };
        });
    parts.forEach(score.counts()::add);
    mirrorLeaders(score.leaders());
    return score;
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
