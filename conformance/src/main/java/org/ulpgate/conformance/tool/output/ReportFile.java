package org.ulpgate.conformance.tool.output;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.ulpgate.conformance.check.UsageException;

/** What stands at the place of a report when a run begins. */
public final class ReportFile {
  private static final Pattern INPUT_NAME =
      Pattern.compile("(?is).*\\.(mlir|mlirbc|td|toml|baseline|ll|npy)");
  private static final Pattern PROGRAM = Pattern.compile("(?m)^\\s*\"?(func\\.func|def\\b.*Pat)");

  /** The start of a report in JSON, JUnit XML or HTML. */
  private static final Pattern REPORT =
      Pattern.compile(
          "\\A\\{\\s*\"format\": \\d|<testsuites name=\"ulpgate|<title>ulpgate report</title>");

  /** A report in Markdown, which may stand amid other text. */
  private static final Pattern TABLE =
      Pattern.compile("(?m)^### ulpgate: .*\\R\\R.*\\R(\\R(\\|.*\\R)++)?(\\RThe log has .*\\R)?");

  private static final int HEAD_BYTES = 1 << 16;

  private ReportFile() {}

  /**
   * Removes an earlier report, so that a run that dies leaves none that speaks for it.
   *
   * @throws UsageException if the file is a user's input, as when an option's own file is forgotten
   */
  public static void clear(String option, String name) {
    Path file = Path.of(name);
    try {
      String head = name.equals("-") ? "" : head(file);
      boolean isReport = REPORT.matcher(head).find();
      boolean isAppended = option.equals("--markdown");
      if (INPUT_NAME.matcher(name).matches()
          || (!isReport && !isAppended && PROGRAM.matcher(head).find())) {
        throw refusal(option, name);
      }
      if (isReport) {
        reduce(file, "");
      } else if (isAppended && !head.isEmpty() && !isStepSummary(name)) {
        reduce(file, TABLE.matcher(Files.readString(file, ISO_8859_1)).replaceAll(""));
      }
    } catch (IOException e) {
      throw new UsageException("cannot write " + name + ": " + AtomicFile.reason(e));
    }
  }

  /** The refusal of a report that would overwrite an input. */
  public static UsageException refusal(String option, String name) {
    return new UsageException(
        "cannot write " + name + ": it is an input; " + option + " takes a file of its own");
  }

  /** GitHub makes it anew for each step, so a table in it is of another gate in this step. */
  private static boolean isStepSummary(String name) {
    return name.equals(System.getenv("GITHUB_STEP_SUMMARY"));
  }

  private static String head(Path file) throws IOException {
    if (AtomicFile.isDevice(file) || !Files.exists(file)) {
      return "";
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(HEAD_BYTES), ISO_8859_1);
    }
  }

  private static void reduce(Path file, String rest) throws IOException {
    AtomicFile.probe(file);
    if (rest.isBlank() && !Files.isSymbolicLink(file)) {
      Files.delete(file);
    } else {
      AtomicFile.write(file, rest.getBytes(ISO_8859_1));
    }
  }
}
