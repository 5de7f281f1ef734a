package org.ulpgate.conformance.strategy.search;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ulpgate.conformance.result.Shard;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.conformance.strategy.RunningTotal;
import org.ulpgate.conformance.strategy.TileGrader;
import org.ulpgate.conformance.strategy.generate.Inputs;
import org.ulpgate.conformance.strategy.generate.TensorPatterns;
import org.ulpgate.interpreter.kernel.Range;

/**
 * A seeded search, made of streams that know nothing of each other. Threads and shards take whole
 * streams, so their number changes nothing.
 */
public final class Search {
  private static final double GRID_SHARE = 0.1;
  private static final long MAX_GRID = 1 << 19;

  private final Grader grader;
  private final Effort effort;
  private final TileGrader.Factory tiles;
  private final SearchPlan plan;
  private final Inputs inputs;
  private final HardCases hard;
  private final Optional<TensorPatterns> tensors;

  /** The lengths tell how many of the inputs belong to each tensor, if they are of tensors. */
  public Search(
      Grader grader,
      Effort effort,
      SearchPlan plan,
      List<Range> ranges,
      List<Integer> lengths,
      HardCases hard,
      TileGrader.Factory tiles) {
    this.hard = hard;
    this.tiles = tiles;
    this.grader = grader;
    this.effort = effort;
    this.plan = plan;
    this.inputs = new Inputs(ranges);
    this.tensors =
        lengths.isEmpty()
            ? Optional.empty()
            : Optional.of(new TensorPatterns(inputs, lengths, grader.problem()));
  }

  /** Runs a shard's streams. */
  public RunningTotal.Reading run(Shard shard) {
    Problem problem = grader.problem();
    int streams = plan.streams(problem);
    int[] own = IntStream.range(0, streams).filter(shard::owns).toArray();
    Grid grid = new Grid(inputs, Math.min(MAX_GRID, (long) (plan.samples() * GRID_SHARE)));
    Optional<SearchPlan.Allowance> allowance = plan.allowance(problem);
    RunningTotal tally = new RunningTotal(streams);
    SearchStream.Common common =
        new SearchStream.Common(
            problem,
            plan,
            streams,
            grader.regions().count(),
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
          Searcher searcher = new Searcher(effort.engine(), grader, inputs, tiles);
          return task ->
              new SearchStream(
                      common,
                      own[task],
                      searcher,
                      allowance.map(share -> new Ration(grader, share)).orElse(null))
                  .run();
        },
        () -> effort.watch().accept(tally));
    return tally.read();
  }
}
