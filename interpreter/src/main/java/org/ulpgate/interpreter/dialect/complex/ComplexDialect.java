package org.ulpgate.interpreter.dialect.complex;

import static org.ulpgate.interpreter.dialect.Domain.COMPLEX;
import static org.ulpgate.interpreter.dialect.Elementwise.Exactness.APPROXIMATE;
import static org.ulpgate.interpreter.dialect.Elementwise.Exactness.EXACT;
import static org.ulpgate.interpreter.dialect.Elementwise.binary;
import static org.ulpgate.interpreter.dialect.Elementwise.unary;
import static org.ulpgate.interpreter.dialect.arith.CoreOps.op;

import java.util.List;
import org.ulpgate.interpreter.dialect.Domain;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.Typing;
import org.ulpgate.interpreter.dialect.arith.Form;
import org.ulpgate.interpreter.dialect.math.IntegerPowers;
import org.ulpgate.interpreter.dialect.stablehlo.StableHlo;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.oracle.RealFunction;

/** The table of complex, most of whose ops mean what one of StableHLO's does. */
public final class ComplexDialect {
  public static final List<OpDefinition> OPS =
      List.of(
          OpDefinition.of(
              "complex.constant",
              "value:any attr-dict :result",
              ComplexDialect::constantType,
              e -> List.of(constant(e.op()))),
          op("complex.create", Form.WHOLE, StableHlo.formula("complex").on(Domain.FLOAT)),
          op("complex.re", Form.PART, shared("real")),
          op("complex.im", Form.PART, shared("imag")),
          op("complex.abs", Form.PART, shared("abs")),
          op("complex.angle", Form.PART, unary(COMPLEX, APPROXIMATE, ComplexDialect::angle)),
          op("complex.add", shared("add")),
          op("complex.sub", shared("subtract")),
          op("complex.mul", shared("multiply")),
          op("complex.div", shared("divide")),
          op("complex.neg", shared("negate")),
          op("complex.sign", shared("sign")),
          op("complex.sqrt", shared("sqrt")),
          op("complex.rsqrt", shared("rsqrt")),
          op("complex.exp", shared("exponential")),
          op("complex.expm1", shared("exponential_minus_one")),
          op("complex.log", shared("log")),
          op("complex.log1p", shared("log_plus_one")),
          op("complex.pow", shared("power")),
          op("complex.sin", shared("sine")),
          op("complex.cos", shared("cosine")),
          op("complex.tan", shared("tan")),
          op("complex.tanh", shared("tanh")),
          op("complex.atan2", shared("atan2")),
          op("complex.conj", unary(COMPLEX, EXACT, Element::conjugate)),
          op("complex.powi", Form.POWER, IntegerPowers.formula(COMPLEX)),
          op("complex.eq", Form.TEST, binary(COMPLEX, EXACT, (a, b) -> Element.bool(a.eq(b)))),
          op(
              "complex.neq",
              Form.TEST,
              binary(COMPLEX, EXACT, (a, b) -> Element.bool(a.eq(b).not()))),
          op(
              "complex.bitcast",
              Form.CAST,
              new Elementwise(1, Domain.ANY, EXACT, ComplexDialect::bitcast)));

  private ComplexDialect() {}

  private static Elementwise shared(String name) {
    return StableHlo.formula(name).on(COMPLEX);
  }

  private static List<Type> constantType(Typing typing) {
    typing.requireOperands(0);
    return List.of(ShapedType.scalar(constant(typing.op()).element()));
  }

  private static Tensor constant(Op op) {
    if (op.attribute("value") instanceof Attribute.Sequence parts
        && parts.items().size() == 2
        && parts.items().get(0) instanceof Attribute.Scalar real
        && parts.items().get(1) instanceof Attribute.Scalar imaginary
        && real.value().element().isFloat()
        && real.value().element().equals(imaginary.value().element())) {
      ElementType type = real.value().element().complex();
      return Tensor.scalar(type, real.value().bits(0, 0), imaginary.value().bits(0, 0));
    }
    throw op.error("needs two floats of one type as 'value'");
  }

  private static Element angle(Element z) {
    return Element.of(z.type().part(), Expr.call(RealFunction.ATAN2, z.imaginary(), z.value()));
  }

  /** The real part has the low bits, as in the memory of a little-endian machine. */
  private static List<Element> bitcast(Op op, List<Element> operands) {
    Element x = operands.get(0);
    ElementType to = op.resultType().element();
    if (to.equals(x.type())) {
      return List.of(x.map(part -> part));
    }
    op.require(
        x.type().width() == to.width()
            && x.isComplex() != to.isComplex()
            && !List.of(x.type(), to).contains(ElementType.INDEX),
        "cannot turn ",
        x.type(),
        " into ",
        to);
    int half = to.width() / 2;
    if (to.isComplex()) {
      Expr bits = x.value().asInteger();
      ScalarType piece = ScalarType.integer(half);
      return List.of(
          Element.ofParts(
              to, part -> bits.shiftRightUnsigned(part * half).resize(piece).bitcast(to.scalar())));
    }
    ScalarType whole = ScalarType.integer(to.width());
    Expr high = x.imaginary().asInteger().resize(whole).shiftLeft(half);
    return List.of(
        Element.of(to, high.or(x.value().asInteger().resize(whole)).bitcast(to.scalar())));
  }
}
