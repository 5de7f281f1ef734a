package org.ulpgate.conformance.strategy.smt;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Operation;
import org.ulpgate.interpreter.kernel.Primitive;

/**
 * The integer primitives as linear arithmetic, with what is not linear left open. Every run of a
 * kernel satisfies the query, so the abstraction can prove a claim but not refute it.
 *
 * <p>A value of n bits is a polynomial that equals it modulo 2^n. Multiplying polynomials out makes
 * the spellings of a product meet: a widened multiply, a high and a low half, or partial products
 * of halves. On bit vectors these are out of a solver's reach.
 */
final class Abstraction {
  private final LinearFacts facts = new LinearFacts();

  private Abstraction() {}

  /** Satisfied by each input for which a kernel's one output is true, and perhaps by others. */
  static Query encode(Kernel condition) {
    return new Abstraction().query(condition);
  }

  private Query query(Kernel condition) {
    List<Polynomial> inputs = new ArrayList<>();
    for (int i = 0; i < condition.inputCount(); i++) {
      BigInteger least = leastSigned(condition.step(i).type().width());
      inputs.add(facts.bounded(Query.inputName(i), least, least.not()));
    }
    List<Polynomial> values =
        condition.interpret(inputs, (step, x) -> facts.small(value(step.operation(), x)));
    facts.assume(isSet(condition.outputsOf(values).get(0)));
    return new Query(facts.text(), inputs.size(), false);
  }

  private Polynomial value(Operation operation, List<Polynomial> x) {
    int width = operation.operandType().width();
    Primitive primitive = operation.primitive();
    return switch (primitive) {
      case CONSTANT -> Polynomial.of(operation.type().signed(operation.constant()));
      case SELECT -> facts.select(unsigned(x.get(0), 1), x.get(1), x.get(2));
      case BITCAST, RESIZE_UNSIGNED, RESIZE_SIGNED ->
          operation.type().width() <= width
              ? x.get(0)
              : read(x.get(0), width, primitive == Primitive.RESIZE_SIGNED);
      case ADD -> x.get(0).plus(x.get(1));
      case SUBTRACT -> x.get(0).minus(x.get(1));
      case MULTIPLY -> facts.multiply(factor(x.get(0), width), factor(x.get(1), width));
      case MULTIPLY_HIGH_SIGNED -> multiplyHigh(x, width, true);
      case MULTIPLY_HIGH_UNSIGNED -> multiplyHigh(x, width, false);
      case DIVIDE_SIGNED -> divide(x, width, true).quotient();
      case DIVIDE_UNSIGNED -> divide(x, width, false).quotient();
      case REMAINDER_SIGNED -> divide(x, width, true).remainder();
      case REMAINDER_UNSIGNED -> divide(x, width, false).remainder();
      case AND, OR, XOR -> bitwise(primitive, x.get(0), x.get(1), width);
      case SHIFT_LEFT, SHIFT_RIGHT_UNSIGNED, SHIFT_RIGHT_SIGNED -> shift(primitive, x, width);
      case EQUAL -> facts.isZero(residue(x.get(0).minus(x.get(1)), width));
      case LESS_SIGNED -> less(x, width, true);
      case LESS_UNSIGNED -> less(x, width, false);
      default -> open(primitive, x, width);
    };
  }

  /** A number that is zero just where x is zero modulo {@code 2^width}. */
  private Polynomial residue(Polynomial x, int width) {
    return x.low().abs().max(x.high().abs()).bitLength() <= width ? x : read(x, width, true);
  }

  /** Keeps the bounds of repeated products from growing without end. */
  private Polynomial factor(Polynomial x, int width) {
    int bits = Math.max(x.low().bitLength(), x.high().bitLength());
    return bits > 4 * Long.SIZE ? read(x, width, true) : x;
  }

  private Polynomial multiplyHigh(List<Polynomial> x, int width, boolean signed) {
    return facts.shiftRight(
        facts.multiply(read(x.get(0), width, signed), read(x.get(1), width, signed)), width);
  }

  private Polynomial less(List<Polynomial> x, int width, boolean signed) {
    return facts.isNegative(read(x.get(0), width, signed).minus(read(x.get(1), width, signed)));
  }

  private record Division(Polynomial quotient, Polynomial remainder) {}

  /** Rounds toward zero. The quotient of the least number by -1 is not yet wrapped. */
  private Division divide(List<Polynomial> x, int width, boolean signed) {
    Polynomial a = facts.small(read(x.get(0), width, signed));
    Polynomial b = facts.small(read(x.get(1), width, signed));
    BigInteger most = a.low().abs().max(a.high().abs()).max(ONE);
    Polynomial quotient =
        facts.unknown(
            List.of(Primitive.DIVIDE_SIGNED, a.terms(), b.terms()),
            most.negate(),
            most,
            unknown -> facts.assume(isQuotient(unknown, a, b)));
    Polynomial remainder = a.minus(quotient.times(b));
    return new Division(quotient, remainder.within(a.low().min(ZERO), a.high().max(ZERO)));
  }

