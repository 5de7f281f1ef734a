package org.ulpgate.conformance.gate.baseline;

import java.math.BigDecimal;
import java.util.List;
import org.ulpgate.conformance.report.TextReport;
import org.ulpgate.conformance.report.Wording;
import org.ulpgate.conformance.result.Figures.Cases;
import org.ulpgate.conformance.result.Witness;

/**
 * An error in ulps or a count of inputs, with the input that shows it.
 *
 * @param input bit patterns joined by commas; empty for a function without arguments
 */
public record Mark(String figure, String input) {
  static Mark ofError(double ulps, Witness witness) {
    return new Mark(Wording.ulpsInFull(ulps), TextReport.hex(witness.input()));
  }

  static Mark of(Cases cases) {
    return new Mark(Long.toString(cases.count()), TextReport.hex(cases.example().input()));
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
