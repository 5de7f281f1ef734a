package org.ulpgate.interpreter.compile;

import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.kernel.Kernel;

/**
 * A loop that is generated when first run, and then called many times on a few lanes. Calls are
 * what make the JIT compile a method; whole tiles would take far longer to get there, and have it
 * compiled twice, first in mid-loop.
 */
final class PrimedLoop {
  private static final int PRIMING_CALLS = 96;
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
        fresh.run(arrays, PRIMING_LANES, tallies);
      }
      loop = fresh;
    }
    return loop;
  }
}
