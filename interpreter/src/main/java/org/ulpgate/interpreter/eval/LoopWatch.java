package org.ulpgate.interpreter.eval;

import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.Limit;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.PastLimitException;
import org.ulpgate.interpreter.kernel.Kernel;

/**
 * Finds out early that a run of a loop will pass the limit on steps, which on large tensors could
 * take hours to reach. It never stops a loop that would end within the limit.
 */
final class LoopWatch {
  /** The elements that a loop carries through its iterations before it is worth looking ahead. */
  private static final long PATIENCE = 1 << 16;

  /** How many times smaller the steering part must be, for running it twice to cost little. */
  private static final long ADVANTAGE = 8;

  private final Steering steering;
  private final BiConsumer<Op, List<Datum>> lookAhead;
  private @Nullable List<Datum> remembered;
  private long iterations;
  private long carried;

  /** The consumer runs a loop from a state, for the sake of its errors alone. */
  LoopWatch(Steering steering, BiConsumer<Op, List<Datum>> lookAhead) {
    this.steering = steering;
    this.lookAhead = lookAhead;
  }

  /** Sees the state after an iteration, with every tensor computed. */
  void see(List<Datum> state) {
    List<Datum> deciding = Kernel.pick(state, steering.slots());
    if (deciding.equals(remembered)) {
      throw new PastLimitException(
          steering.loop().location(),
          "the loop never ends, as the values that decide its condition repeat; it is past the limit"
              + " on steps, whatever "
              + Limit.LOOP_STEPS.flag()
              + " is");
    }
    // Brent's method: a cycle shows once the gap between remembered states is as long.
    if (Long.bitCount(++iterations) == 1) {
      remembered = deciding;
    }
    if (carried < PATIENCE) {
      long size = elements(state);
      carried += size;
      if (carried >= PATIENCE && size > ADVANTAGE * elements(deciding)) {
        lookAhead.accept(steering.loop(), deciding);
      }
    }
  }

  private static long elements(List<Datum> data) {
    long count = 0;
    for (Datum datum : data) {
      count +=
          datum instanceof Datum.Tuple tuple ? elements(tuple.members()) : datum.shape().count();
    }
    return count;
  }
}
