package org.ulpgate.conformance.tool.explain;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.ulpgate.conformance.tool.explain.Explanation.Finding;
import org.ulpgate.conformance.tool.explain.Explanation.Row;
import org.ulpgate.conformance.tool.report.Wording;

/** Writes an explanation for a terminal. */
public final class ExplanationText {
  /** For each column, whether it is set flush right. */
  private static final String ALIGNMENT = "rllllrrl";

  private ExplanationText() {}

  /** With {@code verbose}, the arms not chosen too, and the program if it is in no file. */
  public static String of(Explanation explanation, boolean verbose) {
    StringBuilder text = new StringBuilder("\n");
    if (verbose && explanation.program().isPresent()) {
      List<String> lines = explanation.program().get().lines().toList();
      for (int i = 0; i < lines.size(); i++) {
        text.append(String.format(Locale.ROOT, "  %4d  %s\n", i + 1, lines.get(i)));
      }
      text.append('\n');
    }
    text.append("  At ").append(explanation.input()).append(", in ").append(explanation.file());
    text.append(
        explanation.program().isPresent() && !verbose ? " (--verbose prints it):\n" : ":\n");
    List<Row> shown = explanation.rows().stream().filter(row -> verbose || row.taken()).toList();
    table(shown, text);
    int hidden = explanation.rows().size() - shown.size();
    if (hidden > 0) {
      text.append("  (")
          .append(Wording.count(hidden, "value"))
          .append(" off the path; --verbose shows all)\n");
    }
    text.append('\n');
    for (Finding finding : explanation.findings()) {
      text.append(String.format(Locale.ROOT, "  %-13s %s\n", finding.label(), finding.text()));
    }
    return text.append(explanation.findings().isEmpty() ? "" : "\n")
        .append(explanation.blame())
        .append('\n')
        .toString();
  }

  private static void table(List<Row> rows, StringBuilder text) {
    int[] widths = Explanation.HEADINGS.stream().mapToInt(String::length).toArray();
    for (Row row : rows) {
      Arrays.setAll(widths, i -> Math.max(widths[i], row.cells().get(i).length()));
    }
    line(' ', Explanation.HEADINGS, widths, text);
    for (Row row : rows) {
      line(row.blamed() ? '>' : row.taken() ? ' ' : '-', row.cells(), widths, text);
    }
  }

  private static void line(char mark, List<String> cells, int[] widths, StringBuilder text) {
    StringBuilder line = new StringBuilder().append(mark);
    for (int i = 0; i < widths.length; i++) {
      String padding = " ".repeat(widths[i] - cells.get(i).length());
      line.append(i == 0 ? " " : "  ");
      line.append(ALIGNMENT.charAt(i) == 'r' ? padding + cells.get(i) : cells.get(i) + padding);
    }
    text.append(line.toString().stripTrailing()).append('\n');
  }
}
