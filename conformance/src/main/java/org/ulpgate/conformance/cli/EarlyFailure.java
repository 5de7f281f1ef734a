package org.ulpgate.conformance.cli;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Holds back the line about a check's first failure, in case its report is about to follow. */
final class EarlyFailure {
  /** So long after a check began, a user is waiting for it. */
  static final Duration PATIENCE = Duration.ofSeconds(1);

  /** A failure that ends the last piece of work is in the report within this share of that. */
  private static final int GRACE_SHARE = 5;

  private final Consumer<String> printer;
  private final long patience;
  private long began = System.nanoTime();
  private int check;

  EarlyFailure(Consumer<String> printer, Duration patience) {
    this.printer = printer;
    this.patience = patience.toNanos();
  }

  /** Prints the line soon, unless the next check begins first. */
  synchronized void found(String line) {
    int own = check;
    long delay = Math.max(began + patience - System.nanoTime(), patience / GRACE_SHARE);
    CompletableFuture.delayedExecutor(delay, NANOSECONDS, Runnable::run)
        .execute(() -> print(own, line));
  }

  private synchronized void print(int of, String line) {
    if (of == check) {
      printer.accept(line);
    }
  }

  /** One check is over, and the next may begin. */
  synchronized void reset() {
    check++;
    began = System.nanoTime();
  }
}
