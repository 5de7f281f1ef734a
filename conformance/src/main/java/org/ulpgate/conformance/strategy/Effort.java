package org.ulpgate.conformance.strategy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import org.ulpgate.interpreter.kernel.Engine;

/**
 * What a sweep or a search runs on. None of it changes the result of one that is not stopped.
 *
 * @param reference whether every input goes to the grader, with no accelerator
 * @param watch is shown the running total every few hundredths of a second, on the calling thread
 */
public record Effort(
    Engine engine,
    int threads,
    Progress progress,
    boolean reference,
    Consumer<RunningTotal> watch) {

  private static final int POLL_MILLIS = 50;
  private static final int POLLS_AFTER_STOP = 4;

  /** Hears from any thread how much more of a check is done. */
  public interface Progress {
    Progress SILENT = share -> {};

    /** Adds a share of the check in progress, of which all shares come to 1. */
    void advance(double share);

    /** A line that the user should see now, such as that a sweep will be long. */
    default void note(String line) {}

    /** Once this is true, a sweep or search ends at once with what it has, and cannot pass. */
    default boolean isStopped() {
      return false;
    }

    /** For one of so many equal steps of a check. */
    default Progress oneOf(int steps) {
      return part(this, steps, () -> false);
    }
  }

  private static Progress part(Progress whole, int steps, BooleanSupplier stopped) {

    return new Progress() {
      @Override
      public void advance(double share) {
        whole.advance(share / steps);
      }

      @Override
      public void note(String line) {
        whole.note(line);
      }

      @Override
      public boolean isStopped() {
        return whole.isStopped() || stopped.getAsBoolean();
      }
    };
  }

  public Effort(Engine engine, int threads, Progress progress) {
    this(engine, threads, progress, false);
  }

  public Effort(Engine engine, int threads, Progress progress, boolean reference) {
    this(engine, threads, progress, reference, total -> {});
  }

  public Effort watchedBy(Consumer<RunningTotal> other) {
    return new Effort(engine, threads, progress, reference, other);
  }

  /** With one more reason to stop. */
  public Effort until(BooleanSupplier stopped) {
    return new Effort(engine, threads, part(progress, 1, stopped), reference, watch);
  }

  /** For one of so many equal steps of a check, on an engine. */
  public Effort oneOf(int steps, Engine other) {
    return new Effort(other, threads, progress.oneOf(steps), reference, watch);
  }

  /** With the engine that will be done soonest with so many inputs. */
  public Effort forInputs(long count) {
    return new Effort(engine.forInputs(count), threads, progress, reference, watch);
  }

  /**
   * Runs numbered tasks on all threads and returns when they are done.
   *
   * @param workers makes the worker of each thread, given the thread's number
   */
  public void forEach(int tasks, IntFunction<IntConsumer> workers) {
    run(tasks, workers, () -> false, () -> {});
  }

  /**
   * Like {@link #forEach}, but returns soon after {@link Progress#isStopped}, even from amid a long
   * task. So the caller must keep count of the tasks that were done.
   *
   * @param meanwhile is run on the calling thread every few hundredths of a second
   */
  public void forEachUntilStopped(int tasks, IntFunction<IntConsumer> workers, Runnable meanwhile) {
    run(tasks, workers, progress::isStopped, meanwhile);
  }

  private void run(
      int tasks, IntFunction<IntConsumer> workers, BooleanSupplier stopped, Runnable meanwhile) {
    AtomicInteger next = new AtomicInteger();
    List<FutureTask<Void>> loops = new ArrayList<>();
    for (int thread = 0; thread < Math.min(threads, tasks); thread++) {
      int number = thread;
      loops.add(new FutureTask<>(() -> drain(next, tasks, stopped, workers, number), null));
      Thread runner = new Thread(loops.get(thread), "ulpgate-" + thread);
      runner.setDaemon(true);
      runner.start();
    }
    try {
      int patience = POLLS_AFTER_STOP;
      for (FutureTask<Void> loop : loops) {
        while (patience > 0 && !endsSoon(loop)) {
          meanwhile.run();
          patience -= stopped.getAsBoolean() ? 1 : 0;
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("the check was interrupted");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) e.getCause();
    } finally {
      next.set(tasks);
    }
  }

  private static boolean endsSoon(FutureTask<Void> loop)
      throws InterruptedException, ExecutionException {
    try {
      loop.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
      return true;
    } catch (TimeoutException stillRunning) {
      return false;
    }
  }

  private static void drain(
      AtomicInteger next,
      int tasks,
      BooleanSupplier stopped,
      IntFunction<IntConsumer> workers,
      int thread) {
    try {
      IntConsumer worker = workers.apply(thread);
      for (int task = next.getAndIncrement();
          task < tasks && !stopped.getAsBoolean();
          task = next.getAndIncrement()) {
        worker.accept(task);
      }
    } finally {
      // After a failure, the other threads stop too.
      next.set(tasks);
    }
  }
}
