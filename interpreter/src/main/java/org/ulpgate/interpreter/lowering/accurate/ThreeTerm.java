package org.ulpgate.interpreter.lowering.accurate;

import static org.ulpgate.interpreter.lowering.Term.select;

import org.ulpgate.interpreter.lowering.Term;
import org.ulpgate.interpreter.lowering.parts.TwoTerm;

/**
 * A number as the unevaluated sum of three floats. That holds a sum of two products so closely that
 * a constant may cancel its first two terms and leave full precision.
 */
record ThreeTerm(Term hi, Term mid, Term lo) {
  /** Of two exact products; only the last term is rounded. */
  static ThreeTerm sum(TwoTerm a, TwoTerm b) {
    TwoTerm highs = TwoTerm.sum(a.hi(), b.hi());
    TwoTerm lows = TwoTerm.sum(a.lo(), b.lo());
    TwoTerm middle = TwoTerm.sum(highs.lo(), lows.hi());
    TwoTerm top = TwoTerm.sum(highs.hi(), middle.hi());
    return new ThreeTerm(top.hi(), top.lo(), middle.lo().add(lows.lo()));
  }

  /** This plus a float, within little more than half an ulp however much cancels. */
  Term plus(Term addend) {
    TwoTerm head = TwoTerm.sum(hi, addend).plusSmall(mid);
    return head.normalized().plusSmall(lo).rounded();
  }

  /** Whether the magnitude is at least a positive limit. */
  Term reaches(ThreeTerm limit) {
    ThreeTerm size = scaled(select(rounded().lt(0), hi.like(-1), hi.like(1)));
    TwoTerm middle = TwoTerm.difference(size.mid, limit.mid).plusSmall(size.lo.sub(limit.lo));
    return size.hi.sub(limit.hi).add(middle.hi()).add(middle.lo()).ge(0);
  }

  /** Times a power of two. */
  ThreeTerm scaled(Term factor) {
    return new ThreeTerm(hi.mul(factor), mid.mul(factor), lo.mul(factor));
  }

  Term rounded() {
    return hi.add(mid.add(lo));
  }
}
