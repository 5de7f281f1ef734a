package org.ulpgate.interpreter.ir;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A thread whose stack holds a given number of levels of nesting and calls. */
final class DeepThread extends Thread {
  /** Several times what a level takes. Only the pages that are reached take memory. */
  private static final long BYTES_PER_LEVEL = 8 << 10;

  private final int levels;

  private DeepThread(int levels, Runnable work) {
    super(null, work, "ulpgate-deep", levels * BYTES_PER_LEVEL);
    this.levels = levels;
  }

  /** Waits for the work, and passes on what it throws. An interrupt is passed to the work. */
  static <T extends @Nullable Object> T call(int levels, Supplier<T> work) {
    if (currentThread() instanceof DeepThread current && current.levels >= levels) {
      return work.get();
    }
    FutureTask<T> task = new FutureTask<>(work::get);
    Thread thread = new DeepThread(levels, task);
    thread.start();
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return task.get();
        } catch (InterruptedException e) {
          interrupted = true;
          thread.interrupt();
        }
      }
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } finally {
      if (interrupted) {
        currentThread().interrupt();
      }
    }
  }
}
