package org.ulpgate.interpreter.dialect.arith;

import static org.ulpgate.interpreter.dialect.Domain.SIGNLESS;
import static org.ulpgate.interpreter.dialect.Elementwise.Exactness.EXACT;
import static org.ulpgate.interpreter.dialect.Elementwise.primitive;
import static org.ulpgate.interpreter.kernel.Expr.select;
import static org.ulpgate.interpreter.kernel.Primitive.AND;
import static org.ulpgate.interpreter.kernel.Primitive.DIVIDE_SIGNED;
import static org.ulpgate.interpreter.kernel.Primitive.DIVIDE_UNSIGNED;
import static org.ulpgate.interpreter.kernel.Primitive.MULTIPLY_HIGH_SIGNED;
import static org.ulpgate.interpreter.kernel.Primitive.MULTIPLY_HIGH_UNSIGNED;
import static org.ulpgate.interpreter.kernel.Primitive.OR;
import static org.ulpgate.interpreter.kernel.Primitive.REMAINDER_SIGNED;
import static org.ulpgate.interpreter.kernel.Primitive.REMAINDER_UNSIGNED;
import static org.ulpgate.interpreter.kernel.Primitive.SHIFT_LEFT;
import static org.ulpgate.interpreter.kernel.Primitive.SHIFT_RIGHT_SIGNED;
import static org.ulpgate.interpreter.kernel.Primitive.SHIFT_RIGHT_UNSIGNED;
import static org.ulpgate.interpreter.kernel.Primitive.XOR;

import java.util.List;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.kernel.Conditions;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Primitive;

/** Integer arithmetic, with poison and undefined behaviour as in LLVM. */
final class Integers {
  private Integers() {}

  private interface Binary {
    Element apply(Op op, Expr a, Expr b);
  }

  static List<OpDefinition> ops() {
    return List.of(
        op("addi", Integers::add),
        op("subi", Integers::subtract),
        op("muli", Integers::multiply),
        division("divsi", true, (op, a, b) -> divide(op, a, b, DIVIDE_SIGNED, REMAINDER_SIGNED)),
        division(
            "divui", false, (op, a, b) -> divide(op, a, b, DIVIDE_UNSIGNED, REMAINDER_UNSIGNED)),
        division("ceildivsi", true, (op, a, b) -> of(ceilDivide(a, b))),
        division("floordivsi", true, (op, a, b) -> of(floorDivide(a, b))),
        division("ceildivui", false, (op, a, b) -> of(ceilDivideUnsigned(a, b))),
        division("remsi", true, (op, a, b) -> of(a.apply(REMAINDER_SIGNED, b))),
        division("remui", false, (op, a, b) -> of(a.apply(REMAINDER_UNSIGNED, b))),
        CoreOps.op("arith.andi", primitive(2, SIGNLESS, AND)),
        CoreOps.op("arith.ori", primitive(2, SIGNLESS, OR)),
        CoreOps.op("arith.xori", primitive(2, SIGNLESS, XOR)),
        op("shli", Integers::shiftLeft),
        op("shrsi", (op, a, b) -> shiftRight(op, a, b, SHIFT_RIGHT_SIGNED)),
        op("shrui", (op, a, b) -> shiftRight(op, a, b, SHIFT_RIGHT_UNSIGNED)),
        op("maxsi", (op, a, b) -> of(a.max(b))),
        op("minsi", (op, a, b) -> of(a.min(b))),
        op("maxui", (op, a, b) -> of(select(a.ltUnsigned(b), b, a))),
        op("minui", (op, a, b) -> of(select(a.ltUnsigned(b), a, b))),
        entry("addui_extended", Form.CARRY, Integers::addWithCarry),
        entry("subui_extended", Form.CARRY, Integers::subtractWithBorrow),
        entry("mulsi_extended", Form.TWO_RESULTS, (op, x) -> halves(x, MULTIPLY_HIGH_SIGNED)),
        entry("mului_extended", Form.TWO_RESULTS, (op, x) -> halves(x, MULTIPLY_HIGH_UNSIGNED)));
  }

  private static OpDefinition entry(String name, Form form, Elementwise.Recipe recipe) {
    return CoreOps.op("arith." + name, form, new Elementwise(2, SIGNLESS, EXACT, recipe));
  }

  private static OpDefinition op(String name, Binary f) {
    return entry(name, Form.SAME, (op, x) -> List.of(apply(f, op, x)));
  }

  private static OpDefinition division(String name, boolean signed, Binary f) {
    return entry(
        name,
        Form.SAME,
        (op, x) -> List.of(apply(f, op, x).undefinedIf(traps(x.get(0), x.get(1), signed))));
  }

