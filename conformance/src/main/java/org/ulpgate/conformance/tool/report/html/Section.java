package org.ulpgate.conformance.tool.report.html;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.ulpgate.conformance.result.Coverage;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Witness;
import org.ulpgate.conformance.tool.explain.Checked;
import org.ulpgate.conformance.tool.explain.Explanation;
import org.ulpgate.conformance.tool.explain.Explanation.Finding;
import org.ulpgate.conformance.tool.explain.Explanation.Row;
import org.ulpgate.conformance.tool.report.BoundText;
import org.ulpgate.conformance.tool.report.TextReport;
import org.ulpgate.conformance.tool.report.WitnessText;
import org.ulpgate.conformance.tool.report.Wording;
import org.ulpgate.interpreter.kernel.MachineModel;
import org.ulpgate.numerics.format.Decimals;

/** The part of the page that tells of one result. The script fills in its charts. */
final class Section {
  private final Checked checked;
  private final Result result;
  private final int index;
  private final Markup page;

  Section(Checked checked, int index, Markup page) {
    this.checked = checked;
    this.result = checked.result();
    this.index = index;
    this.page = page;
  }

  /** Without the machine, which has a column of its own. */
  String title() {
    return result.on(MachineModel.IEEE).title();
  }

  void summaryRow() {
    page.open("tr").open("td").element("a", title(), "href", "#result-" + index).close();
    page.open("td");
    verdict();
    page.close().element("td", machine());
    Figures figures = result.figures();
    if (figures == null) {
      page.element("td", Objects.requireNonNullElse(result.message(), ""), "colspan", "4");
    } else {
      page.element("td", coverage(figures))
          .element("td", maxError(figures))
          .element("td", budget(figures));
      page.element(
          "td",
          figures.defects().stream()
              .map(found -> found.kind().label() + " " + Wording.count(found.cases().count()))
              .collect(Collectors.joining(", ")));
    }
    page.close();
  }

  private void verdict() {
    page.element("span", result.verdict().label(), "class", "verdict " + result.verdict().label());
  }

  private static String coverage(Figures figures) {
    return Wording.coverage(figures.coverage(), figures.inputs());
  }

  private static String maxError(Figures figures) {
    String bound = figures.coverage() != Coverage.EXHAUSTIVE && figures.inputs() > 1 ? "≥ " : "";
    return figures
        .worst()
        .map(
            worst ->
                bound
                    + Wording.ulps(figures.headline())
                    + BoundText.atMost(figures)
                    + " ulp"
                    + (figures.worstExcess().isPresent() ? " beyond the source's own" : ""))
        .orElse("");
  }

  private static String budget(Figures figures) {
    return figures.budgetUlp().isEmpty()
        ? "equal bits"
        : Decimals.shortest(figures.budgetUlp().getAsDouble()) + " ulp";
  }

  void write() {
    page.open("section", "id", "result-" + index).open("h2").text(title() + " ");
    verdict();
    page.close();
    if (result.message() != null) {
      page.element("p", result.message());
    }
    Figures figures = result.figures();
    if (figures != null) {
      Optional<Explanation> explanation = checked.explanation();
      page.element("p", facts(figures), "class", "facts");
      explanation.ifPresent(
          found ->
              page.open("p", "class", "blame")
                  .element("b", "At " + found.input() + ". ")
                  .prose(found.blame())
                  .close());
      page.open("div", "class", "charts", "data-results", Integer.toString(index)).close();
      defects(figures.defects());
      explanation.ifPresent(this::explanation);
      page.open("details").element("summary", "The report as text");
      page.element("pre", TextReport.of(result, true)).close();
    }
    page.close();
  }

  private String facts(Figures figures) {
    List<String> facts = new ArrayList<>();
    figures.worst().ifPresent(worst -> facts.add("max error " + maxError(figures)));
    facts.addAll(List.of("budget " + budget(figures), coverage(figures), "machine " + machine()));
    return String.join(" · ", facts);
  }

  private void defects(List<Figures.Defects> defects) {
    if (defects.isEmpty()) {
      return;
    }
    page.element("h3", "Defects").open("table", "class", "defects");
    page.row("th", List.of("kind", "inputs", "standing", "first at", "bits", "got", "exact"));
    for (Figures.Defects found : defects) {
      Witness example = found.cases().example();
      page.row(
          "td",
          List.of(
              found.kind().label() + found.bounds().map(bounds -> " " + bounds).orElse(""),
              Wording.count(found.cases().count()),
              found.standing().name().toLowerCase(Locale.ROOT),
              example.place().isPresent()
                  ? WitnessText.input(example)
                  : WitnessText.decimals(example.input()),
              example.place().isPresent() ? "" : WitnessText.hex(example.input()),
              example.exact().isEmpty()
                  ? ""
                  : WitnessText.decimals(example.ofElement(example.got())),
              String.join(", ", example.ofElement(example.exact()))));
    }
    page.close();
  }

  private void explanation(Explanation explanation) {
    page.element("h3", "Line by line at " + explanation.input() + ", in " + explanation.file())
        .open("dl");
    for (Finding finding : explanation.findings()) {
      page.element("dt", finding.label()).open("dd").prose(finding.text()).close();
    }
    page.close()
        .open("div", "class", "scroll")
        .open("table", "class", "lines")
        .row("th", Explanation.HEADINGS);
    for (Row row : explanation.rows()) {
      page.row(
          "td", row.cells(), "class", row.blamed() ? "blamed" : row.taken() ? "taken" : "untaken");
    }
    page.close().close();
    page.element(
        "p",
        "Local: what a line's own rounding adds to its value. Share: what that does to the result. Grey lines are off the path to the result.",
        "class",
        "note");
    explanation
        .program()
        .ifPresent(
            program -> {
              page.open("details")
                  .element("summary", "The lowered program")
                  .open("ol", "class", "program");
              program.lines().forEach(line -> page.element("li", line));
              page.close().close();
            });
  }

  private String machine() {
    return result.machine() == null ? "" : result.machine().label();
  }
}
