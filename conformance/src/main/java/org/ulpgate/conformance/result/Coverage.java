package org.ulpgate.conformance.result;

import java.util.Locale;

/** Which inputs a figure speaks for. */
public enum Coverage {
  EXHAUSTIVE,
  /** All of them, by a solver or by a proved bound. */
  PROVED,
  /** Only those tried, so that every maximum is a lower bound. */
  SEARCH;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
