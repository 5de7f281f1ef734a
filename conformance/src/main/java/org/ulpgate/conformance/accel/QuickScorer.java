package org.ulpgate.conformance.accel;

import static org.ulpgate.interpreter.kernel.Program.TILE;
import static org.ulpgate.interpreter.kernel.ScalarType.F32;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.spec.Classifier;
import org.ulpgate.conformance.spec.Counts;
import org.ulpgate.conformance.spec.Flaw;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.interpreter.estimate.BlockReading;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.numerics.measure.Defect;
import org.ulpgate.numerics.oracle.LocalPolynomial;

/**
 * The sweep's inner loops from f32 to f32. Each passes the lanes that have no defect but a
 * mismatch, a sure rounding and errors under the bars. A few others go to the grader; a tile with
 * more is refused, and goes to the {@link TileScorer}.
 */
final class QuickScorer {
  /** The grader takes about as long for so many lanes as the tile scorer for all. */
  private static final int FEW = 6;

  private static final Flaw MISMATCH = new Flaw(Defect.MISMATCH, false, false, false);

  private final Classifier classifier;
  private final TileScorer tiles;
  private final QuickBlock block;
  private final Column steps = Column.tile(F32);
  private final StepCounter stepCounter;

  /** The cheapest first. */
  private final List<QuickLoop> loops;

  private final long[] first = new long[1];

  // Of the current block.

  private @Nullable QuickLoop current;
  private int tilesToSkip;
  private int patience;

  /** The loop that last had to be resorted to. The next block is likely to need it too. */
  private int preferred;

  private Ceiling ceiling = Ceiling.NONE;

  /** Reads the tile scorer's inputs and results. */
  QuickScorer(Engine engine, Grader grader, TileScorer tiles) {

    this.classifier = grader.classifier();
    this.tiles = tiles;
    this.block = new QuickBlock(classifier);
    this.stepCounter = new StepCounter(engine, steps);
    QuickLoop.Shared shared = new QuickLoop.Shared(engine, grader, tiles, block, steps);
    this.loops =
        List.of(
            new NearLoop(shared, false),
            new NearLoop(shared, true),
            new GapLoop.ByEstimate(shared, Ceiling.LEEWAY),
            new GapLoop.ByEstimate(shared, 0),
            new GapLoop.ByLine(shared));
  }

  static boolean suits(Grader grader) {
    Problem problem = grader.problem();
    return problem.inputTypes().equals(List.of(F32))
        && problem.source().outputTypes().equals(List.of(F32));
  }

  /** Forgets which loop served last. */
  void beginChunk(boolean mayBeCopied) {
    preferred = 0;
    block.isOriginal = mayBeCopied;
  }

  /**
   * Prepares for a block of finite inputs.
   *
   * @return whether it is smooth: one polynomial gives the exact value, and that keeps one ulp
   */
  boolean begin(
      @Nullable LocalPolynomial fitted,
      Range inputs,
      Supplier<Optional<BlockReading.Line>> asLine) {
    block.load(fitted, inputs, asLine);
    current = null;
    tilesToSkip = 0;
    patience = 1;
    return block.room >= 0;
  }

  /** Of a smooth block, in ulps. Twice that share of its lanes will be in doubt. */
  double bound() {
    return block.polynomial.bound();
  }

  /**
   * Scores the whole tile that was last run, unless it holds many lanes that need a closer look.
   */
  boolean tryScore(long start, Counts counts) {
    first[0] = start;
    if (tilesToSkip-- > 0) {
      return false;
    }
    if (current != null && tryScore(current, counts)) {
      return true;
    }
    QuickLoop failed = current;
    boolean resorts = failed != null;
    for (int i = 0; i < loops.size(); i++) {
      QuickLoop loop = loops.get((preferred + i) % loops.size());
      if (!loop.equals(failed) && loop.begin()) {
        loop.readBars(first);
        if (tryScore(loop, counts)) {
          current = loop;
          preferred = resorts ? loops.indexOf(loop) : preferred;
          patience = 1;
          return true;
        }
        resorts = true;
      }
    }
    // Where defects abound, no loop will pass a tile.
    current = null;
    tilesToSkip = patience - 1;
    patience *= 2;
    return false;
  }

  private boolean tryScore(QuickLoop loop, Counts counts) {

    loop.prepare();
    int refused = loop.run();
    // Bars only rise, so stale ones are safe. Grading some lanes raises them above most others.
    for (int before = Integer.MAX_VALUE; refused > FEW; refused = loop.run()) {
      if (refused >= before - before / 8) {
        return false;
      }
      before = refused;
      int[] lanes = refusedLanes(refused);
      IntStream.of(0, refused / 2, refused - 1).forEach(i -> tiles.rank(lanes[i]));
      loop.readBars(first);
    }
    int correct = loop.program().tally(1);
    counts.addToBin(0, correct);
    stepCounter.count(TILE - correct - refused, loop.mostSteps(), counts);
    ceiling = refused == 0 ? loop.ceiling : Ceiling.NONE;
    if (classifier.demandsEqualBits() && loop.program().tally(2) > 0) {
      counts.add(MISMATCH, new long[] {first[0] + firstMismatch()}, loop.program().tally(2));
    }
    if (refused > 0) {
      for (int lane : refusedLanes(refused)) {
        tiles.grade(lane, counts);
      }
      loop.readBars(first);
    }
    return true;
  }

  private int firstMismatch() {
    int lane = 0;
    while (steps.get(lane) == QuickLoop.REFUSED
        || tiles.results().get(0).get(lane) == tiles.ownResults().get(0).get(lane)) {
      lane++;
    }
    return lane;
  }

  private int[] refusedLanes(int count) {
    int[] all = (int[]) steps.array();
    int[] lanes = new int[count];
    for (int lane = 0, found = 0; found < count; lane++) {
      if (all[lane] == QuickLoop.REFUSED) {
        lanes[found++] = lane;
      }
    }
    return lanes;
  }

  /** Of the last tile that passed. */
  Ceiling ceiling() {
    return ceiling;
  }
}
