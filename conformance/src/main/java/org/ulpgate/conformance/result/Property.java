package org.ulpgate.conformance.result;

import java.util.Locale;

/** A property that a check may require. The first two are of a function of one real argument. */
public enum Property {
  MONOTONICITY,
  SYMMETRY,
  /** No result is one that a spec leaves open. */
  SPECIFIED,
  /** The verdict speaks for every input, or else is undecided. */
  PROOF;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
