package org.ulpgate.interpreter.compile;

import static org.ulpgate.interpreter.kernel.ScalarType.BOOL;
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

  static Kernel align(Kernel kernel) {
    return kernel.rewrite(new Masks()::align);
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
      return Expr.select(inLanes(type, condition), whenTrue, whenFalse);
    }
    // Reinterpreting the data is free; converting the mask is not.
    return Expr.select(condition, cast(whenTrue, lane), cast(whenFalse, lane)).bitcast(type);
  }

  private static Expr cast(Expr value, ScalarType type) {
    return value.isConstant() ? Expr.bits(type, value.operation().constant()) : value.bitcast(type);
  }

  private Expr logic(Primitive primitive, Expr left, Expr right) {
    ScalarType lane = laneType(left);
    return mask(left.apply(primitive, inLanes(lane, right)), lane);
  }

  private Expr not(Expr condition) {
    return mask(condition.xor(condition), laneType(condition));
  }

  private Expr inLanes(ScalarType wanted, Expr condition) {
    ScalarType lane = laneType(condition);
    if (lane == wanted) {
      return condition;
    }
    Expr flag = Expr.select(condition, Expr.bits(lane, 1), Expr.bits(lane, 0)).asInteger();
    if (lane.width() != wanted.width()) {
      flag = flag.to(Primitive.RESIZE_SIGNED, ScalarType.integer(wanted.width()));
    }
    // Shifted up, the flag is a normal float as well as a positive integer.
    Expr marked = flag.shiftLeft(wanted.width() - 2).bitcast(wanted);
    return mask(marked.gt(marked.likeBits(0)), wanted);
  }

  private Expr mask(Expr condition, ScalarType lane) {
    laneTypes.put(condition, lane);
    return condition;
  }

  private ScalarType laneType(Expr condition) {
    return Objects.requireNonNull(laneTypes.get(condition));
  }
}
