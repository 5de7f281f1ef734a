package org.ulpgate.interpreter.lowering.portable;

import static org.ulpgate.interpreter.lowering.Term.abs;
import static org.ulpgate.interpreter.lowering.Term.select;
import static org.ulpgate.interpreter.lowering.parts.Coefficients.fitted;
import static org.ulpgate.interpreter.lowering.parts.Formulas.copySign;
import static org.ulpgate.interpreter.lowering.parts.Formulas.signBit;

import java.math.BigDecimal;
import org.ulpgate.interpreter.lowering.Term;
import org.ulpgate.interpreter.lowering.parts.Coefficients;
import org.ulpgate.interpreter.lowering.parts.TwoTerm;

/** The angle of a point, as a multiple of pi/4 plus the arctangent of one small quotient. */
final class Arctangents {
  /** Above 1/2, so that in the middle sector a - b is exact and the angle is over 1/2. */
  private static final double SLOPE = 0.5625;

  private static final Coefficients ATAN_F32 =
      fitted(
          "fit '(atan(x)-x)/x^3' --range 0:0.563 --form even --degree 10"
              + " --weight 'x^3/atan(x)' --type f32",
          -0.33333308,
          0.19998473,
          -0.14254388,
          0.10805621,
          -0.07512527,
          0.03260504);

  private static final Coefficients ATAN_F64 =
      fitted(
          "fit '(atan(x)-x)/x^3' --range 0:0.563 --form even --degree 24"
              + " --weight 'x^3/atan(x)' --type f64",
          -0.33333333333333015,
          0.19999999999919932,
          -0.1428571427862889,
          0.11111110794333202,
          -0.09090900708392724,
          0.07692164499028334,
          -0.06665003613825494,
          0.05868805962977727,
          -0.051844342889480755,
          0.04433549569524953,
          -0.03367442996157255,
          0.01921551977633662,
          -0.00582868768930922);

  private Arctangents() {}

  /** The point (b, a), turned back by 0, 1 or 2 times pi/4 to (run, rise). */
  private record Turned(Term turns, Term rise, Term run) {
    static Turned of(Term a, Term b, Term flat, Term steep) {
      return new Turned(
          select(flat, a.like(0), select(steep, a.like(2), a.like(1))),
          select(flat, a, select(steep, b.neg(), a.sub(b))),
          select(flat, b, select(steep, a, a.add(b))));
    }
  }

  /** Within 1.5 ulp. Keeps the sign of a zero. */
  static Term atan(Term x) {
    Term a = abs(x);
    Turned point = Turned.of(a, x.like(1), a.lt(SLOPE), a.gt(1 / SLOPE));
    TwoTerm quarters = timesQuarterPi(point.turns);
    return copySign(angle(quarters, point.rise.div(point.run)), x);
  }

  /**
   * The quotient is corrected by its remainder, so that acos and asin can afford one more rounding.
   * Within 2 ulp, with C's values at zeros and infinities.
   */
  static Term atan2(Term y, Term x) {
    // After this, sums do not overflow and differences are not subnormal.
    Term scale = select(abs(y).add(abs(x)).gt(0x1p64), x.like(0.25), x.like(0x1p60));
    Term a = abs(y).mul(scale);
    Term b = abs(x).mul(scale);
    // The least normal number puts the origin in the flat sector.
    Term flat = a.lt(b.mulAdd(SLOPE, x.like(x.format().minNormal())));
    Turned point = Turned.of(a, b, flat, b.lt(a.mul(SLOPE)));
    Term t = select(a.eq(b), x.like(0), point.rise.div(point.run));
    TwoTerm back = TwoTerm.roughProduct(t, point.run);
    Term missed = point.rise.sub(back.hi()).sub(back.lo()).div(point.run);
    // Elsewhere the remainder may underflow or be NaN.
    Term correction = select(point.rise.mul(t).gt(0x1p-64), missed, x.like(0));
    // On the left the angle is pi less this one, and only its size counts.
    Term turns = select(signBit(x), point.turns.sub(4), point.turns);
    return copySign(angle(timesQuarterPi(turns).plusSmall(correction), t), y);
  }

  private static TwoTerm timesQuarterPi(Term turns) {
    BigDecimal quarter = new BigDecimal(TwoTerm.PI).divide(BigDecimal.valueOf(4));
    return TwoTerm.constant(turns, quarter, 2).scaled(turns);
  }

  /** start + t + t^3 P(t^2). */
  private static Term angle(TwoTerm start, Term t) {
    Term square = t.mul(t);
    TwoTerm rest = start.plusProduct(square.mul(t), t.pick(ATAN_F32, ATAN_F64).at(square));
    return rest.plusSmall(t).rounded();
  }
}
