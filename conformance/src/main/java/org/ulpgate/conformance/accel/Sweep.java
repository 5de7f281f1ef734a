package org.ulpgate.conformance.accel;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.ulpgate.conformance.spec.Counts;
import org.ulpgate.conformance.spec.Evidence;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.spec.WorstCases;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.conformance.strategy.RunningTotal;
import org.ulpgate.conformance.strategy.enumerate.Enumeration;
import org.ulpgate.interpreter.estimate.BlockReading;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Symmetry;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.Parity;

/** The enumeration, with each block scored in the cheapest sound way. */
public final class Sweep extends Enumeration {

  /** On a small domain the others cost more to find than they save. */
  private static final Set<Shortcut> CHEAP_SHORTCUTS =
      Set.of(Shortcut.CONSTANT_BLOCKS, Shortcut.MIRROR);

  private final Set<Shortcut> shortcuts;

  /** Inputs below this also stand for their negatives; 0 if none does. */
  private final long mirroredBelow;

  public Sweep(Grader grader, Effort effort, Set<Shortcut> shortcuts) {
    super(grader, effort, List.of());
    boolean fillsTiles = domain.bits() > SMALL_CHUNK_BITS;
    this.shortcuts =
        shortcuts.stream()
            .filter(each -> isLarge || (fillsTiles && CHEAP_SHORTCUTS.contains(each)))
            .collect(toSet());

    boolean mirrors = this.shortcuts.contains(Shortcut.MIRROR) && isSymmetric(grader.problem());
    this.mirroredBelow =
        mirrors ? domain.types().get(0).format().encode(Double.POSITIVE_INFINITY) & -chunkSize : 0;
  }

  private static boolean isSymmetric(Problem problem) {
    if (problem.implementation().kernel().isEmpty()
        || problem.inputTypes().size() != 1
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

  @Override
  protected Supplier<LongConsumer> workers(RunningTotal total) {
    BlockReading reading = new BlockReading(grader.problem().source());
    Copies copies =
        shortcuts.contains(Shortcut.COPIES)
                && grader.problem().implementation().kernel().isPresent()
                && QuickScorer.suits(grader)
            ? new Copies(grader, total.worstCases(), reading, watchesTwins())
            : null;
    return () -> {
      Counts counts = new Counts();
      BlockScorer blocks =
          new BlockScorer(
              effort.engine(), grader, total.worstCases(), reading, shortcuts, this::watches);
      Copies.Scorer scorer =
          watchesTwins()
              ? (start, size, into) ->
                  blocks.score(start, size, into).max(blocks.score(start + half, size, into))
              : blocks::score;
      LongConsumer chunk =
          copies == null
              ? start -> scorer.score(start, chunkSize, counts)
              : start -> copies.score(start, chunkSize, counts, scorer);
      return start -> {
        chunk.accept(start);
        if (!watchesTwins() && start >= mirroredBelow && start + half < domain.size()) {
          chunk.accept(start + half);
        }
        total.take(counts, start < mirroredBelow ? 2 : 1, 1);
      };
    };
  }

  /** Whether the results of each block are held against those of its negatives. */
  private boolean watchesTwins() {
    return graph.parity() != Parity.NONE && mirroredBelow == 0;
  }

  private List<ResultWatch> watches(Column results) {
    List<ResultWatch> watches = new ArrayList<>();
    if (graph.isMonotone()) {
      watches.add(
          new OrderWatch(effort.engine(), graph, grader.problem().implementation(), results));
    }
    if (watchesTwins()) {
      FloatFormat format = domain.types().get(0).format();
      watches.add(new MirrorWatch(effort.engine(), graph, format, results, (int) chunkSize));
    }
    return watches;
  }

  /** A mirrored region has its worst input where its twin has. */
  @Override
  protected void finish(Evidence evidence) {
    WorstCases worstCases = evidence.worstCases();
    for (int region : worstCases.regions()) {
      worstCases
          .in(region)
          .input()
          .filter(input -> mirroredBelow > 0 && input[0] < mirroredBelow)
          .map(input -> new long[] {input[0] | half})
          .ifPresent(negative -> worstCases.offer(negative, grader.grade(negative)));
    }
  }
}
