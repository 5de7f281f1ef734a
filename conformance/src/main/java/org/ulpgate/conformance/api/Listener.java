package org.ulpgate.conformance.api;

import java.util.List;
import org.ulpgate.conformance.job.Job;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.conformance.tool.explain.Checked;

/** Hears how a run goes. Each method does nothing unless it is overridden. */
public interface Listener extends Effort.Progress {
  /** Prints notes to standard error, and nothing else. */
  Listener DEFAULT =
      new Listener() {
        @Override
        public void note(String line) {
          System.err.println("ulpgate: " + line);
        }
      };

  /** Every file is read and the work is about to start. An exception thrown here prevents it. */
  default void starting(List<Job> jobs) {}

  @Override
  default void advance(double share) {}

  /**
   * A check has met its first failure. The figures are of as little as one input, which has been
   * replayed. A check that fails without running a program, as on shapes, is only {@link
   * #finished}.
   */
  default void failing(Result soFar) {}

  /** One check is over. */
  default void finished(Checked checked) {}
}
