package org.ulpgate.numerics.oracle;

import org.ulpgate.numerics.oracle.TaylorTable.Recurrence;
import org.ulpgate.numerics.oracle.TaylorTable.Start;
import org.ulpgate.numerics.precise.Directed;

/**
 * The kernels of the two cheap tiers: table look-ups, with the series behind them for wide balls.
 */
final class TableKernels extends Kernels {
  static final TableKernels INSTANCE = new TableKernels();

  /** Bounds coefficient 9 of exp up to 1, and of sin and cos. */
  private static final double SMOOTH = 3.0 / 362_880;

  private static final Recurrence GROWTH =
      (center, k, current, following) -> following.divide(k + 2);
  private static final Recurrence WAVE =
      (center, k, current, following) -> current.divide(-(k + 1) * (k + 2));

  private static final TaylorTable EXP =
      new TaylorTable(-0.5, 0.5, 128, SMOOTH, c -> exponential(c, 1), GROWTH);
  private static final TaylorTable EXPM1 =
      new TaylorTable(-0.5, 0.5, 128, SMOOTH, c -> exponential(c, 0), GROWTH);
  private static final TaylorTable SIN =
      new TaylorTable(-1, 1, 128, SMOOTH, c -> new Start(sine(c), cosine(c)), WAVE);
  private static final TaylorTable COS =
      new TaylorTable(-1, 1, 128, SMOOTH, c -> new Start(cosine(c), sine(c).negate()), WAVE);

  /** Coefficient 9 is {@code 1 / 9 (1 + x)^9}. */
  private static final TaylorTable LOG1P =
      new TaylorTable(
          -0.3125,
          0.5,
          256,
          4,
          c -> new Start(c instanceof Ball x ? series().log1p(x) : c, c.add(1).reciprocal()),
          (c, k, current, following) ->
              following.multiply(-(k + 1)).divide(c.add(1).multiply(k + 2)));

  /** From {@code (1 + x^2) y'' + 2x y' = 0}; coefficient 9 is at most 1/9. */
  private static final TaylorTable ATAN =
      new TaylorTable(
          -1,
          1,
          256,
          0.112,
          c ->
              new Start(c instanceof Ball x ? series().atan(x) : c, c.square().add(1).reciprocal()),
          (c, k, current, following) ->
              following
                  .multiply(c)
                  .multiply(2 * (k + 1))
                  .add(current.multiply(k))
                  .divide(c.square().add(1).multiply(-(k + 2))));

  private TableKernels() {}

  private static Start exponential(Real center, double atZero) {
    Real excess = center instanceof Ball x ? series().expm1(x) : center;
    return new Start(excess.add(atZero), excess.add(1));
  }

  private static Real sine(Real center) {
    return center instanceof Ball x ? series().sin(x) : center;
  }

  private static Real cosine(Real center) {
    return center instanceof Ball x ? series().cos(x) : center.like(1);
  }

  @Override
  Real expOfRest(Ball x) {
    Real value = EXP.at(x);
    return value != null ? value : super.expOfRest(x);
  }

  @Override
  Real expm1(Ball x) {
    Real value = EXPM1.at(x);
    return value != null ? value : super.expm1(x);
  }

  @Override
  Real log(Ball ball) {
    PairBall x = (PairBall) ball;
    int n = Math.getExponent(x.hi * Math.sqrt(2));
    double factor = Directed.powerOfTwo(-n);
    Real value = LOG1P.at(x.tier, x.hi * factor - 1, x.lo * factor, x.radius * factor);
    if (!(value instanceof PairBall small)) {
      return super.log(x);
    }
    return small.withScale(0).plusMultiple(n + x.scale, (Ball) Constant.LN_2.at(x.tier));
  }

  @Override
  Real log1p(Ball x) {
    Real value = LOG1P.at(x);
    return value != null ? value : super.log1p(x);
  }

  @Override
  Real atan(Ball x) {
    Real value = ATAN.at(x);
    return value != null ? value : super.atan(x);
  }

  @Override
  Real sin(Ball x) {
    Real value = SIN.at(x);
    return value != null ? value : super.sin(x);
  }

  @Override
  Real cos(Ball x) {
    Real value = COS.at(x);
    return value != null ? value : super.cos(x);
  }

  @Override
  Angle reduce(Ball ball) {
    PairBall x = (PairBall) ball;
    int exponent = x.exponent();
    // A radius or a low part of a sizeable angle would leave a rest that is not small.
    boolean sharp = x.canAnchor() || Math.getExponent(Math.abs(x.lo) + x.radius) + x.scale < -4;
    boolean wanted = exponent > 0 && exponent <= PayneHanek.MAX_EXPONENT;
    return wanted && sharp ? PayneHanek.reduce(x) : super.reduce(x);
  }
}
