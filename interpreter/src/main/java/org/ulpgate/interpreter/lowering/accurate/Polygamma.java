package org.ulpgate.interpreter.lowering.accurate;

import static org.ulpgate.interpreter.lowering.Term.abs;
import static org.ulpgate.interpreter.lowering.Term.exp;
import static org.ulpgate.interpreter.lowering.Term.log;
import static org.ulpgate.interpreter.lowering.Term.max;
import static org.ulpgate.interpreter.lowering.Term.min;
import static org.ulpgate.interpreter.lowering.Term.pow;
import static org.ulpgate.interpreter.lowering.Term.select;
import static org.ulpgate.interpreter.lowering.Term.sqrt;

import java.math.BigDecimal;
import org.ulpgate.interpreter.lowering.Term;
import org.ulpgate.interpreter.lowering.parts.TwoTerm;
import org.ulpgate.numerics.format.FloatFormat;

/**
 * polygamma(n, x) = (-1)^(n + 1) n! zeta(n + 1, x), and digamma at n = 0. It is NaN unless n is a
 * natural number. For x > 0 it is within 16 ulp up to n = 1e7 in f32 and 1e15 in f64, far past the
 * point where n! overflows and zeta underflows. Above n = 13, a value within that error of the
 * overflow threshold may land on its wrong side.
 */
final class Polygamma {
  private static final String E = "2.71828182845904523536028747135266250";

  /** Factorials up to here are exact in f32. */
  private static final int LAST_EXACT = 13;

  private Polygamma() {}

  static Term of(Term n, Term x) {
    Term sign = HurwitzZeta.minusOneTo(n).neg();
    HurwitzZeta zeta = new HurwitzZeta(n.add(1), x, sign);
    Term one = n.like(1);

    // Where zeta is the direct sum alone it may underflow, so n! joins its leading power.
    Term directOnly = x.gt(HurwitzZeta.LARGE_BASE).or(x.lt(0).and(zeta.periodic().eq(0)));
    Term base = select(directOnly, zeta.start(), one);
    // For a huge n, only an x near n / e has a result in range, and its terms fall as exp(-e k).
    Term sum =
        select(isHuge(n), n.like(-1 / StrictMath.expm1(-Math.E)).div(base), zeta.relativeSum());
    // Just above 1, zeta underflows only where n! has long been infinite.
    Term plain = select(x.gt(0), max(zeta.value(), n.like(n.format().minNormal())), zeta.value());
    Term magnitude =
        select(
            directOnly,
            timesFactorialOverPower(sum, n, base),
            timesFactorialOverPower(one, n, base).mul(plain));
    Term ofOrderZero = select(n.eq(0), Digamma.of(x), n.like(Double.NaN));
    return select(n.gt(0), magnitude.mul(sign).mul(overflow(n, x)), ofOrderZero);
  }

  /** factor n! / x^n for x >= 1, as root factor' root so that nothing leaves the range early. */
  private static Term timesFactorialOverPower(Term factor, Term n, Term x) {
    Term exact = n.like(1);
    double factorial = 1;
    for (int k = 2; k <= LAST_EXACT; k++) {
      factorial *= k;
      exact = select(n.eq(k), n.like(factorial), exact);
    }

    // Stirling: n! / x^n = sqrt(2 pi n) exp(remainder) (e x / n)^-n. The base needs two terms.
    TwoTerm base = eTimesRatio(x, n);
    Term drift = base.lo().div(base.hi());
    Term half = n.mul(-0.5);
    Term huge = isHuge(n);
    Term correction = LogGamma.stirlingRemainder(n).sub(select(huge, n.like(0), n.mul(drift)));
    Term stirling = sqrt(n).mul(Math.sqrt(2 * Math.PI)).mul(exp(correction));
    // For a huge n, the power of either term alone may be out of range.
    Term stirlingRoot =
        select(huge, exp(half.mul(log(base.hi()).add(drift))), pow(base.hi(), half));

    Term small = n.le(LAST_EXACT);
    Term root = select(small, pow(x, half), stirlingRoot).called("root");
    return root.mul(select(small, exact, stirling).mul(factor)).mul(root);
  }

  /** Infinity where a low order overflows beside zero, which two roundings could miss; else 1. */
  private static Term overflow(Term n, Term x) {
    Term least = n.like(0);
    double factorial = 1;
    for (int k = 1; k <= LAST_EXACT; k++) {
      factorial *= k;
      least = select(n.eq(k), n.like(leastFinite(factorial, k + 1, n.format())), least);
    }
    return select(abs(x).lt(least), n.like(Double.POSITIVE_INFINITY), n.like(1));
  }

  /** The least x at which factor / x^power rounds to a finite number, in exact arithmetic. */
  private static double leastFinite(double factor, int power, FloatFormat format) {
    double max = format.maxFinite();
    double halfStep = Math.scalb(1.0, Math.getExponent(max) - format.precision());
    BigDecimal threshold = new BigDecimal(max).add(new BigDecimal(halfStep));
    double estimate = StrictMath.pow(factor, 1.0 / power) / StrictMath.pow(max, 1.0 / power);
    long finite = format.encode(estimate * 1.001);
    long infinite = format.encode(estimate * 0.999);
    while (finite - infinite > 1) {
      long middle = (finite + infinite) >>> 1;
      BigDecimal x = new BigDecimal(format.decode(middle));
      if (x.pow(power).multiply(threshold).compareTo(new BigDecimal(factor)) > 0) {
        finite = middle;
      } else {
        infinite = middle;
      }
    }
    return format.decode(finite);
  }

  /** e x / n in two terms. */
  private static TwoTerm eTimesRatio(Term x, Term n) {
    // Halved, neither overflows when it is split.
    Term dividend = min(x, x.like(x.format().maxFinite())).mul(0.5);
    Term divisor = n.mul(0.5);
    Term ratio = dividend.div(divisor);
    TwoTerm back = TwoTerm.product(ratio, divisor);
    Term rest = dividend.sub(back.hi()).sub(back.lo()).div(divisor);
    return new TwoTerm(ratio, rest).mul(TwoTerm.constant(n, E)).normalized();
  }

  /** Whether n + 1 is no longer exact. */
  private static Term isHuge(Term n) {
    return n.ge(Math.scalb(1.0, n.format().precision()));
  }
}
