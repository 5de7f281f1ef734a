package org.ulpgate.interpreter.compile;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.Step;

/**
 * Waits until the JIT has compiled a loop. Until then the loop is a hundred times slower, and
 * running it would only flood the JIT with the Vector API's own methods. No result depends on this.
 */
final class JitWait {
  private static final long LONGEST_WAIT = TimeUnit.SECONDS.toNanos(1);
  private static final long PAUSE = TimeUnit.MILLISECONDS.toNanos(1);
  private static final int TIMED_CALLS = 4;

  /** Compiled, a step takes a nanosecond or two; until then, it allocates and loops over lanes. */
  private static final long NANOS_PER_STEP = 5;

  private static final long NANOS_PER_CALL = 250;

  /** With no vector math library, as in JDK 17 on Arm, a compiled loop calls Math lane by lane. */
  private static final long NANOS_PER_ESTIMATE = 1500;

  /** The JIT drops a method from its queue once it is no longer called. */
  private static final int CALLS_TO_STAY_QUEUED = 1024;

  /** Set in a JVM that has no optimising compiler, or none that knows these vectors. */
  private static volatile boolean inVain;

  private JitWait() {}

  /** The loop runs on as many lanes as it is given. */
  static void untilQuick(IntConsumer loop, int lanes, Kernel kernel) {
    long began = System.nanoTime();
    while (!inVain && !isQuick(loop, lanes, kernel)) {
      for (int call = 0; call < CALLS_TO_STAY_QUEUED; call++) {
        loop.accept(0);
      }
      LockSupport.parkNanos(PAUSE);
      if (System.nanoTime() - began > LONGEST_WAIT) {
        inVain = true;
      }
    }
  }

  static boolean isQuick(IntConsumer loop, int lanes, Kernel kernel) {
    long allowed = NANOS_PER_CALL;
    for (Step step : kernel.steps()) {
      allowed += step.primitive() == Primitive.ESTIMATE ? NANOS_PER_ESTIMATE : NANOS_PER_STEP;
    }
    long began = System.nanoTime();
    for (int call = 0; call < TIMED_CALLS; call++) {
      loop.accept(lanes);
    }
    return System.nanoTime() - began < TIMED_CALLS * allowed;
  }
}
