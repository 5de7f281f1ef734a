package org.ulpgate.conformance.search;

import static org.ulpgate.interpreter.kernel.Program.TILE;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ulpgate.conformance.generate.Choices;
import org.ulpgate.conformance.generate.Inputs;
import org.ulpgate.conformance.generate.SeededChoices;
import org.ulpgate.conformance.score.Effort;
import org.ulpgate.conformance.score.Judge;
import org.ulpgate.conformance.score.Leader;
import org.ulpgate.conformance.score.Leaders;
import org.ulpgate.conformance.score.Score;
import org.ulpgate.conformance.score.Shape;
import org.ulpgate.conformance.score.Subject;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Range;

/**
 * A seeded search in phases: special values, landmarks, random inputs, then rounds of refinement
 * around the worst input of each region. A tile's inputs depend only on the seed, the tile's number
 * and the leaders when its phase began, so the thread count changes nothing.
 */
public final class Search {
  private static final double GRID_SHARE = 0.1;
  private static final double LANDMARK_SHARE = 0.1;
  private static final double RANDOM_SHARE = 0.4;
  private static final double TRACING_SHARE = 0.1;
  private static final long MAX_GRID = 1 << 19;
  private static final int ROUNDS = 12;
  private static final int TRACERS = 4;

  /** Moving a tile onto roots takes dozens of runs, and probing its shape two more. */
  private static final int TILES_PER_ROOT_TILE = 128;

  private static final int TILES_PER_PROBE = 16;

  private final Judge judge;
  private final Effort effort;
  private final Plan plan;
  private final Inputs inputs;
  private final Shape shape;
  private final Score score;
  private final Map<Integer, Searcher> searchers = new ConcurrentHashMap<>();
  private long phase;
  private long planned;

  /** Fills and prepares one tile of a phase. */
  private interface TileMaker {
    void make(Searcher searcher, int tile, int count, Choices choices);
  }

  public Search(Judge judge, Effort effort, Plan plan, List<Range> ranges) {
    this.judge = judge;
    this.effort = effort;
    this.plan = plan;
    this.inputs = new Inputs(ranges);
    this.shape = new Shape(judge.subject());
    this.score = Score.empty(judge);
  }

  public Score run() {
    Grid grid = new Grid(inputs, Math.min(MAX_GRID, (long) (plan.samples() * GRID_SHARE)));
    phase(
        grid.size(),
        (searcher, tile, count, choices) ->
            searcher.fill(count, (lane, input) -> grid.get((long) tile * TILE + lane, input)));
    visit(landmarks());
    phase((long) (plan.samples() * RANDOM_SHARE), this::drawAnywhere);
    for (int round = 0; round < ROUNDS; round++) {
      refine((plan.samples() - planned) / (ROUNDS - round));
    }
    searchers.values().forEach(searcher -> score.counts().add(searcher.counts));
    return score;
  }

  private List<long[]> landmarks() {
    Subject subject = judge.subject();
    List<List<long[]>> found = new ArrayList<>(Collections.nCopies(TRACERS, List.of()));
    long stream = ++phase << 32;
    effort.forEach(
        TRACERS,
        thread ->
            tracer -> {
              Kernel kernel = tracer == 0 ? subject.sourceRun() : subject.lowered();
              int attempts = plan.bisections(subject, kernel, TRACING_SHARE / TRACERS);
              Choices choices = new SeededChoices(plan.seed(), stream + tracer);
              found.set(tracer, new Landmarks(kernel, inputs).find(attempts, choices));
            });
    return found.stream().flatMap(List::stream).toList();
  }

  /** Each landmark itself, then its surroundings at every scale. */
  private void visit(List<long[]> landmarks) {
    phase(
        landmarks.isEmpty() ? 0 : (long) (plan.samples() * LANDMARK_SHARE),
        (searcher, tile, count, choices) ->
            searcher.fill(
                count,
                (lane, input) -> {
                  long index = (long) tile * TILE + lane;
                  long[] landmark = landmarks.get((int) (index % landmarks.size()));
                  if (index < landmarks.size()) {
                    System.arraycopy(landmark, 0, input, 0, input.length);
                  } else {
                    inputs.drawNear(landmark, choices, input);
                  }
                }));
  }

  private void drawAnywhere(Searcher searcher, int tile, int count, Choices choices) {
    searcher.fillInClusters(count, choices, (lane, input) -> inputs.draw(choices, input));
    sometimesOntoRoots(searcher, tile, count, choices);
  }

  private void sometimesOntoRoots(Searcher searcher, int tile, int count, Choices choices) {
    // With one input there are few roots, and the landmarks have them.
    if (inputs.size() > 1 && count == TILE && tile % TILES_PER_ROOT_TILE == 1) {
      searcher.moveOntoRoots(choices);
    }
  }

  private void refine(long samples) {
    Leaders leaders = score.leaders();
    List<long[]> centers =
        Stream.concat(
                Stream.of(leaders.worst(), leaders.overBudget(), leaders.normwise()),
                IntStream.range(0, leaders.regions().count())
                    .mapToObj(leaders::in)
                    .sorted(Comparator.comparingDouble(Leader::rank).reversed()))
            .flatMap(leader -> leader.input().stream())
            .toList();
    if (centers.isEmpty()) {
      phase(samples, this::drawAnywhere);
      return;
    }
    phase(
        samples,
        (searcher, tile, count, choices) -> {
          // Every region gets a share, and the worse ones more.
          searcher.fillInClusters(
              count,
              choices,
              (lane, input) -> {
                int among = choices.flip() ? centers.size() : Math.min(centers.size(), 6);
                inputs.drawNear(centers.get(choices.below(among)), choices, input);
              });
          sometimesOntoRoots(searcher, tile, count, choices);
        });
  }

  private void phase(long wanted, TileMaker maker) {
    long samples = Math.min(wanted, plan.samples() - planned);
    long stream = ++phase << 32;
    planned += samples;
    effort.forEach(
        Math.toIntExact((samples + TILE - 1) / TILE),
        thread -> {
          Searcher searcher =
              searchers.computeIfAbsent(
                  thread,
                  key -> new Searcher(effort.engine(), judge, score.leaders(), inputs, shape));
          return tile -> {
            int count = (int) Math.min(TILE, samples - (long) tile * TILE);
            maker.make(searcher, tile, count, new SeededChoices(plan.seed(), stream + tile));
            searcher.score(count);
            if (tile % TILES_PER_PROBE == 0) {
              searcher.probeShape(count);
            }
            effort.progress().advance((double) count / plan.samples());
          };
        });
  }
}
