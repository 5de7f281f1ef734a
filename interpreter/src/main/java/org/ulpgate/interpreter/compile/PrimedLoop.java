package org.ulpgate.interpreter.compile;

import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.kernel.Kernel;

/**
 * A loop that is generated when first run, and then called many times on a few lanes. Calls are
 * what make the JIT compile a method; whole tiles would take far longer to get there, and have it
 * compiled twice, first in mid-loop.
 */
final class PrimedLoop {
  /** Enough under the launcher's options. */
  private static final int FIRST_CALLS = 96;

  /** Enough for a JVM with its usual thresholds. Most of these calls are on no lanes at all. */
  private static final int PRIMING_CALLS = 20_000;

  private static final int CALLS_PER_WORKING_CALL = 128;
  private static final int PRIMING_LANES = 16;

  private final Kernel kernel;
  private final int vectorBits;
  private @Nullable Loop loop;

  PrimedLoop(Kernel kernel, int vectorBits) {
    this.kernel = kernel;
    this.vectorBits = vectorBits;
  }

  /** Priming writes to the caller's outputs, which the run that follows overwrites. */
  synchronized Loop get(Object[] arrays, int[] tallies) {
    if (loop == null) {
      Loop fresh = LoopGenerator.generate(kernel, vectorBits);
      for (int call = 0; call < PRIMING_CALLS; call++) {
        // The JIT must see both kinds of call early, or it would compile the loop again.
        boolean works = call < FIRST_CALLS ? call % 4 != 1 : call % CALLS_PER_WORKING_CALL == 0;
        fresh.run(arrays, works ? PRIMING_LANES : 0, tallies);
      }
      loop = fresh;
    }
    return loop;
  }
}
