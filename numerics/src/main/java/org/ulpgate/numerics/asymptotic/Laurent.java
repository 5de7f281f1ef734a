package org.ulpgate.numerics.asymptotic;

import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.ulpgate.numerics.oracle.Jet;
import org.ulpgate.numerics.oracle.Real;
import org.ulpgate.numerics.precise.Directed;
import org.ulpgate.numerics.precise.Tier;

/**
 * {@code t^order * f(t)} for t above 0 and up to 1, where f is smooth from 0 to 1. By Taylor's
 * theorem f is the sum of the terms {@code atZero}, with the last taken from {@code throughout}.
 *
 * <p>A radius stands for an unknown constant. Since every choice of those is bounded, so is one
 * that depends on t.
 */
record Laurent(int order, Jet atZero, Jet throughout) {
  static final Laurent UNKNOWN = new Laurent(0, Jet.UNKNOWN, Jet.UNKNOWN);
  static final Laurent ZERO = of(Jet.constant(0));
  static final Laurent ONE = of(Jet.constant(1));
  private static final Jet ANY_T = Jet.line(0.5, 0.5, 0, 1);

  private static final Jet T_AT_ZERO = Jet.line(0, 0, 1, Jet.MAX_TERMS);
  private static final Jet T_THROUGHOUT = Jet.line(0.5, 0.5, 1, Jet.MAX_TERMS);

  /** Terms below this share of the first are not worth a step of Horner's rule. */
  private static final double NEGLIGIBLE = 0x1p-64;

  static Laurent of(Jet constant) {
    return new Laurent(0, constant, constant);
  }

  /**
   * Takes out factors of t. A coefficient of {@code f(t) / t} is an average of the next one of f
   * over 0 to t, so both jets just move down.
   */
  private static Laurent reduced(int order, Jet atZero, Jet throughout) {
    int length = Math.min(atZero.length(), throughout.length());
    int zeros = 0;
    while (zeros < length - 1 && atZero.size(zeros) == 0) {
      zeros++;
    }
    if (length == 0) {
      return UNKNOWN;
    }
    return zeros == length - 1 && throughout.size(zeros) == 0
        ? ZERO
        : new Laurent(order + zeros, atZero.skip(zeros), throughout.skip(zeros));
  }

  boolean isUnknown() {
    return atZero.isUnknown();
  }

  boolean isZero() {
    return !isUnknown() && throughout.size(0) == 0;
  }

  /** Times {@code t^power}. */
  Laurent shift(int power) {
    return new Laurent(order + power, atZero, throughout);
  }

  /** The same value with a lower order. */
  private Laurent withOrder(int lower) {
    Laurent same = this;
    while (same.order > lower) {
      same =
          new Laurent(
              same.order - 1,
              same.atZero.multiply(T_AT_ZERO),
              same.throughout.multiply(T_THROUGHOUT));
    }
    return same;
  }

  Laurent add(Laurent other) {
    if (isZero() || other.isZero()) {
      return isZero() ? other : this;
    }
    int lower = Math.min(order, other.order);
    return withOrder(lower).combine(other.withOrder(lower), lower, Jet::add);
  }

  Laurent multiply(Laurent other) {
    return combine(other, order + other.order, Jet::multiply);
  }

  Laurent divide(Laurent other) {
    return combine(other, order - other.order, Jet::divide);
  }

  Laurent multiply(double factor) {
    return multiply(of(Jet.constant(factor)));
  }

  /** A power, given as the function that raises to it; unknown unless the order stays whole. */
  Laurent power(double exponent, UnaryOperator<Jet> raise) {
    double raised = order * exponent;
    return raised == (byte) raised
        ? combine(this, (int) raised, (x, y) -> raise.apply(x))
        : UNKNOWN;
  }

  /** A function of two values that have a limit at t = 0. */
  Laurent apply(BinaryOperator<Jet> function, Laurent other) {
    return order < 0 || other.order < 0
        ? UNKNOWN
        : withOrder(0).combine(other.withOrder(0), 0, function);
  }

  private Laurent combine(Laurent other, int newOrder, BinaryOperator<Jet> operation) {
    return reduced(
        newOrder,
        operation.apply(atZero, other.atZero),
        operation.apply(throughout, other.throughout));
  }

  /** Give or take {@code radius * t^order}. */
  Laurent widen(double radius) {
    return combine(this, order, (x, y) -> x.widen(radius));
  }

  /** The coefficient of a power of t if it is a double, and else 0. */
  double exactTerm(int power) {
    int k = power - order;
    return k >= 0 && k < length() - 1 && atZero.radius(k) == 0 ? atZero.middle(k) : 0;
  }

  private int length() {
    return Math.min(atZero.length(), throughout.length());
  }

  /** Holds every value of f. */
  Jet factorRange() {
    Jet range = factorAt(ANY_T);
    return range.isUnknown() || range.radius(0) < throughout.radius(0)
        ? range
        : throughout.term(0, 1);
  }

  /** Holds every value. */
  Jet range() {
    return order < 0 ? Jet.UNKNOWN : withOrder(0).factorRange();
  }

  Jet at(Zone.Place x) {
    return raised(factorAt(x.t()), x.overEdge(), x.power(order), Jet::multiply, Jet::divide);
  }

  /** Unlike a ball, this keeps its sign over a wide range, and at any size. */
  Real valueAt(Zone.Place x, Tier tier) {
    return raised(
        factorAt(x.t()).value(tier),
        x.overEdge().value(tier),
        x.power(order),
        Real::multiply,
        Real::divide);
  }

  private static <T> T raised(
      T factor, T base, int power, BinaryOperator<T> times, BinaryOperator<T> over) {
    T product = factor;
    for (int k = 0; k < Math.abs(power); k++) {
      product = (power > 0 ? times : over).apply(product, base);
    }
    return product;
  }

  private Jet factorAt(Jet t) {
    if (isUnknown() || t.isUnknown()) {
      return Jet.UNKNOWN;
    }
    int k = length() - 1;
    double reach = t.size(0);
    // At least the magnitude of the terms after k, over t^k.
    double rest = 0;
    double withTerm = throughout.size(k);
    while (k > 0
        && Math.scalb(withTerm, k * Math.getExponent(2 * reach)) < NEGLIGIBLE * atZero.size(0)) {
      rest = withTerm == 0 ? 0 : Math.nextUp(withTerm * reach);
      withTerm = Directed.addUp(atZero.size(--k), rest);
    }
    Jet sum = (k == length() - 1 ? throughout : atZero).term(k, t.length()).widen(rest);
    while (k > 0) {
      sum = sum.multiply(t).add(atZero.term(--k, t.length()));
    }
    return sum;
  }
}
