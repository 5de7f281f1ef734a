package org.ulpgate.conformance.tool.gate.baseline;

import static java.util.stream.Collectors.joining;

import java.text.Normalizer;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.result.Coverage;
import org.ulpgate.interpreter.text.Source;
import org.ulpgate.numerics.format.Decimals;

/**
 * The figures that a gate has accepted. The text has one fact on each line, so that a diff reads as
 * a list of what changed. The programs follow at its end.
 *
 * @param format that of the text that it was read from
 * @param entries those of each check, by its name
 */
public record Baseline(int format, SortedMap<String, List<BaselineEntry>> entries) {
  /** A change to the text that an older release would misread takes the next number. */
  public static final int FORMAT = 2;

  static final String EQUAL_BITS = "equal bits";
  static final String BY_DEFAULT = " by default";

  private static final int PACKED_WIDTH = 96;

  public Baseline {
    entries = Collections.unmodifiableSortedMap(new TreeMap<>(entries));
  }

  /**
   * Reads what {@link #text} wrote, in this release or an earlier one.
   *
   * @throws org.ulpgate.interpreter.ir.BadInputException if it is malformed or cut short
   */
  public static Baseline parse(Source source) {
    return new BaselineReader(source).read();
  }

  /** A name or a message as it is stored. macOS and Linux compose accents differently. */
  public static String stored(String text) {
    boolean isAscii = text.chars().allMatch(c -> c < 0x80);
    return oneLine(isAscii ? text : Normalizer.normalize(text, Normalizer.Form.NFC));
  }

  /** Spells out the characters that a line of text would lose or be broken by. */
  public static String oneLine(String text) {
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean atEdge = i == 0 || i == text.length() - 1;
      if (Character.isISOControl(c) || (Character.isWhitespace(c) && (c != ' ' || atEdge))) {
        line.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        line.append(c);
      }
    }
    return line.toString();
  }

  public String text() {
    StringBuilder text = new StringBuilder("# Written by `ulpgate gate --update`.\n");
    text.append("format: ").append(format).append('\n');
    SortedMap<String, String> programs = new TreeMap<>();
    entries.forEach(
        (name, parts) -> {
          text.append("\ncheck: ").append(name).append('\n');
          for (BaselineEntry entry : parts) {
            text.append(entry.part().isEmpty() ? "" : "part: " + entry.part() + "\n");
            write(entry, text);
            entry.program().ifPresent(program -> programs.put(program.digest(), program.packed()));
          }
        });
    text.append(
        programs.isEmpty() ? "" : "\n# The programs that were measured, in gzip and Base64.\n");
    programs.forEach(
        (digest, packed) -> {
          text.append("\npacked: ").append(digest).append('\n');
          for (int i = 0; i < packed.length(); i += PACKED_WIDTH) {
            text.append("  ")
                .append(packed, i, Math.min(packed.length(), i + PACKED_WIDTH))
                .append('\n');
          }
        });
    return text.append("\nend\n").toString();
  }

  private void write(BaselineEntry entry, StringBuilder text) {
    line(text, "verdict", entry.verdict().label());
    line(text, "type", entry.type());
    line(text, "program", entry.program().map(RecordedProgram::digest).orElse(""));
    line(text, "unlowered", String.join(", ", entry.unlowered()));
    line(text, "assertions", unless(0, entry.assertions()));
    entry.problems().forEach(problem -> line(text, "problem", problem));
    entry.measurement().ifPresent(measurement -> write(measurement, text));
  }

  private void write(RecordedFigures measurement, StringBuilder text) {
    RecordedOptions terms = measurement.terms();
    line(text, "budget", budget(terms) + (terms.isBudgetStated() || format == 1 ? "" : BY_DEFAULT));
    line(text, "floor", terms.floor() == 0 ? "" : Decimals.shortest(terms.floor()));
    line(text, "allow", words(terms.allowed()));
    line(text, "require", words(terms.required()));
    line(text, "depth", terms.depth());
    line(text, "seed", unless(CheckOptions.DEFAULT_SEED, terms.seed()));
    line(text, "coverage", measurement.coverage().label());
    if (measurement.coverage() != Coverage.PROVED) {
      line(text, "inputs", Long.toString(measurement.inputs()));
    }
    line(text, "left out", unless(0, measurement.leftOut()));
    measurement
        .provedUlp()
        .ifPresent(ulps -> line(text, RecordedFigures.PROVED_BOUND, Decimals.shortest(ulps)));
    measurement.counts().forEach((label, mark) -> line(text, label, mark.toString()));
    measurement.errors().forEach((label, mark) -> line(text, label, mark.toString()));
  }

  static String budget(RecordedOptions terms) {
    return terms.budget().isEmpty() ? EQUAL_BITS : Decimals.shortest(terms.budget().getAsDouble());
  }

  static <E extends Enum<E>> String words(Set<E> constants) {
    return constants.stream().sorted().map(E::name).collect(joining(", ")).toLowerCase(Locale.ROOT);
  }

  private static String unless(long usual, long value) {
    return value == usual ? "" : Long.toString(value);
  }

  private static void line(StringBuilder text, String key, String value) {
    if (!value.isEmpty()) {
      text.append("  ").append(key).append(": ").append(value).append('\n');
    }
  }
}
