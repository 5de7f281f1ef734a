package org.ulpgate.conformance.check;

/** A check was asked for that cannot be made as asked. The message says why, for the user. */
public final class UsageException extends RuntimeException {
  public UsageException(String message) {
    super(message);
  }
}
