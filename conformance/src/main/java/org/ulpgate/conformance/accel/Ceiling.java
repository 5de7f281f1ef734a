package org.ulpgate.conformance.accel;

/** In ulps: no error among some inputs is above the first, and no excess above the second. */
record Ceiling(double error, double excess, boolean restsOnOwnRun) {
  static final Ceiling FLOOR = new Ceiling(0, 0, false);
  static final Ceiling NONE =
      new Ceiling(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY, false);

  Ceiling max(Ceiling other) {
    return error >= other.error && excess >= other.excess && (restsOnOwnRun || !other.restsOnOwnRun)
        ? this
        : new Ceiling(
            Math.max(error, other.error),
            Math.max(excess, other.excess),
            restsOnOwnRun || other.restsOnOwnRun);
  }
}
