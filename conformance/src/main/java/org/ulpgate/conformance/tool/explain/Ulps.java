package org.ulpgate.conformance.tool.explain;

import java.math.BigDecimal;
import java.math.MathContext;
import org.ulpgate.conformance.tool.report.Wording;
import org.ulpgate.interpreter.exact.ExactValue;
import org.ulpgate.numerics.measure.UlpError;
import org.ulpgate.numerics.precise.Enclosure;

/** Differences between values of the exact reading, to a few digits. */
final class Ulps {
  private static final MathContext DIGITS = new MathContext(50);
  private static final BigDecimal TWO = BigDecimal.valueOf(2);

  /** A value that is known less well than this, in ulps, counts as unknown. */
  private static final double BLUR = 1e-4;

  /** Less than this is printed as 0. */
  static final double NEGLIGIBLE = 0.0005;

  private Ulps() {}

  /** {@code a - b} in ulps of {@code unit}; NaN unless all three are known and finite floats. */
  static double between(ExactValue a, ExactValue b, ExactValue unit) {
    if (!isFinite(a) || !isFinite(b) || !isFinite(unit)) {
      return Double.NaN;
    }
    int ulp = UlpError.of(unit.type().format(), 0, unit.enclosure()).unit();
    // Heads go first, since a tail may be hundreds of digits below them.
    double difference =
        head(a.enclosure(), ulp)
            .subtract(head(b.enclosure(), ulp), DIGITS)
            .add(tail(a.enclosure(), ulp).subtract(tail(b.enclosure(), ulp), DIGITS), DIGITS)
            .doubleValue();
    double blur = width(a.enclosure(), ulp) + width(b.enclosure(), ulp);
    return blur <= BLUR * Math.max(1, Math.abs(difference)) ? difference : Double.NaN;
  }

  static boolean isFinite(ExactValue value) {
    if (!value.type().isFloat()) {
      return false;
    }
    Enclosure known = value.enclosure();
    return Double.isFinite(known.head()) && Double.isFinite(known.above() - known.below());
  }

  private static BigDecimal head(Enclosure value, int ulp) {
    return scaled(value.head(), value.scale() - ulp);
  }

  private static BigDecimal tail(Enclosure value, int ulp) {
    return scaled(
        value.isExact() ? value.below() : value.below() / 2 + value.above() / 2,
        value.scale() - ulp);
  }

  private static BigDecimal scaled(double value, int exponent) {
    double product = Math.scalb(value, exponent);
    return value == 0 || (Double.isFinite(product) && Math.abs(product) > Double.MIN_NORMAL)
        ? new BigDecimal(product)
        : new BigDecimal(value).multiply(TWO.pow(exponent, DIGITS), DIGITS);
  }

  private static double width(Enclosure value, int ulp) {
    return Math.scalb(value.above() - value.below(), value.scale() - ulp);
  }

  static String text(double ulps) {
    return Double.isNaN(ulps)
        ? "?"
        : Double.isInfinite(ulps) ? "over 1e308" : Wording.ulps(Math.abs(ulps));
  }

  static String signed(double ulps) {
    return (Math.abs(ulps) < NEGLIGIBLE ? "" : ulps > 0 ? "+" : ulps < 0 ? "-" : "") + text(ulps);
  }
}
