package org.ulpgate.conformance.tool.gate;

import java.util.Locale;

/** How a check stands with its budget and its baseline. */
public enum Status {
  /** Within its budget, and as recorded. */
  OK,
  /** Within its budget, and not yet in the baseline. */
  NEW,
  /** Not a pass, but no worse than recorded. */
  KNOWN,
  /** Better than recorded in some way, and worse in none. */
  IMPROVED,
  /** Unsupported or undecided, and not recorded. */
  UNDECIDED,
  /** Over its budget, and not recorded. */
  FAILED,
  /** Worse than recorded in some way. */
  WORSE,
  /** Recorded, but no longer in the gate. */
  VANISHED,
  /** Its command gave no lowered program. */
  BROKEN;

  /** In capitals if it stops the gate from passing. */
  public String label() {
    return isAccepted() ? name().toLowerCase(Locale.ROOT) : name();
  }

  public boolean isAccepted() {
    return compareTo(UNDECIDED) < 0;
  }

  public boolean fails() {
    return compareTo(UNDECIDED) > 0;
  }
}
