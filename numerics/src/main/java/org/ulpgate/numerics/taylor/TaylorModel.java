package org.ulpgate.numerics.taylor;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import org.ulpgate.numerics.precise.Directed;
import org.ulpgate.numerics.precise.Enclosure;

/**
 * A finite number that depends on a variable t and on error symbols, all from -1 to 1: a polynomial
 * in them, give or take a remainder, times a power of two. A symbol has one unknown value at each
 * input, so errors that two models share cancel in their difference.
 */
public final class TaylorModel {
  /** The highest power of t that is kept. */
  public static final int DEGREE = 14;

  /** Symbols are numbered from 1 to this. */
  public static final int MAX_SYMBOL = (1 << Row.SYMBOL_BITS) - 1;

  /** The precision of a constant, which is more than its coefficients hold. */
  private static final int FULL = 130;

  /** Of something that may not be a finite number. It propagates. */
  public static final TaylorModel UNKNOWN =
      new TaylorModel(new Row[] {new Row(0, 0, 0)}, Double.POSITIVE_INFINITY, 0, FULL);

  /** Covers the roundings in a sum of up to 2^24 magnitudes. */
  static final double UP = 1 + 0x1p-28;

  /** Covers whatever underflowed, since norms are kept within {@code 2^+-200}. */
  private static final double TINY = 0x1p-700;

  private static final int MAX_ROWS = 160;
  private static final int MAX_SCALE = 1 << 20;

  /** In the order of their monomials. The first has no symbol. */
  final Row[] rows;

  final double remainder;
  final int scale;

  /** At least the magnitude, before scaling. */
  final double norm;

  /** Terms this many bits below a product go to its remainder. */
  private final int precision;

  private TaylorModel(Row[] rows, double remainder, int scale, int precision) {
    this.rows = rows;
    this.remainder = remainder;
    this.scale = scale;
    this.precision = precision;
    double sum = remainder;
    for (Row row : rows) {
      sum += row.norm;
    }
    this.norm = sum * UP;
  }

  private static TaylorModel create(Row[] rows, double remainder, int scale, int precision) {
    TaylorModel model = new TaylorModel(rows, remainder, scale, precision);
    if (!Double.isFinite(model.norm) || Math.abs(scale) > MAX_SCALE) {
      return UNKNOWN;
    }
    if (model.norm == 0 || (model.norm > 0x1p-200 && model.norm < 0x1p200)) {
      return model;
    }
    int shift = Math.max(-1000, Math.min(1000, Math.getExponent(model.norm)));
    double factor = Directed.powerOfTwo(-shift);
    Row[] scaled = new Row[rows.length];
    Arrays.setAll(scaled, i -> rows[i].times(factor));
    return new TaylorModel(scaled, remainder * factor * UP + TINY, scale + shift, precision);
  }

  public static TaylorModel of(double value) {
    int scale = value == 0 || Math.abs(Math.getExponent(value)) < 190 ? 0 : Math.getExponent(value);
    return constant(Math.scalb(value, -scale), 0, 0, scale);
  }

  public static TaylorModel of(long value) {
    long low = value & 0xffffffffL;
    return constant((double) (value - low), (double) low, 0, 0);
  }

  public static TaylorModel of(BigInteger value) {
    if (value.bitLength() < Long.SIZE) {
      return of(value.longValue());
    }
    double head = value.doubleValue();
    BigInteger rest = value.subtract(new BigDecimal(head).toBigInteger());
    double tail = rest.doubleValue();
    return constant(head, tail, rest.bitLength() > 53 ? Math.ulp(tail) : 0, 0);
  }

  public static TaylorModel of(Enclosure value) {
    double middle = value.below() / 2 + value.above() / 2;
    double radius =
        Math.max(Directed.addUp(value.above(), -middle), Directed.addUp(middle, -value.below()));
    return constant(value.head(), middle, radius, value.scale());
  }

  private static TaylorModel constant(double a, double b, double radius, int scale) {
    Row row = new Row(0, a + b, Directed.sumError(a, b, a + b));
    return create(new Row[] {row}, radius, scale, FULL);
  }

  /** The variable t. Models made from it keep about so many bits. */
  public static TaylorModel variable(int precision) {
    return new TaylorModel(new Row[] {new Row(0, 0, 0, 1, 0)}, 0, 0, precision);
  }

  /** An error symbol. One past the last is all remainder, and cancels with nothing. */
  public static TaylorModel symbol(int number, int precision) {
    Row zero = new Row(0, 0, 0);
    return number > MAX_SYMBOL
        ? new TaylorModel(new Row[] {zero}, 1, 0, precision)
        : new TaylorModel(new Row[] {zero, new Row(number, 1, 0)}, 0, 0, precision);
  }

  public boolean isUnknown() {
    return remainder == Double.POSITIVE_INFINITY;
  }

