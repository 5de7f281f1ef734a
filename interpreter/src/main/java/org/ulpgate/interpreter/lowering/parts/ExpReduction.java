package org.ulpgate.interpreter.lowering.parts;

import static org.ulpgate.interpreter.lowering.Term.roundEven;
import static org.ulpgate.interpreter.lowering.Term.select;
import static org.ulpgate.interpreter.lowering.parts.Formulas.atLeast;
import static org.ulpgate.interpreter.lowering.parts.Formulas.atMost;

import org.ulpgate.interpreter.lowering.Term;

/**
 * Cody and Waite's reduction for any base: b^x = 2^k e^r, with r within log(2) / 2 of 0.
 *
 * @param k a whole number, as a float
 */
public record ExpReduction(Term k, TwoTerm r) {
  /** For a finite x whose k has no more bits than the exponent field. */
  public static ExpReduction of(Term x, Base base) {
    // Adding a large constant and taking it off would round too, but XLA cancels the two.
    Term k = roundEven(x.mul(1 / base.logOfTwo().doubleValue())).called("k");
    TwoTerm step = TwoTerm.constant(x, base.logOfTwo().negate(), x.format().exponentBits());
    Term exact = k.mulAdd(step.hi(), x);
    if (base.isNatural()) {
      return new ExpReduction(k, new TwoTerm(exact, k.mul(step.lo())));
    }
    TwoTerm r = TwoTerm.roughProduct(exact, base.ln());
    Term missed = step.lo().mul(base.ln().doubleValue());
    return new ExpReduction(k, base.isTwo() ? r : r.plusProduct(k, missed));
  }

  /**
   * b^x for every x, subnormal results included. Its roundings cost under 1 ulp.
   *
   * @param fit as for {@link #significand}
   */
  public static Term power(Term x, Base base, Coefficients fit) {
    int pastUnderflow = x.format().precision() - x.format().minExponent() + 2;
    double limit = Math.abs(pastUnderflow * base.logOfTwo().doubleValue());
    ExpReduction reduced = of(atLeast(atMost(x, limit), -limit), base);
    return select(x.isNaN(), x, Exponents.timesTwoToThe(reduced.significand(fit), reduced.k));
  }

  /**
   * e^r = 1 + r + r^2 P(r). Only the last term sees r rounded.
   *
   * @param fit P, for (expm1(r) - r) / r^2
   */
  public Term significand(Coefficients fit) {
    Term near = r.rounded().called("r");
    return r.plusProduct(near.mul(near), fit.at(near)).rounded().add(1);
  }
}
