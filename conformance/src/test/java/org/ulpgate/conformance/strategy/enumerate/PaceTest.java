package org.ulpgate.conformance.strategy.enumerate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PaceTest {
  /** The notes of a sweep of 2,048 chunks that does nothing in its first second. */
  private static List<String> notes(double chunksPerSecond) {
    List<String> notes = new ArrayList<>();
    Pace pace = new Pace(2048, notes::add);
    for (int tick = 0; tick <= 300; tick++) {
      double seconds = tick * 0.05;
      pace.observe(seconds, (long) Math.max(0, (seconds - 1) * chunksPerSecond));
    }
    return notes;
  }

  @Test
  void aSweepOfUnderAMinuteSaysNothingHoweverSlowlyItStarts() {
    assertThat(notes(40)).isEmpty();
  }

  @Test
  void aLongerOneSaysSoOnce() {
    assertThat(notes(30)).singleElement().asString().contains("about 70 seconds");
    assertThat(notes(8)).singleElement().asString().contains("about 4 minutes");
    assertThat(notes(0)).singleElement().asString().contains("over 68 minutes");
  }
}
