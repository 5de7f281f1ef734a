package org.ulpgate.conformance.accel;

import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.spec.Counts;
import org.ulpgate.conformance.spec.Grade;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.spec.Problem.Status;
import org.ulpgate.conformance.spec.WorstCases;
import org.ulpgate.conformance.strategy.enumerate.InputSpace;
import org.ulpgate.interpreter.exact.ExactValue;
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

  ConstantBlocks(Grader grader, WorstCases worstCases, InputSpace domain) {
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

  /** Ranges cannot see every constant, such as the NaN that a cancellation leads to. */
  boolean byResults(long start, int count, List<Column> results, Counts counts) {
    long[] got = new long[results.size()];
    Column.gather(results, 0, got);
    return !grader.usesOwnRun()
        && results.stream().allMatch(column -> column.isConstant(count))
        && settle(start, count, domain.ranges(start, count), got, got, counts);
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
    List<ExactValue> exact = defined ? grader.exact().over(inputs) : List.of();
    Grade grade = grader.gradeBlock(got, own == null ? got : own, exact);
    long[] first = domain.input(start);
    long[] last = domain.input(start + size - 1);
    if (!grade.isClassified() || (grade.hasError() && !isOneRegion(inputs, first, last))) {
      return false;
    }
    if (!thresholds.settleBlock(first, grade)) {
      // The error of a constant mostly peaks at an end, and the bar then rises above the rest.
      worstCases.offer(first, grader.grade(first));
      worstCases.offer(last, grader.grade(last));
      if (!thresholds.settleBlock(first, grade)) {
        return false;
      }
    }
    if (grade.isFinal()) {
      worstCases.offer(first, grade);
    }
    counts.addAll(first, size, grade);

    return true;
  }

  private boolean isOneRegion(List<Range> inputs, long[] first, long[] last) {
    return inputs.stream().allMatch(range -> !range.type().isFloat() || range.isOfOneSign())
        && grader.regions().indexOf(first) == grader.regions().indexOf(last);
  }
}
