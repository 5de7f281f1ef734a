package org.ulpgate.conformance.accel;

/**
 * In ulps: no error among some inputs is above the first, and no excess above the second. Both, and
 * every rounding, would also hold for exact values that are a {@link #LEEWAY} away.
 *
 * @param needsOwnRun whether that rests on the results of the source's own run
 * @param needsLine whether it holds only for those within the {@link #LINE_LEEWAY}, on the same
 *     side of a line
 */
record Ceiling(double error, double excess, boolean needsOwnRun, boolean needsLine) {
  /** As a share of an exact value. */
  static final double LEEWAY = 0x1p-50;

  /** Errors beside a tie are ranked so finely that they have less. */
  static final double LINE_LEEWAY = 0x1p-72;

  static final Ceiling FLOOR = new Ceiling(0, 0, false, false);
  static final Ceiling NONE =
      new Ceiling(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY, true, true);

  Ceiling max(Ceiling other) {
    return new Ceiling(
        Math.max(error, other.error),
        Math.max(excess, other.excess),
        needsOwnRun || other.needsOwnRun,
        needsLine || other.needsLine);
  }
}
