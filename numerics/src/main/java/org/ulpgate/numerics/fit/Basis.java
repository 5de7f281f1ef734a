package org.ulpgate.numerics.fit;

/** Which powers of {@code t = x - center} a fit may use. */
public enum Basis {
  /** {@code P(t) / Q(t)}. */
  PLAIN,
  /** {@code t P(t^2) / Q(t^2)}. */
  ODD,
  /** {@code P(t^2) / Q(t^2)}. */
  EVEN;

  /** The power of t that a coefficient of the numerator stands for. */
  public int numeratorPower(int index) {
    return denominatorPower(index) + (this == ODD ? 1 : 0);
  }

  public int denominatorPower(int index) {
    return this == PLAIN ? index : 2 * index;
  }
}
