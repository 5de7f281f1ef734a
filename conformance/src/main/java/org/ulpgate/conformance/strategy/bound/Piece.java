package org.ulpgate.conformance.strategy.bound;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.numerics.taylor.Breakdown.Window;

/**
 * What is proved of some neighbouring inputs.
 *
 * @param ulps no input has a larger error or a defect; infinite if there is an obstacle
 * @param settled whether smaller pieces promise no better
 * @param window where to split it, if not in the middle
 */
record Piece(
    Range inputs,
    double ulps,
    @Nullable String obstacle,
    boolean settled,
    Optional<Window> window) {
  static Piece bounded(Range inputs, double ulps) {
    return new Piece(inputs, ulps, null, true, Optional.empty());
  }

  static Piece open(Range inputs, String obstacle, Optional<Window> window) {
    return new Piece(inputs, Double.POSITIVE_INFINITY, obstacle, false, window);
  }

  long count() {
    return inputs.high() - inputs.low() + 1;
  }

  /** The input at so many from the first. */
  long input(long offset) {
    return inputs.type().fromOrdinal(inputs.low() + offset);
  }

  /** The same, where a bound is known from a piece around it. */
  Piece atMost(double known) {
    return known < ulps ? new Piece(inputs, known, null, false, window) : this;
  }

  Piece worse(Piece other) {
    return other.ulps > ulps ? other : this;
  }
}
