package org.ulpgate.numerics.measure;

/**
 * When two errors count as equal in the search for the worst input.
 *
 * <p>A lowering that saturates one step short has a billion errors that agree to hundreds of
 * digits, and ranking them would take hours. So errors are ranked on a grid: 2^-22 ulp, or 40
 * significant bits where that is coarser, and 2^-44 ulp around one half, where the hardest input to
 * round is wanted. Budgets and rounding are decided exactly, not on this grid.
 */
public final class Resolution {
  private static final double STEP = 0x1p-22;
  private static final double STEP_AT_HALF = 0x1p-44;
  private static final int SIGNIFICANT_BITS = 40;

  private Resolution() {}

  /** The nearest error on the grid. It never decreases as the error grows. */
  public static double rank(double error) {
    if (error >= 0x1p1023) {
      return 0x1p1023;
    }
    double step = step(error);
    double coarse = Math.rint(error / step) * step;
    return coarse == 0.5 ? Math.rint(error / STEP_AT_HALF) * STEP_AT_HALF : coarse;
  }

  /** An error up to which every error ranks lower than {@code rank}. */
  public static double below(double rank) {
    return rank - stepAt(rank);
  }

  /** An error up to which no error ranks higher than {@code rank}. */
  public static double within(double rank) {
    return rank + stepAt(rank) * 0.49;
  }

  private static double stepAt(double rank) {
    return Math.abs(rank - 0.5) <= STEP / 2 ? STEP_AT_HALF : step(rank);
  }

  private static double step(double error) {
    return Math.max(STEP, Math.ulp(error) * (1L << (53 - SIGNIFICANT_BITS)));
  }
}
