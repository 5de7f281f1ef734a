package org.ulpgate.conformance.accel;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.spec.Counts;
import org.ulpgate.conformance.spec.Grade;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.spec.Problem.Status;
import org.ulpgate.conformance.spec.WorstCases;
import org.ulpgate.conformance.strategy.Thresholds;
import org.ulpgate.conformance.strategy.enumerate.InputSpace;
import org.ulpgate.interpreter.estimate.BlockReading;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Range;

/** Grades a block at once where its result is constant and the exact values allow. */
final class ConstantBlocks {
  private final Grader grader;
  private final Problem problem;
  private final WorstCases worstCases;
  private final Thresholds thresholds;
  private final InputSpace domain;
  private final BlockReading reading;

  ConstantBlocks(Grader grader, WorstCases worstCases, InputSpace domain, BlockReading reading) {
    this.reading = reading;
    this.grader = grader;
    this.problem = grader.problem();
    this.worstCases = worstCases;
    this.thresholds = new Thresholds(grader, worstCases);
    this.domain = domain;
  }

  /**
   * Goes by the ranges of the lowered kernel's steps, and of the source's if its own run counts.
   *
   * @return the first result, if the block is settled
   */
  OptionalLong byRanges(
      long start,
      long size,
      List<Range> inputs,
      List<Range> lowered,
      List<Range> source,
      Counts counts) {
    long[] got = constants(problem.lowered(), lowered);
    if (got == null) {
      return OptionalLong.empty();
    }
    long[] own = grader.usesOwnRun() ? constants(problem.sourceRun(), source) : got;
    return settle(start, size, inputs, got, own == null ? standInForOwn(got, source) : own, counts)
        ? OptionalLong.of(got[0])
        : OptionalLong.empty();
  }

  /** For the tiles of a block whose ranges show no constant, as beyond a cancellation. */
  final class ByResults {
    private final List<Range> inputs;
    private final TileScorer tiles;
    private @Nullable Grade grade;
    private boolean isInVain;

    ByResults(List<Range> inputs, TileScorer tiles) {
      this.inputs = inputs;
      this.tiles = tiles;
    }

    /**
     * Counts the tile that was last run, if its results are constant and settle the whole block.
     */
    boolean tryScore(long start, int count, Counts counts) {
      long[] got = isInVain ? null : constants(tiles.results(), count);
      if (got == null) {
        return false;
      }
      tiles.runSource(count);
      long[] own = constants(tiles.ownResults(), count);
      if (own == null) {
        isInVain = true;
        return false;
      }
      if (grade == null || !Arrays.equals(got, grade.got()) || !Arrays.equals(own, grade.own())) {
        isInVain = grade != null;
        grade = gradeOf(inputs, got, own);
      }
      boolean settles = count(start, count, inputs, grade, counts);
      isInVain |= !settles;
      return settles;
    }
  }

  private static long @Nullable [] constants(List<Column> columns, int count) {
    for (Column column : columns) {
      if (!column.isConstant(count)) {
        return null;
      }
    }
    long[] values = new long[columns.size()];
    Column.gather(columns, 0, values);
    return values;
  }

  private static long @Nullable [] constants(Kernel kernel, List<Range> ranges) {
    long[] values = new long[kernel.outputs().size()];
    for (int i = 0; i < values.length; i++) {
      Range range = ranges.get(kernel.outputs().get(i));
      if (!range.isPoint() && !range.isAllNaN()) {
        return null;
      }
      values[i] = range.lowBits();
    }
    return values;
  }

  /** Beside a NaN or an infinity, it matters only that the source's own run is finite. */
  private long @Nullable [] standInForOwn(long[] got, List<Range> source) {
    Range own = problem.sourceRun().outputsOf(source).get(0);
    boolean serves =
        problem.outputCount() == 1
            && own.isFiniteOfOneSign()
            && !Double.isFinite(own.type().format().decode(got[0]));
    return serves ? new long[] {own.lowBits()} : null;
  }

  private boolean settle(
      long start, long size, List<Range> inputs, long[] got, long @Nullable [] own, Counts counts) {
    boolean defined = grader.status(got) == Status.DEFINED;
    if (defined && own == null) {
      return false;
    }
    Grade grade = gradeOf(inputs, got, own == null ? got : own);
    if (count(start, size, inputs, grade, counts)) {
      return true;
    }
    if (!grade.isClassified()) {
      return false;
    }
    // The error of a constant mostly peaks at an end, and the bar then rises above the rest.
    for (long[] end : List.of(domain.input(start), domain.input(start + size - 1))) {
      worstCases.offer(end, grader.grade(end));
    }
    return count(start, size, inputs, grade, counts);
  }

  private Grade gradeOf(List<Range> inputs, long[] got, long[] own) {
    return grader.gradeBlock(
        got, own, grader.status(got) == Status.DEFINED ? reading.over(inputs) : List.of());
  }

  private boolean count(long start, long size, List<Range> inputs, Grade grade, Counts counts) {
    long[] first = domain.input(start);
    if (!grade.isClassified()
        || (grade.hasError() && !isOneRegion(inputs, first, domain.input(start + size - 1)))
        || !thresholds.settleBlock(first, grade)) {
      return false;
    }
    if (grade.hasError() && thresholds.couldChange(first, grade.error(), grade.excess(), -1)) {
      worstCases.offer(first, grader.grade(first));
    }
    counts.addAll(first, size, grade);
    return true;
  }

  private boolean isOneRegion(List<Range> inputs, long[] first, long[] last) {
    return inputs.stream().allMatch(range -> !range.type().isFloat() || range.isOfOneSign())
        && grader.regions().indexOf(first) == grader.regions().indexOf(last);
  }
}
