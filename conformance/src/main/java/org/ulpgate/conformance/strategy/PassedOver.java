package org.ulpgate.conformance.strategy;

/**
 * The inputs that a search drew and did not try, as they need too much precision.
 *
 * @param outOfReach those among them that may fail, and need more than any input was given
 */
public record PassedOver(long inputs, long outOfReach) {
  public static final PassedOver NONE = new PassedOver(0, 0);

  public PassedOver plus(PassedOver other) {
    return new PassedOver(inputs + other.inputs, outOfReach + other.outOfReach);
  }
}
