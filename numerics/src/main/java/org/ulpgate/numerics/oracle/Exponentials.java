package org.ulpgate.numerics.oracle;

/** Exponentials and logarithms. Special values are those of C99. */
final class Exponentials {
  private Exponentials() {}

  static Real exp(Real x) {
    if (x instanceof Special special) {
      return special.mapTo(Math.exp(special.value));
    }
    if (Extremes.isOutOfReach(x)) {
      return Extremes.exponential(x);
    }
    if (x instanceof Span span) {
      return span.map(Exponentials::exp, true);
    }
    if (Series.isTiny(x)) {
      return expm1(x).add(1);
    }

    return x.exponent() <= 29 && x.ball() instanceof Ball ball
        ? CoreTables.exp(ball)
        : Real.unknown(x.tier);
  }

  /** {@code 2^n exp((x - n) log 2)}, which is exact at integers. */
  static Real exp2(Real x) {
    double n = x.exponent() <= 24 ? Math.rint(x.estimate()) : 0;
    return exp(x.add(-n).multiply(Constant.LN_2.at(x.tier))).scalb((int) n);
  }

  static Real expm1(Real x) {
    if (x instanceof Span span) {
      return Extremes.isVanishing(x) ? Extremes.nearly(x) : span.map(Exponentials::expm1, true);
    }
    if (x.exponent() < -x.tier.bits() / 2) {
      return x.plusPower(2, 2);
    }
    return x.exponent() < 0 && x.ball() instanceof Ball ball
        ? CoreTables.EXPM1.at(ball, CoreSeries::expm1)
        : exp(x).add(-1);
  }

  static Real log(Real x) {
    boolean plain =
        x instanceof DoubleDoubleBall ball
            && ball.least() > 0
            && ball.hi > 0
            && Math.abs(ball.exponent()) > 1;
    return plain ? CoreTables.log((Ball) x) : logInGeneral(x);
  }

  private static Real logInGeneral(Real x) {
    if (x instanceof Special special) {
      return special.mapTo(Math.log(special.value));
    }
    if (x.signum() <= 0) {
      return x.signum() < 0 ? x.like(Double.NaN) : Real.unknown(x.tier);
    }
    if (x instanceof Span span) {
      return span.logarithm != null ? span.logarithm : span.map(Exponentials::log, true);
    }
    if (Math.abs(x.estimate() - 1) < 0x1p-8) {
      Real excess = x.add(-1);
      if (excess.exponent() < -1) {
        return log1p(excess);
      }
    }
    return x.ball() instanceof Ball ball ? CoreTables.log(ball) : Real.unknown(x.tier);
  }

  static Real log1p(Real x) {
    if (Extremes.isVanishing(x)) {
      return Extremes.nearly(x);
    }
    if (x instanceof Span span) {
      return span.logarithm != null && x.exponent() > 0
          ? log(x.add(1))
          : span.map(Exponentials::log1p, true);
    }
    if (x.exponent() < -x.tier.bits() / 2) {
      return x.plusPower(2, -2);
    }
    if (x.lowExponent() > x.tier.bits()) {
      return log(x).widen(-x.tier.bits());
    }
    return x.exponent() < -1 && x.ball() instanceof Ball ball
        ? CoreTables.LOG1P.at(ball, CoreSeries::log1p)
        : log(x.add(1));
  }

  /** {@code n + log(x / 2^n) / log 2}, which is exact at powers of two. */
  static Real log2(Real x) {
    int n = 0;
    if (x instanceof Ball || x instanceof Offset) {
      int top = x.exponent();
      n = top + Math.max(-4, Math.getExponent(x.scalb(-top).estimate() * Math.sqrt(2)));
    }
    return log(x.scalb(-n)).divide(Constant.LN_2.at(x.tier)).add(n);
  }

  /** Exact at the powers of ten that a double holds. */
  static Real log10(Real x) {
    Real value = log(x).divide(Constant.LN_10.at(x.tier));
    double n = Math.rint(value.estimate());
    boolean candidate = n >= 1 && n <= 22 && x.isExact();
    // Math.pow is exact where both arguments are integers and the result is a double.
    return candidate && x.add(-Math.pow(10, n)).isZero() ? x.like(n) : value;
  }

  static Real logistic(Real x) {
    return exp(x.negate()).add(1).reciprocal();
  }
}
