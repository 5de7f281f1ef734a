package org.ulpgate.interpreter.bound;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ulpgate.numerics.taylor.Breakdown.Window;

/**
 * The choices that a run makes where a piece leaves something open, such as a condition. Every
 * input of the piece agrees with the choices of some path, so what holds on all paths holds on the
 * piece.
 */
public final class Path {
  /** Bit i is choice i; those not yet made are 0. */
  private long choices;

  private int made;
  private int lastStep;

  /** Ends a run. Unless the path is empty, nothing is known of the piece. */
  public static final class Ended extends RuntimeException {
    public final boolean empty;
    public final int step;
    public final transient Optional<Window> window;

    private Ended(boolean empty, int step, Optional<Window> window) {
      super(null, null, false, false);
      this.empty = empty;
      this.step = step;
      this.window = window;
    }
  }

  /** Goes on to the next path, for a new run of the same steps; false if there is none. */
  public boolean next() {
    long untried = ~choices & ((1L << made) - 1);
    long last = Long.highestOneBit(untried);
    choices = (choices & (last - 1)) | last;
    made = 0;
    return untried != 0;
  }

  /** The step at which the last choice was made. */
  public int lastStep() {
    return lastStep;
  }

  /** 0 on one path and 1 on another. */
  int choose(int step) {
    if (made == Long.SIZE - 2) {
      throw new Ended(false, step, Optional.empty());
    }
    lastStep = step;
    return (int) (choices >> made++) & 1;
  }

  /** Ends the run if a cut can part the cases, which gives better bounds than a choice does. */
  void preferCut(int step, @Nullable Cut cut) {
    Optional<Window> window = Cut.locate(cut);
    if (window.isPresent()) {
      throw new Ended(false, step, window);
    }
  }

  /** Only a choice can lead to one, unless a rule is wrong. */
  Ended contradiction(int step) {
    return new Ended(made > 0, step, Optional.empty());
  }
}
