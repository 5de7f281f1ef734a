package org.ulpgate.conformance.strategy.smt;

import java.util.List;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Operation;
import org.ulpgate.interpreter.kernel.Primitive;

/** Settles what needs no solver: constants, and comparisons of a step with itself. */
public final class Simplifier {
  private Simplifier() {}

  /** A kernel with the same run. */
  public static Kernel simplify(Kernel kernel) {
    Kernel simpler = kernel;
    int size;
    do {
      size = simpler.steps().size();
      simpler = simpler.rewrite(Simplifier::step).folded();
    } while (simpler.steps().size() < size);
    return simpler;
  }

  /** Whether a kernel's one output is the constant false. */
  public static boolean isFalse(Kernel condition) {
    Operation last = condition.step(condition.outputs().get(0)).operation();
    return last.primitive() == Primitive.CONSTANT && last.constant() == 0;
  }

  @SuppressWarnings("ReferenceEquality") // Each step of a kernel is one instance.
  private static Expr step(Operation operation, List<Expr> x) {
    Primitive primitive = operation.primitive();
    if (primitive == Primitive.EQUAL && x.get(0) == x.get(1)) {
      return Expr.bool(true);
    }
    if (primitive == Primitive.SELECT && x.get(1) == x.get(2)) {
      return x.get(1);
    }
    if (primitive == Primitive.AND || primitive == Primitive.OR) {
      long neutral = primitive == Primitive.AND ? operation.type().mask() : 0;
      for (int i = 0; i < 2; i++) {
        if (is(x.get(i), neutral)) {
          return x.get(1 - i);
        }
        if (is(x.get(i), neutral ^ operation.type().mask())) {
          return x.get(i);
        }
      }
    }
    return Expr.of(operation, x);
  }

  private static boolean is(Expr value, long bits) {
    return value.isConstant() && value.operation().constant() == bits;
  }
}
