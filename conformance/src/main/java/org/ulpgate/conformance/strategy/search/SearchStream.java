package org.ulpgate.conformance.strategy.search;

import static org.ulpgate.interpreter.kernel.Program.TILE;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.result.Shard;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.spec.WorstCase;
import org.ulpgate.conformance.spec.WorstCases;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.conformance.strategy.RunningTotal;
import org.ulpgate.conformance.strategy.generate.Choices;
import org.ulpgate.conformance.strategy.generate.Inputs;
import org.ulpgate.conformance.strategy.generate.SeededChoices;
import org.ulpgate.conformance.strategy.generate.TensorPatterns;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.ScalarType;

/**
 * One stream of a search, in phases: its share of the special values, landmarks, random inputs,
 * then rounds of refinement around the worst input of each region. Its inputs depend only on the
 * seed, its number and what it has found itself.
 */
final class SearchStream {
  private static final double LANDMARK_SHARE = 0.1;
  private static final double PATTERN_SHARE = 0.4;
  private static final double RANDOM_SHARE = 0.4;
  private static final int ROUNDS = 12;
  private static final int LATTICE_HALVES = 32;

  /**
   * A tenth of the time goes to tracing, in four shares: one for the source, three for the rest.
   */
  private static final double TRACING_SHARE = 0.025;

  private static final int LOWERED_TRACING_SHARES = 3;

  /** Moving a tile onto roots takes dozens of runs, and probing its shape two more. */
  private static final int TILES_PER_ROOT_TILE = 128;

  private static final int TILES_PER_PROBE = 16;

  /** A long phase shows what it has found as it goes. */
  private static final int TILES_PER_TALLY = 64;

  /**
   * An error of so many ulps is often a cancellation that has not yet been met at its worst. It
   * grows with the number of roots tried, so more are.
   */
  private static final double LEAST_CANCELLATION = 8;

  private static final double MOST_CANCELLATION = 1e4;
  private static final int TILES_PER_PAYING_ROOT_TILE = 2;

  /**
   * What the streams of a search have in common.
   *
   * @param progressPerSample the share of this process's work that one input is
   */
  record Common(
      Problem problem,
      SearchPlan plan,
      int streams,
      int regions,
      Inputs inputs,
      Grid grid,
      HardCases hard,
      Optional<TensorPatterns> tensors,
      RunningTotal tally,
      Effort.Progress progress,
      double progressPerSample) {}

  /**
   * Some lanes of a phase.
   *
   * @param first how many of the phase's inputs came before in this stream
   * @param place about how many would have, had the streams taken turns
   */
  private record Tile(long first, int count, long place, Choices choices) {
    /** Picks one whole tile's worth of lanes in so many, however small the streams' tiles are. */
    boolean isNth(int n, int period) {
      return place / TILE % period == n;
    }
  }

  private final Common common;
  private final Inputs inputs;
  private final int number;
  private final Searcher searcher;
  private final @Nullable Ration ration;
  private final long samples;
  private long remaining;
  private int phase;

  SearchStream(Common common, int number, Searcher searcher, @Nullable Ration ration) {
    this.ration = ration;
    this.common = common;
    this.inputs = common.inputs();
    this.number = number;
    this.searcher = searcher;
    this.samples = shareOf(common.plan().samples());
    this.remaining = samples;
  }

  private long shareOf(long all) {
    return new Shard(number + 1, common.streams()).shareOf(all);
  }

  /** Adds to the tally as it goes. With its last input, the stream counts as done. */
  void run() {
    searcher.worstCases.clear();
    phase(
        shareOf(common.grid().size()),
        tile ->
            searcher.fill(
                tile.count,
                (lane, input) ->
                    common.grid().get((tile.first + lane) * common.streams() + number, input)));
    common.tensors().ifPresent(this::visitPatterns);
    visitHardCases();
    visit(landmarks());
    visitLattice();
    phase(
        (long) (samples * RANDOM_SHARE) / (common.tensors().isPresent() ? 2 : 1),
        this::drawAnywhere);
    for (int round = 0; round < ROUNDS; round++) {
      refine(remaining / (ROUNDS - round));
    }
  }

  private void visitPatterns(TensorPatterns patterns) {
    phase(
        (long) (samples * PATTERN_SHARE),
        tile ->
            searcher.fill(
                tile.count,
                (lane, input) ->
                    patterns.draw(
                        (tile.first + lane) * common.streams() + number, tile.choices, input)));
  }

  /** The streams share the multiples. Each looks around the rare arms, which are few. */
  private void visitHardCases() {
    List<long[]> multiples = common.hard().multiples();
    if (!multiples.isEmpty()) {
      phase(
          Math.min(shareOf(multiples.size()), samples / 5),
          tile ->
              searcher.fill(
                  tile.count,
                  (lane, input) -> {
                    int index = (int) (tile.first + lane) * common.streams() + number;
                    System.arraycopy(multiples.get(index), 0, input, 0, input.length);
                  }));
    }
    if (!common.hard().arms().isEmpty()) {
      visit(common.hard().arms());
    }
  }

  private List<long[]> landmarks() {
    if (common.problem().implementation().kernel().isEmpty()) {
      return trace(common.problem().source(), 1 + LOWERED_TRACING_SHARES);
    }
    List<long[]> found = new ArrayList<>(trace(common.problem().sourceRun(), 1));
    found.addAll(trace(common.problem().usualRun(), LOWERED_TRACING_SHARES));
    return found;
  }

