package org.ulpgate.numerics.oracle;

/** What negating a function's first argument does to its value, signs of zeros included. */
public enum Parity {
  ODD,
  EVEN,
  NONE
}
