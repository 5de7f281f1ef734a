package org.ulpgate.conformance.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Runs typical commands in one JVM, so that the launcher can archive the classes that they load.
 */
final class Rehearsal {
  private Rehearsal() {}

  /** Runs each line of a file as a command. */
  static void perform(Path commands) throws IOException {
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    for (String line : Files.readAllLines(commands)) {
      Main.run(nowhere, nowhere, line.split(" ", -1));
    }
  }
}
