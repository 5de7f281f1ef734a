package org.ulpgate.numerics.oracle;

import static java.lang.Math.fma;
import static org.ulpgate.numerics.oracle.DoubleDoubleBall.TINY;
import static org.ulpgate.numerics.oracle.DoubleDoubleBall.UP;
import static org.ulpgate.numerics.precise.Directed.addDown;
import static org.ulpgate.numerics.precise.Directed.addUp;
import static org.ulpgate.numerics.precise.Directed.sumError;

import java.util.Arrays;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.ulpgate.numerics.precise.Directed;
import org.ulpgate.numerics.precise.Enclosure;
import org.ulpgate.numerics.precise.Tier;

/**
 * The first terms of a Taylor series, each a double-double with a radius. Where the variable stands
 * for a whole interval, each term holds that Taylor coefficient at every point of the interval.
 *
 * <p>Rounding is bounded as in {@link DoubleDoubleBall}, by the parts that were rounded. So exact
 * terms cancel exactly, and {@code 1 - tanh(x)} keeps all its bits.
 */
public final class Jet implements Approximant<Jet> {
  /** The series of something that may not be a finite, smooth function. It propagates. */
  public static final Jet UNKNOWN = new Jet(new double[0]);

  public static final int MAX_TERMS = 14;

  /** The polynomial's terms and one more for its remainder. */
  static final int TERMS = LocalPolynomial.DEGREE + 2;

  /** Below this, what a product lost to rounding may underflow. */
  private static final double SMALL = 0x1p-900;

  private static final int STRIDE = 3;

  /** High part, low part and radius of each term in turn. */
  private final double[] terms;

  private Jet(double[] terms) {
    this.terms = terms;
  }

  /** With as many terms as any jet has. */
  public static Jet constant(double value) {
    return constant(value, 0, 0, MAX_TERMS);
  }

  private static Jet constant(double high, double low, double radius, int length) {
    if (length == 0 || !Double.isFinite(Math.abs(high) + Math.abs(low) + radius)) {
      return UNKNOWN;
    }
    double[] terms = new double[STRIDE * length];
    set(terms, 0, high, low, radius);
    return new Jet(terms);
  }

  /** {@code value + slope * t}, where the value is known to within a radius. */
  public static Jet line(double value, double radius, double slope, int length) {
    Jet line = constant(value, 0, radius, length);
    if (line.length() > 1) {
      line.terms[STRIDE] = slope;
    }
    return line;
  }

  /** The constant with this value. */
  static Jet of(Real value, int length) {
    Enclosure known = value.enclosure();
    double middle = known.below() / 2 + known.above() / 2;
    double radius = Math.max(addUp(known.above(), -middle), addUp(middle, -known.below()));
    int scale = known.scale();
    if (scale == 0) {
      return constant(known.head(), middle, radius, length);
    }
    return constant(
        Directed.scalb(known.head(), scale),
        Directed.scalb(middle, scale),
        Directed.scalb(radius, scale) + TINY,
        length);
  }

  @Override
  public Jet like(double value) {
    return constant(value, 0, 0, length());
  }

  private static Jet checked(double[] terms) {
    double total = 0;
    for (double term : terms) {
      total += Math.abs(term);
    }
    return terms.length > 0 && Double.isFinite(total) ? new Jet(terms) : UNKNOWN;
  }

  /** How many terms it has. */
  public int length() {
    return terms.length / STRIDE;
  }

  @Override
  public boolean isUnknown() {
    return terms.length == 0;
  }

  @Override
  public double lower() {
    return isUnknown() ? Double.NEGATIVE_INFINITY : addDown(terms[0], addDown(terms[1], -terms[2]));
  }

  @Override
  public double upper() {
    return isUnknown() ? Double.POSITIVE_INFINITY : addUp(terms[0], addUp(terms[1], terms[2]));
  }

  @Override
  public int signum() {
    return lower() > 0 ? 1 : upper() < 0 ? -1 : 0;
  }

  /** The double nearest to a term. */
  public double middle(int k) {
    return terms[STRIDE * k];
  }

  /** How far a term may lie from its {@link #middle}. */
  public double radius(int k) {
    return addUp(terms[STRIDE * k + 2], Math.abs(terms[STRIDE * k + 1]));
  }

  /** At least the magnitude of a term, and 0 if that is exactly zero. */
  public double size(int k) {
    return addUp(Math.abs(middle(k)), radius(k));
  }

