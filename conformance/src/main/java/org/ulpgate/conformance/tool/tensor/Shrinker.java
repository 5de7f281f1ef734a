package org.ulpgate.conformance.tool.tensor;

import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.tool.tensor.ResultScore.Find;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.ShapedType;

/** Makes as much of a failing input zero as it can, by halves, within a budget of work. */
final class Shrinker {
  private final TensorJudge grader;
  private final SumInputs inputs;
  private final Function<List<ResultScore>, @Nullable Find> failure;
  private final BooleanSupplier stopped;
  private long work;
  long[] input;
  Find find;

  /** With what picks the failure out of the scores of an input, if it still has it. */
  Shrinker(
      TensorJudge grader,
      SumInputs inputs,
      Find find,
      Function<List<ResultScore>, @Nullable Find> failure,
      long work,
      BooleanSupplier stopped) {
    this.grader = grader;
    this.inputs = inputs;
    this.failure = failure;
    this.work = work;
    this.stopped = stopped;
    this.find = find;
    this.input = inputs.get(find.sample());
    int start = 0;
    for (ShapedType type : grader.types) {
      clear(start, start + SumInputs.length(type));
      start += SumInputs.length(type);
    }
  }

  /** Tells whether the span is all zero now. */
  private boolean clear(int from, int to) {
    if (work <= 0 || stopped.getAsBoolean()) {
      return false;
    }
    long[] trial = input.clone();
    for (int i = from; i < to; i++) {
      trial[i] = inputs.allowsZero(i) ? 0 : trial[i];
    }
    if (Arrays.equals(trial, input) || stillFails(trial)) {
      return true;
    }
    split(from, to);
    return false;
  }

  /** For a span that the failure needs. If it does not need one half, it needs the other. */
  private void split(int from, int to) {
    int middle = (from + to) >>> 1;
    if (middle > from && clear(middle, to)) {
      split(from, middle);
    } else if (middle > from) {
      clear(from, middle);
    }
  }

  private boolean stillFails(long[] trial) {
    TensorJudge.Graded graded;
    try {
      graded = grader.grade(find.sample(), trial, false, false);
    } catch (BadInputException refused) {
      return false;
    }
    work -= graded.work();
    Find found = graded.results().isEmpty() ? null : failure.apply(graded.results());
    if (found != null) {
      input = trial;
      find = found;
    }
    return found != null;
  }
}
