package org.ulpgate.interpreter.lowering.portable;

import static org.ulpgate.interpreter.lowering.Term.abs;
import static org.ulpgate.interpreter.lowering.Term.roundEven;
import static org.ulpgate.interpreter.lowering.Term.select;
import static org.ulpgate.interpreter.lowering.parts.Coefficients.fitted;

import org.ulpgate.interpreter.lowering.Term;
import org.ulpgate.interpreter.lowering.parts.Coefficients;
import org.ulpgate.interpreter.lowering.parts.Exponents;
import org.ulpgate.interpreter.lowering.parts.Formulas;
import org.ulpgate.interpreter.lowering.parts.LogReduction;

/** The cube root. */
final class CubeRoot {
  private static final Coefficients CBRT_F32 =
      fitted(
          "fit 'cbrt(1+x)' --range -0.293:0.4143 --degree 4 --type f32",
          1.0000005,
          0.3332105,
          -0.11143601,
          0.06589116,
          -0.03850735);

  private static final Coefficients CBRT_F64 =
      fitted(
          "fit 'cbrt(1+x)' --range -0.293:0.4143 --degree 9 --type f64",
          0.9999999998597664,
          0.33333331845719594,
          -0.11111105361001744,
          0.0617303967440116,
          -0.04115727212097009,
          0.03010685232949889,
          -0.023297453118917497,
          0.01990054832739485,
          -0.018350197328448115,
          0.010745103378771992);

  private CubeRoot() {}

  /**
   * With |x| = 2^(3 q + i) (1 + f), the guess 2^q 2^(i/3) P(f) has over half the precision, and one
   * of Newton's steps gives the rest. Within 1.5 ulp. Zeros, infinities and NaN stay as they are.
   */
  static Term cbrt(Term x) {
    Term a = abs(x);
    LogReduction reduced = LogReduction.of(a);
    Term q = roundEven(reduced.k().mul(1.0 / 3));
    Term i = q.mulAdd(-3, reduced.k());
    // The parabola that meets 2^(i/3) at -1, 0 and 1.
    double up = StrictMath.cbrt(2);
    Term third = Formulas.horner(i, 1, (up - 1 / up) / 2, (up + 1 / up) / 2 - 1);
    Term guess = x.pick(CBRT_F32, CBRT_F64).at(reduced.f()).mul(third.mul(Exponents.twoToThe(q)));
    Term root = a.div(guess.mul(guess)).sub(guess).mulAdd(1.0 / 3, guess);
    return select(a.add(a).gt(a), Formulas.copySign(root, x), x);
  }
}
