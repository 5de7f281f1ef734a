package org.ulpgate.conformance.strategy.enumerate;

import java.util.function.Consumer;

/** Says once, from the pace of its first chunks, that a sweep will be long. */
final class Pace {
  private static final double LONG_SECONDS = 60;

  /** Until then the compiler is at work, and the pace says little. */
  private static final double WARM_SECONDS = 1.5;

  /** A large kernel takes longer to compile; until then no chunk is done. */
  private static final double LONGEST_START_SECONDS = 10;

  private static final double MEASURED_SECONDS = 2;

  private final long chunks;
  private final Consumer<String> listener;
  private double warmAt = Double.NaN;
  private long doneWhenWarm;
  private boolean said;

  Pace(long chunks, Consumer<String> listener) {
    this.chunks = chunks;
    this.listener = listener;
  }

  /** Hears how many chunks are done after so many seconds. */
  void observe(double seconds, long done) {
    if (Double.isNaN(warmAt) && seconds >= (done > 0 ? WARM_SECONDS : LONGEST_START_SECONDS)) {
      warmAt = seconds;
      doneWhenWarm = done;
    }
    if (said || !(seconds - warmAt >= MEASURED_SECONDS)) {
      return;
    }
    double total =
        seconds
            + (seconds - warmAt)
                * (double) (chunks - done)
                / (double) Math.max(1, done - doneWhenWarm);
    if (total > LONG_SECONDS) {
      said = true;
      listener.accept(
          "at this pace the sweep will take "
              + (done > doneWhenWarm ? "about " : "over ")
              + inWords(total));
    }
  }

  private static String inWords(double seconds) {
    if (seconds < 120) {
      return 10 * Math.round(seconds / 10) + " seconds";
    }
    return seconds < 7200
        ? Math.round(seconds / 60) + " minutes"
        : Math.round(seconds / 3600) + " hours";
  }
}
