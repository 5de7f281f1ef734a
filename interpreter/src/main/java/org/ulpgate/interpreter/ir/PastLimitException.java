package org.ulpgate.interpreter.ir;

/** The input is past one of the {@link Limits}, which says nothing about whether it is right. */
public final class PastLimitException extends BadInputException {
  public PastLimitException(Location location, String problem) {
    super(location, problem);
  }
}
