package org.ulpgate.interpreter.compile;

import static org.ulpgate.interpreter.compile.Legalizer.cast;
import static org.ulpgate.interpreter.compile.Legalizer.is;
import static org.ulpgate.interpreter.kernel.ScalarType.BOOL;
import static org.ulpgate.interpreter.kernel.ScalarType.F64;
import static org.ulpgate.interpreter.kernel.ScalarType.I32;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Operation;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.ScalarType;

/**
 * Makes conditions fit the Vector API, where a mask belongs to the lane type that was compared and
 * JDK 17 has no quick cast between masks. Afterwards every condition comes from comparisons, and,
 * or and not (written as xor with itself), and is used only in its own lane type.
 */
final class Masks {
  private final IdentityHashMap<Expr, ScalarType> laneTypes = new IdentityHashMap<>();
  private final Expr always = mask(Expr.bits(I32, 0).lt(Expr.bits(I32, 1)), I32);

  private Masks() {}

  /** Each tally becomes an integer, 1 where its condition holds and 0 elsewhere. */
  static Kernel align(Kernel legal) {
    Masks masks = new Masks();
    return legal.rewrite(masks::align, masks::flag);
  }

  private Expr align(Operation operation, List<Expr> operands) {
    if (operation.primitive() == Primitive.SELECT) {
      return select(operands.get(0), operands.get(1), operands.get(2));
    }
    if (operation.type() != BOOL) {
      return Expr.of(operation, operands);
    }
    if (operation.primitive() == Primitive.CONSTANT) {
      return operation.constant() != 0 ? always : not(always);
    }
    if (operation.operandType() != BOOL) {
      return mask(Expr.of(operation, operands), operation.operandType());
    }
    Expr left = operands.get(0);
    Expr right = operands.get(1);
    if (operation.primitive() != Primitive.XOR) {
      return logic(operation.primitive(), left, right);
    }
    return right == always ? not(left) : select(left, not(right), right);
  }

  private Expr select(Expr condition, Expr whenTrue, Expr whenFalse) {
    ScalarType type = whenTrue.type();
    if (type == BOOL) {
      return logic(
          Primitive.OR,
          logic(Primitive.AND, condition, whenTrue),
          logic(Primitive.AND, not(condition), whenFalse));
    }
    ScalarType lane = laneType(condition);
    if (lane.width() != type.width()) {
      return !type.isFloat() && is(whenTrue, 1) && is(whenFalse, 0)
          ? flag(condition).to(Primitive.RESIZE_SIGNED, type)
          : Expr.select(inLanes(type, condition), whenTrue, whenFalse);
    }
    // Reinterpreting the data is free; converting the mask is not.
    return Expr.select(condition, cast(whenTrue, lane), cast(whenFalse, lane)).bitcast(type);
  }

  private Expr flag(Expr condition) {
    ScalarType type = ScalarType.integer(laneType(condition).width());
    return select(condition, Expr.bits(type, 1), Expr.bits(type, 0));
  }

  private Expr logic(Primitive primitive, Expr left, Expr right) {
    // A condition that was read from a column is the cheaper one to move.
    ScalarType lane = laneType(isPositiveI32(left) ? right : left);
    return mask(inLanes(lane, left).apply(primitive, inLanes(lane, right)), lane);
  }

  private Expr not(Expr condition) {
    return mask(condition.xor(condition), laneType(condition));
  }

  private Expr inLanes(ScalarType wanted, Expr condition) {
    ScalarType lane = laneType(condition);
    if (lane == wanted) {
      return condition;
    }
    Expr marked = isPositiveI32(condition) ? condition.operands().get(1) : flag(condition);
    if (marked.type().isWide() && wanted == F64) {
      // JDK 17 converts no i64 to f64. Shifted up, the flag is a normal float.
      marked = marked.shiftLeft(Long.SIZE - 2).bitcast(F64);
    } else if (wanted.isFloat()) {
      marked = IntegerSteps.inLanes(I32, marked).to(Primitive.FROM_SIGNED, wanted);
    } else {
      marked = IntegerSteps.inLanes(wanted, marked);
    }
    return mask(marked.gt(marked.likeBits(0)), wanted);
  }

  private static boolean isPositiveI32(Expr condition) {
    return condition.operation().primitive() == Primitive.LESS_SIGNED
        && condition.operation().operandType() == I32
        && is(condition.operands().get(0), 0);
  }

  private Expr mask(Expr condition, ScalarType lane) {
    laneTypes.put(condition, lane);
    return condition;
  }

  private ScalarType laneType(Expr condition) {
    return Objects.requireNonNull(laneTypes.get(condition));
  }
}
