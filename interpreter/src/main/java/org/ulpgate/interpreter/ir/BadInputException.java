package org.ulpgate.interpreter.ir;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** The input is malformed, ill-typed or past a limit. The message starts with the place. */
public final class BadInputException extends RuntimeException {
  public BadInputException(Location location, String problem) {
    super(location + ": " + problem);
  }

  public static BadInputException unreadable(String file, IOException cause) {
    String reason =
        cause instanceof NoSuchFileException
            ? "no such file"
            : cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage();
    return new BadInputException(Location.of(file), "cannot read: " + reason);
  }
}
