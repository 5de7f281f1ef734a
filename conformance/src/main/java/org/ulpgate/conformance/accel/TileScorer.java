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
import org.ulpgate.conformance.spec.WorstCases;
import org.ulpgate.conformance.strategy.Thresholds;
import org.ulpgate.conformance.strategy.TileGrader;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Program;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.numerics.measure.Histogram;

/**
 * Scores any tile of inputs for one thread, with the same outcome as bringing each to the {@link
 * Grader}. Only lanes that are in doubt or could become a worst case are really brought there.
 */
public final class TileScorer extends TileGrader {
  /** So many lanes cost the grader about as much as a second screening. */
  static final int FEW = 8;

  private final Engine engine;
  private final Thresholds thresholds;
  private final List<Column> own;

  /** The inputs, then the results of any compiled code. */
  private final List<Column> all;

  private final @Nullable Program source;
  private final Estimator estimator;

  private @Nullable Filter builtFilter;

  /** A sweep of one function may meet so few tiles that the filter is not worth compiling. */
  private long tilesUntilScreened;

  // The current tile.
  private int count;
  private boolean isInOrder;
  private boolean isUniform;
  private boolean isScreened;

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

    this.all = lowered() instanceof Called.Tiles calls ? calls.columns() : inputs;
    this.source = grader.usesOwnRun() ? engine.compile(problem.sourceRun()).bind(all, own) : null;
    this.tilesUntilScreened =
        engine.isEager() || problem.severalOps() || !QuickScorer.suits(grader) ? 0 : 6;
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

  /** What the source gave in its last run; the lowered results, if its own run does not count. */
  List<Column> ownResults() {
    return own;
  }

  void runSource(int lanes) {
    if (source != null) {
      source.run(lanes);
    }
  }

  /** Grades a lane of the last run for the worst cases alone. */
  Grade rank(int lane) {
    Column.gather(inputs, lane, input);
    Column.gather(got, lane, gotBits);
    // The source may not have been run.
    return gradeAndOffer(
        source == null ? gotBits : grader.problem().sourceRun().evaluate(withResults(lane)));
  }

  /** The same, and counts it. */
  void grade(int lane, Counts counts) {
    counts.add(input, rank(lane));
  }

  private long[] withResults(int lane) {
    long[] values = new long[all.size()];
    Column.gather(all, lane, values);
    return values;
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
    prepare(count, false);
    finish(counts);
  }

  /**
   * Screens the lanes of the last run, and counts none of them yet.
   *
   * @param ascending whether the tile is whole, in ascending order and of one sign in each input
   * @return how many lanes of such a tile will need a look of their own
   */
  int prepare(int lanes, boolean ascending) {
    count = lanes;
    isInOrder = ascending && regionAt(count - 1) == regionAt(0);
    isUniform = ascending && hasNoResults();
    if (!isUniform) {
      runSource(count);
    }
    isUniform |= ascending && isExactlyRight();
    // Interpreted, the filter would cost more than the grader.
    isScreened = !isUniform && engine.compiles() && (!ascending || tilesUntilScreened-- <= 0);
    return isScreened ? screen() : 0;
  }

  /** Whether the next whole tile would go to the grader lane by lane, to put off a compilation. */
  boolean putsOffFilter() {
    return tilesUntilScreened > 0;
  }

  /** The same again, after a change in how the exact values are estimated. */
  int screen() {
    estimator.run(count);
    Filter filter = runFilter();
    if (isInOrder && filter.overBars() > FEW) {
      // In a tile of rising errors, every lane would otherwise become the worst in turn. Of equal
      // ones, the first wins.
      for (Column figures : List.of(filter.errors, filter.excess, filter.normwise)) {
        int worst = filter.worstLane(figures, count);
        if (worst >= 0) {
          challenge(worst);
        }
      }
      runFilter();
    }
    return isInOrder ? filter.unlike() + filter.overBars() : 0;
  }

  private Filter runFilter() {
    Column.gather(inputs, 0, input);
    filter().run(count, thresholds.ofError(input), thresholds.ofExcess(input));
    return filter();
  }

