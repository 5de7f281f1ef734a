package org.ulpgate.conformance.result;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What was proved of the error of a function of one float.
 *
 * @param beyondSource whether the bounds are on the excess over the error of the source's own run
 * @param stretches cover all inputs, in order; NaNs are among them only if they are open
 * @param worst the piece with the highest finite bound, if any has one
 */
public record ErrorBound(boolean beyondSource, List<Stretch> stretches, Optional<Stretch> worst) {
  /**
   * Neighbouring inputs.
   *
   * @param ulps none has a larger error or a defect; infinite if there is an obstacle
   */
  public record Stretch(Value from, Value to, double ulps, Optional<String> obstacle) {
    /** Such as {@code 1 <= x <= 2}. */
    public String inputs() {
      return from.decimal().equals(to.decimal())
          ? "x = " + from.decimal()
          : from.decimal() + " <= x <= " + to.decimal();
    }
  }

  /** The bound on all inputs, if there is one. */
  public OptionalDouble maxUlp() {
    double largest = stretches.stream().mapToDouble(Stretch::ulps).max().orElse(0);
    return Double.isFinite(largest) ? OptionalDouble.of(largest) : OptionalDouble.empty();
  }
}
