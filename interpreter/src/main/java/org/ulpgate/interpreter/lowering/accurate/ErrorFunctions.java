package org.ulpgate.interpreter.lowering.accurate;

import static org.ulpgate.interpreter.lowering.Term.abs;
import static org.ulpgate.interpreter.lowering.Term.exp;
import static org.ulpgate.interpreter.lowering.Term.expm1;
import static org.ulpgate.interpreter.lowering.Term.log;
import static org.ulpgate.interpreter.lowering.Term.max;
import static org.ulpgate.interpreter.lowering.Term.min;
import static org.ulpgate.interpreter.lowering.Term.select;
import static org.ulpgate.interpreter.lowering.Term.sign;
import static org.ulpgate.interpreter.lowering.Term.sqrt;
import static org.ulpgate.interpreter.lowering.accurate.ErrorFunctionTables.ERFC_FAR_F32;
import static org.ulpgate.interpreter.lowering.accurate.ErrorFunctionTables.ERFC_FAR_F64;
import static org.ulpgate.interpreter.lowering.accurate.ErrorFunctionTables.ERF_FAR_F32;
import static org.ulpgate.interpreter.lowering.accurate.ErrorFunctionTables.ERF_FAR_F64;
import static org.ulpgate.interpreter.lowering.accurate.ErrorFunctionTables.ERF_NEAR_F32;
import static org.ulpgate.interpreter.lowering.accurate.ErrorFunctionTables.ERF_NEAR_F64;
import static org.ulpgate.interpreter.lowering.accurate.ErrorFunctionTables.INVERSE_FAR_F32;
import static org.ulpgate.interpreter.lowering.accurate.ErrorFunctionTables.INVERSE_FAR_F64;
import static org.ulpgate.interpreter.lowering.accurate.ErrorFunctionTables.INVERSE_NEAR_F32;
import static org.ulpgate.interpreter.lowering.accurate.ErrorFunctionTables.INVERSE_NEAR_F64;

import org.ulpgate.interpreter.lowering.Term;
import org.ulpgate.interpreter.lowering.parts.TwoTerm;

/**
 * The error function, its complement and its inverse. Each is an exact leading term plus a fitted
 * correction, so that the rounding errors of the fit count for only a share of the result.
 */
final class ErrorFunctions {
  /** Keeps the remainder of erfc's division normal wherever the quotient is. */
  private static final double HEADROOM = 0x1p64;

  private ErrorFunctions() {}

  /**
   * erf |x| = |x| + |x| P(x^2) below 7/8, and 1 - exp(Q(|x| - 7/8)) from there, which cannot pass
   * 1. Within 1.3 ulp. Keeps the sign of a zero, and gives 1 and -1 at the infinities.
   */
  static Term erf(Term x) {
    Term a = abs(x);
    Term near = scaledSum(a, erfCorrection(x), 8).mul(1.0 / 8);
    Term t = min(a, x.like(x.pick(4, 6))).sub(0.875);
    Term far = x.like(1).sub(exp(x.pick(ERF_FAR_F32, ERF_FAR_F64).at(t).called("log_erfc")));
    return sign(x).mul(select(a.lt(0.875), near, far));
  }

  /** 8 (erf(x) / x - 1) for |x| up to 7/8. */
  private static Term erfCorrection(Term x) {
    return x.pick(ERF_NEAR_F32, ERF_NEAR_F64).at(x.mul(x)).called("correction");
  }

  /**
   * a + a c / scale at that many times its size, lest the second term underflow before the sum
   * does. The scale is a power of two that lifts |c| above 1 near 0.
   */
  private static Term scaledSum(Term a, Term c, double scale) {
    return a.mul(scale).add(a.mul(c));
  }

  /** What is within a step of the least normal number becomes that, lest a machine flush it. */
  private static Term sixteenth(Term sum) {
    double least = 16 * sum.format().minNormal();
    Term close = sum.ge(least - 16 * sum.format().minPositive());
    return select(close, max(sum, sum.like(least)), sum).mul(1.0 / 16);
  }

  /**
   * erfc x = (1 - x) - x P(x^2) for |x| below 3/4, with erf's P; beyond, the tail or 2 less the
   * tail. Within 3 ulp, subnormal results included. Gives 0 and 2 at the infinities.
   */
  static Term erfc(Term x) {
    Term a = abs(x);
    Term near = x.like(1).sub(x).sub(x.mul(0.125).mul(erfCorrection(x)));
    Term tail = erfcTail(min(a, x.like(x.pick(10.25, 27.5)))).called("tail");
    return select(a.lt(0.75), near, select(x.lt(0), x.like(2).sub(tail), tail));
  }

  /**
   * erfc a = exp(-a^2) / (2a - t/4 + R(t)) with t = a - 3/4; the line is near the asymptote, so R
   * is small. The exponential gets only the exact head of a^2, since it would magnify a rounding
   * a^2 times; the rest of the square goes into the divisor.
   */
  private static Term erfcTail(Term a) {
    TwoTerm square = TwoTerm.roughSquare(a);
    Term t = a.sub(0.75);
    TwoTerm line = TwoTerm.fastDifference(a.add(a), t.mul(0.25));
    TwoTerm plain = line.plusSmall(a.pick(ERFC_FAR_F32, ERFC_FAR_F64).at(t));
    TwoTerm divisor = plain.plusSmall(plain.rounded().mul(expm1(square.lo())));
    return quotient(exp(square.hi().neg()).mul(HEADROOM), divisor).mul(1 / HEADROOM);
  }

  /**
   * n / d with one rounding that counts. The first guess and the head of d are cut to half the
   * precision, so that their product, and with it the remainder, is exact.
   */
  private static Term quotient(Term n, TwoTerm d) {
    Term whole = d.rounded();
    Term head = TwoTerm.split(whole).hi();
    Term tail = d.hi().sub(head).add(d.lo());
    Term guess = TwoTerm.split(n.div(whole)).hi();
    return guess.add(n.sub(guess.mul(head)).sub(guess.mul(tail)).div(whole));
  }

  /**
   * erf_inv |x| = |x| + |x| P(x^2) below 3/4. From there it is s + S(s - 1) with s^2 = -log(1 -
   * |x|), where 1 - |x| is exact and the root's rounding is made good. Within 3 ulp. Keeps the sign
   * of a zero; infinite at 1 and -1, and NaN beyond.
   */
  static Term erfInv(Term x) {
    Term a = abs(x);
    Term near =
        sixteenth(scaledSum(a, x.pick(INVERSE_NEAR_F32, INVERSE_NEAR_F64).at(x.mul(x)), 16));
    Term w = log(x.like(1).sub(a)).neg();
    Term s = sqrt(w);
    Term head = TwoTerm.split(s).hi();
    Term tail = w.sub(head.mul(head)).div(s.add(head));
    Term far = head.add(tail.add(x.pick(INVERSE_FAR_F32, INVERSE_FAR_F64).at(s.sub(1))));
    return sign(x).mul(select(a.lt(0.75), near, select(a.eq(1), w, far)));
  }
}
