package org.ulpgate.conformance.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.ulpgate.conformance.Command;

/** Small lowerings on scalars, and command lines that take them. */
final class Scalars {
  private Scalars() {}

  /** Runs some words, split at spaces, and then files, whose names may hold any. */
  static Command ulpgate(String words, Path... files) {
    return Command.of(
        Stream.concat(Stream.of(words.split(" ")), Stream.of(files).map(Path::toString))
            .toArray(String[]::new));
  }

  /** Writes a function of scalars whose body starts on line 2 and ends in {@code %r}. */
  static Path function(Path file, String arguments, String type, String... body)
      throws IOException {
    String head = "func.func @main(" + arguments + ") -> " + type + " {\n";
    return Files.writeString(
        file, head + String.join("\n", body) + "\nreturn %r : " + type + "\n}\n");
  }
}
