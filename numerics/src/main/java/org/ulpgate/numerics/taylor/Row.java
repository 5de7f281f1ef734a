package org.ulpgate.numerics.taylor;

import static org.ulpgate.numerics.precise.Directed.sumError;

/**
 * One monomial in the error symbols, times a polynomial in t with double-double coefficients. The
 * arithmetic on coefficients returns a bound on what it lost, underflow aside.
 */
final class Row {
  static final int SYMBOL_BITS = 12;

  /** What {@link #product} gives for more symbols than a long holds. */
  static final long TOO_LONG = -1;

  private static final long SYMBOL_MASK = (1 << SYMBOL_BITS) - 1;

  /** Symbols as digits, the greatest lowest; 0 for none. */
  final long monomial;

  /** The head and the tail of each coefficient in turn. Never changed. */
  final double[] terms;

  /** At least the sum of the coefficients' magnitudes. */
  final double norm;

  Row(long monomial, double... terms) {
    this.monomial = monomial;
    this.terms = terms;
    double sum = 0;
    for (int i = 0; i < terms.length; i += 2) {
      sum += Math.abs(terms[i]);
    }
    this.norm = sum * (1 + 0x1p-46);
  }

  /** The newest symbol of the monomial. */
  int symbol() {
    return (int) (monomial & SYMBOL_MASK);
  }

  /** Exact for a signed power of two. */
  Row times(double factor) {
    if (factor == 1) {
      return this;
    }
    double[] scaled = new double[terms.length];
    for (int i = 0; i < scaled.length; i++) {
      scaled[i] = terms[i] * factor;
    }
    return new Row(monomial, scaled);
  }

  static long product(long a, long b) {
    if (a == 0 || b == 0) {
      return a | b;
    }
    boolean fromA = (a & SYMBOL_MASK) > (b & SYMBOL_MASK);
    long rest = fromA ? product(a >>> SYMBOL_BITS, b) : product(a, b >>> SYMBOL_BITS);
    return rest >>> (4 * SYMBOL_BITS) != 0
        ? TOO_LONG
        : (rest << SYMBOL_BITS) | ((fromA ? a : b) & SYMBOL_MASK);
  }

  /** Adds to one coefficient. Only the two sums of tails round, each by 2^-53 of its result. */
  static double add(double[] sum, int at, double head, double tail) {
    double heads = sum[at] + head;
    double tails = sum[at + 1] + tail;
    double rest = tails + sumError(sum[at], head, heads);
    sum[at] = heads + rest;
    sum[at + 1] = sumError(heads, rest, sum[at]);
    return 0x1p-53 * (Math.abs(tails) + Math.abs(rest));
  }

  /** Adds the product of two polynomials, less the terms below the cutoff or past the end. */
  static double addProduct(double[] sum, double[] a, double[] b, double cutoff) {
    double lost = 0;
    for (int i = 0; i < a.length; i += 2) {
      for (int j = 0; j < b.length; j += 2) {
        double head = a[i] * b[j];
        if (i + j >= sum.length || Math.abs(head) <= cutoff) {
          lost += Math.abs(head);
          continue;
        }
        double left = a[i] * b[j + 1];
        double right = a[i + 1] * b[j];
        double tail = Math.fma(a[i], b[j], -head) + (left + right);
        // Four roundings, and the product of the tails, which is below 2^-53 of either cross term.
        lost += 0x1p-51 * (Math.abs(left) + Math.abs(right)) + 0x1p-53 * Math.abs(tail);
        lost += add(sum, i + j, head, tail);
      }
    }
    return lost;
  }

  /** Whether the linear term outweighs the others in the derivative, for |t| up to 1. */
  boolean isMonotone() {
    double bend = 0;
    for (int k = 2; 2 * k < terms.length; k++) {
      bend += k * Math.abs(terms[2 * k]);
    }
    return terms.length > 2 && Math.abs(terms[2]) > bend * (1 + 0x1p-40);
  }

  /** At least the sum of the magnitudes of all coefficients but the constant one. */
  double swing() {
    double sum = 0;
    for (int i = 2; i < terms.length; i += 2) {
      sum += Math.abs(terms[i]);
    }
    return sum * (1 + 0x1p-46);
  }

  /** Roughly the polynomial's value. */
  double at(double t) {
    double sum = 0;
    for (int i = terms.length - 2; i >= 0; i -= 2) {
      sum = sum * t + terms[i];
    }
    return sum;
  }
}