  /** Whether nothing varies but the remainder. */
  public boolean isConstant() {
    return rows.length == 1 && rows[0].terms.length == 2;
  }

  public int precision() {
    return precision;
  }

  public TaylorModel withPrecision(int bits) {
    return new TaylorModel(rows, remainder, scale, bits);
  }

  /** Whether the remainder is about as small as the precision allows, or all is unknown. */
  public boolean isSharp() {
    return remainder <= Directed.scalb(norm, 10 - precision);
  }

  /** How many coefficients it has, as a measure of work. */
  public int length() {
    int length = 0;
    for (Row row : rows) {
      length += row.terms.length / 2;
    }
    return length;
  }

  /** At least the magnitude, in units of {@code 2^unit}. */
  public double size(int unit) {
    return inUnits(norm, unit);
  }

  double inUnits(double magnitude, int unit) {
    return 0 - Directed.scalbDown(-magnitude, scale - unit);
  }

  /** An {@code e} with a magnitude below {@code 2^e}. */
  public int exponent() {
    return norm == 0 ? -2 * MAX_SCALE : Math.getExponent(norm) + 1 + scale;
  }

  /** The constant term, exactly. */
  public Enclosure center() {
    return new Enclosure(rows[0].terms[0], rows[0].terms[1], rows[0].terms[1], scale);
  }

  /** The value less its {@link #center}. */
  public TaylorModel deviation() {
    Row[] rest = rows.clone();
    double[] terms = rows[0].terms.clone();
    Arrays.fill(terms, 0, 2, 0);
    rest[0] = new Row(0, terms);
    return create(rest, remainder, scale, precision);
  }

  /** This value, give or take the magnitude of another. */
  public TaylorModel widen(TaylorModel error) {
    return add(constant(0, 0, error.norm, error.scale));
  }

  public TaylorModel negate() {
    Row[] negated = new Row[rows.length];
    Arrays.setAll(negated, i -> rows[i].times(-1));
    return new TaylorModel(negated, remainder, scale, precision);
  }

  public TaylorModel negateIf(boolean condition) {
    return condition ? negate() : this;
  }

  public TaylorModel scalb(int exponent) {
    return create(rows, remainder, scale + exponent, precision);
  }

  public TaylorModel add(double value) {
    return add(of(value));
  }

  public TaylorModel subtract(TaylorModel other) {
    return add(other.negate());
  }

  public TaylorModel add(TaylorModel other) {
    if (isUnknown() || other.isUnknown()) {
      return UNKNOWN;
    }
    if (norm == 0 || other.norm == 0) {
      return norm == 0 ? other : this;
    }
    if (exponent() < other.exponent()) {
      return other.add(this);
    }
    int shift = other.scale - scale;
    double factor = shift < -1000 ? 0 : Directed.powerOfTwo(shift);
    double lost = remainder + other.remainder * factor;
    Row[] sum = new Row[rows.length + other.rows.length];
    int count = 0;
    int i = 0;
    for (Row unscaled : other.rows) {
      while (i < rows.length && rows[i].monomial < unscaled.monomial) {
        sum[count++] = rows[i++];
      }
      Row row = unscaled.times(factor);
      if (i < rows.length && rows[i].monomial == row.monomial) {
        double[] terms = Arrays.copyOf(row.terms, Math.max(row.terms.length, rows[i].terms.length));
        for (int k = 0; k < rows[i].terms.length; k += 2) {
          lost += Row.add(terms, k, rows[i].terms[k], rows[i].terms[k + 1]);
        }
        row = new Row(row.monomial, terms);
        i++;
      }
      sum[count++] = row;
    }
    while (i < rows.length) {
      sum[count++] = rows[i++];
    }
    return pruned(sum, count, lost, scale, Math.min(precision, other.precision));
  }

  /** Moves the rows that are zero, or too many, to the remainder. */
  private static TaylorModel pruned(Row[] rows, int count, double lost, int scale, int precision) {
    double least = 0;
    if (count > MAX_ROWS) {
      Row[] bySize = Arrays.copyOf(rows, count);
      Arrays.sort(bySize, Comparator.comparingDouble(row -> -row.norm));
      least = bySize[MAX_ROWS].norm;
    }
    int kept = 1;
    for (int i = 1; i < count; i++) {
      if (rows[i].norm > least) {
        rows[kept++] = rows[i];
      } else {
        lost += rows[i].norm;
      }
    }
    return create(Arrays.copyOf(rows, kept), lost * UP + TINY, scale, precision);
  }

  public TaylorModel multiply(double value) {
    return multiply(of(value));
  }

  public TaylorModel multiply(TaylorModel other) {
    int kept = isConstant() || other.isConstant() ? FULL : Math.min(precision, other.precision);
    return multiply(other, exponent() + other.exponent() - kept);
  }

