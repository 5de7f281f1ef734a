package org.ulpgate.conformance.score;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import org.ulpgate.interpreter.kernel.Engine;

/** What a sweep or a search runs on. None of it changes a result. */
public record Effort(Engine engine, int threads, Progress progress) {

  /** Hears from any thread how much more of a check is done. */
  public interface Progress {
    Progress SILENT = share -> {};

    void advance(double share);
  }

  /**
   * Runs numbered tasks on all threads and returns when they are done.
   *
   * @param workers makes the worker of each thread, given the thread's number
   */
  public void forEach(int tasks, IntFunction<IntConsumer> workers) {
    AtomicInteger next = new AtomicInteger();
    List<FutureTask<Void>> loops = new ArrayList<>();
    for (int thread = 0; thread < Math.min(threads, tasks); thread++) {
      int number = thread;
      loops.add(new FutureTask<>(() -> drain(next, tasks, workers, number), null));
      Thread runner = new Thread(loops.get(thread), "ulpgate-" + thread);
      runner.setDaemon(true);
      runner.start();
    }
    try {
      for (FutureTask<Void> loop : loops) {
        loop.get();
      }
    } catch (InterruptedException e) {
      next.set(tasks);
      Thread.currentThread().interrupt();
      throw new CancellationException("the check was interrupted");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) e.getCause();
    }
  }

  private static void drain(
      AtomicInteger next, int tasks, IntFunction<IntConsumer> workers, int thread) {
    try {
      IntConsumer worker = workers.apply(thread);
      for (int task = next.getAndIncrement(); task < tasks; task = next.getAndIncrement()) {
        worker.accept(task);
      }
    } finally {
      // After a failure, the other threads stop too.
      next.set(tasks);
    }
  }
}
