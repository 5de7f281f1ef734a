package org.ulpgate.interpreter.lowering.portable;

import static org.ulpgate.interpreter.lowering.Term.select;
import static org.ulpgate.interpreter.lowering.parts.Coefficients.fitted;
import static org.ulpgate.interpreter.lowering.parts.LogReduction.overTwoToThe;

import org.ulpgate.interpreter.lowering.Term;
import org.ulpgate.interpreter.lowering.parts.Base;
import org.ulpgate.interpreter.lowering.parts.Coefficients;
import org.ulpgate.interpreter.lowering.parts.LogReduction;
import org.ulpgate.interpreter.lowering.parts.TwoTerm;

/** The logarithms. Each is within 1 ulp. */
final class Logarithms {
  private static final Coefficients LOG_F32 =
      fitted(
          "fit '(log1p(x)-x)/x^2' --range -0.293:0.4143 --degree 8"
              + " --weight 'x^2/log1p(x)' --type f32",
          -0.49999988,
          0.33333325,
          -0.250016,
          0.20002002,
          -0.16608754,
          0.14181149,
          -0.13244759,
          0.1290922,
          -0.07623618);

  private static final Coefficients LOG_F64 =
      fitted(
          "fit '(log1p(x)-x)/x^2' --range -0.293:0.4143 --degree 20"
              + " --weight 'x^2/log1p(x)' --type f64",
          -0.5,
          0.3333333333333353,
          -0.2499999999999833,
          0.19999999999933812,
          -0.16666666666998659,
          0.14285714294896004,
          -0.12499999977473487,
          0.11111110462768638,
          -0.10000000495515543,
          0.09090935101646182,
          -0.08333344832872797,
          0.07691685881297072,
          -0.07141986012914725,
          0.0667544661239543,
          -0.06270195125693245,
          0.05816158888563461,
          -0.05323342469003833,
          0.054188837392928235,
          -0.06286194220768948,
          0.057017645939311024,
          -0.02424560898919026);

  private Logarithms() {}

  static Term log(Term x) {
    return LogReduction.logarithm(x, Base.E, x.pick(LOG_F32, LOG_F64));
  }

  /** Exact at powers of two. */
  static Term log2(Term x) {
    return LogReduction.logarithm(x, Base.TWO, x.pick(LOG_F32, LOG_F64));
  }

  static Term log10(Term x) {
    return LogReduction.logarithm(x, Base.TEN, x.pick(LOG_F32, LOG_F64));
  }

  /**
   * The rounded 1 + x gives only k; f = (2^-k - 1) + x 2^-k. What that sum loses adds itself over 1
   * + f. Keeps the sign of a zero.
   */
  static Term log1p(Term x) {
    Term n = LogReduction.exponent(x.add(1));
    // 2^-k may be subnormal, but four times that is not.
    Term lessOne = overTwoToThe(x.like(4), n).mulAdd(0.25, x.like(-1));
    TwoTerm f = TwoTerm.fastSum(lessOne, overTwoToThe(x, n));
    LogReduction reduced = new LogReduction(n.convert(x.element()), f.hi().called("f"));
    TwoTerm log =
        reduced
            .logOfSignificand(x.pick(LOG_F32, LOG_F64))
            .plusProduct(f.lo(), x.like(1).sub(f.hi()));
    Term ordinary = x.lt(Double.POSITIVE_INFINITY).and(x.ne(0));
    Term usual = select(ordinary, reduced.withExponent(log, Base.E), x);
    return LogReduction.undefinedBelow(-1, x, usual);
  }
}
