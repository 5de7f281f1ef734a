package org.ulpgate.numerics.oracle;

import java.util.Arrays;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.ulpgate.numerics.precise.Directed;
import org.ulpgate.numerics.precise.Enclosure;
import org.ulpgate.numerics.precise.Tier;

/**
 * The first terms of a Taylor series, each a double with a radius. Where the variable stands for a
 * whole interval, each term holds that Taylor coefficient at every point of the interval.
 */
public final class Jet {
  /** The series of something that may not be a finite, smooth function. It propagates. */
  public static final Jet UNKNOWN = new Jet(new double[0]);

  /** The polynomial's terms and one more for its remainder. */
  static final int TERMS = LocalPolynomial.DEGREE + 2;

  /** Twice the relative error of one rounding. */
  private static final double ROUNDING = 0x1p-52;

  /** Midpoint and radius of each term in turn. */
  private final double[] terms;

  private Jet(double[] terms) {
    this.terms = terms;
  }

  public static Jet constant(double value) {
    return line(value, 0, 0);
  }

  /** {@code value + slope * t}, where the value is known to within a radius. */
  static Jet line(double value, double radius, double slope) {
    double[] terms = new double[2 * TERMS];
    terms[0] = value;
    terms[1] = radius;
    terms[2] = slope;
    return checked(terms);
  }

  /** The constant with this value. */
  static Jet of(Real value) {
    Enclosure known = value.enclosure();
    double middle = value.estimate();
    if (!Double.isFinite(middle)) {
      return UNKNOWN;
    }
    double radius = Math.max(-known.belowFrom(middle, 0), known.aboveFrom(middle, 0));
    return line(middle, radius, 0);
  }

  private static Jet checked(double[] terms) {
    double total = 0;
    for (double term : terms) {
      total += Math.abs(term);
    }
    return terms.length > 0 && Double.isFinite(total) ? new Jet(terms) : UNKNOWN;
  }

  public boolean isUnknown() {
    return terms.length == 0;
  }

  /** A lower bound on the value; -infinity if the jet is unknown. */
  public double lower() {
    return isUnknown() ? Double.NEGATIVE_INFINITY : Directed.addDown(terms[0], -terms[1]);
  }

  /** An upper bound on the value; infinity if the jet is unknown. */
  public double upper() {
    return isUnknown() ? Double.POSITIVE_INFINITY : Directed.addUp(terms[0], terms[1]);
  }

  double middle(int k) {
    return terms[2 * k];
  }

  double radius(int k) {
    return terms[2 * k + 1];
  }

  /** Whether the jet is one exactly known number. */
  boolean isConstant() {
    for (int i = 1; i < terms.length; i++) {
      if (terms[i] != 0) {
        return false;
      }
    }
    return !isUnknown();
  }

  public Jet add(Jet other) {
    double[] sum = new double[Math.min(terms.length, other.terms.length)];
    for (int i = 0; i < sum.length; i += 2) {
      sum[i] = terms[i] + other.terms[i];
      double lost = Math.abs(Directed.sumError(terms[i], other.terms[i], sum[i]));
      sum[i + 1] = (terms[i + 1] + other.terms[i + 1] + lost) * DoubleDoubleBall.UP;
    }
    return checked(sum);
  }

  Jet add(double value) {
    return add(constant(value));
  }

  public Jet subtract(Jet other) {
    return add(other.negate());
  }

  public Jet negate() {
    double[] negated = terms.clone();
    for (int i = 0; i < negated.length; i += 2) {
      negated[i] = -negated[i];
    }
    return checked(negated);
  }

  /** Unknown where the value may have either sign. */
  public Jet abs() {
    return lower() >= 0 ? this : upper() <= 0 ? negate() : UNKNOWN;
  }

  public Jet multiply(Jet other) {
    double[] product = new double[Math.min(terms.length, other.terms.length)];
    for (int i = 0; i < product.length; i += 2) {
      for (int j = 0; j <= i; j += 2) {
        accumulate(product, i, 1, terms, j, other.terms, i - j);
      }
    }
    return checked(product);
  }

  Jet multiply(double value) {
    return multiply(constant(value));
  }

  public Jet divide(Jet other) {
    double[] quotient = Arrays.copyOf(terms, Math.min(terms.length, other.terms.length));
    for (int i = 0; i < quotient.length; i += 2) {
      for (int j = 0; j < i; j += 2) {
        accumulate(quotient, i, -1, quotient, j, other.terms, i - j);
      }
      divideTerm(quotient, i, other.terms[0], other.terms[1]);
    }
    return checked(quotient);
  }

  Jet square() {
    return multiply(this);
  }

