package org.ulpgate.conformance.tool.run;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Shard;
import org.ulpgate.conformance.spec.Claim;
import org.ulpgate.conformance.spec.Work;

/**
 * How far one trial has got. A check has one for each result, and for tensors at each choice of
 * shapes.
 *
 * @param result final if nothing is measured and no work is due; else its verdict is open
 */
public record Part(Result result, Work work, @Nullable Measured measured) {
  /** A result that took no work, so that every shard knows it. */
  static Part settled(Result result) {
    return new Part(result, new Work(0, 0, 0, 0, false), null);
  }

  /** A trial that is one piece, and is not done. */
  static Part undone(Result open, Shard shard) {
    return new Part(open, new Work(0, shard.shareOf(1), 1, 0, false), null);
  }

  /** Empty unless both are of the same trial, as far as they can tell. */
  Optional<Part> plus(Part other) {
    Measured both =
        measured == null
            ? other.measured
            : other.measured == null ? measured : measured.plus(other.measured);
    return work.plus(other.work).map(sum -> new Part(result, sum, both));
  }

  /** Unless the whole check is done, this speaks only for the inputs tried. */
  Result decided(boolean whole) {
    if (measured == null) {
      return result;
    }
    Claim.Decision decision = measured.claim().decide(measured.evidence(), work);
    String reason = decision.reason() == null ? result.message() : decision.reason();
    return result.with(decision.verdict(), reason, measured.figures(work, whole));
  }
}
