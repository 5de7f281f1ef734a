package org.ulpgate.interpreter.dialect.stablehlo;

import static org.ulpgate.interpreter.dialect.Domain.ANY;
import static org.ulpgate.interpreter.dialect.Domain.FLOAT;
import static org.ulpgate.interpreter.dialect.Elementwise.Exactness.EXACT;
import static org.ulpgate.interpreter.dialect.Elementwise.binary;
import static org.ulpgate.interpreter.dialect.Elementwise.unary;
import static org.ulpgate.interpreter.dialect.stablehlo.Arithmetic.op;

import java.util.List;
import java.util.Set;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.Typing;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.kernel.Expr;

/** Comparing and choosing. Complex numbers are ordered by real part, then by imaginary part. */
final class Comparisons {
  private Comparisons() {}

  static List<OpDefinition> ops() {
    Elementwise compare = new Elementwise(2, ANY, EXACT, Comparisons::compare);
    Elementwise clamp =
        new Elementwise(
            3, ANY, EXACT, (op, x) -> List.of(minimum(maximum(x.get(1), x.get(0)), x.get(2))));
    return List.of(
        op("maximum", binary(ANY, EXACT, Comparisons::maximum)).alias("mhlo.max"),
        op("minimum", binary(ANY, EXACT, Comparisons::minimum)).alias("mhlo.min"),
        OpDefinition.of(
            "stablehlo.is_finite",
            StableHlo.FUNCTIONAL,
            unary(FLOAT, EXACT, x -> Element.bool(x.value().isFinite()))),
        OpDefinition.of(
            "stablehlo.compare",
            "comparison_direction:comparison_direction , %* [? , compare_type:comparison_type ?]"
                + " attr-dict :functional",
            compare,
            compare),
        OpDefinition.of(
            "stablehlo.select",
            "%* attr-dict :select",
            t -> ternary(t, Elementwise.SELECT, 1, Set.of(0)),
            Elementwise.SELECT),
        OpDefinition.of(
            "stablehlo.clamp", StableHlo.SAME, t -> ternary(t, clamp, 0, Set.of(0, 2)), clamp));
  }

  private static List<Type> ternary(
      Typing typing, Elementwise formula, int firstOfOneType, Set<Integer> mayBeScalars) {
    typing.requireOperands(3);
    return formula.results(
        typing, typing.commonElement(firstOfOneType), typing.commonShape(mayBeScalars));
  }

  private static Element maximum(Element a, Element b) {
    return a.type().isFloat() ? a.zip(b, Expr::max) : Element.select(less(b, a), a, b);
  }

  private static Element minimum(Element a, Element b) {
    return a.type().isFloat() ? a.zip(b, Expr::min) : Element.select(less(a, b), a, b);
  }

  private static List<Element> compare(Op op, List<Element> operands) {
    boolean total = isTotalOrder(op, operands.get(0).type());
    Element a = total ? totalOrderKey(operands.get(0)) : operands.get(0);
    Element b = total ? totalOrderKey(operands.get(1)) : operands.get(1);
    String direction = op.keyword("comparison_direction");
    Expr result =
        switch (direction) {
          case "EQ" -> a.eq(b);
          case "NE" -> a.eq(b).not();
          case "LT" -> less(a, b);
          case "GT" -> less(b, a);
          case "LE" -> atMost(a, b);
          case "GE" -> atMost(b, a);
          default -> throw op.error("has the unknown direction " + direction);
        };
    return List.of(Element.bool(result));
  }

  private static boolean isTotalOrder(Op op, ElementType type) {
    String stated = op.has("compare_type") ? op.keyword("compare_type") : "NOTYPE";
    String usual = type.scalar().isFloat() ? "FLOAT" : type.isUnsigned() ? "UNSIGNED" : "SIGNED";
    boolean total = stated.equals("TOTALORDER") && type.isFloat();
    op.require(
        total || stated.equals(usual) || stated.equals("NOTYPE"),
        "cannot compare ",
        type,
        " as ",
        stated);
    return total;
  }

  /** An integer that is ordered as IEEE 754's totalOrder orders the float. */
  private static Element totalOrderKey(Element x) {
    Expr bits = x.value().asInteger();
    if (!x.type().format().isSigned()) {
      return Element.of(new ElementType(ElementType.Kind.UNSIGNED, bits.type()), bits);
    }
    int width = bits.type().width();
    Expr magnitudeIfNegative = bits.shiftRightSigned(width - 1).shiftRightUnsigned(1);
    return Element.of(ElementType.integer(width), bits.xor(magnitudeIfNegative));
  }

  private static Expr less(Element a, Element b) {
    if (a.type().isUnsigned()) {
      return a.value().ltUnsigned(b.value());
    }
    Expr real = a.value().lt(b.value());
    return a.isComplex()
        ? real.or(a.value().eq(b.value()).and(a.imaginary().lt(b.imaginary())))
        : real;
  }

  private static Expr atMost(Element a, Element b) {
    return switch (a.type().kind()) {
      case COMPLEX -> less(a, b).or(a.eq(b));
      case FLOAT -> a.value().le(b.value());
      default -> less(b, a).not();
    };
  }
}
