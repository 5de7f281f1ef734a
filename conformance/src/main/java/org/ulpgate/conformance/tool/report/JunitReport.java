package org.ulpgate.conformance.tool.report;

import java.io.StringWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;

/** Writes results as JUnit XML. An undecided or unsupported result is a skipped test. */
public final class JunitReport {
  private final XMLStreamWriter xml;
  private final String suite;

  private JunitReport(XMLStreamWriter xml, String suite) {
    this.xml = xml;
    this.suite = suite;
  }

  /**
   * One test case for each result.
   *
   * @param suite the name of the test suite, such as {@code ulpgate check}
   */
  public static String of(String suite, List<Result> results) {
    return of(suite, results, results.stream().map(Result::title).toList());
  }

  /** With a name for each test case. */
  public static String of(String suite, List<Result> results, List<String> names) {
    StringWriter text = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      new JunitReport(xml, suite).document(results, names);
      xml.close();
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
    return text + "\n";
  }

  private void document(List<Result> results, List<String> names) throws XMLStreamException {
    xml.writeStartDocument("UTF-8", "1.0");
    open(0, "testsuites");
    totals(results);
    open(1, "testsuite");
    totals(results);
    // Jenkins's schema has this count for a suite only.
    attribute(
        "skipped",
        Long.toString(
            results.size() - count(results, Verdict.PASS) - count(results, Verdict.FAIL)));
    // Viewers fold test cases of one name into one, which could hide a failure.
    Map<String, Integer> uses = new HashMap<>();
    for (int i = 0; i < results.size(); i++) {
      int use = uses.merge(names.get(i), 1, Integer::sum);
      testCase(results.get(i), names.get(i) + (use == 1 ? "" : " #" + use));
    }
    close(1);
    close(0);
  }

  private void totals(List<Result> results) throws XMLStreamException {
    attribute("name", suite);
    attribute("tests", Integer.toString(results.size()));
    attribute("failures", Long.toString(count(results, Verdict.FAIL)));
    attribute("errors", "0");
    time(results.stream().mapToDouble(JunitReport::seconds).sum());
  }

  private static long count(List<Result> results, Verdict verdict) {
    return results.stream().filter(result -> result.verdict() == verdict).count();
  }

  private void testCase(Result result, String name) throws XMLStreamException {
    open(2, "testcase");
    attribute("classname", suite);
    attribute("name", name);
    time(seconds(result));
    String report = TextReport.of(result, false);
    switch (result.verdict()) {
      case PASS -> open(3, "system-out");
      case FAIL -> {
        open(3, "failure");
        attribute("message", reason(result));
      }
      case UNDECIDED, UNSUPPORTED -> {
        open(3, "skipped");
        attribute("message", result.verdict().label() + ": " + reason(result));
      }
    }
    xml.writeCharacters(legal(report));
    xml.writeEndElement();
    close(2);
  }

  private static String reason(Result result) {
    if (result.message() != null) {
      return result.message().lines().findFirst().orElse("");
    }
    Figures figures = result.figures();
    if (figures == null || figures.firstFailure().isEmpty()) {
      return "some input could not be graded";
    }
    String what =
        figures
            .overBudget()
            .map(over -> Wording.ulps(over.ulp().orElse(0)) + " ulp, over the budget,")
            .orElse("a defect");
    return what + " at " + WitnessText.input(figures.firstFailure().get());
  }

  private static double seconds(Result result) {
    return result.figures() == null ? 0 : result.figures().seconds();
  }

  private void time(double seconds) throws XMLStreamException {
    attribute("time", String.format(Locale.ROOT, "%.3f", seconds));
  }

  private void attribute(String name, String value) throws XMLStreamException {
    xml.writeAttribute(name, legal(value));
  }

  private void open(int depth, String tag) throws XMLStreamException {
    xml.writeCharacters("\n" + "  ".repeat(depth));
    xml.writeStartElement(tag);
  }

  private void close(int depth) throws XMLStreamException {
    xml.writeCharacters("\n" + "  ".repeat(depth));
    xml.writeEndElement();
  }

  /** XML 1.0 has no way to spell most control characters, or half a surrogate pair. */
  private static String legal(String text) {
    StringBuilder kept = new StringBuilder();
    text.codePoints().forEach(c -> kept.appendCodePoint(isLegal(c) ? c : 0xFFFD));
    return kept.toString();
  }

  private static boolean isLegal(int c) {
    return c == '\t'
        || c == '\n'
        || (c >= ' ' && c < Character.MIN_SURROGATE)
        || (c > Character.MAX_SURROGATE && c != 0xFFFE && c != 0xFFFF);
  }
}