  private String isQuotient(Polynomial quotient, Polynomial dividend, Polynomial divisor) {
    String a = facts.term(dividend);
    String b = facts.term(divisor);
    String q = facts.term(quotient);
    String r = facts.term(dividend.minus(quotient.times(divisor)));
    return Smt.apply(
        "ite",
        Smt.apply("=", b, 0),
        Smt.apply("and", Smt.apply("=", q, ONE.negate()), Smt.apply("=", r, a)),
        Smt.apply(
            "and",
            Smt.apply("<", Smt.apply("abs", r), Smt.apply("abs", b)),
            Smt.apply("<=", Smt.apply("abs", q), Smt.apply("abs", a)),
            Smt.apply("or", Smt.apply("<=", 0, r, a), Smt.apply("<=", a, r, 0))));
  }

  private Polynomial shift(Primitive primitive, List<Polynomial> x, int width) {
    Polynomial amount = unsigned(x.get(1), width);
    if (!amount.isConstant()) {
      return open(primitive, x, width);
    }
    int bits = amount.low().min(BigInteger.valueOf(width)).intValueExact();
    return primitive == Primitive.SHIFT_LEFT
        ? x.get(0).shiftLeft(bits)
        : facts.shiftRight(read(x.get(0), width, primitive == Primitive.SHIFT_RIGHT_SIGNED), bits);
  }

  private Polynomial bitwise(Primitive primitive, Polynomial x, Polynomial y, int width) {
    if (width == 1 && !x.isConstant() && !y.isConstant()) {
      String connective =
          primitive == Primitive.AND ? "and" : primitive == Primitive.OR ? "or" : "xor";
      return facts.flag(Smt.apply(connective, isSet(x), isSet(y)));
    }
    Polynomial a = unsigned(x, width);
    Polynomial b = unsigned(y, width);
    Polynomial both = and(a, b, width);
    return primitive == Primitive.AND
        ? both
        : a.plus(b)
            .minus(both.shiftLeft(primitive == Primitive.OR ? 0 : 1))
            .within(ZERO, mask(a.high().max(b.high()).bitLength()));
  }

  /** The exact conjunction of two unsigned numbers. */
  private Polynomial and(Polynomial a, Polynomial b, int width) {
    if (a.isConstant() || b.isConstant()) {
      return a.isConstant() ? masked(b, a.low()) : masked(a, b.low());
    }
    if (a.isMultipleOfPower(b.high().bitLength()) || b.isMultipleOfPower(a.high().bitLength())) {
      return Polynomial.of(0);
    }
    return facts.unknown(
        List.of(Primitive.AND, a.terms(), b.terms(), width),
        ZERO,
        a.high().min(b.high()),
        both -> assumeConjunction(a, b, both, width));
  }

  /** Exact in the sign bit. The bounds on the other bits are exact for a mask of 0 or -1. */
  private void assumeConjunction(Polynomial a, Polynomial b, Polynomial both, int width) {
    List<Polynomial> all = List.of(a, b, both);
    List<String> whole = all.stream().map(facts::term).toList();
    List<String> lower = all.stream().map(x -> facts.term(unsigned(x, width - 1))).toList();
    List<String> sign = whole.stream().map(x -> Smt.apply(">", x, mask(width - 1))).toList();
    facts.assume(Smt.apply("=", sign.get(2), Smt.apply("and", sign.get(0), sign.get(1))));
    for (int i = 0; i < 2; i++) {
      facts.assume(Smt.apply("<=", lower.get(2), lower.get(i)));
    }
    String either = Smt.apply("-", Smt.apply("+", lower.get(0), lower.get(1)), lower.get(2));
    facts.assume(Smt.apply("<=", either, mask(width - 1)));
  }

  /** Sums the fields that a mask's runs of ones pick. */
  private Polynomial masked(Polynomial x, BigInteger mask) {
    if (mask.signum() == 0) {
      return Polynomial.of(0);
    }
    int start = mask.getLowestSetBit();
    int length = mask.shiftRight(start).not().getLowestSetBit();
    Polynomial field =
        facts
            .shiftRight(x, start)
            .minus(facts.shiftRight(x, start + length).shiftLeft(length))
            .within(ZERO, mask(length));
    return field.shiftLeft(start).plus(masked(x, mask.andNot(mask(start + length))));
  }

  /** A result of which nothing is known, but that like operands give a like result. */
  private Polynomial open(Primitive primitive, List<Polynomial> x, int width) {
    List<Object> key = List.of(primitive, width, x.stream().map(Polynomial::terms).toList());
    return facts.unknown(key, ZERO, mask(width), unknown -> {});
  }

  private String isSet(Polynomial bit) {
    return Smt.apply("=", facts.term(unsigned(bit, 1)), 1);
  }

  private Polynomial unsigned(Polynomial x, int width) {
    return read(x, width, false);
  }

  /** The number that a value stands for. */
  private Polynomial read(Polynomial x, int width, boolean signed) {
    return facts.wrap(x, width, signed ? leastSigned(width) : ZERO);
  }

  private static BigInteger leastSigned(int width) {
    return ONE.shiftLeft(width - 1).negate();
  }

  private static BigInteger mask(int width) {
    return ONE.shiftLeft(width).subtract(ONE);
  }
}
