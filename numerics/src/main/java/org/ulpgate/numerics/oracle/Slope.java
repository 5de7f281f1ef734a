package org.ulpgate.numerics.oracle;

import java.util.function.UnaryOperator;

/** Bounds {@code f(x) / x} near zero, for every x that is an f32 other than zero. */
public record Slope(double middle, double radius) {
  private static final Slope UNKNOWN = new Slope(0, Double.POSITIVE_INFINITY);

  /** One over the least positive f32. */
  private static final double LARGEST_INVERSE = 0x1p149;

  /** By the mean value theorem, from the derivative between {@code -reach} and {@code reach}. */
  public static Slope throughZero(UnaryOperator<Jet> function, double reach) {
    Jet around = function.apply(Jet.line(0, reach, 1, Jet.TERMS));
    Jet atZero = around.isUnknown() ? around : function.apply(around.like(0));
    if (atZero.isUnknown()) {
      return UNKNOWN;
    }
    double offset = Math.max(-atZero.lower(), atZero.upper()) * LARGEST_INVERSE;
    return new Slope(around.middle(1), (around.radius(1) + offset) * DoubleDoubleBall.UP);
  }

  /** Whether it is sure to differ from a number by less than a share of that. */
  public boolean isWithin(double number, double share) {
    return (Math.abs(middle - number) + radius) * DoubleDoubleBall.UP < share * Math.abs(number);
  }
}
