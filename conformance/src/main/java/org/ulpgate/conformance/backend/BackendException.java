package org.ulpgate.conformance.backend;

import java.util.Optional;

/** A back end could not be started, or did not answer as it must. The message is for the user. */
public final class BackendException extends RuntimeException {
  private final long[] input;

  BackendException(String message, long... input) {
    super(message);
    this.input = input.clone();
  }

  /** The parts of an input that brings the fault about in a new process, if one was found. */
  public Optional<long[]> input() {
    return input.length == 0 ? Optional.empty() : Optional.of(input.clone());
  }
}
