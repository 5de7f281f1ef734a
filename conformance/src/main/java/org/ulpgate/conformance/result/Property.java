package org.ulpgate.conformance.result;

import java.util.Locale;

/** A property of a function of one real argument that a lowering may be required to keep. */
public enum Property {
  MONOTONICITY,
  SYMMETRY;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
