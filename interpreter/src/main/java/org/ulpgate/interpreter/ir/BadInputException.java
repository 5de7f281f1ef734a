package org.ulpgate.interpreter.ir;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** The input is malformed, ill-typed or past a limit. The message starts with the place. */
public sealed class BadInputException extends RuntimeException permits PastLimitException {
  public BadInputException(Location location, String problem) {
    super(location + ": " + problem);
  }

  /** The error for input that is within the limits, but too large for the heap. */
  public static BadInputException outOfMemory(Location location, String what) {
    long megabytes = Runtime.getRuntime().maxMemory() >> 20;
    return new BadInputException(
        location,
        "there is no room for "
            + what
            + " in a heap of "
            + megabytes
            + " MB (raise it with -Xmx in JAVA_OPTS)");
  }

  public static BadInputException unreadable(String file, IOException cause) {
    String reason =
        cause instanceof NoSuchFileException
            ? "no such file"
            : cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage();
    return new BadInputException(Location.of(file), "cannot read: " + reason);
  }
}
