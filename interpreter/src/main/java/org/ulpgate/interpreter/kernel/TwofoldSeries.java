package org.ulpgate.interpreter.kernel;

import static org.ulpgate.interpreter.kernel.Twofold.number;
import static org.ulpgate.interpreter.kernel.Twofold.select;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.function.IntToDoubleFunction;

/**
 * The elementary functions on {@link Twofold} balls, to about 62 bits: an argument reduction, then
 * a Taylor series. There are no tables, which a vector unit would have to gather from.
 */
final class TwofoldSeries {
  static final Twofold LN2 =
      Twofold.of(new BigDecimal("0.6931471805599453094172321214581765680755"));
  static final Twofold HALF_PI =
      Twofold.of(new BigDecimal("1.5707963267948966192313216916397514420986"));
  private static final Twofold QUARTER_PI = HALF_PI.scaled(number(0.5));

  private TwofoldSeries() {}

  /**
   * The sum of {@code z^k / denominator(k)} for k below {@code terms}, the first few in ball
   * arithmetic and the rest in doubles. The caller keeps each term under half the one before, and
   * takes enough of them that the first left out is under 2^-54 of the first in doubles.
   */
  private static Twofold series(
      Twofold z, int ballTerms, int terms, IntToDoubleFunction denominator) {
    Expr tail = number(1 / denominator.applyAsDouble(terms - 1));
    for (int k = terms - 2; k >= ballTerms; k--) {
      tail = tail.fma(z.high(), number(1 / denominator.applyAsDouble(k)));
    }
    double size = Math.abs(1 / denominator.applyAsDouble(ballTerms));
    Twofold sum =
        Twofold.of(tail).widened(z.radius().fma(number(4 * size), number(size * 0x1p-50)));
    for (int k = ballTerms - 1; k >= 0; k--) {
      BigDecimal divisor = new BigDecimal(denominator.applyAsDouble(k));
      sum = sum.mul(z).add(Twofold.of(BigDecimal.ONE.divide(divisor, MathContext.DECIMAL128)));
    }
    return sum.onlyIf(z.radius().lt(number(0x1p-30)));
  }

  private static double factorial(int n) {
    return n <= 1 ? 1 : n * factorial(n - 1);
  }

  private static double alternating(int k) {
    return k % 2 == 0 ? 1 : -1;
  }

  /** Two to a whole power from -1022 to 1023. */
  static Expr powerOfTwo(Expr exponent) {
    return exponent.add(number(0x1p52 + 1023)).asInteger().shiftLeft(52).bitcast(exponent.type());
  }

  /** The exponent of a positive normal number. */
  static Expr exponentOf(Expr value) {
    Expr field = value.asInteger().shiftRightUnsigned(52);
    return field.or(number(0x1p52).asInteger()).bitcast(value.type()).sub(number(0x1p52 + 1023));
  }

  private static Expr nearestMultiple(Twofold x, double unit) {
    return x.high().fma(number(1 / unit), number(0x1.8p52)).sub(number(0x1.8p52));
  }

  /** {@code exp(x)}, or {@code exp(x) - 1}. */
  static Twofold exp(Twofold x, boolean lessOne) {
    Expr k = nearestMultiple(x, StrictMath.log(2));
    Twofold r = x.sub(LN2.mul(Twofold.of(k)));
    Twofold small = r.mul(series(r, 5, 17, n -> factorial(n + 1)));
    Twofold power = small.add(1).scaled(powerOfTwo(k));
    return (lessOne ? select(k.eq(number(0)), small, power.add(-1)) : power)
        .onlyIf(k.abs().lt(number(1020)));
  }

  /** {@code log(x)}, or {@code log(1 + x)}, as {@code k log 2 + 2 atanh(f / (f + 2))}. */
  static Twofold log(Twofold x, boolean ofOnePlus) {
    Twofold u = ofOnePlus ? x.add(1) : x;
    Expr k = exponentOf(u.high().mul(number(Math.sqrt(2))));
    Twofold f = u.scaled(powerOfTwo(k.neg())).add(-1);
    f = ofOnePlus ? select(k.eq(number(0)), x, f) : f;
    Twofold s = f.div(f.add(2));
    Twofold twiceAtanh = s.mul(series(s.mul(s), 3, 14, n -> (2 * n + 1) / 2.0));
    Expr normal = u.high().ge(number(0x1p-1021)).and(u.high().lt(number(0x1p1022)));
    return LN2.mul(Twofold.of(k)).add(twiceAtanh).onlyIf(normal);
  }

  /** The sine, after so many quarter turns more. Large arguments lose bits, and say so. */
  static Twofold sin(Twofold x, int quarterTurns) {
    Expr k = nearestMultiple(x, Math.PI / 2);
    Twofold r = x.sub(HALF_PI.mul(Twofold.of(k)));
    Twofold z = r.mul(r);
    Twofold sine = r.mul(series(z, 3, 11, n -> alternating(n) * factorial(2 * n + 1)));
    Twofold cosine = series(z, 4, 12, n -> alternating(n) * factorial(2 * n));
    Expr quadrant = k.add(number(0x1.8p52 + quarterTurns)).asInteger();
    return select(hasBit(quadrant, 1), cosine, sine)
        .negIf(hasBit(quadrant, 2))
        .onlyIf(k.abs().lt(number(0x1p40)));
  }

  private static Expr hasBit(Expr integer, int bit) {
    return integer.and(integer.like(bit)).eq(integer.like(bit));
  }

  /** The angle of a point off the horizontal axis, from a ratio of at most tan(pi / 8). */
  static Twofold atan2(Twofold y, Twofold x) {
    Expr steep = y.high().abs().gt(x.high().abs());
    Twofold rise = select(steep, x.abs(), y.abs());
    Twofold run = select(steep, y.abs(), x.abs());
    Expr diagonal = rise.high().gt(run.high().mul(number(Math.sqrt(2) - 1)));
    Twofold t = select(diagonal, rise.sub(run), rise).div(select(diagonal, rise.add(run), run));
    Twofold angle = t.mul(series(t.mul(t), 5, 27, n -> alternating(n) * (2 * n + 1)));
    angle = select(diagonal, angle.add(QUARTER_PI), angle);
    angle = select(steep, HALF_PI.sub(angle), angle);
    angle = select(x.high().lt(number(0)), HALF_PI.scaled(number(2)).sub(angle), angle);
    Expr offAxis =
        y.high().abs().gt(y.radius().mul(number(2))).and(run.high().gt(number(0x1p-960)));
    return angle.negIf(y.high().lt(number(0))).onlyIf(offAxis);
  }
}
