package org.ulpgate.interpreter.compile;

/**
 * A generated SIMD loop. It keeps no state, so threads share it. A class is quicker to call than an
 * interface.
 */
abstract class Loop {
  /**
   * Runs at least {@code count} lanes, in whole vectors.
   *
   * @param arrays the arrays of the input columns, then of the output columns
   * @param tallies receives a count for each tally
   */
  abstract void run(Object[] arrays, int count, int[] tallies);
}
