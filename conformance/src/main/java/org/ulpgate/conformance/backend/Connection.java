package org.ulpgate.conformance.backend;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** One process of a back end. Threads may share it; it answers their requests in order. */
final class Connection implements AutoCloseable {
  private static final int MAX_LINE_BYTES = 2000;
  private static final Duration TIME_TO_EXIT = Duration.ofSeconds(1);
  private static final int SIGNALLED = 128;
  private static final Map<Integer, String> SIGNALS =
      Map.of(4, "SIGILL", 5, "SIGTRAP", 6, "SIGABRT", 8, "SIGFPE", 9, "SIGKILL", 11, "SIGSEGV");

  /**
   * What ended a connection.
   *
   * @param what goes after the back end's name
   * @param batch that it was working on, if an input may be the cause
   */
  record Fault(String what, @Nullable Batch batch) {}

  /** A line that was sent; the greeting has no batch. */
  static final class Request {
    private final @Nullable Batch batch;
    private final CountDownLatch settled = new CountDownLatch(1);
    private volatile boolean isAnswered;

    private Request(@Nullable Batch batch) {
      this.batch = batch;
    }
  }

  private final Process process;
  private final Queue<Request> pending = new ArrayDeque<>();
  private volatile @Nullable Fault fault;
  private volatile boolean allowsCopies;
  private volatile long answers;

  Connection(ProcessBuilder command) {
    try {
      this.process = command.start();
    } catch (IOException e) {
      throw new BackendException("the back end could not be started: " + e.getMessage());
    }
    Thread reader = new Thread(this::readAnswers, "ulpgate-back-end");
    reader.setDaemon(true);
    reader.start();
  }

  long pid() {
    return process.pid();
  }

  /** Whether it said that several processes of it may run at once. */
  boolean allowsCopies() {
    return allowsCopies;
  }

  @Nullable Fault fault() {
    return fault;
  }

  Request send(Batch batch) {
    return send(batch.request(), batch);
  }

  Request send(String line, @Nullable Batch batch) {
    Request request = new Request(batch);
    // The queue has a lock of its own, since the reader must go on while a full pipe blocks here.
    synchronized (this) {
      synchronized (pending) {
        if (fault != null) {
          request.settled.countDown();
          return request;
        }
        pending.add(request);
      }
      try {
        process.getOutputStream().write((line + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
      } catch (IOException expected) {
        // The process has ended or will not answer, and the reader or the timeout says so.
      }
    }
    return request;
  }

  /** Whether a request was answered. If not, there is a {@link #fault}. */
  boolean await(Request request, Duration timeout) {
    long seen = -1;
    long since = System.nanoTime();
    try {
      while (!request.settled.await(timeout.toNanos() / 10, NANOSECONDS)) {
        Batch batch = current();
        long progress = (answers << Integer.SIZE) + (batch == null ? 0 : batch.progress());
        since = progress > seen ? System.nanoTime() : since;
        seen = Math.max(seen, progress);
        if (System.nanoTime() - since > timeout.toNanos()) {

          fail(new Fault("gave no answer within " + Backend.seconds(timeout) + " s", batch));
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("the check was interrupted");
    }
    return request.isAnswered;
  }

  private @Nullable Batch current() {
    synchronized (pending) {
      return pending.isEmpty() ? null : pending.peek().batch;
    }
  }

  private void readAnswers() {
    try (InputStream in = process.getInputStream()) {
      ByteArrayOutputStream line = new ByteArrayOutputStream();
      for (int next = in.read(); next >= 0 && fault == null; next = in.read()) {
        line.write(next);
        if (next == '\n' || line.size() == MAX_LINE_BYTES) {
          accept(line.toString(UTF_8).strip().replaceAll("\\p{Cntrl}", "?"));
          line.reset();
        }
      }
    } catch (IOException expected) {
      // Stopping the process closes the stream.
    }
    fail(new Fault(ending(), current()));
  }

  private void accept(String line) {
    synchronized (pending) {
      Request request = pending.peek();
      Batch batch = current();
      String due = batch == null ? "ready" : "done " + batch.count();
      boolean isParallel = batch == null && line.equals("ready parallel");
      if (line.startsWith("error ")) {
        fail(new Fault("failed: " + line.substring("error ".length()), batch));
      } else if (request == null || !(line.equals(due) || isParallel)) {
        String instead = request == null ? "nothing" : "'" + due + "'";
        fail(new Fault("answered '" + line + "' where " + instead + " was expected", null));
      } else {
        allowsCopies |= isParallel;
        answers = answers + 1;
        request.isAnswered = true;
        pending.remove().settled.countDown();
      }
    }
  }

  private String ending() {
    if (!hasExited()) {
      return "closed its standard output";
    }
    int signal = process.exitValue() - SIGNALLED;
    return signal > 0
        ? "crashed with " + SIGNALS.getOrDefault(signal, "signal " + signal)
        : "exited with status " + process.exitValue();
  }

  private boolean hasExited() {
    try {
      return process.waitFor(TIME_TO_EXIT.toNanos(), NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private void fail(Fault found) {
    synchronized (pending) {
      fault = fault == null ? found : fault;
      pending.forEach(request -> request.settled.countDown());
      pending.clear();
    }
  }

  /** A sound back end is given time to leave by itself. Then nothing that it started is left. */
  @Override
  public void close() {
    List<ProcessHandle> family = process.descendants().toList();
    try {
      if (fault == null) {
        process.getOutputStream().close();
        hasExited();
      }
    } catch (IOException expected) {
      // It has gone already.
    }
    family.forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
    hasExited();
  }
}
