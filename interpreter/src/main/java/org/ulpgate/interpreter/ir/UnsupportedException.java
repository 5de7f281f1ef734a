package org.ulpgate.interpreter.ir;

import java.util.List;

/** The input may be valid, but uses something that ulpgate does not implement. */
public final class UnsupportedException extends RuntimeException {
  public UnsupportedException(Location location, String problem) {
    super(location + ": " + problem);
  }

  /** Several problems, a line each, that start with their places. */
  public UnsupportedException(List<String> problems) {
    super(String.join("\n", problems));
  }

  /** For work that goes on to other programs when one is past a limit. */
  public UnsupportedException(PastLimitException cause) {
    super(cause.getMessage(), cause);
  }
}
