package org.ulpgate.conformance.tool.explain;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Why a lowered program gives what it does at one input, in words that any report can show.
 *
 * @param input the arguments, with their bit patterns
 * @param file what the line numbers refer to
 * @param program the text that they refer to, if that is in no file
 * @param blame one sentence, with formulas between backticks
 * @param blamedLine the line that the sentence blames, or 0
 */
public record Explanation(
    String input,
    String file,
    Optional<String> program,
    List<Row> rows,
    List<Finding> findings,
    String blame,
    int blamedLine) {
  Explanation with(List<Finding> more) {
    List<Finding> all = Stream.concat(findings.stream(), more.stream()).toList();
    return new Explanation(input, file, program, rows, all, blame, blamedLine);
  }

  /** The headings of {@link Row#cells}. */
  public static final List<String> HEADINGS =
      List.of("line", "value", "formula", "run", "exact", "local ulp", "share ulp", "");

  /**
   * One SSA value.
   *
   * @param exact its value in the exact reading of the lowered program
   * @param localError what its own line's rounding adds, in its own ulps
   * @param share what that rounding adds to the result, in the result's ulps
   * @param taken whether a result comes from it, rather than from another arm of a select
   */
  public record Row(
      int line,
      String name,
      String formula,
      String run,
      String exact,
      String localError,
      String share,
      String note,
      boolean taken,
      boolean blamed) {
    public List<String> cells() {
      return List.of(Integer.toString(line), name, formula, run, exact, localError, share, note);
    }
  }

  /** A labelled remark, with formulas between backticks. */
  public record Finding(String label, String text) {}
}
