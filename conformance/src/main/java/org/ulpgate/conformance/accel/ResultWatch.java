package org.ulpgate.conformance.accel;

import org.ulpgate.conformance.spec.Counts;

/** Compares the results of different inputs. It is shown all results of a chunk, in order. */
interface ResultWatch {
  void beginChunk(long start);

  void seeConstant(long start, long size, long result, Counts counts);

  /** The results are in the column that the watch was made with. */
  void seeTile(long start, int count, Counts counts);
}
