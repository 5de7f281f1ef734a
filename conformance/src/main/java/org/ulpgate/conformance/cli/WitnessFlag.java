package org.ulpgate.conformance.cli;

import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The option of the commands that can fail on a tensor. */
final class WitnessFlag {
  @Option(
      names = "--witnesses",
      paramLabel = "FOLDER",
      description = "Where the tensors of a failing input are saved (default: ulpgate-witnesses).")
  Path folder = Path.of("ulpgate-witnesses");
}