  /** The product, with terms below {@code 2^least} in its remainder. */
  private TaylorModel multiply(TaylorModel other, int least) {
    if (isUnknown() || other.isUnknown()) {
      return UNKNOWN;
    }
    if (norm == 0 || other.norm == 0) {
      return of(0);
    }
    double cutoff = Directed.scalb(1, least - scale - other.scale);
    double noise = other.noise();
    double lost = remainder * other.norm + norm * other.remainder;
    Sums sums = new Sums(rows.length + other.rows.length);
    for (Row a : rows) {
      // Most products of two errors are negligible, and are taken together.
      boolean small = a.norm * noise <= cutoff;
      lost += small ? a.norm * noise : 0;
      for (int j = 0; j < (small ? 1 : other.rows.length); j++) {
        Row b = other.rows[j];
        long monomial =
            a.norm * b.norm <= cutoff ? Row.TOO_LONG : Row.product(a.monomial, b.monomial);
        lost +=
            monomial == Row.TOO_LONG
                ? a.norm * b.norm
                : Row.addProduct(sums.of(monomial), a.terms, b.terms, cutoff);
      }
    }
    Row[] product = sums.rows();
    int bits = Math.min(precision, other.precision);
    return pruned(product, product.length, lost, scale + other.scale, bits);
  }

  /** At least the magnitude of the rows with symbols. */
  double noise() {
    double sum = 0;
    for (int i = 1; i < rows.length; i++) {
      sum += rows[i].norm;
    }
    return sum * UP;
  }

  /** The integral from 0 to t, of a model that holds for every real t. */
  public TaylorModel integral() {
    double[] from = rows[0].terms;
    double[] terms = new double[Math.min(from.length + 2, 2 * DEGREE + 2)];
    double lost = remainder + noise() + 0x1p-102 * rows[0].norm;
    for (int i = 0, k = 1; i < from.length; i += 2, k++) {
      double head = from[i] / k;
      double tail = (Math.fma(-head, k, from[i]) + from[i + 1]) / k;
      lost += k > DEGREE ? Math.abs(head) : Row.add(terms, i + 2, head, tail);
    }
    return pruned(new Row[] {new Row(0, terms)}, 1, lost, scale, precision);
  }

  /** This model, which holds for every real t, at a t that is known to lie from -1 to 1. */
  public TaylorModel at(TaylorModel t) {
    double[] terms = rows[0].terms;
    int least = exponent() - t.precision - 2;
    TaylorModel sum = of(0);
    for (int i = terms.length - 2; i >= 0; i -= 2) {
      double radius = i == 0 ? (remainder + noise()) * UP : 0;
      sum = sum.multiply(t, least).add(constant(terms[i], terms[i + 1], radius, scale));
    }
    return sum;
  }

  /** The sum of {@code coefficients[k] t^k}. */
  public static TaylorModel polynomial(TaylorModel[] coefficients, int precision) {
    TaylorModel largest = coefficients[0];
    for (TaylorModel coefficient : coefficients) {
      largest = coefficient.exponent() > largest.exponent() ? coefficient : largest;
    }
    double[] terms = new double[2 * coefficients.length];
    double lost = 0;
    for (int k = 0; k < coefficients.length; k++) {
      TaylorModel c = coefficients[k];
      terms[2 * k] = Directed.scalb(c.rows[0].terms[0], c.scale - largest.scale);
      terms[2 * k + 1] = Directed.scalb(c.rows[0].terms[1], c.scale - largest.scale);
      lost += c.inUnits(c.remainder + c.noise() + c.rows[0].swing(), largest.scale);
    }
    return pruned(new Row[] {new Row(0, terms)}, 1, lost, largest.scale, precision);
  }

  /** The rows of a product while they are summed. */
  private static final class Sums {
    private long[] monomials;
    private double[][] terms;
    private int count;

    Sums(int capacity) {
      monomials = new long[capacity];
      terms = new double[capacity][];
      of(0);
    }

    double[] of(long monomial) {
      int at = Arrays.binarySearch(monomials, 0, count, monomial);
      if (at < 0) {
        at = ~at;
        if (count == monomials.length) {
          monomials = Arrays.copyOf(monomials, 2 * count);
          terms = Arrays.copyOf(terms, 2 * count);
        }
        System.arraycopy(monomials, at, monomials, at + 1, count - at);
        System.arraycopy(terms, at, terms, at + 1, count++ - at);
        monomials[at] = monomial;
        terms[at] = new double[2 * DEGREE + 2];
      }
      return terms[at];
    }

    Row[] rows() {
      Row[] rows = new Row[count];
      for (int i = 0; i < count; i++) {
        int length = terms[i].length;
        while (length > 2 && terms[i][length - 2] == 0) {
          length -= 2;
        }
        rows[i] = new Row(monomials[i], Arrays.copyOf(terms[i], length));
      }
      return rows;
    }
  }
}
