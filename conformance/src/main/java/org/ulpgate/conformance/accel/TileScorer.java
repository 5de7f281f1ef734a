package org.ulpgate.conformance.accel;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.spec.Called;
import org.ulpgate.conformance.spec.Counts;
import org.ulpgate.conformance.spec.Flaw;
import org.ulpgate.conformance.spec.Grade;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.spec.WorstCase;
import org.ulpgate.conformance.spec.WorstCases;
import org.ulpgate.conformance.strategy.TileGrader;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Program;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.measure.Histogram;

/**
 * Scores any tile of inputs for one thread, with the same outcome as bringing each to the {@link
 * Grader}. Only lanes that are in doubt or could become a worst case are really brought there.
 */
public final class TileScorer extends TileGrader {
  private final Engine engine;
  private final Thresholds thresholds;
  private final List<Column> own;

  private final @Nullable Program source;
  private final Estimator estimator;

  private @Nullable Filter builtFilter;

  // The current lane.
  private final long[] input;
  private final long[] gotBits;
  private final long[] ownBits;
  private final long[] roundedBits;
  private final Predicate<Grade> isEnough;

  public TileScorer(Engine engine, Grader grader, WorstCases worstCases) {
    super(engine, grader, worstCases);
    Problem problem = grader.problem();
    this.engine = engine;
    this.thresholds = new Thresholds(grader, worstCases);
    this.own = grader.usesOwnRun() ? Column.tiles(problem.source().outputTypes()) : got;

    List<Column> all = lowered() instanceof Called.Tiles calls ? calls.columns() : inputs;
    this.source = grader.usesOwnRun() ? engine.compile(problem.sourceRun()).bind(all, own) : null;
    this.estimator = new Estimator(engine, grader, inputs);
    this.input = new long[inputs.size()];
    this.gotBits = new long[got.size()];
    this.ownBits = new long[own.size()];
    this.roundedBits = new long[problem.outputCount()];
    this.isEnough = grade -> thresholds.settle(input, grade);
  }

  Thresholds thresholds() {
    return thresholds;
  }

  Estimator estimator() {
    return estimator;
  }

  /** Passes on ranges for the lowered kernel and the source's run; see {@link Program#assume}. */
  public void assume(List<Range> loweredRanges, List<Range> sourceRanges, long lanes) {
    lowered().assume(loweredRanges, lanes);
    if (source != null) {
      source.assume(sourceRanges, lanes);
    }
  }

  @Override
  public void score(int count, Counts counts) {
    score(count, false, counts);
  }

  /**
   * Scores the lanes of the last run.
   *
   * @param ascending whether the tile is whole, in ascending order and of one sign in each input
   * @return whether that took no look at single lanes
   */
  public boolean score(int count, boolean ascending, Counts counts) {
    if (source != null) {
      source.run(count);
    }
    boolean oneRegion = ascending && regionAt(count - 1) == regionAt(0);
    Column.gather(inputs, 0, input);
    if (ascending && isExactlyRight(count)) {
      counts.addToBin(0, count);
      return true;
    }
    if (!engine.compiles()) {
      // Interpreted, the filter would cost more than the grader.
      for (int lane = 0; lane < count; lane++) {
        counts.add(input, gradeAndOffer(lane));
      }
      return false;
    }
    estimator.run(count);
    Filter filter = filter();
    filter.run(count, thresholds.ofError(input), thresholds.ofExcess(input));
    if (oneRegion
        && filter.isPlain()
        && !grader.problem().hasComplexResult()
        && tryAddDefects(counts)) {
      filter.countSteps(counts);
      return true;
    }
    if (oneRegion) {
      // In a tile of rising errors, every lane would otherwise become the worst in turn.
      challenge(filter.worstLane(count));
    }
    scoreLanes(count, oneRegion, counts);
    return false;
  }