  private List<long[]> trace(Kernel kernel, int shares) {
    phase++;
    double share =
        TRACING_SHARE * Math.min(1, (double) SearchPlan.USUAL_STREAMS / common.streams());
    int inUsualStreams = shares * common.plan().bisections(common.problem(), kernel, share);
    int attempts = inUsualStreams / Math.min(common.streams(), SearchPlan.USUAL_STREAMS);
    return new Landmarks(kernel, inputs, common.tensors()).find(attempts, choices(0));
  }

  /** Each landmark itself, then its surroundings at every scale. */
  private void visit(List<long[]> landmarks) {
    phase(
        landmarks.isEmpty() ? 0 : (long) (samples * LANDMARK_SHARE),
        tile ->
            searcher.fill(
                tile.count,
                (lane, input) -> {
                  long index = tile.first + lane;
                  long[] landmark = landmarks.get((int) (index % landmarks.size()));
                  if (index < landmarks.size()) {
                    System.arraycopy(landmark, 0, input, 0, input.length);
                  } else {
                    inputs.drawNear(landmark, tile.choices, input);
                  }
                }));
  }

  /**
   * A real function of two arguments tends to have its poles and roots at small wholes and halves.
   */
  private void visitLattice() {
    Problem problem = common.problem();
    List<ScalarType> types = problem.inputTypes();
    if (types.size() != 2
        || !types.stream().allMatch(ScalarType::isFloat)
        || problem.outputCount() != 1) {
      return;
    }
    int side = 2 * LATTICE_HALVES + 1;
    phase(
        Math.min(shareOf((long) side * side), samples / 10),
        tile ->
            searcher.fill(
                tile.count,
                (lane, input) -> {
                  int point = (int) (tile.first + lane) * common.streams() + number;
                  input[0] = types.get(0).format().encode((point % side - LATTICE_HALVES) * 0.5);
                  input[1] = types.get(1).format().encode((point / side - LATTICE_HALVES) * 0.5);
                  inputs.confine(tile.choices, input);
                }));
  }

  private void drawAnywhere(Tile tile) {
    searcher.fillInClusters(
        tile.count, tile.choices, (lane, input) -> inputs.draw(tile.choices, input));
    sometimesOntoRoots(tile, false);
  }

  private void sometimesOntoRoots(Tile tile, boolean refining) {
    // With one input there are few roots, and the landmarks have them.
    double worst = searcher.worstCases.worst().rank();
    boolean cancels = worst > LEAST_CANCELLATION && worst < MOST_CANCELLATION;
    if (inputs.size() > 1
        && tile.isNth(1, refining && cancels ? TILES_PER_PAYING_ROOT_TILE : TILES_PER_ROOT_TILE)) {
      searcher.moveOntoRoots(tile.count, tile.choices);
    }
  }

  private void refine(long wanted) {
    WorstCases worstCases = searcher.worstCases;
    List<long[]> centers =
        Stream.concat(
                Stream.of(
                    worstCases.worst(),
                    worstCases.overBudget(),
                    worstCases.excess(),
                    worstCases.normwise()),
                worstCases.regions().stream()
                    .filter(region -> region < common.regions())
                    .map(worstCases::in)
                    .sorted(Comparator.comparingDouble(WorstCase::rank).reversed()))
            .flatMap(worstCase -> worstCase.input().stream())
            .toList();
    if (centers.isEmpty()) {
      phase(wanted, this::drawAnywhere);
      return;
    }
    phase(
        wanted,
        tile -> {
          Choices choices = tile.choices;
          // Every region gets a share, and the worse ones more.
          searcher.fillInClusters(
              tile.count,
              choices,
              (lane, input) -> {
                int among = choices.flip() ? centers.size() : Math.min(centers.size(), 6);
                inputs.drawNear(centers.get(choices.below(among)), choices, input);
              });
          sometimesOntoRoots(tile, true);
        });
  }

  private void phase(long wanted, Consumer<Tile> filler) {
    long size = Math.min(wanted, remaining);
    int turn = (number + ++phase) % common.streams();
    for (long first = 0; first < size && !common.progress().isStopped(); first += TILE) {
      int count = (int) Math.min(TILE, size - first);
      long place = first * common.streams() + (long) turn * count;
      Tile tile = new Tile(first, count, place, choices(first / TILE));
      filler.accept(tile);
      int kept = score(count);
      if (kept > 0 && tile.isNth(0, TILES_PER_PROBE)) {
        searcher.probeShape(kept);
      }
      remaining -= count;
      common.progress().advance(count * common.progressPerSample());
      if (first + count == size
          || common.progress().isStopped()
          || first / TILE % TILES_PER_TALLY == 0) {
        tally();
      }
    }
  }

  private int score(int count) {
    if (ration == null) {
      searcher.score(count);
      return count;
    }
    int kept = searcher.score(count, ration, 1 - (double) remaining / (double) samples);
    common.tally().passOver(ration.take());
    return kept;
  }

  private void tally() {
    common.tally().offer(searcher.worstCases);
    common.tally().take(searcher.counts, 1, remaining == 0 ? 1 : 0);
  }

  private Choices choices(long tile) {
    return new SeededChoices(
        common.plan().seed(), ((long) number << 46) + ((long) phase << 40) + tile);
  }
}
