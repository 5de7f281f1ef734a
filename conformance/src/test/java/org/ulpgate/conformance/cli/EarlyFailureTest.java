package org.ulpgate.conformance.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(300)
class EarlyFailureTest {
  @Test
  void onlyTheLineOfACheckThatStillRunsIsPrinted() throws InterruptedException {
    BlockingQueue<String> printed = new LinkedBlockingQueue<>();
    EarlyFailure early = new EarlyFailure(printed::add, Duration.ofMillis(5));
    // The lock keeps the first line from being printed before its check ends.
    synchronized (early) {
      early.found("of a short check");
      early.reset();
    }
    early.found("of a long check");
    assertThat(printed.take()).isEqualTo("of a long check");
    assertThat(printed).isEmpty();
  }
}
