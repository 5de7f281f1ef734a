package org.ulpgate.interpreter.compile;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.kernel.Column;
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
  private static final int MOST_EXPECTED = 256;

  /** Threads meet the same loops in the same order, so without these all but one would wait. */
  private static final ThreadLocal<Deque<PrimedLoop>> EXPECTED =
      ThreadLocal.withInitial(ArrayDeque::new);

  private final Kernel kernel;
  private final int vectorBits;
  private final boolean waitsForJit;
  private final ReentrantLock priming = new ReentrantLock();
  private volatile @Nullable Loop loop;

  PrimedLoop(Kernel kernel, int vectorBits, boolean waitsForJit) {
    this.waitsForJit = waitsForJit;
    this.kernel = kernel;
    this.vectorBits = vectorBits;
  }

  /** Notes that this thread is likely to run the loop. */
  void expect() {
    if (loop == null && EXPECTED.get().size() < MOST_EXPECTED) {
      EXPECTED.get().add(this);
    }
  }

  /** While another thread primes this loop, primes those that this thread expects. */
  Loop get() {
    Deque<PrimedLoop> expected = EXPECTED.get();
    while (!tryPrime() && !expected.isEmpty()) {
      expected.remove().tryPrime();
    }
    priming.lock();
    try {
      prime();
      return Objects.requireNonNull(loop);
    } finally {
      priming.unlock();
    }
  }

  /** False if another thread is at it. */
  private boolean tryPrime() {
    if (!priming.tryLock()) {
      return false;
    }
    try {
      prime();
      return true;
    } finally {
      priming.unlock();
    }
  }

  private void prime() {
    if (loop != null) {
      return;
    }
    Object[] arrays =
        Stream.concat(kernel.inputTypes().stream(), kernel.outputTypes().stream())
            .map(type -> new Column(type, PRIMING_LANES).array())
            .toArray();
    int[] tallies = new int[kernel.tallies().size()];
    Loop fresh = LoopGenerator.generate(kernel, vectorBits);
    IntConsumer run = lanes -> fresh.run(arrays, lanes, tallies);
    for (int call = 0; call < FIRST_CALLS; call++) {
      // The JIT must see both kinds of call early, or it would compile the loop again.
      run.accept(call % 4 == 1 ? 0 : 1);
    }
    if (!JitWait.isQuick(run, PRIMING_LANES, kernel)) {
      for (int call = 0; call < PRIMING_CALLS; call++) {
        run.accept(call % CALLS_PER_WORKING_CALL == 0 ? PRIMING_LANES : 0);
      }
      if (waitsForJit) {
        JitWait.untilQuick(run, PRIMING_LANES, kernel);
      }
    }
    loop = fresh;
  }
}
