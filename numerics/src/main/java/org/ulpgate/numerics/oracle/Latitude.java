package org.ulpgate.numerics.oracle;

/**
 * Which results, besides the oracle's own, C99's Annex G allows for one part of a complex value.
 */
public enum Latitude {
  NONE,
  /** The part is a zero or an infinity whose sign is left open. */
  EITHER_SIGN,
  /** The whole value is an infinity: any result with at least one infinite part is right. */
  ANY_INFINITY;

  /** For {@code (a + bi) / (c + di)}: an infinity over a finite number, or non-zero over zero. */
  static Latitude ofQuotient(double a, double b, double c, double d) {
    boolean infinite =
        (isInfinite(a, b) && isFinite(c, d)) || (isNonZero(a, b) && c == 0 && d == 0);
    return infinite ? ANY_INFINITY : NONE;
  }

  static Latitude eitherSignIf(boolean open) {
    return open ? EITHER_SIGN : NONE;
  }

  private static boolean isInfinite(double re, double im) {
    return Double.isInfinite(re) || Double.isInfinite(im);
  }

  private static boolean isFinite(double re, double im) {
    return Double.isFinite(re) && Double.isFinite(im);
  }

  private static boolean isNonZero(double re, double im) {
    return isInfinite(re, im) || (isFinite(re, im) && (re != 0 || im != 0));
  }
}
