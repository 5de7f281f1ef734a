package org.ulpgate.numerics.fit;

/** A request that cannot be met, with the reason in words for the user. */
public final class FitException extends RuntimeException {
  public FitException(String reason) {
    super(reason);
  }
}
