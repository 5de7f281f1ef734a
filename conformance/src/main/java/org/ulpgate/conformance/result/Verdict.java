package org.ulpgate.conformance.result;

import java.util.Locale;

/** How a check or a test came out. */
public enum Verdict {
  PASS,
  FAIL,
  UNDECIDED,
  UNSUPPORTED;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
