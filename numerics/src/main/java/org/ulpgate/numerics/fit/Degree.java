package org.ulpgate.numerics.fit;

import java.util.Locale;

/** How many coefficients P and Q have. A polynomial's Q has one. */
public record Degree(int numeratorTerms, int denominatorTerms) {
  static final int MAX_COEFFICIENTS = 40;

  /** From the degrees in t of the numerator and the denominator. */
  public static Degree of(Basis form, int numerator, int denominator) {
    int step = form.denominatorPower(1);
    Degree degree = new Degree(numerator / step + 1, denominator / step + 1);
    if (numerator < 0 || denominator < 0) {
      throw new FitException("a degree cannot be negative");
    }
    if (Math.max(numerator, denominator) > 2 * MAX_COEFFICIENTS
        || degree.unknowns() > MAX_COEFFICIENTS) {
      throw new FitException(
          "a fit has at most " + MAX_COEFFICIENTS + " coefficients; split the range instead");
    }
    if (form.numeratorPower(numerator / step) != numerator || denominator % step != 0) {
      String parity = form.name().toLowerCase(Locale.ROOT);
      throw new FitException(
          "an %s form has a numerator of %s degree and a denominator of even degree"
              .formatted(parity, parity));
    }
    return degree;
  }

  /** Scaling P and Q alike changes nothing, so one coefficient is not free. */
  int unknowns() {
    return numeratorTerms + denominatorTerms - 1;
  }

  /** As in {@code 7} or {@code 5/4}. */
  public String in(Basis form) {
    return form.numeratorPower(numeratorTerms - 1)
        + (denominatorTerms == 1 ? "" : "/" + form.denominatorPower(denominatorTerms - 1));
  }
}
