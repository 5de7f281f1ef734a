package org.ulpgate.numerics.oracle;

import org.ulpgate.numerics.oracle.CoreSeries.Angle;
import org.ulpgate.numerics.oracle.TaylorTable.Recurrence;
import org.ulpgate.numerics.oracle.TaylorTable.Start;
import org.ulpgate.numerics.precise.Directed;

/**
 * Table look-ups for the two cheap tiers, with the {@link CoreSeries} behind them for wide balls
 * and for the other tiers.
 */
final class CoreTables {
  /** Bounds coefficient 9 of exp up to 1, and of sin and cos. */
  private static final double SMOOTH = 3.0 / 362_880;

  private static final Recurrence GROWTH =
      (center, k, current, following) -> following.divide(k + 2);
  private static final Recurrence WAVE =
      (center, k, current, following) -> current.divide(-(k + 1) * (k + 2));

  private static final TaylorTable EXP =
      new TaylorTable(-0.5, 0.5, 128, SMOOTH, c -> exponential(c, 1), GROWTH);
  static final TaylorTable EXPM1 =
      new TaylorTable(-0.5, 0.5, 128, SMOOTH, c -> exponential(c, 0), GROWTH);
  static final TaylorTable SIN =
      new TaylorTable(-1, 1, 128, SMOOTH, c -> new Start(sine(c), cosine(c)), WAVE);
  static final TaylorTable COS =
      new TaylorTable(-1, 1, 128, SMOOTH, c -> new Start(cosine(c), sine(c).negate()), WAVE);

  /** Coefficient 9 is {@code 1 / 9 (1 + x)^9}. */
  static final TaylorTable LOG1P =
      new TaylorTable(
          -0.3125,
          0.5,
          256,
          4,
          c -> new Start(c instanceof Ball x ? CoreSeries.log1p(x) : c, c.add(1).reciprocal()),
          (c, k, current, following) ->
              following.multiply(-(k + 1)).divide(c.add(1).multiply(k + 2)));

  /** From {@code (1 + x^2) y'' + 2x y' = 0}; coefficient 9 is at most 1/9. */
  static final TaylorTable ATAN =
      new TaylorTable(
          -1,
          1,
          256,
          0.112,
          c ->
              new Start(
                  c instanceof Ball x ? CoreSeries.atan(x) : c, c.square().add(1).reciprocal()),
          (c, k, current, following) ->
              following
                  .multiply(c)
                  .multiply(2 * (k + 1))
                  .add(current.multiply(k))
                  .divide(c.square().add(1).multiply(-(k + 2))));

  private CoreTables() {}

  private static Start exponential(Real center, double atZero) {
    Real excess = center instanceof Ball x ? CoreSeries.expm1(x) : center;
    return new Start(excess.add(atZero), excess.add(1));
  }

  private static Real sine(Real center) {
    return center instanceof Ball x ? CoreSeries.sin(x) : center;
  }

  private static Real cosine(Real center) {
    return center instanceof Ball x ? CoreSeries.cos(x) : center.like(1);
  }

  /** For {@code |x| <= 2^26}. */
  static Real exp(Ball x) {
    return CoreSeries.exp(x, rest -> EXP.at(rest, CoreSeries::expOfRest));
  }

  /** For a positive x. */
  static Real log(Ball ball) {
    if (ball instanceof DoubleDoubleBall x) {
      int n = Math.getExponent(x.hi * Math.sqrt(2));
      double factor = Directed.powerOfTwo(-n);
      if (LOG1P.at(x.tier, x.hi * factor - 1, x.lo * factor, x.radius * factor)
          instanceof DoubleDoubleBall small) {
        return small.withScale(0).plusMultiple(n + x.scale, (Ball) Constant.LN_2.at(x.tier));
      }
    }
    return CoreSeries.log(ball);
  }

  static Angle reduce(Ball ball) {
    // A radius or a low part of a sizeable angle would leave a rest that is not small.
    return ball instanceof DoubleDoubleBall x
            && x.exponent() > 0
            && x.exponent() <= PayneHanek.MAX_EXPONENT
            && (x.canAnchor() || Math.getExponent(Math.abs(x.lo) + x.radius) + x.scale < -4)
        ? PayneHanek.reduce(x)
        : CoreSeries.reduce(ball);
  }
}
