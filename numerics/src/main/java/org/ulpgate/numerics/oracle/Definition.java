package org.ulpgate.numerics.oracle;

import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;

/**
 * All that is known of one real function. A function of one argument ignores its second.
 *
 * @param estimate within {@link #ESTIMATE_ERROR} of the value, underflow and overflow aside, or NaN
 * @param trend which way the function goes for positive arguments; an even one goes the other way
 *     for negative arguments, and any other the same way
 */
record Definition(
    int arity,
    BinaryOperator<Real> formula,
    BinaryOperator<Jet> series,
    DoubleBinaryOperator estimate,
    Parity parity,
    Trend trend,
    double lowest,
    double highest) {

  /** At least 8 ULP of a double; {@link Math} promises 2.5 or better for each of its functions. */
  static final double ESTIMATE_ERROR = 0x1p-49;

  enum Trend {
    RISING,
    FALLING,
    /** Monotone in each of two arguments, in a direction that depends on their signs. */
    MONOTONE,
    NONE
  }

  static Definition unary(UnaryOperator<Real> formula) {
    return of(1, (x, unused) -> formula.apply(x), (x, unused) -> Jet.UNKNOWN);
  }

  static Definition binary(BinaryOperator<Real> formula, BinaryOperator<Jet> series) {
    return of(2, formula, series);
  }

  private static Definition of(
      int arity, BinaryOperator<Real> formula, BinaryOperator<Jet> series) {
    double end = Double.POSITIVE_INFINITY;
    return new Definition(
        arity, formula, series, (x, y) -> Double.NaN, Parity.NONE, Trend.NONE, -end, end);
  }

  Real valueAt(Real x, Real y) {
    if (arity == 1 && x instanceof Span span && span.logarithm == null && trend != Trend.NONE) {
      boolean even = parity == Parity.EVEN;
      if (!even || x.signum() != 0) {
        boolean rising = (trend == Trend.RISING) != (even && x.signum() < 0);
        return span.map(end -> formula.apply(end, end), rising);
      }
    }
    return formula.apply(x, y);
  }

  Jet jetAt(Jet x, Jet y) {
    return x.isUnknown() || y.isUnknown() ? Jet.UNKNOWN : series.apply(x, y);
  }

  private Real valueOf(Jet x) {
    Real value = x.value();
    return valueAt(value, value);
  }

  /** With a derivative in terms of the argument. */
  Definition slope(UnaryOperator<Jet> derivative) {
    return expands((x, unused) -> x.compose(valueOf(x), derivative));
  }

  /** With a derivative in terms of the argument and the function's own value. */
  Definition solves(BinaryOperator<Jet> derivative) {
    return expands((x, unused) -> x.solve(valueOf(x), derivative));
  }

  /**
   * For a function whose derivatives are below {@code 2^-|x|}, up to a small factor, wherever it is
   * finite far from zero. Out there they outweigh any product of {@link Jet#MAX_TERMS} doubles,
   * which a recurrence on underflowed terms could not tell.
   */
  Definition levelsOff() {
    return expands(
        (x, y) ->
            x.lower() > 0x1p14 || x.upper() < -0x1p14 ? x.level(valueOf(x)) : series.apply(x, y));
  }

  Definition expands(BinaryOperator<Jet> jet) {
    return new Definition(arity, formula, jet, estimate, parity, trend, lowest, highest);
  }

  Definition near(DoubleUnaryOperator quick) {
    return near((x, unused) -> quick.applyAsDouble(x));
  }

  Definition near(DoubleBinaryOperator quick) {
    return new Definition(arity, formula, series, quick, parity, trend, lowest, highest);
  }

  Definition odd() {
    return shaped(Parity.ODD, trend, lowest, highest);
  }

  Definition even() {
    return shaped(Parity.EVEN, trend, lowest, highest);
  }

  Definition rising() {
    return shaped(parity, Trend.RISING, lowest, highest);
  }

  Definition falling() {
    return shaped(parity, Trend.FALLING, lowest, highest);
  }

  Definition monotone() {
    return shaped(parity, Trend.MONOTONE, lowest, highest);
  }

  /** With no value of a greater magnitude. */
  Definition within(double end) {
    return shaped(parity, trend, -end, end);
  }

  /** With no value below this one. */
  Definition from(double end) {
    return shaped(parity, trend, end, highest);
  }

  private Definition shaped(Parity symmetry, Trend direction, double low, double high) {
    return new Definition(arity, formula, series, estimate, symmetry, direction, low, high);
  }
}
