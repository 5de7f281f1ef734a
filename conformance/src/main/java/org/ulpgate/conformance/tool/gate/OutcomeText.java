package org.ulpgate.conformance.tool.gate;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.ulpgate.conformance.result.Coverage;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Figures.Standing;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.tool.gate.baseline.Baseline;
import org.ulpgate.conformance.tool.gate.baseline.Change;
import org.ulpgate.conformance.tool.report.BoundText;
import org.ulpgate.conformance.tool.report.TextReport;
import org.ulpgate.conformance.tool.report.Wording;
import org.ulpgate.numerics.format.Decimals;

/** Puts an outcome into words. */
record OutcomeText(Outcome outcome) {
  private static final int STATUS_WIDTH = 10;
  private static final int BRIEF_CHANGES = 4;

  String text(boolean verbose) {
    Status status = outcome.status();
    Figures figures = outcome.measured().figures();
    String label = status.label();
    StringBuilder text = new StringBuilder(label + " ".repeat(STATUS_WIDTH - label.length()));
    text.append(outcome.name()).append(digest().isEmpty() ? "" : "   " + digest()).append('\n');
    if (figures != null && (verbose || status == Status.FAILED || status == Status.UNDECIDED)) {
      Result bare = new Result("", null, null, outcome.measured().verdict(), null, figures);
      String report = TextReport.of(bare, verbose);
      text.append(report.substring(report.indexOf('\n') + 1));
    }
    reasons(verbose).forEach(reason -> text.append(line(reason)));
    outcome.culprit().ifPresent(found -> text.append(line("next: " + found.next())));
    return text.toString();
  }

  /** A user's text stays on its line, and cannot pass for a command to a CI runner. */
  private static String line(String content) {
    String plain = content.replace('\t', ' ').stripTrailing();
    String words = plain.stripLeading();
    String margin = words.startsWith("::") ? "> " : " ".repeat(plain.length() - words.length());
    return "  " + margin + Baseline.oneLine(words) + "\n";
  }

  /** For the result record: the gist first, as a CI server shows only one line. */
  String message() {
    List<String> lines = new ArrayList<>(reasons(true));
    String gist =
        outcome.status() == Status.WORSE || (digest().isEmpty() && !lines.isEmpty())
            ? lines.remove(0)
            : digest();
    lines.add(0, outcome.status().label() + ": " + gist);
    lines.add("check: " + outcome.name());
    return String.join("\n  ", lines);
  }

  List<String> reasons(boolean verbose) {
    List<String> reasons = new ArrayList<>();
    List<Change> shown =
        outcome.changes().stream()
            .filter(change -> change.isWorse() || outcome.status() != Status.WORSE)
            .toList();
    shown.stream()
        .limit(verbose ? shown.size() : BRIEF_CHANGES)
        .forEach(change -> reasons.add(change.toString()));
    if (reasons.size() < shown.size()) {
      reasons.add("and " + (shown.size() - reasons.size()) + " more (--verbose shows all)");
    }
    if (outcome.entries().size() > 1
        && outcome.changes().isEmpty()
        && !outcome.status().isAccepted()) {
      outcome.entries().stream()
          .filter(entry -> entry.verdict() != Verdict.PASS)
          .forEach(entry -> reasons.add(entry.part() + ": " + entry.verdict().label()));
    }
    Result measured = outcome.measured();
    boolean isUnexplained = measured.figures() == null || measured.verdict() == Verdict.UNDECIDED;
    if (measured.message() != null
        && measured.verdict() != Verdict.PASS
        && isUnexplained
        && (verbose || !outcome.status().isAccepted())) {
      reasons.addAll(measured.message().lines().toList());
    }
    outcome
        .culprit()
        .filter(found -> !found.blame().isEmpty())
        .ifPresent(found -> reasons.add(blame(found)));
    return reasons;
  }

  private static String blame(Culprit culprit) {
    String place = culprit.file().isEmpty() ? "" : culprit.file() + ":" + culprit.line() + ": ";
    return place + "at " + culprit.input() + ". " + culprit.blame();
  }

  String digest() {
    Result measured = outcome.measured();
    Figures figures = measured.figures();
    if (outcome.entries().isEmpty()) {
      return "";
    }
    if (figures == null) {
      return measured.verdict() == Verdict.PASS
          ? Objects.requireNonNullElse(measured.message(), "")
          : measured.verdict().label();
    }
    List<String> parts =
        new ArrayList<>(outcome.part().isEmpty() ? List.of() : List.of(outcome.part()));
    if (figures.budgetUlp().isEmpty()) {
      parts.add(measured.verdict() == Verdict.PASS ? "equal bits" : "equal bits required");
    } else if (figures.worst().isPresent()) {
      double budget = figures.budgetUlp().getAsDouble();
      parts.add(
          (figures.coverage() != Coverage.EXHAUSTIVE ? "at least " : "")
              + Wording.ulps(figures.headline())
              + BoundText.atMost(figures)
              + (budget == Double.MAX_VALUE ? " ulp" : " ulp of " + Decimals.shortest(budget))
              + (figures.worstExcess().isPresent() ? " beyond the source's own" : ""));
    }
    figures.defects().stream()
        .filter(found -> found.standing() == Standing.FAILS)
        .forEach(
            found ->
                parts.add(Wording.count(found.cases().count(), found.kind().label() + " defect")));
    for (Figures.Breaks breaks : figures.breaks()) {
      if (breaks.required() && breaks.cases().isPresent()) {
        parts.add(
            Wording.count(breaks.cases().get().count(), "break")
                + " of "
                + breaks.property().label());
      }
    }
    if (measured.verdict() == Verdict.UNDECIDED) {
      parts.add("undecided");
    }
    parts.add(Wording.coverage(figures.coverage(), figures.inputs()));
    return String.join(", ", parts);
  }
}
