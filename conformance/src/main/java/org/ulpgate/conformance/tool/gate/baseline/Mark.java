package org.ulpgate.conformance.tool.gate.baseline;

import java.math.BigDecimal;
import java.util.List;
import org.ulpgate.conformance.result.Figures.Cases;
import org.ulpgate.conformance.result.Value;
import org.ulpgate.conformance.result.Witness;
import org.ulpgate.conformance.tool.report.Wording;

/**
 * An error in ulps or a count of inputs, with the input that shows it.
 *
 * @param input bit patterns joined by commas; empty if there are none, or too many for a line
 */
public record Mark(String figure, String input) {
  private static final int MAX_PATTERNS = 16;

  /** The bit patterns of an input, or none if they would fill more than a line. */
  public static List<String> shown(List<Value> input) {
    List<String> patterns = input.stream().flatMap(value -> value.hex().stream()).toList();
    return patterns.size() > MAX_PATTERNS ? List.of() : patterns;
  }

  /** Reads one bit pattern, or throws a {@link NumberFormatException}. */
  public static long bits(String pattern) {
    return Long.parseUnsignedLong(pattern.startsWith("0x") ? pattern.substring(2) : "", 16);
  }

  static Mark ofError(double ulps, Witness witness) {
    return new Mark(Wording.ulpsInFull(ulps), String.join(",", shown(witness.input())));
  }

  static Mark of(Cases cases) {
    return new Mark(Long.toString(cases.count()), String.join(",", shown(cases.example().input())));
  }

  public BigDecimal size() {
    return new BigDecimal(figure);
  }

  /** As {@code --at} takes them. */
  public List<String> patterns() {
    return input.isEmpty() ? List.of() : List.of(input.split(",", -1));
  }

  @Override
  public String toString() {
    return input.isEmpty() ? figure : figure + " at " + input;
  }
}
