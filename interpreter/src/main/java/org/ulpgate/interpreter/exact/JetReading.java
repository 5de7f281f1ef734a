package org.ulpgate.interpreter.exact;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Operation;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.numerics.oracle.Jet;
import org.ulpgate.numerics.oracle.RealFunction;

/**
 * The exact reading as Taylor series, which gives any smooth source a polynomial with a bound. A
 * condition is the constant 0 or 1 where it is the same over the whole block, and else unknown.
 */
final class JetReading {
  private JetReading() {}

  /** The first output as a function of the one input. */
  static UnaryOperator<Jet> of(Kernel kernel) {
    return x -> kernel.interpret(List.of(x), JetReading::step).get(kernel.outputs().get(0));
  }

  /**
   * Respells softplus, {@code log(1 + exp(u))}, as {@code u + log1p(exp(-u))} for positive u. A jet
   * holds doubles, and would else overflow for nearly half of all inputs.
   */
  static Kernel withoutOverflow(Kernel kernel) {
    return kernel.rewrite(
        (op, operands) -> {
          Expr value = Expr.of(op, operands);
          Expr power =
              op.callee() == RealFunction.LOG1P
                  ? operands.get(0)
                  : op.callee() == RealFunction.LOG ? lessOne(operands.get(0)) : null;
          if (power == null || power.operation().callee() != RealFunction.EXP) {
            return value;
          }
          Expr u = power.operands().get(0);
          Expr rest = Expr.call(RealFunction.LOG1P, Expr.call(RealFunction.EXP, u.neg()));
          return Expr.select(u.gt(u.like(0)), u.add(rest), value);
        });
  }

  private static @Nullable Expr lessOne(Expr sum) {
    for (int k = 0; k < 2 && sum.operation().primitive() == Primitive.FLOAT_ADD; k++) {
      if (sum.operands().get(k).operation().equals(sum.like(1).operation())) {
        return sum.operands().get(1 - k);
      }
    }
    return null;
  }

  private static Jet step(Step step, List<Jet> x) {
    Operation op = step.operation();
    if (!op.operandType().isFloat()) {
      return op.type().width() == 1 && op.operandType().width() == 1 ? logic(op, x) : Jet.UNKNOWN;
    }
    if (!op.operandType().format().isIeee()) {
      return Jet.UNKNOWN;
    }
    return switch (op.primitive()) {
      case CONSTANT -> Jet.constant(op.decode(op.constant()));
      case CALL -> op.function().apply(x.toArray(new Jet[0]));
      case FLOAT_ADD -> x.get(0).add(x.get(1));
      case FLOAT_SUBTRACT -> x.get(0).subtract(x.get(1));
      case FLOAT_MULTIPLY -> x.get(0).multiply(x.get(1));
      case FLOAT_DIVIDE -> x.get(0).divide(x.get(1));
      case FMA -> x.get(0).multiply(x.get(1)).add(x.get(2));
      case SQRT -> x.get(0).sqrt();
      case NEGATE -> x.get(0).negate();
      case ABS -> x.get(0).abs();
      case SELECT -> choose(x.get(0), x.get(1), x.get(2));
      case MINIMUM -> choose(less(x.get(0), x.get(1)), x.get(0), x.get(1));
      case MAXIMUM -> choose(less(x.get(0), x.get(1)), x.get(1), x.get(0));
      case FLOAT_LESS, FLOAT_LESS_EQUAL -> less(x.get(0), x.get(1));
      case FLOAT_EQUAL -> equal(step, x.get(0), x.get(1));
      case COPY_SIGN ->
          choose(less(x.get(1), Jet.constant(0)), x.get(0).abs().negate(), x.get(0).abs());
      default -> Jet.UNKNOWN;
    };
  }

  private static Jet logic(Operation op, List<Jet> conditions) {
    if (conditions.stream().anyMatch(Jet::isUnknown)) {
      return Jet.UNKNOWN;
    }
    return Jet.constant(
        (double) op.apply(conditions.stream().mapToLong(jet -> (long) jet.lower()).toArray()));
  }

  private static Jet less(Jet a, Jet b) {
    return a.upper() < b.lower()
        ? Jet.constant(1)
        : a.lower() > b.upper() ? Jet.constant(0) : Jet.UNKNOWN;
  }

  private static Jet equal(Step step, Jet a, Jet b) {
    if (step.operand(0) == step.operand(1)) {
      return a.isUnknown() ? a : Jet.constant(1);
    }
    return less(a, b).isUnknown() ? Jet.UNKNOWN : Jet.constant(0);
  }

  private static Jet choose(Jet condition, Jet whenTrue, Jet whenFalse) {
    return condition.isUnknown() ? condition : condition.lower() > 0 ? whenTrue : whenFalse;
  }
}
