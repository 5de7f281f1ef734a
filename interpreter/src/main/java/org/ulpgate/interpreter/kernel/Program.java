package org.ulpgate.interpreter.kernel;

import java.util.List;

/** A kernel bound to its input and output columns, for use by one thread. */
public interface Program {
  /** The length of a program's columns: small enough for several to stay in the first cache. */
  int TILE = 1024;

  /** Fills the first {@code count} lanes of the outputs. Later lanes may be overwritten too. */
  void run(int count);

  /** How many lanes of the last run met a tally's condition, if that run was of a whole tile. */
  int tally(int index);

  /**
   * Promises that until the next call every step stays in its range, so that work may be skipped.
   * The outputs must not be written by others meanwhile.
   *
   * @param ranges from {@link Ranges#of}, or empty to promise nothing
   * @param lanes how many are to be run meanwhile, which tells what is worth compiling
   */
  default void assume(List<Range> ranges, long lanes) {}
}