  /** The result takes its operands' type, which may be index. */
  private static Element apply(Binary f, Op op, List<Element> x) {
    Element result = f.apply(op, x.get(0).value(), x.get(1).value());
    return x.get(0).with(result.value()).poisonIf(result.poison());
  }

  private static Element of(Expr value) {
    return Element.of(ElementType.integer(value.type().width()), value);
  }

  /** Poison may stand for any value, and so for the one that traps. */
  private static Expr traps(Element dividend, Element divisor, boolean signed) {
    Expr a = dividend.value();
    Expr b = divisor.value();
    Expr byZero = Conditions.or(divisor.poison(), b.eq(b.like(0)));
    Expr least = Conditions.or(dividend.poison(), a.eq(a.likeBits(1L << (a.type().width() - 1))));
    return signed ? byZero.or(least.and(b.eq(b.like(-1)))) : byZero;
  }

  private static Expr isNegative(Expr x) {
    return x.lt(x.like(0));
  }

  private static Expr isNonZero(Expr x) {
    return x.ne(x.like(0));
  }

  private static Element add(Op op, Expr a, Expr b) {
    Expr sum = a.add(b);
    return Flags.unlessWrapping(
        op, of(sum), isNegative(a.xor(sum).and(b.xor(sum))), sum.ltUnsigned(a));
  }

  private static Element subtract(Op op, Expr a, Expr b) {
    Expr difference = a.sub(b);
    return Flags.unlessWrapping(
        op, of(difference), isNegative(a.xor(b).and(a.xor(difference))), a.ltUnsigned(b));
  }

  private static Element multiply(Op op, Expr a, Expr b) {
    Expr low = a.mul(b);
    return Flags.unlessWrapping(
        op,
        of(low),
        a.apply(MULTIPLY_HIGH_SIGNED, b).ne(low.shiftRightSigned(a.type().width() - 1)),
        isNonZero(a.apply(MULTIPLY_HIGH_UNSIGNED, b)));
  }

  private static Element divide(Op op, Expr a, Expr b, Primitive quotient, Primitive remainder) {
    return Flags.unlessInexact(op, of(a.apply(quotient, b)), isNonZero(a.apply(remainder, b)));
  }

  private static Expr ceilDivide(Expr a, Expr b) {
    Expr fellShort = isNonZero(a.apply(REMAINDER_SIGNED, b)).and(isNegative(a.xor(b)).not());
    return a.div(b).add(fellShort.resize(a.type()));
  }

  private static Expr floorDivide(Expr a, Expr b) {
    Expr overshot = isNonZero(a.apply(REMAINDER_SIGNED, b)).and(isNegative(a.xor(b)));
    return a.div(b).sub(overshot.resize(a.type()));
  }

  private static Expr ceilDivideUnsigned(Expr a, Expr b) {
    Expr fellShort = isNonZero(a.apply(REMAINDER_UNSIGNED, b));
    return a.apply(DIVIDE_UNSIGNED, b).add(fellShort.resize(a.type()));
  }

  private static Expr isOversized(Expr amount) {
    return amount.like(amount.type().width() - 1).ltUnsigned(amount);
  }

  private static Element shiftLeft(Op op, Expr a, Expr amount) {
    Expr shifted = a.apply(SHIFT_LEFT, amount);
    return Flags.unlessWrapping(
        op,
        of(shifted).poisonIf(isOversized(amount)),
        shifted.apply(SHIFT_RIGHT_SIGNED, amount).ne(a),
        shifted.apply(SHIFT_RIGHT_UNSIGNED, amount).ne(a));
  }

  private static Element shiftRight(Op op, Expr a, Expr amount, Primitive shift) {
    Expr shifted = a.apply(shift, amount);
    return Flags.unlessInexact(
        op, of(shifted).poisonIf(isOversized(amount)), shifted.apply(SHIFT_LEFT, amount).ne(a));
  }

  private static List<Element> addWithCarry(Op op, List<Element> x) {
    Element sum = x.get(0).zip(x.get(1), Expr::add);
    return List.of(sum, Element.bool(sum.value().ltUnsigned(x.get(0).value())));
  }

  private static List<Element> subtractWithBorrow(Op op, List<Element> x) {
    Expr borrow = x.get(0).value().ltUnsigned(x.get(1).value());
    return List.of(x.get(0).zip(x.get(1), Expr::sub), Element.bool(borrow));
  }

  private static List<Element> halves(List<Element> x, Primitive high) {
    Element a = x.get(0);
    return List.of(a.zip(x.get(1), Expr::mul), a.with(a.value().apply(high, x.get(1).value())));
  }
}
