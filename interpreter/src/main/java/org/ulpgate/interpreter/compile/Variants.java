package org.ulpgate.interpreter.compile;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.ulpgate.interpreter.kernel.Kernel;

/**
 * Decides when a stage is worth compiling again without the steps that are constant over a block.
 * For the tiny and the huge inputs, which are most floats, that is often nearly all of them.
 */
final class Variants {
  /** A shorter loop has paid for its compilation after about this many blocks. */
  static final int BLOCKS_TO_PAY_OFF = 512;

  private static final int MAX_TRACKED = 4096;

  private final Kernel kernel;
  private final int wholeCost;
  private final int patience;
  private final Map<List<Integer>, AtomicInteger> sightings = new ConcurrentHashMap<>();

  Variants(Kernel kernel, List<Integer> steps, int patience) {
    this.kernel = kernel;
    this.wholeCost = cost(steps);
    this.patience = patience;
  }

  /** Notes a block in which only these steps vary, and says whether they merit their own loop. */
  boolean merit(List<Integer> varying) {
    if (3 * cost(varying) > 2 * wholeCost || sightings.size() > MAX_TRACKED) {
      return false;
    }
    return sightings.computeIfAbsent(varying, key -> new AtomicInteger()).incrementAndGet()
        > patience;
  }

  private int cost(List<Integer> steps) {
    int cost = 0;
    for (int index : steps) {
      cost += Schedule.cost(kernel.step(index));
    }
    return cost;
  }
}
