package org.ulpgate.conformance.tool.gate.baseline;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;

/**
 * What a baseline keeps of one result of one function of a check.
 *
 * @param part such as {@code @f result 1}; empty for a check that has only one
 * @param type the element type, or empty
 * @param assertions how many held, in a self-checking file that passed
 * @param problems why a check without figures did not pass; places are left out, as they move
 * @param unlowered the ops of the source that the lowered program still has
 * @param program absent in format 1, and where there is no lowered program
 */
public record BaselineEntry(
    String part,
    Verdict verdict,
    String type,
    Optional<RecordedFigures> measurement,
    long assertions,
    List<String> problems,
    List<String> unlowered,
    Optional<RecordedProgram> program) {
  private static final int MAX_PROBLEM_LENGTH = 300;

  public static BaselineEntry of(
      String part, Result result, CheckOptions options, Optional<RecordedProgram> program) {
    Optional<RecordedFigures> measurement =
        Optional.ofNullable(result.figures()).map(figures -> RecordedFigures.of(figures, options));
    String message =
        measurement.isPresent() ? "" : Objects.requireNonNullElse(result.message(), "");
    // Only a self-checking file passes without figures, and its message starts with its count.
    boolean counts = measurement.isEmpty() && result.verdict() == Verdict.PASS;
    return new BaselineEntry(
        part,
        result.verdict(),
        Objects.requireNonNullElse(result.type(), ""),
        measurement,
        counts ? Long.parseLong(message.substring(0, message.indexOf(' '))) : 0,
        counts ? List.of() : problems(message),
        result.unlowered(),
        program);
  }

  private static List<String> problems(String message) {
    return message
        .lines()
        .map(line -> Baseline.stored(line.replaceFirst("^.*:[0-9]+:[0-9]+: ", "").strip()))
        .map(line -> line.replaceFirst("(?s)^(.{" + MAX_PROBLEM_LENGTH + "}).{4,}", "$1..."))
        .filter(line -> !line.isEmpty())
        .sorted()
        .toList();
  }

  /** With the packed text of an entry that has the same program. */
  public BaselineEntry packedAs(BaselineEntry other) {
    return new BaselineEntry(
        part, verdict, type, measurement, assertions, problems, unlowered, other.program);
  }

  /** Whether both are known to be of the same text. */
  public boolean hasProgramOf(BaselineEntry other) {
    return program.isPresent()
        && program.map(RecordedProgram::digest).equals(other.program.map(RecordedProgram::digest));
  }
}
