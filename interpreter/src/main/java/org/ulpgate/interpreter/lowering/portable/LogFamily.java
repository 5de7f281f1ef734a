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
final class LogFamily {
  private static final Coefficients LOG_F32 =
      fitted(
          "fit '(log1p(x)-x+x^2/2)/x^3' --range -0.293:0.4143 --degree 7"
              + " --weight 'x^3/log1p(x)' --type f32",
          0.3333333,
          -0.25000823,
          0.20001246,
          -0.1662331,
          0.14201386,
          -0.13160354,
          0.12764056,
          -0.07636906);

  private static final Coefficients LOG_F64 =
      fitted(
          "fit '(log1p(x)-x+x^2/2)/x^3' --range -0.293:0.4143 --degree 18"
              + " --weight 'x^3/log1p(x)' --type f64",
          0.3333333333333314,
          -0.24999999999987907,
          0.20000000000066553,
          -0.16666666669841934,
          0.1428571428012735,
          -0.12499999690109177,
          0.11111111143755614,
          -0.10000015259552818,
          0.09090924115466995,
          -0.08332912440421036,
          0.0769152503113606,
          -0.07149450202034924,
          0.06684656597314742,
          -0.0619666233698517,
          0.05667901870713621,
          -0.05677305364361018,
          0.06504656673899945,
          -0.059842835319614096,
          0.0261649545709588);

  private LogFamily() {}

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
