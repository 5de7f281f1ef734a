package org.ulpgate.interpreter.ir;

/** One of the {@link Limits}, with the flag that sets it and the most that it can be set to. */
public enum Limit {
  FILE_BYTES("--max-file-bytes", "bytes", Limit.LONGEST_ARRAY),
  NESTING("--max-nesting", "levels", 10_000),
  TENSOR_ELEMENTS("--max-elements", "elements", Limit.LONGEST_ARRAY),
  CALL_DEPTH("--max-call-depth", "levels", 100_000),
  LOOP_STEPS("--max-loop-steps", "steps", Long.MAX_VALUE);

  private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

  private final String flag;
  private final String unit;
  private final long ceiling;

  Limit(String flag, String unit, long ceiling) {
    this.flag = flag;
    this.unit = unit;
    this.ceiling = ceiling;
  }

  public String flag() {
    return flag;
  }

  public long ceiling() {
    return ceiling;
  }

  /** The error for input that is past this limit when it has a given value. */
  PastLimitException refusal(long value, Location at, String subject) {
    String advice = value < ceiling ? "raise it with " + flag : "the most that " + flag + " allows";
    return new PastLimitException(
        at, subject + " past the limit of " + value + " " + unit + " (" + advice + ")");
  }

  void requireValid(long value) {
    if (value < 1 || value > ceiling) {
      throw new IllegalArgumentException(flag + " must be from 1 to " + ceiling + ", not " + value);
    }
  }
}