  /** One term, as a constant of some length. */
  public Jet term(int k, int length) {
    return constant(terms[STRIDE * k], terms[STRIDE * k + 1], terms[STRIDE * k + 2], length);
  }

  /** The value plus t, to so many terms. */
  public Jet asVariable(int length) {
    return isUnknown() ? this : term(0, length).add(line(0, 0, 1, length));
  }

  /** Without its first so many terms. */
  public Jet skip(int count) {
    return checked(Arrays.copyOfRange(terms, STRIDE * count, terms.length));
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

  @Override
  public Jet add(Jet other) {
    double[] sum = Arrays.copyOf(terms, Math.min(terms.length, other.terms.length));
    for (int i = 0; i < sum.length; i += STRIDE) {
      addTo(sum, i, other.terms[i], other.terms[i + 1], other.terms[i + 2]);
    }
    return checked(sum);
  }

  Jet add(double value) {
    return add(like(value));
  }

  /** This plus any constant of up to some magnitude. */
  public Jet widen(double radius) {
    return radius == 0 ? this : add(constant(0, 0, radius, length()));
  }

  @Override
  public Jet negate() {
    double[] negated = terms.clone();
    for (int i = 0; i < negated.length; i += STRIDE) {
      negated[i] = -negated[i];
      negated[i + 1] = -negated[i + 1];
    }
    return new Jet(negated);
  }

  @Override
  public Jet multiply(Jet other) {
    double[] product = new double[Math.min(terms.length, other.terms.length)];
    for (int i = 0; i < product.length; i += STRIDE) {
      for (int j = 0; j <= i; j += STRIDE) {
        accumulate(product, i, 1, terms, j, other.terms, i - j);
      }
    }
    return checked(product);
  }

  Jet multiply(double value) {
    return multiply(like(value));
  }

  @Override
  public Jet divide(Jet other) {
    double[] quotient = Arrays.copyOf(terms, Math.min(terms.length, other.terms.length));
    for (int i = 0; i < quotient.length; i += STRIDE) {
      for (int j = 0; j < i; j += STRIDE) {
        accumulate(quotient, i, -1, quotient, j, other.terms, i - j);
      }
      divideTerm(quotient, i, other.terms[0], other.terms[1], other.terms[2]);
    }
    return checked(quotient);
  }

  Jet square() {
    return multiply(this);
  }

  Jet reciprocal() {
    return like(1).divide(this);
  }

  @Override
  public Jet sqrt() {
    Jet start = signum() > 0 ? of(value().sqrt(), 1) : UNKNOWN;
    if (start.isUnknown()) {
      return UNKNOWN;
    }
    double[] root = terms.clone();
    System.arraycopy(start.terms, 0, root, 0, STRIDE);
    for (int i = STRIDE; i < root.length; i += STRIDE) {
      for (int j = STRIDE; j < i; j += STRIDE) {
        accumulate(root, i, -1, root, j, root, i - j);
      }
      divideTerm(root, i, 2 * root[0], 2 * root[1], 2 * root[2]);
    }
    return checked(root);
  }

  @Override
  public Jet call(MathFunction function, Jet second) {
    return function.arity() == 1 ? function.apply(this) : function.apply(this, second);
  }

  private static void set(double[] terms, int at, double a, double b, double radius) {
    terms[at] = a + b;
    terms[at + 1] = sumError(a, b, a + b);
    terms[at + 2] = radius;
  }

  /** Only the two sums of low parts round, each by u of its result. */
  private static void addTo(double[] sum, int at, double high, double low, double radius) {
    double highs = sum[at] + high;
    double lows = sum[at + 1] + low;
    double rest = lows + sumError(sum[at], high, highs);
    double lost = 0x1p-53 * (Math.abs(lows) + Math.abs(rest));
    set(sum, at, highs, rest, (sum[at + 2] + radius + lost) * UP);
  }

  /** Adds {@code a[i] * b[j]}, with a sign, to {@code sum[at]}. */
  private static void accumulate(
      double[] sum, int at, int sign, double[] a, int i, double[] b, int j) {
    double sizeOfA = Math.abs(a[i]) + a[i + 2];
    if (sizeOfA == 0 || (b[j] == 0 && b[j + 2] == 0)) {
      return;
    }
    double high = a[i] * b[j];
    double carry = fma(a[i], b[j], -high);
    double left = a[i] * b[j + 1];
    double right = a[i + 1] * b[j];
    double error = 0;
    if (Math.abs(a[i + 1]) + Math.abs(b[j + 1]) + a[i + 2] + b[j + 2] != 0
        || Math.abs(high) < SMALL) {
      double lost = 0x1p-51 * (Math.abs(left) + Math.abs(right)) + 0x1p-53 * Math.abs(carry);
      error = (sizeOfA * b[j + 2] + Math.abs(b[j]) * a[i + 2] + lost) * UP + TINY;
    }
    addTo(sum, at, sign * high, sign * (carry + (left + right)), error);
  }

  private static void divideTerm(double[] terms, int at, double high, double low, double radius) {
    double least = Math.abs(high) * (1 - 0x1p-51) - radius;
    if (least <= 0) {
      terms[at] = Double.NaN;
    } else if (terms[at] != 0 || terms[at + 2] != 0) {
      double quotient = terms[at] / high;
      double rest = fma(-quotient, high, terms[at]);
      double error = 0;
      if (Math.abs(rest) + Math.abs(terms[at + 1]) + Math.abs(low) + terms[at + 2] + radius != 0
          || Math.min(Math.abs(quotient), Math.abs(terms[at])) < SMALL) {
        double size = Math.abs(quotient) + TINY;
        double lost = 0x1p-50 * (Math.abs(rest) + Math.abs(terms[at + 1]) + size * Math.abs(low));
        error = (terms[at + 2] + size * radius + lost + TINY) / least * UP + TINY;
      }
      set(terms, at, quotient, fma(-quotient, low, rest + terms[at + 1]) / high, error);
    }
  }

  /** Only the leading terms of a whole series need every bit. */
  Real value() {
    return value(length() >= TERMS && !isWide() ? Tier.DOUBLE_DOUBLE : Tier.DOUBLE);
  }

  /** At a tier of doubles. */
  public Real value(Tier tier) {
    if (isUnknown()) {
      return Real.unknown(tier);
    }
    return isWide()
        ? Real.between(tier, lower(), upper())
        : DoubleDoubleBall.create(tier, terms[0], terms[1], terms[2], 0);
  }

  private boolean isWide() {
    return terms[2] > 0x1p-40 * Math.abs(terms[0]);
  }

  /** {@code f(this)}, given the value of f and its derivative as a function of the argument. */
  Jet compose(Real value, UnaryOperator<Jet> derivative) {
    Jet start = of(value, Math.min(1, length()));
    return length() <= 1 || start.isUnknown()
        ? start
        : integrate(start, derivative.apply(first(length() - 1)));
  }

  /**
   * {@code y = f(this)}, given the value of f and its derivative in terms of the argument and y.
   */
  Jet solve(Real value, BinaryOperator<Jet> derivative) {
    Jet y = of(value, Math.min(1, length()));
    // Each round of Picard's iteration settles one more term.
    for (int length = 1; length < length() && !y.isUnknown(); length++) {
      y = integrate(y, derivative.apply(first(length), y));
    }
    return y;
  }

  /** {@code f(this)}, given the value of f, where every later term underflows. */
  Jet level(Real value) {
    Jet result = of(value, length());
    for (int k = 1; k < result.length(); k++) {
      result.terms[STRIDE * k + 2] = TINY;
    }
    return result;
  }

  /** The series that begins as {@code start} does and whose derivative is {@code slope * this'}. */
  private Jet integrate(Jet start, Jet slope) {
    if (slope.isUnknown()) {
      return UNKNOWN;
    }
    double[] result = new double[Math.min(terms.length, slope.terms.length + STRIDE)];
    double[] derivative = new double[result.length];
    double[] order = new double[STRIDE];
    System.arraycopy(start.terms, 0, result, 0, STRIDE);
    for (int i = STRIDE; i < result.length; i += STRIDE) {
      order[0]++;
      accumulate(derivative, i, 1, terms, i, order, 0);
      for (int j = STRIDE; j <= i; j += STRIDE) {
        accumulate(result, i, 1, derivative, j, slope.terms, i - j);
      }
      divideTerm(result, i, order[0], 0, 0);
    }
    return checked(result);
  }

  private Jet first(int length) {
    return length >= length() ? this : new Jet(Arrays.copyOf(terms, STRIDE * length));
  }
}
