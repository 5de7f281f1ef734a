package org.ulpgate.interpreter.ir;

/** The input may be valid, but uses something that ulpgate does not implement. */
public final class UnsupportedException extends RuntimeException {
  public UnsupportedException(Location location, String problem) {
    super(location + ": " + problem);
  }
}
