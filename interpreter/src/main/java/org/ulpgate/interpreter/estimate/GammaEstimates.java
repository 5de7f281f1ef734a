package org.ulpgate.interpreter.estimate;

import static org.ulpgate.interpreter.kernel.Expr.select;

import java.util.Optional;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.MathFunction;
import org.ulpgate.numerics.oracle.RealFunction;

/**
 * Quick f64 estimates of lgamma and digamma at a narrower float, by Stirling's series from 10 on
 * and reflection below 0. No polynomial spans their poles, and the terms may cancel, so the error
 * is bounded by the terms' sizes and not by the value's.
 */
final class GammaEstimates {
  /** The first term left out of either series is under 2^-50 here. */
  private static final int SHIFT = 10;

  /** Of the terms' sizes: the error of a library estimate, and a few dozen roundings. */
  private static final double ERROR = 4 * Estimates.RELATIVE_ERROR;

  private GammaEstimates() {}

  static Optional<DoubleBall> of(MathFunction function, Expr x) {
    if (function != RealFunction.LGAMMA && function != RealFunction.DIGAMMA) {
      return Optional.empty();
    }
    Expr offWhole = x.sub(x.apply(Primitive.ROUND_EVEN));
    Expr angle = offWhole.mul(x.like(Math.PI));
    DoubleBall sum = function == RealFunction.LGAMMA ? lgamma(x, angle) : digamma(x, angle);
    Expr atPole = x.lt(x.like(0)).and(offWhole.eq(x.like(0)));
    Expr pole = x.likeBits(function.round(FloatFormat.F64, -1));
    Expr radius =
        select(
            sum.value().isFinite(),
            sum.radius().mul(x.like(ERROR)),
            x.like(Double.POSITIVE_INFINITY));
    return Optional.of(
        new DoubleBall(select(atPole, pole, sum.value()), select(atPole, x.like(0), radius)));
  }

  private static DoubleBall lgamma(Expr x, Expr angle) {
    Expr y = x.abs();
    Expr small = y.lt(x.like(SHIFT));
    Expr rising = y;
    for (int k = 1; k < SHIFT; k++) {
      rising = rising.mul(y.add(x.like(k)));
    }
    Expr z = select(small, y.add(x.like(SHIFT)), y);
    Expr inverse = x.like(1).div(z);
    Expr series =
        inverse.mul(
            inverse
                .mul(inverse)
                .horner(
                    1 / 12.0, -1 / 360.0, 1 / 1260.0, -1 / 1680.0, 1 / 1188.0, -691 / 360360.0));
    Expr leading = z.sub(x.like(0.5)).mul(Estimates.of(RealFunction.LOG, z));
    Expr stirling = leading.sub(z).add(series).add(x.like(StrictMath.log(2 * Math.PI) / 2));
    Expr negative = x.lt(x.like(0));
    Expr reflection =
        select(
            negative,
            y.mul(Estimates.of(RealFunction.SIN, angle).abs()).div(x.like(Math.PI)),
            x.like(1));
    // Both corrections go into one logarithm.
    Expr factor = select(small, rising, x.like(1));
    Expr log = Estimates.of(RealFunction.LOG, select(negative, reflection.div(factor), factor));
    return new DoubleBall(
        select(negative, stirling.neg(), stirling).sub(log), leading.add(log.abs()));
  }

  private static DoubleBall digamma(Expr x, Expr angle) {
    Expr one = x.like(1);
    Expr negative = x.lt(x.like(0));
    Expr y = select(negative, one.sub(x), x);
    Expr harmonic = one.div(y);
    for (int k = 1; k < SHIFT; k++) {
      harmonic = harmonic.add(one.div(y.add(x.like(k))));
    }
    Expr z = y.add(x.like(SHIFT));
    Expr inverse = one.div(z);
    Expr series =
        inverse
            .mul(inverse)
            .horner(1 / 12.0, -1 / 120.0, 1 / 252.0, -1 / 240.0, 1 / 132.0, -691 / 32760.0);
    Expr log = Estimates.of(RealFunction.LOG, z);
    Expr reflection =
        select(negative, x.like(Math.PI).div(Estimates.of(RealFunction.TAN, angle)), x.like(0));
    Expr value =
        log.sub(inverse.mul(series.fma(inverse, x.like(0.5)))).sub(harmonic).sub(reflection);
    return new DoubleBall(value, log.add(harmonic.abs()).add(reflection.abs()));
  }
}
