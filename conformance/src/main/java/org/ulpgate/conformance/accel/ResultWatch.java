package org.ulpgate.conformance.accel;

import org.ulpgate.conformance.spec.Counts;
import org.ulpgate.conformance.spec.WorstCase;

/** Compares the results of different inputs. It is shown all results of a chunk, in order. */
interface ResultWatch {
  /** Counts inputs from {@code least} on, unless one of them might have to become the example. */
  static boolean tryAdd(WorstCase cases, long[] least, long more) {
    boolean added = more == 0 || cases.hasExampleBy(least);
    if (added && more > 0) {
      cases.add(least, more);
    }
    return added;
  }

  void beginChunk(long start);

  void seeConstant(long start, long size, long result, Counts counts);

  /** The results are in the column that the watch was made with. */
  void seeTile(long start, int count, Counts counts);
}
