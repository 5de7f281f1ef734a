package org.ulpgate.conformance.gate.baseline;

import java.util.List;

/**
 * One way in which a check differs from its baseline.
 *
 * @param input the bit patterns that show it, if any do
 */
public record Change(
    Direction direction, String what, String before, String after, List<String> input) {

  /** Figures that cannot be compared count as worse. */
  public enum Direction {
    WORSE,
    BETTER
  }

  public boolean isWorse() {
    return direction == Direction.WORSE;
  }

  @Override
  public String toString() {
    return what + ": " + before + " -> " + after + at();
  }

  /** The input as the end of a sentence. */
  public String at() {
    return input.isEmpty() ? "" : " at " + String.join(",", input);
  }
}
