package org.ulpgate.conformance.cli;

import org.ulpgate.conformance.api.Ulpgate;
import picocli.CommandLine.Option;

/** {@code --threads}. */
final class ThreadsFlag {
  @Option(names = "--threads", paramLabel = "N", description = "Default: one for each core.")
  private int threads = Runtime.getRuntime().availableProcessors();

  Ulpgate ulpgate() {
    return new Ulpgate().withThreads(threads);
  }
}
