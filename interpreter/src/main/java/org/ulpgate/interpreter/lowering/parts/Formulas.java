package org.ulpgate.interpreter.lowering.parts;

import static org.ulpgate.interpreter.lowering.Term.abs;
import static org.ulpgate.interpreter.lowering.Term.select;

import java.util.Arrays;
import java.util.List;
import org.ulpgate.interpreter.lowering.Term;

/** Small formulas that many lowerings need. Op counts are given in brackets. */
public final class Formulas {
  private Formulas() {}

  /** c0 + x (c1 + x (c2 + ...)) [2 a degree]. */
  public static Term horner(Term x, double... coefficients) {
    return horner(x, Arrays.stream(coefficients).mapToObj(x::like).toList());
  }

  public static Term horner(Term x, List<Term> coefficients) {
    Term sum = coefficients.get(coefficients.size() - 1);
    for (int k = coefficients.size() - 2; k >= 0; k--) {
      sum = sum.mulAdd(x, coefficients.get(k));
    }
    return sum;
  }

  /** x, or the limit if x is above it or NaN; one instruction on x86, as no minimum op is [2]. */
  public static Term atMost(Term x, double limit) {
    return select(x.lt(limit), x, x.like(limit));
  }

  /** x, or the limit if x is below it or NaN [2]. */
  public static Term atLeast(Term x, double limit) {
    return select(x.gt(limit), x, x.like(limit));
  }

  /** Whether the sign bit is set, as it is in -0 [2]. */
  public static Term signBit(Term x) {
    return x.bits().lt(0);
  }

  /** C's copysign [5]. */
  public static Term copySign(Term magnitude, Term sign) {
    return timesSignOf(abs(magnitude), sign);
  }

  /** The value, negated where the sign bit of another is set [4]. */
  public static Term timesSignOf(Term value, Term sign) {
    return select(signBit(sign), value.neg(), value);
  }

  public static Term isInfinite(Term x) {
    return abs(x).eq(Double.POSITIVE_INFINITY);
  }
}
