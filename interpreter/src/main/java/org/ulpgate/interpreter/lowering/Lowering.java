package org.ulpgate.interpreter.lowering;

import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;

/** Rewrites one op. The ops that it builds are lowered in turn. */
public interface Lowering {
  /**
   * The value that replaces the op's result, or null if the op is not of the kind that the lowering
   * is for.
   *
   * @throws Declined if the lowering should apply to this op and cannot
   */
  @Nullable Term apply(Op op, Builder builder, List<Term> operands);

  /** This lowering for the ops of its kind, and another for the rest. */
  default Lowering orElse(Lowering other) {
    return (op, builder, operands) -> {
      Term result = apply(op, builder, operands);
      return result != null ? result : other.apply(op, builder, operands);
    };
  }

  /** This lowering with no op that is repeated, constant or unused. */
  default Lowering tidied() {
    return (op, builder, operands) -> {
      Term result = apply(op, builder, operands);
      return result == null ? null : builder.tidied(result, operands.get(0));
    };
  }

  /** This formula for f32 and f64, which narrower floats reach through f32. */
  default Lowering throughF32() {
    return (op, builder, operands) -> {
      ElementType type = operands.get(0).element();
      declineIf(type.isComplex(), "its formula is for real types");
      if (type.equals(ElementType.F32) || type.equals(ElementType.F64)) {
        return apply(op, builder, operands);
      }
      Term[] wide = operands.stream().map(x -> x.convert(ElementType.F32)).toArray(Term[]::new);
      String name = Dialects.of(op).name();
      return builder.op(name, op.resultType().with(ElementType.F32), wide).convert(type);
    };
  }

  /** This lowering for a target that has a fused multiply-add. */
  default Lowering withFma() {
    return (op, builder, operands) -> {
      builder.useFma();
      return apply(op, builder, operands);
    };
  }

  /** The lowering of an op with one operand. */
  static Lowering unary(UnaryOperator<Term> formula) {
    return (op, builder, x) -> formula.apply(x.get(0));
  }

  static Lowering binary(BinaryOperator<Term> formula) {
    return (op, builder, x) -> formula.apply(x.get(0), x.get(1));
  }

  /** A lowering does not apply; the message says why. */
  final class Declined extends RuntimeException {
    public Declined(String reason) {
      super(reason, null, false, false);
    }
  }

  static void declineIf(boolean condition, String reason) {
    if (condition) {
      throw new Declined(reason);
    }
  }
}
