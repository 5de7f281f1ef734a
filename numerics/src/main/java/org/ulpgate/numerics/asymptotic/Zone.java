package org.ulpgate.numerics.asymptotic;

import java.util.Optional;
import org.ulpgate.numerics.oracle.Jet;
import org.ulpgate.numerics.precise.Directed;

/**
 * The numbers from an edge to zero, or to infinity, without that end. A variable t runs over them
 * from 1 toward 0.
 *
 * @param edge a power of two, with the sign of the numbers
 */
public record Zone(double edge, boolean isOuter) {
  /** Nearer to 1, by so many binades, Taylor series do as well. */
  private static final int NEAREST = 3;

  /** Numbers of a zone, as a series in anything. */
  public record Place(Jet t, Jet overEdge, boolean isOuter) {
    /**
     * The power of {@link #overEdge} that one of t is. An inverse of an inverse would lose much.
     */
    int power(int ofT) {
      return isOuter ? -ofT : ofT;
    }
  }

  /** The zone that holds a number's binade, if any. Far from 1, one serves for many. */
  public static Optional<Zone> around(double x) {
    int exponent = Math.getExponent(x);
    int distance = exponent >= 0 ? exponent : -exponent - 1;
    int kept = distance < 8 ? distance : Integer.highestOneBit(distance);
    double edge = Math.scalb(Math.copySign(1, x), exponent >= 0 ? kept : -kept);
    return distance < NEAREST ? Optional.empty() : Optional.of(new Zone(edge, exponent >= 0));
  }

  /** The numbers themselves. */
  public Asymptotic variable() {
    return Asymptotic.of(Laurent.ONE.multiply(edge).shift(degree()));
  }

  /** The power of t that they are a multiple of. */
  int degree() {
    return isOuter ? -1 : 1;
  }

  public Place at(Jet x) {
    Jet overEdge = x.multiply(x.like(1 / edge));
    return new Place(isOuter ? x.like(1).divide(overEdge) : overEdge, overEdge, isOuter);
  }

  /** All numbers between two. */
  public Place between(double low, double high) {
    double middle = low / 2 + high / 2;
    return at(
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
