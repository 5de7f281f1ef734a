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

  /** Runs each line of a folder's {@code commands} file, in which a dot-slash is that folder. */
  static void perform(Path folder) throws IOException {
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    for (String line : Files.readAllLines(folder.resolve("commands"))) {
      String[] words = line.split(" ", -1);
      for (int i = 0; i < words.length; i++) {
        words[i] = words[i].startsWith("./") ? folder.resolve(words[i]).toString() : words[i];
      }
      Main.run(nowhere, nowhere, words);
    }
  }
}
