package org.ulpgate.conformance.search;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ulpgate.conformance.generate.Inputs;
import org.ulpgate.conformance.generate.TensorPatterns;
import org.ulpgate.conformance.result.Shard;
import org.ulpgate.conformance.score.Effort;
import org.ulpgate.conformance.score.Judge;
import org.ulpgate.conformance.score.Subject;
import org.ulpgate.conformance.score.Tally;
import org.ulpgate.interpreter.kernel.Range;

/**
 * A seeded search, made of streams that know nothing of each other. Threads and shards take whole
 * streams, so their number changes nothing.
 */
public final class Search {
  private static final double GRID_SHARE = 0.1;
  private static final long MAX_GRID = 1 << 19;

  private final Judge judge;
  private final Effort effort;
  private final Plan plan;
  private final Inputs inputs;
  private final HardCases hard;
  private final Optional<TensorPatterns> tensors;

  public Search(Judge judge, Effort effort, Plan plan, List<Range> ranges) {
    this(judge, effort, plan, ranges, List.of(), HardCases.NONE);
  }

  /** For tensors, with how many of the inputs belong to each. */
  public Search(
      Judge judge,
      Effort effort,
      Plan plan,
      List<Range> ranges,
      List<Integer> lengths,
      HardCases hard) {
    this.hard = hard;
    this.judge = judge;
    this.effort = effort;
    this.plan = plan;
    this.inputs = new Inputs(ranges);
    this.tensors =
        lengths.isEmpty() ? Optional.empty() : Optional.of(new TensorPatterns(inputs, lengths));
  }

  /** Runs a shard's streams. */
  public Tally.Reading run(Shard shard) {
    Subject subject = judge.subject();
    int streams = plan.streams(subject);
    int[] own = IntStream.range(0, streams).filter(shard::owns).toArray();
    Grid grid = new Grid(inputs, Math.min(MAX_GRID, (long) (plan.samples() * GRID_SHARE)));
    Tally tally = new Tally(judge, streams);
    SearchStream.Common common =
        new SearchStream.Common(
            subject,
            plan,
            streams,
            inputs,
            grid,
            hard,
            tensors,
            tally,
            effort.progress(),
            (double) streams / own.length / (double) plan.samples());
    effort.forEachUntilStopped(
        own.length,
        thread -> {
          Searcher searcher = new Searcher(effort.engine(), judge, inputs);
          return task -> new SearchStream(common, own[task], searcher).run();
        },
        () -> {});
    return tally.read();
  }
}
