package org.ulpgate.conformance.tool.gate.baseline;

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

  public static Change worse(String what, String before, String after) {
    return new Change(Direction.WORSE, what, before, after, List.of());
  }

  /** The same, said of a part of a check. */
  public Change in(String part) {
    return part.isEmpty() ? this : new Change(direction, part + ", " + what, before, after, input);
  }

  public boolean isWorse() {
    return direction == Direction.WORSE;
  }

  @Override
  public String toString() {
    return what
        + ": "
        + before
        + " -> "
        + after
        + (input.isEmpty() ? "" : " at " + String.join(",", input));
  }
}
