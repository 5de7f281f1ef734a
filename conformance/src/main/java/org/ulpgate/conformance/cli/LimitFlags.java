package org.ulpgate.conformance.cli;

import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.interpreter.ir.Limit;
import org.ulpgate.interpreter.ir.Limits;
import picocli.CommandLine.Option;

/** The options that set the limits on input. */
final class LimitFlags {
  @Option(
      names = "--max-file-bytes",
      paramLabel = "N",
      description = "The largest MLIR or TableGen file (default: 2^30).")
  private @Nullable Long fileBytes;

  @Option(
      names = "--max-nesting",
      paramLabel = "N",
      description = "The deepest brackets and regions (default: 200).")
  private @Nullable Long nesting;

  @Option(
      names = "--max-elements",
      paramLabel = "N",
      description = "The most elements of a tensor (default: 2^30).")
  private @Nullable Long tensorElements;

  @Option(
      names = "--max-call-depth",
      paramLabel = "N",
      description = "The most calls and regions in progress (default: 250).")
  private @Nullable Long callDepth;

  @Option(
      names = "--max-loop-steps",
      paramLabel = "N",
      description = "The most loop iterations and calls in one run (default: 1000000).")
  private @Nullable Long loopSteps;

  Limits limits() {
    Limits limits = set(Limits.DEFAULT, Limit.FILE_BYTES, fileBytes);
    limits = set(limits, Limit.NESTING, nesting);
    limits = set(limits, Limit.TENSOR_ELEMENTS, tensorElements);
    limits = set(limits, Limit.CALL_DEPTH, callDepth);
    return set(limits, Limit.LOOP_STEPS, loopSteps);
  }

  private static Limits set(Limits limits, Limit limit, @Nullable Long value) {
    try {
      return value == null ? limits : limits.with(limit, value);
    } catch (IllegalArgumentException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }
}
