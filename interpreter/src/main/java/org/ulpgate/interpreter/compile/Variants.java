package org.ulpgate.interpreter.compile;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.ulpgate.interpreter.kernel.Bypass;
import org.ulpgate.interpreter.kernel.Kernel;

/**
 * Decides when a stage is worth compiling again without the steps that are constant or bypassed
 * over a block. For the tiny and the huge inputs, which are most floats, that is often nearly all
 * of them.
 */
final class Variants {
  /** A shorter loop has paid for its compilation after about this many lanes. */
  static final int LANES_TO_PAY_OFF = 1 << 24;

  private static final int MAX_TRACKED = 4096;

  private final Kernel kernel;
  private final int wholeCost;
  private final int patience;
  private final Map<Map<Integer, Integer>, AtomicLong> lanesWanted = new ConcurrentHashMap<>();

  Variants(Kernel kernel, List<Integer> steps, int patience) {
    this.kernel = kernel;
    this.wholeCost = steps.stream().mapToInt(index -> Schedule.cost(kernel.step(index))).sum();
    this.patience = patience;
  }

  /**
   * Notes a block in which only these steps vary, and says whether they merit their own loop.
   *
   * @param varying each with its {@link Bypass}
   */
  boolean merit(Map<Integer, Integer> varying, long lanes) {
    if (3 * cost(varying) > 2 * wholeCost || lanesWanted.size() > MAX_TRACKED) {
      return false;
    }
    return lanesWanted.computeIfAbsent(varying, key -> new AtomicLong()).addAndGet(lanes)
        > patience;
  }

  private int cost(Map<Integer, Integer> steps) {
    int cost = 0;
    for (Map.Entry<Integer, Integer> step : steps.entrySet()) {
      cost += step.getValue() == Bypass.NONE ? Schedule.cost(kernel.step(step.getKey())) : 0;
    }
    return cost;
  }
}
