package org.ulpgate.conformance.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.api.Report;
import org.ulpgate.conformance.output.Output;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The options that ask for a report in a file. */
final class Reports {
  @Option(names = "--json", paramLabel = "FILE", description = "Also write the results as JSON.")
  private @Nullable String json;

  @Option(names = "--junit", paramLabel = "FILE", description = "Also write them as JUnit XML.")
  private @Nullable String junit;

  /** Refuses, before any work is done, a file that cannot be written or that is an input. */
  Destinations open(CommandLine line, @Nullable String html, List<String> inputs) {
    Destinations opened =
        new Destinations(
            line, new Output(json, inputs), new Output(junit, inputs), new Output(html, inputs));
    Output.requireDistinct(opened.json, opened.junit, opened.html);
    return opened;
  }

  /** Where the reports of one run go. */
  record Destinations(CommandLine line, Output json, Output junit, Output html) {
    /** Where text for people goes: not among a report on standard output. */
    PrintWriter text() {
      return Stream.of(json, junit, html).anyMatch(Output::isStandardOutput)
          ? line.getErr()
          : line.getOut();
    }

    /** Prints the last of the text, writes the reports and returns the exit status. */
    int publish(Report report, String lastText) {
      text().print(lastText);
      text().flush();
      write(json, report::json);
      write(junit, report::junit);
      write(html, report::html);
      return report.hasMalformedFile() ? ExitStatus.BAD_INPUT : ExitStatus.of(report.verdict());
    }

    void write(Output output, Supplier<String> content) {
      if (output.isWanted()) {
        output.write(content.get(), line.getOut());
      }
    }
  }
}