  Jet reciprocal() {
    return constant(1).divide(this);
  }

  public Jet sqrt() {
    if (lower() <= 0) {
      return UNKNOWN;
    }
    double[] root = terms.clone();
    root[0] = Math.sqrt(terms[0]);
    root[1] =
        (terms[1] / (root[0] + Math.sqrt(lower())) + ROUNDING / 2 * root[0]) * DoubleDoubleBall.UP;
    for (int i = 2; i < root.length; i += 2) {
      for (int j = 2; j < i; j += 2) {
        accumulate(root, i, -1, root, j, root, i - j);
      }
      divideTerm(root, i, 2 * root[0], 2 * root[1]);
    }
    return checked(root);
  }

  /** Adds {@code weight * a[i] * b[j]} to {@code sum[at]}, for a small whole weight. */
  private static void accumulate(
      double[] sum, int at, int weight, double[] a, int i, double[] b, int j) {
    double sizeOfA = Math.abs(a[i]) + a[i + 1];
    if (sizeOfA == 0 || (b[j] == 0 && b[j + 1] == 0)) {
      return;
    }
    double product = weight * a[i] * b[j];
    sum[at] += product;
    double spread = Math.abs(weight) * (sizeOfA * b[j + 1] + a[i + 1] * Math.abs(b[j]));
    double lost = ROUNDING * (Math.abs(product) + Math.abs(sum[at]) / 2);
    sum[at + 1] = (sum[at + 1] + spread + lost) * DoubleDoubleBall.UP + DoubleDoubleBall.TINY;
  }

  private static void divideTerm(double[] terms, int at, double divisor, double radius) {
    double least = Math.abs(divisor) - radius;
    if (least <= 0) {
      terms[at] = Double.NaN;
    } else if (terms[at] != 0 || terms[at + 1] != 0) {
      terms[at] /= divisor;
      double size = Math.abs(terms[at]) + DoubleDoubleBall.TINY;
      double spread = (terms[at + 1] + size * radius + DoubleDoubleBall.TINY) / least;
      terms[at + 1] = (spread + ROUNDING / 2 * size) * DoubleDoubleBall.UP + DoubleDoubleBall.TINY;
    }
  }

  /** The value as a {@link Real}; only the leading term of a whole series needs every bit. */
  Real value() {
    if (isUnknown()) {
      return Real.unknown(Tier.DOUBLE);
    }
    if (terms[1] > 0x1p-40 * Math.abs(terms[0])) {
      return Real.between(Tier.DOUBLE, lower(), upper());
    }
    Tier tier = terms.length == 2 * TERMS ? Tier.DOUBLE_DOUBLE : Tier.DOUBLE;
    return DoubleDoubleBall.create(tier, terms[0], 0, terms[1], 0);
  }

  /** {@code f(this)}, given the value of f and its derivative as a function of the argument. */
  Jet compose(Real value, UnaryOperator<Jet> derivative) {
    Jet start = of(value);
    if (terms.length <= 2 || start.isUnknown()) {
      return start.first(terms.length);
    }
    return integrate(start, derivative.apply(first(terms.length - 2)));
  }

  /**
   * {@code y = f(this)}, given the value of f and its derivative in terms of the argument and y.
   */
  Jet solve(Real value, BinaryOperator<Jet> derivative) {
    Jet y = of(value).first(Math.min(2, terms.length));
    // Each round of Picard's iteration settles one more term.
    for (int length = 2; length < terms.length && !y.isUnknown(); length += 2) {
      y = integrate(y, derivative.apply(first(length), y));
    }
    return y;
  }

  /** {@code f(this)}, given the value of f, where every later term underflows. */
  Jet level(Real value) {
    double[] result = of(value).first(terms.length).terms.clone();
    for (int i = 3; i < result.length; i += 2) {
      result[i] = DoubleDoubleBall.TINY;
    }
    return checked(result);
  }

  /** The series that begins as {@code start} does and whose derivative is {@code slope * this'}. */
  private Jet integrate(Jet start, Jet slope) {
    if (slope.isUnknown()) {
      return UNKNOWN;
    }
    double[] result = new double[Math.min(terms.length, slope.terms.length + 2)];
    result[0] = start.terms[0];
    result[1] = start.terms[1];
    for (int i = 2; i < result.length; i += 2) {
      for (int j = 2; j <= i; j += 2) {
        accumulate(result, i, j / 2, terms, j, slope.terms, i - j);
      }
      divideTerm(result, i, i / 2.0, 0);
    }
    return checked(result);
  }

  private Jet first(int length) {
    return length >= terms.length ? this : checked(Arrays.copyOf(terms, length));
  }
}
