package org.ulpgate.conformance.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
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
    try (InputStream text =
        Objects.requireNonNull(Examples.class.getResourceAsStream("examples.txt"))) {
      return new String(text.readAllBytes(), UTF_8)
          .lines()
          .dropWhile(line -> !line.equals("[" + command + "]"))
          .skip(1)
          .takeWhile(line -> !line.isEmpty())
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
