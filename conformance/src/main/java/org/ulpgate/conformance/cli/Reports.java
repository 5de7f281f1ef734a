package org.ulpgate.conformance.cli;

import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.api.Report;
import org.ulpgate.conformance.tool.output.Output;
import org.ulpgate.conformance.tool.output.ReportFile;
import org.ulpgate.conformance.tool.shard.ShardFile;
import org.ulpgate.interpreter.ir.BadInputException;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;

/** The options that ask for a report in a file. */
final class Reports {
  @Option(names = "--json", paramLabel = "FILE", description = "Also write the results as JSON.")
  private @Nullable String json;

  @Option(names = "--junit", paramLabel = "FILE", description = "Also write them as JUnit XML.")
  private @Nullable String junit;

  /** Clears the place of each report that a command is asked for, before anything can go wrong. */
  static void clear(ParseResult command) {
    for (String option : List.of("--json", "--junit", "--html", "--markdown")) {
      String name = command.matchedOptionValue(option, "");
      if (name.isEmpty()) {
        continue;
      }
      if (command.commandSpec().name().equals("merge") && isShard(name)) {
        throw ReportFile.refusal(option, name);
      }
      ReportFile.clear(option, name);
    }
  }

  private static boolean isShard(String name) {
    try {
      return Files.isRegularFile(Path.of(name)) && ShardFile.read(name).shard().count() > 0;
    } catch (BadInputException somethingElse) {
      return false;
    }
  }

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
