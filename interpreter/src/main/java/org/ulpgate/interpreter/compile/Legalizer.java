package org.ulpgate.interpreter.compile;

import static org.ulpgate.interpreter.kernel.Expr.select;
import static org.ulpgate.interpreter.kernel.ScalarType.BOOL;
import static org.ulpgate.interpreter.kernel.ScalarType.F32;
import static org.ulpgate.interpreter.kernel.ScalarType.F64;
import static org.ulpgate.interpreter.kernel.ScalarType.I32;
import static org.ulpgate.interpreter.kernel.ScalarType.I64;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Operation;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Step;

/**
 * Spells primitives in the types and operations that vector units have. Legal types are f32, f64,
 * i32, i64 and conditions; any other value is carried as its bit pattern in an i32 or i64.
 */
final class Legalizer {
  private static final Map<Operation, Integer> SIZES = new ConcurrentHashMap<>();

  private Legalizer() {}

  /** Whether an operation has a vector form. The others run lane by lane. */
  static boolean accepts(Operation op) {
    if (isUnsignedFloat(op.type()) || isUnsignedFloat(op.operandType())) {
      return op.primitive() == Primitive.SELECT || op.primitive() == Primitive.BITCAST;
    }
    return switch (op.primitive()) {
      case CALL,
          FLOAT_REMAINDER,
          DIVIDE_SIGNED,
          DIVIDE_UNSIGNED,
          REMAINDER_SIGNED,
          REMAINDER_UNSIGNED ->
          false;
      case FMA -> !isNarrowFloat(op.type());
      case MULTIPLY_HIGH_SIGNED, MULTIPLY_HIGH_UNSIGNED -> !op.operandType().isWide();
      default -> true;
    };
  }

  /** How many legal steps a step becomes. */
  static int size(Step step) {
    return SIZES.computeIfAbsent(
        step.operation(),
        op -> {
          List<Expr> operands = new ArrayList<>();
          for (int k = 0; k < step.arity(); k++) {
            boolean isCondition = op.primitive() == Primitive.SELECT && k == 0;
            operands.add(Expr.input(constant(isCondition ? BOOL : op.operandType(), 0).type()));
          }
          List<Step> steps = Kernel.of(operands, List.of(legalize(op, operands, false))).steps();
          return (int) steps.stream().filter(legal -> legal.arity() > 0).count();
        });
  }

  static boolean isNarrowFloat(ScalarType type) {
    return type.isFloat() && type.width() < Integer.SIZE;
  }

  private static boolean isUnsignedFloat(ScalarType type) {
    return type.isFloat() && !type.format().isSigned();
  }

  /** The type of a column's elements. */
  static ScalarType stored(ScalarType type) {
    return type.isWide() ? I64 : I32;
  }

  /** The legal value that a column's element stands for. */
  static Expr load(ScalarType type, Expr element) {
    if (type == BOOL) {
      return element.gt(element.like(0));
    }
    return type == F32 || type == F64 ? element.bitcast(type) : element;
  }

  /** The inverse of {@link #load}. */
  static Expr store(Expr value) {
    return value.type() == BOOL
        ? select(value, Expr.bits(I32, 1), Expr.bits(I32, 0))
        : value.asInteger();
  }

  static Expr constant(ScalarType type, long bits) {
    return Expr.bits(type == BOOL || type == F32 || type == F64 ? type : stored(type), bits);
  }

  static boolean is(Expr value, long bits) {
    return value.isConstant() && value.operation().constant() == bits;
  }

  /** A bitcast, which leaves a constant a constant. */
  static Expr cast(Expr value, ScalarType type) {
    return value.isConstant() ? Expr.bits(type, value.operation().constant()) : value.bitcast(type);
  }

  /**
   * An operation on legal operands.
   *
   * @param exactNaN whether a NaN result must be the canonical one; hardware gives others
   */
  static Expr legalize(Operation op, List<Expr> operands, boolean exactNaN) {
    Expr x = operands.get(0);
    ScalarType from = op.operandType();
    if (op.primitive().isArithmetic()) {
      List<Expr> values = operands.stream().map(operand -> widen(from, operand)).toList();
      Expr result = narrow(op.type(), FloatSteps.arithmetic(op, values));
      return exactNaN && result.type().isFloat()
          ? select(result.eq(result), result, result.like(Double.NaN))
          : result;
    }
    return switch (op.primitive()) {
      case SELECT -> select(x, operands.get(1), operands.get(2));
      case BITCAST -> load(op.type(), store(x));
      case ABS -> exactNaN && from == F32 ? FloatSteps.absOfBits(x) : FloatSteps.sign(op, operands);
      case NEGATE, COPY_SIGN -> FloatSteps.sign(op, operands);
      case FLOAT_LESS, FLOAT_LESS_EQUAL, FLOAT_EQUAL ->
          Expr.of(op.primitive(), BOOL, widen(from, x), widen(from, operands.get(1)));
      case FROM_SIGNED, FROM_UNSIGNED -> narrow(op.type(), FloatSteps.fromInteger(op, store(x)));
      case TO_SIGNED, TO_UNSIGNED -> load(op.type(), FloatSteps.toInteger(op, widen(from, x)));
      case AND, OR, XOR -> x.apply(op.primitive(), operands.get(1));
      default -> {
        Expr result = IntegerSteps.compute(op, operands.stream().map(Legalizer::store).toList());
        yield result.type() == BOOL ? result : load(op.type(), result);
      }
    };
  }

  /** The value of a float as an f32 or f64. */
  private static Expr widen(ScalarType type, Expr value) {
    return isNarrowFloat(type) ? NarrowFloats.decode(type.format(), value) : value;
  }

  /** Rounds an f32 or f64 to any format. */
  private static Expr narrow(ScalarType type, Expr value) {
    return isNarrowFloat(type) ? NarrowFloats.encode(type.format(), value) : value.convert(type);
  }
}
