package org.ulpgate.conformance.gate.baseline;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;

/**
 * What a baseline keeps of one check.
 *
 * @param type the element type, or empty
 * @param assertions how many held, in a self-checking file that passed
 * @param problems why a check without figures did not pass; places are left out, as they move
 */
public record Entry(
    Verdict verdict,
    String type,
    Optional<Measurement> measurement,
    long assertions,
    List<String> problems) {

  public static Entry of(Result result, CheckOptions options) {
    String type = Objects.requireNonNullElse(result.type(), "");
    String message = Objects.requireNonNullElse(result.message(), "");
    Figures figures = result.figures();
    if (figures != null) {
      return new Entry(
          result.verdict(), type, Optional.of(Measurement.of(figures, options)), 0, List.of());
    }
    if (result.verdict() == Verdict.PASS) {
      // Only a self-checking file passes without figures, and its message starts with its count.
      long assertions = Long.parseLong(message.substring(0, message.indexOf(' ')));
      return new Entry(Verdict.PASS, type, Optional.empty(), assertions, List.of());
    }
    List<String> problems =
        message
            .lines()
            .map(line -> Baseline.stored(line.replaceFirst("^.*:[0-9]+:[0-9]+: ", "").strip()))
            .filter(line -> !line.isEmpty())
            .sorted()
            .toList();
    return new Entry(result.verdict(), type, Optional.empty(), 0, problems);
  }
}
