package org.ulpgate.conformance.score;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Program;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.measure.Histogram;

/**
 * Scores any tile of inputs for one thread, with the same outcome as bringing each to the {@link
 * Judge}. Only lanes that are in doubt or could become a leader are really brought there.
 */
public final class TileScorer {
  private final Engine engine;
  private final Judge judge;
  private final Leaders leaders;
  private final List<Column> inputs;
  private final List<Column> got;
  private final List<Column> own;
  private final Program lowered;
  private final @Nullable Program source;
  private final Estimator estimator;

  private @Nullable Screen builtScreen;

  // The current lane.
  private final long[] input;
  private final long[] gotBits;
  private final long[] ownBits;
  private final long[] roundedBits;

  public TileScorer(Engine engine, Judge judge, Leaders leaders) {
    Subject subject = judge.subject();
    this.engine = engine;
    this.judge = judge;
    this.leaders = leaders;
    this.inputs = Column.tiles(subject.inputTypes());
    this.got = Column.tiles(subject.lowered().outputTypes());
    this.own = judge.usesOwnRun() ? Column.tiles(subject.source().outputTypes()) : got;
    this.lowered = engine.compile(subject.lowered()).bind(inputs, got);
    this.source = judge.usesOwnRun() ? engine.compile(subject.sourceRun()).bind(inputs, own) : null;
    this.estimator = new Estimator(engine, judge, inputs);
    this.input = new long[inputs.size()];
    this.gotBits = new long[got.size()];
    this.ownBits = new long[own.size()];
    this.roundedBits = new long[subject.outputCount()];
  }

  /** For the caller to fill. */
  public List<Column> inputs() {
    return inputs;
  }

  /** What the lowered program gave in the last run. */
  public List<Column> results() {
    return got;
  }

  public Estimator estimator() {
    return estimator;
  }

  /** Passes on ranges for the lowered kernel and the source's run; see {@link Program#assume}. */
  public void assume(List<Range> loweredRanges, List<Range> sourceRanges, long lanes) {
    lowered.assume(loweredRanges, lanes);
    if (source != null) {
      source.assume(sourceRanges, lanes);
    }
  }

  public void runLowered(int count) {
    lowered.run(count);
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
      // Interpreted, the screen would cost more than the judge.
      for (int lane = 0; lane < count; lane++) {
        counts.add(input, gradeAndOffer(lane));
      }
      return false;
    }
    estimator.run(count);
    Screen screen = screen();
    screen.run(count, leaders.bar(input), leaders.budgetBar(input));
    if (oneRegion
        && screen.isPlain()
        && !judge.subject().hasComplexResult()
        && tryAddDefects(counts)) {
      screen.countSteps(counts);
      return true;
    }
    if (oneRegion) {
      // In a tile of rising errors, every lane would otherwise take the lead in turn.
      challenge(screen.worstLane(count));
    }
    scoreLanes(count, oneRegion, counts);
    return false;
  }

  /** Counts the tallied defects, unless a lane of this tile may have to become an example. */
  private boolean tryAddDefects(Counts counts) {
    for (int i = 0; i < DefectKernel.TALLIED.size(); i++) {
      if (screen().tallied(i) > 0 && !tallied(i, counts).hasExampleBy(input)) {
        return false;
      }
    }
    for (int i = 0; i < DefectKernel.TALLIED.size(); i++) {
      tallied(i, counts).tryAdd(input, screen().tallied(i));
    }
    return true;
  }

  private static Occurrences tallied(int index, Counts counts) {
    return counts.of(Flaw.of(DefectKernel.TALLIED.get(index), false, false, false));
  }

  /** Where nothing in the source rounds, its run is its exact reading, and equal bits end it. */
  private boolean isExactlyRight(int count) {
    if (source == null || judge.exact().rounds() || judge.subject().hasComplexResult()) {
      return false;
    }
    // An error of 0 counts only until some earlier input has taken the lead.
    boolean right =
        leaders.bar(input) >= 0 || own.stream().noneMatch(column -> column.type().isFloat());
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
    return leaders.regions().indexOf(input);
  }

  private void scoreLane(int lane, boolean barsHold, Counts counts) {
    Screen screen = screen();
    long state = screen.states.get(lane);
    if (state != DefectKernel.ORDINARY) {
      load(lane);
      Column.gather(screen.rounded, lane, roundedBits);
    }
    if (state == DefectKernel.IN_DOUBT
        || (state == DefectKernel.UNUSUAL
            && judge.needsExactValues(input, gotBits, ownBits, roundedBits))) {
      Grade grade = gradeAndOffer(lane);
      counts.add(input, grade);
      return;
    }
    if (state == DefectKernel.UNUSUAL) {
      counts.addToBin(judge.classifier().bin(gotBits, roundedBits), 1);
      Flaw flaw = judge.classifier().flaw(gotBits, ownBits, roundedBits);
      if (flaw != null) {
        counts.of(flaw).add(input, 1);
      }
    } else {
      counts.addToBin(Histogram.bin((long) FloatFormat.F32.decode(screen.steps.get(lane))), 1);
    }
    if (screen.errors.getDouble(lane) >= 0 && !(barsHold && screen.isUnderBars(lane))) {
      Grade grade = challenge(lane);
      if (grade != null && grade.isBudgetInDoubt()) {
        counts.undecided().add(input, 1);
      }
    }
  }

  /** Brings a lane to the judge if it could become a leader. */
  private @Nullable Grade challenge(int lane) {
    Screen screen = screen();
    Column.gather(inputs, lane, input);
    return leaders.couldChange(
            input,
            screen.errors.getDouble(lane),
            screen.excess.getDouble(lane),
            screen.normwise.getDouble(lane))
        ? gradeAndOffer(lane)
        : null;
  }

  private Grade gradeAndOffer(int lane) {
    load(lane);
    Grade grade = judge.grade(input, gotBits, ownBits, leaders);
    leaders.offer(input, grade);
    return grade;
  }

  /** Built on first use, since a sweep may never need it. */
  private Screen screen() {
    if (builtScreen == null) {
      builtScreen = new Screen(engine, judge, got, own, estimator);
    }
    return builtScreen;
  }

  private void load(int lane) {
    Column.gather(inputs, lane, input);
    Column.gather(got, lane, gotBits);
    Column.gather(own, lane, ownBits);
  }
}
