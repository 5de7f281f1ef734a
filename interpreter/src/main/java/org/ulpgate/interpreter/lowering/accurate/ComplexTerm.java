package org.ulpgate.interpreter.lowering.accurate;

import static org.ulpgate.interpreter.lowering.Term.abs;
import static org.ulpgate.interpreter.lowering.Term.max;

import org.ulpgate.interpreter.lowering.Term;
import org.ulpgate.interpreter.lowering.parts.Formulas;
import org.ulpgate.interpreter.lowering.parts.TwoTerm;

/** A complex value in a lowering, as its two real parts. */
record ComplexTerm(Term re, Term im) {
  static ComplexTerm of(Term z) {
    return new ComplexTerm(Term.real(z), Term.imag(z));
  }

  static ComplexTerm select(Term condition, ComplexTerm whenTrue, ComplexTerm whenFalse) {
    return new ComplexTerm(
        Term.select(condition, whenTrue.re, whenFalse.re),
        Term.select(condition, whenTrue.im, whenFalse.im));
  }

  Term joined() {
    return Term.complex(re, im);
  }

  ComplexTerm timesI() {
    return new ComplexTerm(im.neg(), re);
  }

  ComplexTerm overI() {
    return new ComplexTerm(im, re.neg());
  }

  ComplexTerm times(Term factor) {
    return new ComplexTerm(re.mul(factor), im.mul(factor));
  }

  /** As in Annex G: whether a part is infinite, even if the other is NaN. */
  Term isInfinite() {
    return Formulas.isInfinite(re).or(Formulas.isInfinite(im));
  }

  /** The size of the larger part; NaN if either is. */
  Term extent() {
    return max(abs(re), abs(im));
  }

  /** The square of the modulus, with three roundings. */
  Term norm() {
    return re.mul(re).add(im.mul(im));
  }

  /** The same, exactly. */
  ThreeTerm exactNorm() {
    return ThreeTerm.sum(TwoTerm.square(re), TwoTerm.square(im));
  }

  /**
   * Of three values, the first for a huge number, the second for a tiny one and the third for any
   * other. Times 2 to the power of minus or plus {@link #shift}, the first two have a norm in
   * range.
   */
  Term bySize(double huge, double tiny, double otherwise) {
    double limit = Math.scalb(1.0, re.pick(50, 400));
    Term unlessHuge = Term.select(extent().lt(1 / limit), re.like(tiny), re.like(otherwise));
    return Term.select(extent().gt(limit), re.like(huge), unlessHuge);
  }

  /** An even exponent; see {@link #bySize}. */
  int shift() {
    return re.pick(94, 766);
  }

  /** The power of two that brings the norm into range. */
  Term scale() {
    return bySize(Math.scalb(1.0, -shift()), Math.scalb(1.0, shift()), 1);
  }
}
