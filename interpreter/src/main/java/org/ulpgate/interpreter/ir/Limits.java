package org.ulpgate.interpreter.ir;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The sizes past which input is refused. Each lies between 1 and its {@link Limit#ceiling}.
 *
 * @param fileBytes the length of an MLIR or TableGen file, also with its aliases expanded
 * @param nesting brackets and regions inside each other, and the rank of a tensor
 * @param tensorElements the elements of one tensor
 * @param callDepth calls and regions in progress
 * @param loopSteps loop iterations and calls in one run
 */
public record Limits(
    int fileBytes, int nesting, int tensorElements, int callDepth, long loopSteps) {
  public static final Limits DEFAULT = new Limits(1 << 30, 200, 1 << 30, 250, 1_000_000);

  public Limits {
    Limit.FILE_BYTES.requireValid(fileBytes);
    Limit.NESTING.requireValid(nesting);
    Limit.TENSOR_ELEMENTS.requireValid(tensorElements);
    Limit.CALL_DEPTH.requireValid(callDepth);
    Limit.LOOP_STEPS.requireValid(loopSteps);
  }

  public long get(Limit limit) {
    return switch (limit) {
      case FILE_BYTES -> fileBytes;
      case NESTING -> nesting;
      case TENSOR_ELEMENTS -> tensorElements;
      case CALL_DEPTH -> callDepth;
      case LOOP_STEPS -> loopSteps;
    };
  }

  /**
   * These limits with one changed.
   *
   * @throws IllegalArgumentException if the value is below 1 or above the limit's ceiling
   */
  public Limits with(Limit limit, long value) {
    limit.requireValid(value);
    return new Limits(
        limit == Limit.FILE_BYTES ? (int) value : fileBytes,
        limit == Limit.NESTING ? (int) value : nesting,
        limit == Limit.TENSOR_ELEMENTS ? (int) value : tensorElements,
        limit == Limit.CALL_DEPTH ? (int) value : callDepth,
        limit == Limit.LOOP_STEPS ? value : loopSteps);
  }

  /** The error for input past a limit. The subject ends in a verb, as in "the file is". */
  public PastLimitException refusal(Limit limit, Location at, String subject) {
    return limit.refusal(get(limit), at, subject);
  }

  /** The number of elements of a static shape, if that is within the limit. */
  public int elements(Shape shape, Location location) {
    if (shape.count() > tensorElements) {
      throw refusal(Limit.TENSOR_ELEMENTS, location, "shape " + shape + " is");
    }
    return (int) shape.count();
  }

  /**
   * Does work on a stack that is deep enough for these limits: the caller's own, unless nesting or
   * call depth was raised and the caller is not inside this method already.
   */
  public <T extends @Nullable Object> T withStack(Supplier<T> work) {
    boolean shallow = nesting <= DEFAULT.nesting && callDepth <= DEFAULT.callDepth;
    return shallow ? work.get() : DeepThread.call(nesting + callDepth, work);
  }
}