  /** Counts the lanes that were prepared. */
  void finish(Counts counts) {
    if (isUniform) {
      if (hasNoResults()) {
        countByStatus(0, count, counts);
      } else {
        counts.addToBin(0, count);
      }
    } else if (!isScreened) {
      for (int lane = 0; lane < count; lane++) {
        counts.add(input, gradeAndOffer(lane));
      }
    } else if (isInOrder && !grader.problem().hasComplexResult()) {
      countByKey(counts);
    } else {
      double floor = thresholds.ofAny();
      for (int lane = 0; lane < count; lane++) {
        countLane(lane, counts);
        if (filter().errors.getDouble(lane) > floor) {
          rankLane(lane, counts);
        }
      }
    }
  }

  private void countByKey(Counts counts) {
    Filter filter = filter();
    KeyCounter keys = filter.keyCounter;
    keys.count(
        count - filter.unlike(),
        (key, lanes) -> {
          if (key < Histogram.BINS) {
            counts.addToBin(key, lanes);
          } else {
            countAlike(keys.find(0, key, key), lanes, counts);
          }
        });
    for (int left = filter.unlike(), lane = -1; left > 0; left--) {
      lane = keys.find(lane + 1, Integer.MIN_VALUE, -1);
      countLane(lane, counts);
    }
    for (int lane = 0; filter.overBars() > 0 && lane < count; lane++) {
      rankLane(lane, counts);
    }
  }

  private void countLane(int lane, Counts counts) {
    int key = filter().key(lane);
    if (key >= 0 && key < Histogram.BINS) {
      counts.addToBin(key, 1);
    } else {
      countAlike(lane, 1, counts);
    }
  }

  /** Counts so many lanes that have the key of one, which is the first of them. */
  private void countAlike(int lane, int lanes, Counts counts) {
    int key = filter().key(lane);
    if (key >= DefectKernel.FIRST_STATUS) {
      countByStatus(lane, lanes, counts);
      return;
    }
    load(lane);
    Column.gather(filter().rounded, lane, roundedBits);
    if (key == DefectKernel.IN_DOUBT
        || (key == DefectKernel.UNUSUAL
            && grader.needsExactValues(input, gotBits, ownBits, roundedBits))) {
      counts.add(input, gradeAndOffer(lane));
      // It needs no ranking now.
      filter().keys.set(lane, DefectKernel.IN_DOUBT);
      return;
    }
    counts.addToBin(grader.classifier().bin(gotBits, roundedBits), lanes);
    Flaw flaw = grader.classifier().flaw(gotBits, ownBits, roundedBits);
    if (flaw != null) {
      counts.add(flaw, input, lanes);
    }
  }

  private void countByStatus(int lane, int lanes, Counts counts) {
    load(lane);
    counts.addAll(input, lanes, grader.grade(input, gotBits, ownBits, isEnough));
  }

  private void rankLane(int lane, Counts counts) {
    if (isInOrder ? filter().isOverBars(lane) : filter().hasError(lane)) {
      Grade grade = challenge(lane);
      if (grade != null && grade.isBudgetInDoubt()) {
        counts.undecided().add(input, 1);
      }
    }
  }

  /** Whether all lanes have one status, which leaves nothing to grade. */
  private boolean hasNoResults() {
    Column.gather(got, 0, gotBits);
    return !grader.problem().hasResults(grader.status(gotBits))
        && got.get(got.size() - 1).isConstant(count);
  }

  /** Where nothing in the source rounds, its run is its exact reading, and equal bits end it. */
  private boolean isExactlyRight() {
    if (source == null || grader.exact().rounds() || grader.problem().hasComplexResult()) {
      return false;
    }
    Column.gather(inputs, 0, input);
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

  private int regionAt(int lane) {
    Column.gather(inputs, lane, input);
    return grader.regions().indexOf(input);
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
    return gradeAndOffer(ownBits);
  }

  private Grade gradeAndOffer(long[] ownRun) {
    Grade grade = grader.grade(input, gotBits, ownRun, isEnough);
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
