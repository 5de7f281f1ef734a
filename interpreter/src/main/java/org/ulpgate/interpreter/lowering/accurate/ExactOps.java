package org.ulpgate.interpreter.lowering.accurate;

import static org.ulpgate.interpreter.lowering.Lowering.declineIf;
import static org.ulpgate.interpreter.lowering.Term.abs;
import static org.ulpgate.interpreter.lowering.Term.complex;
import static org.ulpgate.interpreter.lowering.Term.imag;
import static org.ulpgate.interpreter.lowering.Term.real;
import static org.ulpgate.interpreter.lowering.Term.select;

import java.util.function.UnaryOperator;
import org.ulpgate.interpreter.lowering.Term;

/** The ops that StableHLO can spell in any type, with no approximation. */
final class ExactOps {
  private ExactOps() {}

  /** (a + bi)^2 = (a - b)(a + b) + 2 a b i, where a factor of 0 is 0 even beside an overflow. */
  static Term square(Term z) {
    if (!z.element().isComplex()) {
      return z.mul(z);
    }
    Term a = real(z);
    Term b = imag(z);
    Term re = select(abs(a).sub(abs(b)).eq(0), a.like(0), a.sub(b).mul(a.add(b)));
    return complex(re, a.mul(b).mul(2));
  }

  /**
   * One step of the bit pattern; from zero, the least number on y's side. Equal operands give y.
   */
  static Term nextAfter(Term x, Term y) {
    declineIf(!x.format().isIeee(), x.element() + " is not laid out as IEEE 754's types are");
    Term bits = x.bits();
    Term grows = x.lt(y).xor(x.lt(0));
    Term stepped = bits.add(select(grows, bits.like(1), bits.like(-1))).bitcast(x.element());
    Term least = x.like(x.format().minPositive());
    Term next = select(x.eq(0), select(x.lt(y), least, least.neg()), stepped);
    return select(x.isNaN().or(y.isNaN()), x.add(y), select(x.eq(y), y, next));
  }

  /** Long multiplication in half words, so that no wider type is needed. */
  static Term multiplyHigh(Term a, Term b) {
    int half = a.element().width() / 2;
    declineIf(2 * half != a.element().width(), a.element() + " has no half words");
    Term mask = a.likeBits((1L << half) - 1);
    UnaryOperator<Term> high =
        x -> a.element().isUnsigned() ? x.shiftRightUnsigned(half) : x.shiftRight(half);
    Term lowest = a.and(mask).mul(b.and(mask));
    Term first = high.apply(a).mul(b.and(mask)).add(lowest.shiftRightUnsigned(half));
    Term second = a.and(mask).mul(high.apply(b)).add(first.and(mask));
    return high.apply(a).mul(high.apply(b)).add(high.apply(first)).add(high.apply(second));
  }
}
