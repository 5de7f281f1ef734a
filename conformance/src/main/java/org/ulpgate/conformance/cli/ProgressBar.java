package org.ulpgate.conformance.cli;

import java.io.PrintWriter;
import org.ulpgate.conformance.api.Listener;

/** A bar on one line of a terminal. It appears only once a check has taken a noticeable time. */
final class ProgressBar implements Listener {
  private static final int WIDTH = 30;
  private static final long DELAY_NANOS = 500_000_000;
  private static final long INTERVAL_NANOS = 100_000_000;

  private final PrintWriter terminal;
  private final boolean shown = isTerminal();
  private double done;
  private long nextDrawing;
  private int drawnLength;

  ProgressBar(PrintWriter terminal) {
    this.terminal = terminal;
    reset();
  }

  /** The launcher knows whether standard error is a terminal; Java cannot tell. */
  static boolean isTerminal() {
    return Boolean.getBoolean("ulpgate.terminal");
  }

  @Override
  public synchronized void advance(double share) {
    done = Math.min(1, done + share);
    long now = System.nanoTime();
    if (shown && now - nextDrawing >= 0) {
      nextDrawing = now + INTERVAL_NANOS;
      int filled = (int) (done * WIDTH);
      String bar =
          "[" + "#".repeat(filled) + ".".repeat(WIDTH - filled) + "] " + (int) (done * 100) + "%";
      drawnLength = bar.length();
      terminal.print("\r" + bar);
      terminal.flush();
    }
  }

  @Override
  public synchronized void note(String line) {
    wipe();
    terminal.println("ulpgate: " + line);
    terminal.flush();
  }

  /** Wipes the bar, ready for a result to be printed and the next check to begin. */
  synchronized void reset() {
    wipe();
    done = 0;
    nextDrawing = System.nanoTime() + DELAY_NANOS;
  }

  private void wipe() {
    if (drawnLength > 0) {
      terminal.print("\r" + " ".repeat(drawnLength) + "\r");
      terminal.flush();
    }
    drawnLength = 0;
  }
}
