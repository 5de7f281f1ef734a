package org.ulpgate.interpreter.kernel;

import java.util.List;

/** Logic on i1 expressions that leaves no step behind where an operand settles the outcome. */
public final class Conditions {
  public static final Expr NEVER = Expr.bool(false);

  private Conditions() {}

  public static boolean isNever(Expr condition) {
    return condition.isConstant() && condition.operation().constant() == 0;
  }

  public static Expr or(Expr a, Expr b) {
    if (a.isConstant()) {
      return isNever(a) ? b : a;
    }
    return b.isConstant() ? or(b, a) : a.or(b);
  }

  public static Expr and(Expr a, Expr b) {
    if (a.isConstant()) {
      return isNever(a) ? a : b;
    }
    return b.isConstant() ? and(b, a) : a.and(b);
  }

  public static Expr select(Expr condition, Expr whenTrue, Expr whenFalse) {
    return isNever(whenTrue) && isNever(whenFalse)
        ? NEVER
        : Expr.select(condition, whenTrue, whenFalse);
  }

  /** A kernel of conditions, in which those that constants settle are constants. */
  public static Kernel kernel(List<Expr> inputs, List<Expr> conditions) {
    return Kernel.of(inputs, conditions).folded().rewrite(Conditions::simplify).folded();
  }

  private static Expr simplify(Operation operation, List<Expr> x) {
    if (operation.type() != ScalarType.BOOL) {
      return Expr.of(operation, x);
    }
    return switch (operation.primitive()) {
      case AND -> and(x.get(0), x.get(1));
      case OR -> or(x.get(0), x.get(1));
      case SELECT -> select(x.get(0), x.get(1), x.get(2));
      default -> Expr.of(operation, x);
    };
  }
}
