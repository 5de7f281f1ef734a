package org.ulpgate.interpreter.lowering.fold;

import static org.ulpgate.interpreter.kernel.Expr.select;

import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.kernel.Expr;

/**
 * The classic folds of ceildivsi and floordivsi. They reduce to positive operands and give up on
 * overflow, but each step overwrites the one overflow flag, so only the last step's counts.
 */
final class FlaggedDivision {
  private Expr overflow = Expr.bool(false);

  private FlaggedDivision() {}

  /** Takes the branch for the signs of dividend and divisor: + +, + -, - + or - -. */
  static Value fold(RuleMatch m, boolean ceil) {
    Expr zero = m.c(0).like(0);
    Expr value = zero;
    Expr overflow = Expr.bool(false);
    for (int signs = 0; signs < 4; signs++) {
      boolean left = signs < 2;
      boolean right = signs % 2 == 0;
      FlaggedDivision f = new FlaggedDivision();
      Expr a = left ? m.c(0) : f.negate(m.c(0));
      Expr b = right ? m.c(1) : f.negate(m.c(1));
      Expr size = ceil == (left == right) ? f.ceilPositive(a, b) : f.divide(a, b);
      Expr taken = hasSign(m.c(0), left).and(hasSign(m.c(1), right));
      value = select(taken, left == right ? size : f.negate(size), value);
      overflow = select(taken, f.overflow, overflow);
    }
    m.require(m.c(1).ne(zero).and(overflow.not()));
    return m.constant(value);
  }

  private static Expr hasSign(Expr x, boolean positive) {
    return positive ? x.gt(x.like(0)) : x.lt(x.like(0));
  }

  /** {@code (a - 1) / b + 1}. */
  private Expr ceilPositive(Expr a, Expr b) {
    Expr one = a.like(1);
    return add(divide(subtract(a, one), b), one);
  }

  private Expr negate(Expr x) {
    return subtract(x.like(0), x);
  }

  private Expr add(Expr a, Expr b) {
    Expr sum = a.add(b);
    overflow = sum.lt(a).ne(hasSign(b, false));
    return sum;
  }

  private Expr subtract(Expr a, Expr b) {
    Expr difference = a.sub(b);
    overflow = difference.gt(a).ne(hasSign(b, false));
    return difference;
  }

  private Expr divide(Expr a, Expr b) {
    overflow = a.eq(a.likeBits(1L << (a.type().width() - 1))).and(b.eq(b.like(-1)));
    return a.div(b);
  }
}
