package org.ulpgate.conformance.score;

import static org.ulpgate.interpreter.kernel.ScalarType.BOOL;
import static org.ulpgate.interpreter.kernel.ScalarType.F32;
import static org.ulpgate.interpreter.kernel.ScalarType.F64;
import static org.ulpgate.interpreter.kernel.ScalarType.I32;

import java.util.ArrayList;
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
  private final List<Column> rounded;
  private final Program lowered;
  private final @Nullable Program source;
  private final Estimator estimator;

  private final Column bar = new Column(F64, 1);
  private final Column budgetBar = new Column(F64, 1);
  private final Column states = Column.tile(I32);
  private final Column steps = Column.tile(F32);
  private final Column errors = Column.tile(F64);
  private final Column mayBeOver = Column.tile(BOOL);
  private final Column normwise = Column.tile(F64);
  private final StepCounter stepCounter;
  private @Nullable Program screen;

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
    this.rounded = Column.tiles(subject.source().outputTypes());
    this.lowered = engine.compile(subject.lowered()).bind(inputs, got);
    this.source = judge.usesOwnRun() ? engine.compile(subject.sourceRun()).bind(inputs, own) : null;
    this.estimator = new Estimator(engine, judge, inputs);
    this.stepCounter = new StepCounter(engine, steps);
    this.input = new long[inputs.size()];
    this.gotBits = new long[got.size()];
    this.ownBits = new long[own.size()];
    this.roundedBits = new long[rounded.size()];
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
  public void assume(List<Range> loweredRanges, List<Range> sourceRanges) {
    lowered.assume(loweredRanges);
    if (source != null) {
      source.assume(sourceRanges);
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
    bar.setDouble(0, leaders.bar(input));
    budgetBar.setDouble(0, leaders.budgetBar(input));
    Program screening = screen();
    screening.run(count);
    if (oneRegion
        && screening.tally(0) == 0
        && !judge.subject().hasComplexResult()
        && tryAddDefects(screening, counts)) {
      stepCounter.count(0, count, Double.POSITIVE_INFINITY, counts);
      return true;
    }
    if (oneRegion) {
      // In a tile of rising errors, every lane would otherwise take the lead in turn.
      challenge(worstLane(count));
    }
    scoreLanes(count, oneRegion, counts);
    return false;
  }

  /** Counts the tallied defects, unless a lane of this tile may have to become an example. */
  private boolean tryAddDefects(Program screening, Counts counts) {
    for (int i = 0; i < ScoringKernel.TALLIED.size(); i++) {
      if (screening.tally(i + 1) > 0 && !hasEarlierExample(tallied(i, counts))) {
        return false;
      }
    }
    for (int i = 0; i < ScoringKernel.TALLIED.size(); i++) {
      tallied(i, counts).tryAdd(input, screening.tally(i + 1));
    }
    return true;
  }

  private static Occurrences tallied(int index, Counts counts) {
    return counts.of(Flaw.of(ScoringKernel.TALLIED.get(index), false, false, false));
  }

  private boolean hasEarlierExample(Occurrences cases) {
    return cases.first().filter(example -> Leader.compare(example, input) <= 0).isPresent();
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

  private int worstLane(int count) {
    int worst = 0;
    double largest = -1;
    for (int lane = 0; lane < count; lane++) {
      if (errors.getDouble(lane) > largest && states.get(lane) != ScoringKernel.IN_DOUBT) {
        worst = lane;
        largest = errors.getDouble(lane);
      }
    }
    return worst;
  }

  private void scoreLane(int lane, boolean barsHold, Counts counts) {
    long state = states.get(lane);
    if (state != ScoringKernel.ORDINARY) {
      load(lane);
      Column.gather(rounded, lane, roundedBits);
    }
    if (state == ScoringKernel.IN_DOUBT
        || (state == ScoringKernel.UNUSUAL
            && AnnexG.leavesChoice(judge.subject(), input, gotBits, roundedBits))) {
      Grade grade = gradeAndOffer(lane);
      counts.add(input, grade);
      return;
    }
    if (state == ScoringKernel.UNUSUAL) {
      counts.addToBin(judge.classifier().bin(gotBits, roundedBits), 1);
      Flaw flaw = judge.classifier().flaw(gotBits, ownBits, roundedBits);
      if (flaw != null) {
        counts.of(flaw).add(input, 1);
      }
    } else {
      counts.addToBin(Histogram.bin((long) FloatFormat.F32.decode(steps.get(lane))), 1);
    }
    double error = errors.getDouble(lane);
    boolean underBars = error <= bar.getDouble(0) && error <= budgetBar.getDouble(0);
    if (error >= 0 && !(barsHold && underBars && normwise.getDouble(lane) < 0)) {
      Grade grade = challenge(lane);
      if (grade != null && grade.isBudgetInDoubt()) {
        counts.undecided().add(input, 1);
      }
    }
  }

  /** Brings a lane to the judge if it could become a leader. */
  private @Nullable Grade challenge(int lane) {
    Column.gather(inputs, lane, input);
    return leaders.couldChange(
            input, errors.getDouble(lane), mayBeOver.get(lane) != 0, normwise.getDouble(lane))
        ? gradeAndOffer(lane)
        : null;
  }

  private Grade gradeAndOffer(int lane) {
    load(lane);
    Grade grade = judge.grade(input, gotBits, ownBits, leaders);
    leaders.offer(input, grade);
    return grade;
  }

  private void load(int lane) {
    Column.gather(inputs, lane, input);
    Column.gather(got, lane, gotBits);
    Column.gather(own, lane, ownBits);
  }

  /** Compiled on first use, since a sweep may never need it. */
  private Program screen() {
    if (screen == null) {
      List<Column> read = new ArrayList<>(List.of(bar, budgetBar));
      for (int i = 0; i < rounded.size(); i++) {
        read.addAll(List.of(got.get(i), own.get(i)));
        read.addAll(
            List.of(estimator.heads.get(i), estimator.tails.get(i), estimator.radii.get(i)));
      }
      read.addAll(got.subList(rounded.size(), got.size()));
      List<Column> written = new ArrayList<>(List.of(states, steps, errors, mayBeOver, normwise));
      written.addAll(rounded);
      screen = engine.compileWithAnyNaN(ScoringKernel.of(judge)).bind(read, written);
    }
    return screen;
  }
}
