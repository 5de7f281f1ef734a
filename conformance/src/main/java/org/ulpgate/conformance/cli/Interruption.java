package org.ulpgate.conformance.cli;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Turns Ctrl-C, or a request to terminate, into a request to stop, and holds the process until the
 * command has reported. The JVM then exits with the signal's status, whatever the command returns.
 */
final class Interruption implements AutoCloseable {
  private static final int MAX_WAIT_SECONDS = 5;

  private final CountDownLatch reported = new CountDownLatch(1);
  private final Thread hook = new Thread(this::stopAndWait, "ulpgate-interruption");
  private volatile boolean happened;

  Interruption() {
    Runtime.getRuntime().addShutdownHook(hook);
  }

  boolean hasHappened() {
    return happened;
  }

  private void stopAndWait() {
    happened = true;
    try {
      var unused = reported.await(MAX_WAIT_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    reported.countDown();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException alreadyShuttingDown) {
      happened = true;
    }
  }
}
