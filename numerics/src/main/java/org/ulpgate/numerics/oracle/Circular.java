package org.ulpgate.numerics.oracle;

import org.ulpgate.numerics.oracle.CoreSeries.Angle;

/** The trigonometric functions and their inverses. Special values are those of C99. */
final class Circular {
  private Circular() {}

  static Real sin(Real x) {
    return sin(reduce(x), 0);
  }

  /** The sine of an angle turned on by some right angles. */
  static Real sin(Angle angle, int turns) {
    int quadrant = angle.quadrant() + turns;
    Real rest = angle.rest();
    Real value = (quadrant & 1) == 0 ? sinOfRest(rest) : cosOfRest(rest);
    return value.negateIf((quadrant & 2) != 0);
  }

  static Real cos(Real x) {
    return sin(reduce(x), 1);
  }

  static Real tan(Real x) {
    if (Series.isTiny(x)) {
      return x.plusPower(3, 3);
    }
    Angle angle = reduce(x);
    return sin(angle, 0).divide(sin(angle, 1));
  }

  static Angle reduce(Real x) {
    if (x instanceof Special || x.exponent() < 0) {
      return new Angle(0, x.isInfinite() ? x.like(Double.NaN) : x);
    }
    return x.ball() instanceof Ball ball
        ? CoreTables.reduce(ball)
        : new Angle(0, Ball.aroundZero(x.tier, 2));
  }

  /** The angle {@code pi x} for a finite x, reduced exactly. */
  static Angle timesPi(Real x) {
    Real turn = x.subtract(WholeNumbers.nearest(x.scalb(-1)).scalb(1));
    double count = turn.exponent() <= 2 ? Math.rint(2 * turn.estimate()) : 0;
    return new Angle((int) count, turn.add(-count / 2).multiply(Constant.PI.at(x.tier)));
  }

  private static Real sinOfRest(Real x) {
    if (Series.isTiny(x)) {
      return x.plusPower(3, -6);
    }
    return x.ball() instanceof Ball ball ? CoreTables.SIN.at(ball, CoreSeries::sin) : x.ball();
  }

  private static Real cosOfRest(Real x) {
    if (Series.isTiny(x)) {
      return x.square().multiply(x.like(-0.5).widen(2 * x.exponent())).add(1);
    }
    return x.ball() instanceof Ball ball ? CoreTables.COS.at(ball, CoreSeries::cos) : x.ball();
  }

  static Real atan(Real x) {
    if (x instanceof Span span) {
      return span.map(Circular::atan, true);
    }
    if (Math.abs(x.estimate()) > 1 && x.signum() != 0) {
      return rightAngles(x, x.signum()).subtract(atanOfSmall(x.reciprocal()));
    }
    return atanOfSmall(x);
  }

  private static Real atanOfSmall(Real x) {
    if (Series.isTiny(x)) {
      return x.plusPower(3, -3);
    }
    return x.ball() instanceof Ball ball ? CoreTables.ATAN.at(ball, CoreSeries::atan) : x.ball();
  }

  static Real rightAngles(Real like, double count) {
    return Constant.PI.at(like.tier).multiply(count / 2);
  }

  static Real atan2(Real y, Real x) {
    if (y.isNaN() || x.isNaN()) {
      return x.like(Double.NaN);
    }
    if ((y instanceof Special || x instanceof Special)
        && Special.hasProxy(y)
        && Special.hasProxy(x)) {
      double eighths = Math.rint(Math.atan2(Special.proxy(y), Special.proxy(x)) / (Math.PI / 4));
      return rightAngles(x, eighths / 2);
    }
    if (y.signum() != 0 && (x.signum() == 0 || y.exponent() > x.exponent())) {
      return rightAngles(x, y.signum()).subtract(atan(x.divide(y)));
    }
    if (x.signum() > 0) {
      return atan(y.divide(x));
    }
    return y.signum() == 0 || x.signum() == 0
        ? Real.unknown(x.tier)
        : rightAngles(x, 2 * y.signum()).add(atan(y.divide(x)));
  }

  static Real asin(Real x) {
    return Series.isTiny(x) ? x.plusPower(3, 6) : atan2(x, otherLeg(x));
  }

  static Real acos(Real x) {
    return Series.isTiny(x) ? rightAngles(x, 1).subtract(asin(x)) : atan2(otherLeg(x), x);
  }

  private static Real otherLeg(Real x) {
    return x.complement().multiply(x.add(1)).sqrt();
  }
}
