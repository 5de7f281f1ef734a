package org.ulpgate.conformance.sweep;

import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.score.Counts;
import org.ulpgate.conformance.score.Grade;
import org.ulpgate.conformance.score.Judge;
import org.ulpgate.conformance.score.Leaders;
import org.ulpgate.conformance.score.Subject;
import org.ulpgate.conformance.score.Subject.Status;
import org.ulpgate.interpreter.exact.ExactValue;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Range;

/** Grades a block at once where its result is constant and the exact values allow. */
final class ConstantBlocks {
  private final Judge judge;
  private final Subject subject;
  private final Leaders leaders;
  private final Domain domain;

  ConstantBlocks(Judge judge, Leaders leaders, Domain domain) {
    this.judge = judge;
    this.subject = judge.subject();
    this.leaders = leaders;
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
    long[] got = constants(subject.lowered(), lowered);
    if (got == null) {
      return OptionalLong.empty();
    }
    long[] own = judge.usesOwnRun() ? constants(subject.sourceRun(), source) : got;
    return settle(start, size, inputs, got, own == null ? standInForOwn(got, source) : own, counts)
        ? OptionalLong.of(got[0])
        : OptionalLong.empty();
  }

  /** Ranges cannot see every constant, such as the NaN that a cancellation leads to. */
  boolean byResults(long start, int count, List<Column> results, Counts counts) {
    long[] got = new long[results.size()];
    Column.gather(results, 0, got);
    return !judge.usesOwnRun()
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
    Range own = subject.sourceRun().outputsOf(source).get(0);
    boolean serves =
        subject.outputCount() == 1
            && own.isFiniteOfOneSign()
            && !Double.isFinite(own.type().format().decode(got[0]));
    return serves ? new long[] {own.lowBits()} : null;
  }

  private boolean settle(
      long start, long size, List<Range> inputs, long[] got, long @Nullable [] own, Counts counts) {
    boolean defined = judge.status(got) == Status.DEFINED;
    if (defined && own == null) {
      return false;
    }
    List<ExactValue> exact = defined ? judge.exact().over(inputs) : List.of();
    Grade grade = judge.gradeBlock(got, own == null ? got : own, exact);
    long[] first = domain.input(start);
    long[] last = domain.input(start + size - 1);
    if (!grade.isClassified() || (grade.hasError() && !isOneRegion(inputs, first, last))) {
      return false;
    }
    if (!grade.settles(first, leaders)) {
      // The error of a constant mostly peaks at an end, and the bar then rises above the rest.
      leaders.offer(first, judge.grade(first));
      leaders.offer(last, judge.grade(last));
      if (!grade.settles(first, leaders)) {
        return false;
      }
    }
    if (grade.isFinal()) {
      leaders.offer(first, grade);
    }
    counts.addAll(first, size, grade);

    return true;
  }

  private boolean isOneRegion(List<Range> inputs, long[] first, long[] last) {
    return inputs.stream().allMatch(range -> !range.type().isFloat() || range.isOfOneSign())
        && leaders.regions().indexOf(first) == leaders.regions().indexOf(last);
  }
}
