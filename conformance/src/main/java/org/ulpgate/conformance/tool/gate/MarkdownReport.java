package org.ulpgate.conformance.tool.gate;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.ulpgate.conformance.tool.gate.baseline.Change;
import org.ulpgate.conformance.tool.report.Wording;

/** A before-and-after table of what differs from the baseline, for a pull request. */
public final class MarkdownReport {
  private static final int CHANGES_PER_CHECK = 3;

  /** GitHub refuses a comment of over 65,536 characters. */
  private static final int MAX_TABLE_LENGTH = 55_000;

  private static final int MAX_CELL_LENGTH = 400;

  private MarkdownReport() {}

  public static String of(GateResult results) {
    StringBuilder text = new StringBuilder("### ulpgate: ");
    text.append(results.verdict().label()).append("\n\n").append(results.summary()).append("\n");
    List<Outcome> differing =
        results.outcomes().stream()
            .filter(outcome -> outcome.status() != Status.OK && outcome.status() != Status.KNOWN)
            .sorted(Comparator.comparing(Outcome::status).reversed())
            .toList();
    if (!differing.isEmpty()) {
      text.append("\n| status | check | figure | before | after | input |\n");
      text.append("| --- | --- | --- | --- | --- | --- |\n");
    }
    for (int i = 0; i < differing.size(); i++) {
      if (text.length() > MAX_TABLE_LENGTH) {
        text.append("\nThe log has ")
            .append(Wording.count(differing.size() - (long) i, "more check"));
        return text.append(".\n").toString();
      }
      rows(differing.get(i)).forEach(text::append);
    }
    return text.toString();
  }

  private static List<String> rows(Outcome outcome) {
    List<List<String>> figures = new ArrayList<>();
    for (Change change : outcome.changes().stream().limit(CHANGES_PER_CHECK).toList()) {
      figures.add(
          List.of(
              change.what(), change.before(), change.after(), String.join(",", change.input())));
    }
    if (figures.isEmpty()) {
      String now =
          outcome.measured().figures() == null && !outcome.reasons().isEmpty()
              ? outcome.reasons().get(0)
              : outcome.digest();
      figures.add(List.of("", "", now, outcome.culprit().map(found -> found.input()).orElse("")));
    }
    List<String> rows = new ArrayList<>();
    for (List<String> cells : figures) {
      String status = outcome.status().label();
      StringBuilder row = new StringBuilder("| ");
      if (rows.isEmpty()) {
        row.append(outcome.status().isAccepted() ? status : "**" + status + "**");
      }
      row.append(" | ").append(rows.isEmpty() ? code(outcome.name()) : "");
      cells.forEach(cell -> row.append(" | ").append(code(cell)));
      rows.add(row.append(" |\n").toString());
    }
    return rows;
  }

  /** As code, in which GitHub makes nothing of markup, links, mentions or emoji. */
  private static String code(String whole) {
    String text = whole.length() > MAX_CELL_LENGTH ? shortened(whole) : whole;
    if (text.chars().noneMatch(c -> c == '`' || c == '|' || c == '\\' || c < ' ')) {
      return text.isEmpty() ? "" : "`" + text + "`";
    }
    // Renderers disagree on these within a table's code spans, and agree on references.
    StringBuilder html = new StringBuilder("<code>");
    text.codePoints()
        .forEach(
            c ->
                html.append(
                    Character.isLetterOrDigit(c) || c == ' '
                        ? Character.toString(c)
                        : "&#" + c + ";"));
    return html.append("</code>").toString();
  }

  private static String shortened(String text) {
    int end = MAX_CELL_LENGTH - (Character.isLowSurrogate(text.charAt(MAX_CELL_LENGTH)) ? 1 : 0);
    return text.substring(0, end) + "...";
  }
}