  /** Counts the tallied defects, unless a lane of this tile may have to become an example. */
  private boolean tryAddDefects(Counts counts) {
    for (int i = 0; i < DefectKernel.TALLIED.size(); i++) {
      if (filter().tallied(i) > 0 && !tallied(i, counts).hasExampleBy(input)) {
        return false;
      }
    }
    for (int i = 0; i < DefectKernel.TALLIED.size(); i++) {
      ResultWatch.tryAdd(tallied(i, counts), input, filter().tallied(i));
    }
    return true;
  }

  private static WorstCase tallied(int index, Counts counts) {
    return counts.of(DefectKernel.TALLIED.get(index), false, Problem.Part.WHOLE);
  }

  /** Where nothing in the source rounds, its run is its exact reading, and equal bits end it. */
  private boolean isExactlyRight(int count) {
    if (source == null || grader.exact().rounds() || grader.problem().hasComplexResult()) {
      return false;
    }
    // An error of 0 counts only until some earlier input has become the worst.
    boolean right =
        thresholds.ofError(input) >= 0 || own.stream().noneMatch(column -> column.type().isFloat());
    for (int i = 0; right && i < got.size(); i++) {
      Column results = got.get(i);
      right =
          i < own.size()
              ? results.matches(own.get(i), 0, count)
              : results.get(0) == 0 && results.isConstant(count);
    }
    return right;
  }

  private void scoreLanes(int count, boolean barsHold, Counts counts) {
    for (int lane = 0; lane < count; lane++) {
      scoreLane(lane, barsHold, counts);
    }
  }

  private int regionAt(int lane) {
    Column.gather(inputs, lane, input);
    return grader.regions().indexOf(input);
  }

  private void scoreLane(int lane, boolean barsHold, Counts counts) {
    Filter filter = filter();
    long state = filter.states.get(lane);
    if (state != DefectKernel.ORDINARY) {
      load(lane);
      Column.gather(filter.rounded, lane, roundedBits);
    }
    if (state == DefectKernel.IN_DOUBT
        || (state == DefectKernel.UNUSUAL
            && grader.needsExactValues(input, gotBits, ownBits, roundedBits))) {
      Grade grade = gradeAndOffer(lane);
      counts.add(input, grade);
      return;
    }
    if (state == DefectKernel.UNUSUAL) {
      counts.addToBin(grader.classifier().bin(gotBits, roundedBits), 1);
      Flaw flaw = grader.classifier().flaw(gotBits, ownBits, roundedBits);
      if (flaw != null) {
        counts.add(flaw, input, 1);
      }
    } else {
      counts.addToBin(Histogram.bin((long) FloatFormat.F32.decode(filter.steps.get(lane))), 1);
    }
    if (filter.errors.getDouble(lane) >= 0 && !(barsHold && filter.isUnderBars(lane))) {
      Grade grade = challenge(lane);
      if (grade != null && grade.isBudgetInDoubt()) {
        counts.undecided().add(input, 1);
      }
    }
  }

  /** Brings a lane to the grader if it could become a worst case. */
  private @Nullable Grade challenge(int lane) {
    Filter filter = filter();
    Column.gather(inputs, lane, input);
    return thresholds.couldChange(
            input,
            filter.errors.getDouble(lane),
            filter.excess.getDouble(lane),
            filter.normwise.getDouble(lane))
        ? gradeAndOffer(lane)
        : null;
  }

  private Grade gradeAndOffer(int lane) {
    load(lane);
    Grade grade = grader.grade(input, gotBits, ownBits, isEnough);
    worstCases.offer(input, grade);
    return grade;
  }

  /** Built on first use, since a sweep may never need it. */
  private Filter filter() {
    if (builtFilter == null) {
      builtFilter = new Filter(engine, grader, got, own, estimator);
    }
    return builtFilter;
  }

  private void load(int lane) {
    Column.gather(inputs, lane, input);
    Column.gather(got, lane, gotBits);
    Column.gather(own, lane, ownBits);
  }
}
