package org.ulpgate.numerics.oracle;

import java.util.Optional;
import java.util.function.UnaryOperator;
import org.ulpgate.numerics.precise.Directed;

/** A Taylor polynomial that stands for a function on one block of inputs, with a proven bound. */
public final class LocalPolynomial {
  public static final int DEGREE = 4;

  /** Covers underflow in coefficients and in Horner's rule, where a step is at most 2^128. */
  private static final double UNDERFLOW = 0x1p-500;

  private final double center;
  private final double[] coefficients;
  private final double bound;
  private final double lowest;
  private final double highest;

  /**
   * Both jets are in the variable {@code (x - center) / unit}, which stays within {@code +-reach}.
   */
  private LocalPolynomial(double center, double unit, double reach, Jet atCenter, Jet overBlock) {
    this.center = center;
    this.coefficients = new double[DEGREE + 1];
    double error = 0;
    double swing = 0;
    double power = 1;
    for (int k = 0; k <= DEGREE; k++) {
      coefficients[k] = Math.scalb(atCenter.middle(k), -k * Math.getExponent(unit));
      double size = Math.abs(atCenter.middle(k)) * power;
      // Term k passes through k + 1 roundings of Horner's rule, and k of x - center.
      error += atCenter.radius(k) * power + (2 * k + 1) * 0x1p-53 * size;
      swing += k == 0 ? 0 : size;
      power *= reach;
    }
    double remainder = overBlock.size(DEGREE + 1);
    // The factors cover the few dozen roundings in these sums, and the products of errors.
    bound = (error + remainder * power) * (1 + 0x1p-40) + UNDERFLOW;
    double spread = (swing + bound) * (1 + 0x1p-40);
    lowest = Math.max(overBlock.lower(), Directed.addDown(coefficients[0], -spread));
    highest = Math.min(overBlock.upper(), Directed.addUp(coefficients[0], spread));
  }

  private LocalPolynomial(LocalPolynomial tight, double leeway) {
    this.center = tight.center;
    this.coefficients = tight.coefficients;
    this.bound = Directed.addUp(tight.bound, leeway);
    this.lowest = Directed.addDown(tight.lowest, -leeway);
    this.highest = Directed.addUp(tight.highest, leeway);
  }

  /**
   * Expands a function about the middle of {@code [lo, hi]}, which must lie in the range of f32.
   * Lagrange's remainder comes from the function's jet over the whole interval. Empty where the
   * function may not be finite and smooth there.
   */
  public static Optional<LocalPolynomial> fit(UnaryOperator<Jet> function, double lo, double hi) {
    double center = lo / 2 + hi / 2;
    double radius = Math.max(Directed.addUp(hi, -center), Directed.addUp(center, -lo));
    if (!(lo <= hi && radius <= 0x1p128)) {
      return Optional.empty();
    }
    // Measuring x in units of about the radius keeps every term near the size of the value.
    double unit = Math.scalb(1.0, Math.max(Math.getExponent(radius), -160));
    Jet overBlock = function.apply(Jet.line(center, radius, unit, Jet.TERMS));
    Jet atCenter =
        overBlock.isUnknown() ? overBlock : function.apply(Jet.line(center, 0, unit, Jet.TERMS));
    if (atCenter.isUnknown()) {
      return Optional.empty();
    }
    return Optional.of(new LocalPolynomial(center, unit, radius / unit, atCenter, overBlock))
        .filter(LocalPolynomial::isFarFromOverflow);
  }

  private boolean isFarFromOverflow() {
    double total = bound;
    for (double coefficient : coefficients) {
      total += Math.abs(coefficient);
    }
    return total < 0x1p900;
  }

  /** The same for every function that differs from this one by at most a share of its value. */
  public LocalPolynomial widened(double share) {
    return new LocalPolynomial(this, Math.nextUp(share * largestSize()));
  }

  public double center() {
    return center;
  }

  /** The coefficient of {@code (x - center)^k}. */
  public double coefficient(int k) {
    return coefficients[k];
  }

  /** How far the function may be from Horner's rule, run with fma in doubles, on the block. */
  public double bound() {
    return bound;
  }

  /** A lower bound on the function's magnitude over the block. */
  public double leastSize() {
    return Math.max(0, Math.max(lowest, -highest));
  }

  /** An upper bound on the function's magnitude over the block. */
  public double largestSize() {
    return Math.max(-lowest, highest);
  }

  /** A lower bound on the function over the block. */
  public double lowest() {
    return lowest;
  }

  /** An upper bound on the function over the block. */
  public double highest() {
    return highest;
  }
}
