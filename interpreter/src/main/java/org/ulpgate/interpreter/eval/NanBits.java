package org.ulpgate.interpreter.eval;

import static org.ulpgate.interpreter.kernel.Expr.select;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Step;

/**
 * The NaNs that arithmetic may give. Their sign is open, and their payload is the canonical one or
 * an operand's, quieted. That matters only where a later step reads their bits.
 *
 * @param read the arithmetic steps whose bits are read, and may matter
 * @param payloads each rule that could make a difference, the usual one first
 */
record NanBits(List<Integer> read, List<Payload> payloads) {
  /** Past so many steps of analysis, each NaN that is read is taken to matter. */
  private static final long MAX_WORK = 10_000_000;

  /** A machine keeps to one rule. */
  enum Payload {
    CANONICAL,
    FIRST_OPERAND,
    LAST_OPERAND
  }

  /** Of the steps that lead to some outputs. */
  static NanBits in(Kernel kernel, List<Integer> outputs) {
    List<Integer> read = new ArrayList<>();
    BitSet needed = new BitSet();
    BitSet shown = new BitSet();

    outputs.forEach(needed::set);
    for (int i = needed.length() - 1; i >= 0; i = needed.previousSetBit(i - 1)) {
      Step step = kernel.step(i);
      if (shown.get(i) && step.primitive().isArithmetic() && step.type().format().hasNaN()) {
        read.add(i);
      }
      for (int k = 0; k < step.arity(); k++) {
        needed.set(step.operand(k));
        if (reads(step, k) || (shown.get(i) && movesBits(step.primitive()))) {
          shown.set(step.operand(k));
        }
      }
    }
    boolean isSmall = (long) read.size() * kernel.steps().size() < MAX_WORK;
    read.removeIf(step -> isSmall && !new NanFlow(kernel, step, true).reaches(outputs));
    boolean payloads =
        read.stream()
            .anyMatch(step -> !isSmall || new NanFlow(kernel, step, false).reaches(outputs));
    return new NanBits(read, payloads ? List.of(Payload.values()) : List.of(Payload.CANONICAL));
  }

  static boolean reads(Step step, int operand) {
    return step.primitive() == Primitive.COPY_SIGN
        ? operand == 1
        : step.primitive() == Primitive.BITCAST && step.operation().operandType().isFloat();
  }

  private static boolean movesBits(Primitive primitive) {
    return switch (primitive) {
      case SELECT, NEGATE, ABS, COPY_SIGN -> true;
      default -> false;
    };
  }

  /** A step's value with the bits that its NaN has, given operands that have theirs. */
  static Expr of(Expr value, List<Expr> operands, Payload payload, boolean negated) {
    Primitive primitive = value.operation().primitive();
    if (movesBits(primitive)) {
      return Expr.of(value.operation(), operands);
    }
    if (!primitive.isArithmetic() || (payload == Payload.CANONICAL && !negated)) {
      return value;
    }
    Expr nan = value;
    for (int k = 0; payload != Payload.CANONICAL && k < operands.size(); k++) {
      Expr x = operands.get(payload == Payload.LAST_OPERAND ? k : operands.size() - 1 - k);
      if (x.type().format().isIeee() && value.type().format().isIeee()) {
        nan = select(x.isNaN(), quieted(x, value.type()), nan);
      }
    }
    return select(value.isNaN(), negated ? nan.neg() : nan, value);
  }

  /** A conversion keeps the sign and the leading bits of the payload. */
  private static Expr quieted(Expr nan, ScalarType type) {
    if (nan.type() == type) {
      return nan.asInteger().or(nan.asInteger().likeBits(type.format().nanBits())).bitcast(type);
    }
    ScalarType wide = ScalarType.integer(Math.max(nan.type().width(), type.width()));
    int gained = type.format().fractionBits() - nan.type().format().fractionBits();
    Expr bits = nan.abs().asInteger().resize(wide);
    Expr moved = gained >= 0 ? bits.shiftLeft(gained) : bits.shiftRightUnsigned(-gained);
    Expr payload = moved.and(moved.likeBits((1L << type.format().fractionBits()) - 1));
    Expr positive =
        payload
            .or(payload.likeBits(type.format().nanBits()))
            .resize(ScalarType.integer(type.width()));
    Expr negative = nan.asInteger().lt(nan.asInteger().like(0));
    return select(negative, positive.bitcast(type).neg(), positive.bitcast(type));
  }
}
