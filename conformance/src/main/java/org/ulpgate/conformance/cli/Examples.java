package org.ulpgate.conformance.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;

/** The examples at the foot of each command's help. */
final class Examples {
  private Examples() {}

  static void addTo(CommandSpec command) {
    List<String> footer = new ArrayList<>(List.of("", "Examples:"));
    of(command.name()).forEach(line -> footer.add("  " + line.replace("%", "%%")));
    command.usageMessage().footer(footer.toArray(String[]::new));
  }

  /** The lines under {@code [command]} in the resource. */
  static List<String> of(String command) {
    return Resources.lines("examples.txt")
        .dropWhile(line -> !line.equals("[" + command + "]"))
        .skip(1)
        .takeWhile(line -> !line.isEmpty())
        .toList();
  }
}
