package org.ulpgate.numerics.asymptotic;

import org.ulpgate.numerics.oracle.Jet;
import org.ulpgate.numerics.precise.Directed;

/**
 * The numbers from an edge to zero, or to infinity, without that end. A variable t runs over them
 * from 1 toward 0.
 *
 * @param edge a power of two, with the sign of the numbers
 */
public record Zone(double edge, boolean isOuter) {
  /** The zone that holds a binade. Far from 1, one serves for many. */
  public static Zone around(double x) {
    int exponent = Math.getExponent(x);
    int distance = exponent >= 0 ? exponent : -exponent - 1;
    int kept = distance < 8 ? distance : distance & -(Integer.highestOneBit(distance) / 2);
    return new Zone(Math.scalb(Math.copySign(1, x), exponent >= 0 ? kept : -kept), exponent >= 0);
  }

  /** The numbers themselves. */
  public Asymptotic variable() {
    return Asymptotic.of(Laurent.ONE.multiply(edge).shift(degree()));
  }

  /** The power of t that they are a multiple of. */
  int degree() {
    return isOuter ? -1 : 1;
  }

  /** At numbers of this zone. */
  public Jet t(Jet x) {
    return isOuter ? x.like(edge).divide(x) : x.divide(x.like(edge));
  }

  /** The same for all between two of them. */
  public Jet t(double low, double high) {
    double middle = low / 2 + high / 2;
    return t(
        Jet.line(
            middle, Math.max(Directed.addUp(high, -middle), Directed.addUp(middle, -low)), 0, 1));
  }

  /** The multiple of the variable in a value, if that is a double; else 0. */
  public double slopeOf(Asymptotic value) {
    return value.algebraic().exactTerm(degree()) / edge;
  }

  /** The same of its constant term. */
  public double interceptOf(Asymptotic value) {
    return value.algebraic().exactTerm(0);
  }
}
