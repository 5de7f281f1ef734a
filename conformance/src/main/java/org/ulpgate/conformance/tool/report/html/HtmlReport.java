package org.ulpgate.conformance.tool.report.html;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ulpgate.conformance.result.Coverage;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.tool.explain.Checked;
import org.ulpgate.conformance.tool.report.VerdictCounts;
import org.ulpgate.conformance.tool.report.Wording;
import org.ulpgate.conformance.tool.run.Probe;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.numerics.measure.Histogram;

/** Writes results as one page that needs no other file and no network. */
public final class HtmlReport {
  private static final String ECHARTS = "/META-INF/resources/webjars/echarts/5.3.1/";

  /** More lowerings than this on one plot cannot be told apart. */
  private static final int MAX_COMPARED = 6;

  private static final String PAGE =
      """
      <!DOCTYPE html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" \
      content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
      <title>ulpgate report</title>
      <style>%s</style>
      </head>
      <body>
      %s
      <script type="application/json" id="data">%s</script>
      <script>%s</script>
      <script>%s</script>
      </body>
      </html>
      """;

  private HtmlReport() {}

  public static String of(List<Checked> checks) {
    Markup page = new Markup();
    List<Section> sections =
        IntStream.range(0, checks.size())
            .mapToObj(i -> new Section(checks.get(i), i, page))
            .toList();
    List<Optional<Probe>> probes = checks.stream().map(Checked::probe).toList();
    page.open("header").element("h1", "ulpgate");
    page.element("p", VerdictCounts.ofChecks(checks.stream().map(Checked::result).toList()))
        .close();
    page.open("div", "class", "scroll").open("table", "class", "summary");
    page.row(
        "th", List.of("check", "verdict", "machine", "coverage", "max error", "budget", "defects"));
    sections.forEach(Section::summaryRow);
    page.close().close();
    for (List<Integer> alike : alike(probes)) {
      page.open("section").element("h2", "Lowerings of one source");
      String indices = alike.stream().map(String::valueOf).collect(Collectors.joining(" "));
      page.open("div", "class", "charts", "data-results", indices).close().close();
    }
    sections.forEach(Section::write);
    page.open("footer")
        .open("details")
        .element("summary", "Charts are drawn by Apache ECharts, under the Apache License 2.0");
    page.element(
        "pre",
        Stream.of("NOTICE", "LICENSE", "licenses/LICENSE-d3")
            .map(name -> resource(ECHARTS + name))
            .collect(Collectors.joining("\n")));
    page.close().close();
    return PAGE.formatted(
        resource("report.css"),
        page,
        data(checks, sections, probes),
        resource(ECHARTS + "dist/echarts.min.js"),
        resource("report.js"));
  }

  /** The groups of results whose sources compute the same thing in the same types. */
  private static List<List<Integer>> alike(List<Optional<Probe>> probes) {
    Map<Kernel, List<Integer>> bySource = new LinkedHashMap<>();
    for (int i = 0; i < probes.size(); i++) {
      if (probes.get(i).isPresent()) {
        bySource.computeIfAbsent(probes.get(i).get().source(), source -> new ArrayList<>()).add(i);
      }
    }
    List<List<Integer>> groups = new ArrayList<>();
    for (List<Integer> all : bySource.values()) {
      for (int first = 0; all.size() > 1 && first < all.size(); first += MAX_COMPARED) {
        groups.add(all.subList(first, Math.min(all.size(), first + MAX_COMPARED)));
      }
    }
    return groups.stream().filter(group -> group.size() > 1).toList();
  }

  private static String data(
      List<Checked> checks, List<Section> sections, List<Optional<Probe>> probes) {
    StringWriter text = new StringWriter();
    try (JsonWriter json = new JsonWriter(text)) {
      // Escapes every < and &, so that no name can end the script that holds the data.
      json.setHtmlSafe(true);
      json.beginArray();
      for (int i = 0; i < checks.size(); i++) {
        Figures figures = checks.get(i).result().figures();
        json.beginObject().name("title").value(sections.get(i).title());
        if (figures != null) {
          figures(figures, json);
          if (probes.get(i).isPresent()) {
            new Plots(probes.get(i).get(), figures, i, json).write();
          }
        }
        json.endObject();
      }
      json.endArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void figures(Figures figures, JsonWriter json) throws IOException {
    if (figures.budgetUlp().isPresent()) {
      json.name("budget").value(figures.budgetUlp().getAsDouble());
    }
    json.name("exhaustive").value(figures.coverage() == Coverage.EXHAUSTIVE);
    json.name("histogram").beginArray();
    for (int bin = 0; bin < Histogram.BINS; bin++) {
      json.beginArray().value(Wording.steps(bin)).value(figures.histogram().count(bin)).endArray();
    }
    json.endArray();
  }

  private static String resource(String name) {
    try (InputStream in =
        Objects.requireNonNull(HtmlReport.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
