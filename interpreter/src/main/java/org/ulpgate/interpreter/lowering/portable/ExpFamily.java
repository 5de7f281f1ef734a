package org.ulpgate.interpreter.lowering.portable;

import static org.ulpgate.interpreter.lowering.Term.abs;
import static org.ulpgate.interpreter.lowering.Term.select;
import static org.ulpgate.interpreter.lowering.parts.Coefficients.fitted;
import static org.ulpgate.interpreter.lowering.parts.Exponents.twoToThe;
import static org.ulpgate.interpreter.lowering.parts.Formulas.atLeast;
import static org.ulpgate.interpreter.lowering.parts.Formulas.atMost;
import static org.ulpgate.interpreter.lowering.parts.Formulas.copySign;

import org.ulpgate.interpreter.lowering.Term;
import org.ulpgate.interpreter.lowering.parts.Base;
import org.ulpgate.interpreter.lowering.parts.Coefficients;
import org.ulpgate.interpreter.lowering.parts.ExpReduction;
import org.ulpgate.interpreter.lowering.parts.TwoTerm;

/** The functions that rest on {@link ExpReduction}. */
final class ExpFamily {
  private static final Coefficients EXP_F32 =
      fitted(
          "fit '(expm1(x)-x)/x^2' --range -0.3467:0.3467 --degree 4"
              + " --weight 'x^2/exp(x)' --type f32",
          0.49999994,
          0.16666521,
          0.04166826,
          0.008368675,
          0.0013821395);

  private static final Coefficients EXP_F64 =
      fitted(
          "fit '(expm1(x)-x)/x^2' --range -0.3467:0.3467 --degree 9"
              + " --weight 'x^2/exp(x)' --type f64",
          0.5000000000000011,
          0.1666666666666642,
          0.04166666666652815,
          0.008333333333492482,
          0.0013888888943904033,
          0.00019841269507808387,
          2.480149295978895e-5,
          2.755758728517632e-6,
          2.763026752394815e-7,
          2.499929263599654e-8);

  private static final Coefficients EXPM1_F32 =
      fitted(
          "fit '(expm1(x)-x-x^2/2)/x^3' --range -0.3467:0.3467 --degree 4"
              + " --weight 'x^3/expm1(x)' --type f32",
          0.16666666,
          0.041666485,
          0.008333571,
          0.0013933006,
          0.0001973901);

  private static final Coefficients EXPM1_F64 =
      fitted(
          "fit '(expm1(x)-x-x^2/2)/x^3' --range -0.3467:0.3467 --degree 9"
              + " --weight 'x^3/expm1(x)' --type f64",
          0.16666666666666677,
          0.04166666666666658,
          0.00833333333332168,
          0.001388888888894152,
          0.00019841269885663535,
          2.4801587198912184e-5,
          2.7557244868768593e-6,
          2.7557387709091496e-7,
          2.5108766947556926e-8,
          2.087837416842042e-9);

  private static final Coefficients TANH_F32 =
      fitted(
          "fit '(tanh(x)-x)/x^3' --range 0:0.75 --form even --degree 10"
              + " --weight 'x^3/tanh(x)' --type f32",
          -0.33333316,
          0.13332717,
          -0.053894166,
          0.02145621,
          -0.0076629627,
          0.0017399183);

  private static final Coefficients TANH_F64 =
      fitted(
          "fit '(tanh(x)-x)/x^3' --range 0:0.75 --form even --degree 24"
              + " --weight 'x^3/tanh(x)' --type f64",
          -0.3333333333333327,
          0.13333333333324218,
          -0.053968253963726225,
          0.021869488422954306,
          -0.008863233856231764,
          0.0035921120743691746,
          -0.0014557310100229571,
          0.0005895588080729781,
          -0.00023761863079486186,
          9.344079249042677e-5,
          -3.3614982200811955e-5,
          9.491265260748623e-6,
          -1.4853895877586093e-6);

  private ExpFamily() {}

  /** Within 1 ulp. */
  static Term exp(Term x) {
    return ExpReduction.power(x, Base.E, x.pick(EXP_F32, EXP_F64));
  }

  /** Within 1 ulp, and exact at whole numbers. */
  static Term exp2(Term x) {
    return ExpReduction.power(x, Base.TWO, x.pick(EXP_F32, EXP_F64));
  }

  /**
   * With s = 2^(k - 1), which cannot overflow, expm1(x) / 2 = (s - 1/2) + s expm1(r). The terms may
   * cancel, so the heads are summed exactly. Within 1 ulp. A tiny x or a NaN is its own result.
   */
  static Term expm1(Term x) {
    ExpReduction reduced = ExpReduction.of(atLeast(atMost(x, x.pick(89, 710)), -40), Base.E);
    TwoTerm m = expm1(reduced.r());
    Term s = twoToThe(reduced.k().sub(1));
    TwoTerm whole = TwoTerm.fastDifference(s, x.like(0.5));
    TwoTerm half = TwoTerm.fastSum(whole.hi(), s, m.hi()).plusSmall(s.mulAdd(m.lo(), whole.lo()));
    return select(abs(x).gt(Math.scalb(0.5, -x.format().precision())), half.rounded().mul(2), x);
  }

  /** r + r^2 / 2 + r^3 P(r), of which only the last term has an error that counts. */
  private static TwoTerm expm1(TwoTerm r) {
    Term near = r.rounded().called("r");
    TwoTerm square = TwoTerm.roughSquare(r.hi()).plusProduct(r.lo(), r.hi().add(near));
    Term cube = near.mul(near).mul(near);
    Term small = square.lo().mulAdd(0.5, r.lo());
    return TwoTerm.fastSum(r.hi(), square.hi(), near.like(0.5))
        .plusSmall(small)
        .plusProduct(cube, near.pick(EXPM1_F32, EXPM1_F64).at(near));
  }

  /**
   * With a = |x|, tanh(a) = a + a^3 P(a^2) up to 3/4, and 1 - 2 / (e^(2 a) + 1) above, which cannot
   * pass 1. Within 1.5 ulp.
   */
  static Term tanh(Term x) {
    Term a = abs(x);
    Term square = a.mul(a);
    Term near = square.mul(a).mulAdd(a.pick(TANH_F32, TANH_F64).at(square), a);
    ExpReduction reduced = ExpReduction.of(atMost(a.add(a), 40), Base.E);
    Term one = a.like(1);
    Term sum = reduced.significand(a.pick(EXP_F32, EXP_F64)).mulAdd(twoToThe(reduced.k()), one);
    return copySign(select(a.gt(0.75), one.sub(a.like(2).div(sum)), near), x);
  }

  /**
   * With e = exp(-|x|), which cannot overflow, 1 / (1 + e) or e / (1 + e), less what the rounding
   * of the sum added. Within 2.5 ulp, subnormal results included.
   */
  static Term logistic(Term x) {
    Term e = exp(abs(x).neg());
    TwoTerm sum = TwoTerm.fastSum(x.like(1), e);
    Term quotient = select(x.lt(0), e, x.like(1)).div(sum.hi());
    return quotient.mulAdd(sum.lo().neg(), quotient);
  }
}
