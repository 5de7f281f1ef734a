package org.ulpgate.interpreter.lowering.fold;

import static org.ulpgate.interpreter.kernel.Expr.select;

import java.util.List;
import java.util.function.Function;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.kernel.Expr;

/**
 * The classic folds of ceildivsi and floordivsi. They reduce to positive operands and give up on
 * overflow, but each step overwrites the one overflow flag, so only the last step's counts.
 */
final class FlaggedDivision {
  private Expr overflow = Expr.bool(false);

  private FlaggedDivision() {}

  static Value ceil(Match m) {
    Expr a = m.c(0);
    Expr b = m.c(1);
    return bySigns(
        m,
        List.of(
            f -> f.ceilPositive(a, b),
            f -> f.negate(f.divide(a, f.negate(b))),
            f -> f.negate(f.divide(f.negate(a), b)),
            f -> f.ceilPositive(f.negate(a), f.negate(b))));
  }

  static Value floor(Match m) {
    Expr a = m.c(0);
    Expr b = m.c(1);
    return bySigns(
        m,
        List.of(
            f -> f.divide(a, b),
            f -> f.negate(f.ceilPositive(a, f.negate(b))),
            f -> f.negate(f.ceilPositive(f.negate(a), b)),
            f -> f.divide(f.negate(a), f.negate(b))));
  }

  /** Takes the branch for the signs of dividend and divisor: + +, + -, - + or - -. */
  private static Value bySigns(Match m, List<Function<FlaggedDivision, Expr>> branches) {
    Expr zero = m.c(0).like(0);
    Expr value = zero;
    Expr overflow = Expr.bool(false);
    for (int i = 0; i < branches.size(); i++) {
      Expr taken = hasSign(m.c(0), i < 2).and(hasSign(m.c(1), i % 2 == 0));
      FlaggedDivision steps = new FlaggedDivision();
      value = select(taken, branches.get(i).apply(steps), value);
      overflow = select(taken, steps.overflow, overflow);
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
