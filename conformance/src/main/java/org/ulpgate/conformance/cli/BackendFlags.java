package org.ulpgate.conformance.cli;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.backend.Backend;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.job.Sources;
import picocli.CommandLine.Option;

/** The options for compiled code. */
final class BackendFlags {
  private static final double MAX_SECONDS = 1e6;

  @Option(
      names = "--backend",
      paramLabel = "COMMAND",
      description = "Check what this shell command computes; see docs/back-ends.md.")
  private @Nullable String command;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "How long compiled code may stall (default: 5; for a command, 60).")
  private @Nullable Double seconds;

  /** The compiled code that is to be checked against the first operand, if any. */
  Optional<Backend> of(List<String> operands, @Nullable String lowering) {
    String last = operands.get(operands.size() - 1);
    if (command == null && !Sources.isFunction(last)) {
      if (seconds != null) {
        throw new UsageException("--timeout goes with LIBRARY:SYMBOL or --backend");
      }
      return Optional.empty();
    }
    if (operands.size() != (command == null ? 2 : 1) || lowering != null) {
      throw new UsageException(
          "compiled code is checked against one op, formula or file, and nothing else: ulpgate check SOURCE "
              + (command == null ? last : "--backend COMMAND"));
    }
    if (seconds != null && !(seconds >= 0.001 && seconds <= MAX_SECONDS)) {
      throw new UsageException("--timeout takes seconds from 0.001 to 1e6");
    }
    Backend backend = command == null ? Backend.library(last) : Backend.command(command);
    return Optional.of(
        seconds == null
            ? backend
            : backend.withTimeout(Duration.ofMillis(Math.round(seconds * 1000))));
  }
}
