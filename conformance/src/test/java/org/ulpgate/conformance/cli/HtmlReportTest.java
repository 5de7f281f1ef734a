package org.ulpgate.conformance.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ulpgate.conformance.Command;

class HtmlReportTest {
  /** With the folder above it, a path that would end a script. */
  private static final String MARKUP = "script><img src=x onerror='alert(1)'>&amp;\"{a|b}.mlir";

  @TempDir Path folder;

  private static String between(String text, String start, String end) {
    int from = text.indexOf(start) + start.length();
    assertThat(from).as(start).isGreaterThanOrEqualTo(start.length());
    return text.substring(from, text.indexOf(end, from));
  }

  private static JsonObject firstResult(String page) {
    return JsonParser.parseString(between(page, "id=\"data\">", "</script>"))
        .getAsJsonArray()
        .get(0)
        .getAsJsonObject();
  }

  /** Two lowerings of expm1: x itself, and exp(x) - 1. */
  private Command comparison() throws IOException {
    Path odd = Files.createDirectory(folder.resolve("<")).resolve(MARKUP);
    Path first =
        Scalars.function(
            odd, "%x: f16", "f16", "%n = arith.negf %x : f16", "%r = arith.negf %n : f16");
    Path second =
        Scalars.function(
            folder.resolve("naive.mlir"),
            "%x: f16",
            "f16",
            "%c = arith.constant 1.0 : f16",
            "%e = math.exp %x : f16",
            "%r = arith.subf %e, %c : f16");
    return Scalars.ulpgate("check --html - math.expm1", first, second);
  }

  @Test
  void thePageStandsAloneAndNamesStayText() throws IOException {
    Command run = comparison();

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("2 checks: 2 fail");
    assertThat(run.out())
        .startsWith("<!DOCTYPE html>")
        .contains("data-results=\"0 1\"", "Apache License", "default-src 'none'");
    assertThat(between(run.out(), "<body>", "<script>"))
        .contains("&lt;/script&gt;&lt;img", "<code>exp(x) - 1</code>")
        .doesNotContain("<img");
    assertThat(firstResult(run.out()).get("title").getAsString()).contains("</" + MARKUP);
  }

  @Test
  void theSampleHoldsTrueErrorsAndKeepsToTheRange() throws IOException {
    Path identity =
        Scalars.function(folder.resolve("x.mlir"), "%x: f32", "f32", "%r = math.absf %x : f32");
    String page =
        Scalars.ulpgate("check --html - --range 0.001:0.01 --samples 100 math.expm1", identity)
            .out();

    JsonObject curve = firstResult(page).getAsJsonObject("curve");
    JsonArray points = curve.getAsJsonArray("x");
    assertThat(points).hasSizeGreaterThan(1000);
    for (int i = 0; i < points.size(); i++) {
      float x =
          Float.intBitsToFloat(Integer.decode(points.get(i).getAsJsonArray().get(1).getAsString()));
      double error = (Math.expm1(x) - x) / Math.scalb(1.0, Math.getExponent(Math.expm1(x)) - 23);
      assertThat(x).isBetween(0.001f, 0.01f);
      assertThat(curve.getAsJsonArray("outcomes").get(i).getAsDouble())
          .isCloseTo(error, within(0.002));
    }
  }

  @Test
  void aReportMayNotOverwriteAnInputOrAnotherReport() throws IOException {
    Path file =
        Scalars.function(folder.resolve("x.mlir"), "%x: f16", "f16", "%r = math.absf %x : f16");

    assertThat(Scalars.ulpgate("check math.expm1 --html", file, file).err())
        .contains("it is an input");
    assertThat(Scalars.ulpgate("check math.expm1 --html - --json -", file).err())
        .contains("another report");
  }

  /** The body of a page once headless Chromium has run its scripts, which must log nothing. */
  private String rendered(String page) throws IOException, InterruptedException {
    Path work = Files.createTempDirectory(folder, "browser");
    List<String> command =
        new ArrayList<>(
            List.of(
                "chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync --enable-logging=stderr --window-size=1280,900 --dump-dom"
                    .split(" ")));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox");
    }
    command.add("--user-data-dir=" + work.resolve("profile"));
    command.add(Files.writeString(work.resolve("page.html"), page).toUri().toString());
    Path dom = work.resolve("dom");
    Path log = work.resolve("log");
    Process browser =
        new ProcessBuilder(command)
            .redirectOutput(dom.toFile())
            .redirectError(log.toFile())
            .start();
    try {
      assertThat(browser.waitFor(2, TimeUnit.MINUTES)).isTrue();
    } finally {
      browser.destroy();
    }
    assertThat(Files.readString(log)).doesNotContain("CONSOLE");
    return between(Files.readString(dom), "<body>", "<script");
  }

  private static int marks(String figure) {
    return figure.split("<path ", -1).length - 1;
  }

  @Test
  @Tag("long")
  void aBrowserDrawsTwoLoweringsOnOnePlot() throws IOException, InterruptedException {
    String body = rendered(comparison().out());

    String shared = between(body, "<figure class=\"errors\">", "</figure>");
    assertThat(marks(shared)).isGreaterThan(2000);
    assertThat(shared).contains("budget 4", "#1f6fd0", "#e8830c", "&lt;img");
    assertThat(marks(between(body, "<figure class=\"histogram\">", "</figure>"))).isGreaterThan(10);
    assertThat(body).doesNotContain("<img");
  }

  @Test
  @Tag("long")
  void aBrowserDrawsAHeatMap() throws IOException, InterruptedException {
    String page =
        Scalars.ulpgate("check stablehlo.abs --type c64 --lowering classic --samples 2000 --html -")
            .out();

    String plane = between(rendered(page), "<figure class=\"plane\">", "</figure>");

    assertThat(marks(plane)).isGreaterThan(48 * 48);
    assertThat(plane).contains("re x", "im x", "defect");
  }
}
