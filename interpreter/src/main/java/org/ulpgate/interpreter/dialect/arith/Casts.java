package org.ulpgate.interpreter.dialect.arith;

import static org.ulpgate.interpreter.dialect.Domain.FIXED_WIDTH;
import static org.ulpgate.interpreter.dialect.Domain.FLOAT;
import static org.ulpgate.interpreter.dialect.Domain.SIGNLESS;
import static org.ulpgate.interpreter.dialect.Elementwise.Exactness.EXACT;

import java.util.List;
import org.ulpgate.interpreter.dialect.Domain;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.FloatFormat;

/** The ops that change an element's type. */
final class Casts {
  private Casts() {}

  private interface Cast {
    Element apply(Op op, Element x, ElementType to);
  }

  static List<OpDefinition> ops() {
    return List.of(
        unsigned("extui", FIXED_WIDTH, FIXED_WIDTH, (op, x, to) -> zeroExtend(x, wider(op, x, to))),
        cast("extsi", FIXED_WIDTH, FIXED_WIDTH, (op, x, to) -> signExtend(x, wider(op, x, to))),
        cast("trunci", FIXED_WIDTH, FIXED_WIDTH, Casts::truncate),
        cast("index_cast", SIGNLESS, SIGNLESS, (op, x, to) -> signExtend(x, indexed(op, x, to))),
        unsigned(
            "index_castui", SIGNLESS, SIGNLESS, (op, x, to) -> zeroExtend(x, indexed(op, x, to))),
        cast("extf", FLOAT, FLOAT, (op, x, to) -> round(op, x, wider(op, x, to))),
        cast("truncf", FLOAT, FLOAT, (op, x, to) -> round(op, x, shorter(op, x, to))),
        cast("convertf", FLOAT, FLOAT, (op, x, to) -> round(op, x, asWide(op, x, to))),
        cast("sitofp", FIXED_WIDTH, FLOAT, (op, x, to) -> by(Primitive.FROM_SIGNED, x, to)),
        unsigned("uitofp", FIXED_WIDTH, FLOAT, (op, x, to) -> by(Primitive.FROM_UNSIGNED, x, to)),
        cast("fptosi", FLOAT, FIXED_WIDTH, (op, x, to) -> toInteger(x, to, true)),
        cast("fptoui", FLOAT, FIXED_WIDTH, (op, x, to) -> toInteger(x, to, false)),
        cast("bitcast", Domain.FIXED_WIDTH_OR_FLOAT, Domain.FIXED_WIDTH_OR_FLOAT, Casts::bitcast),
        CoreOps.op(
            "arith.scaling_extf", Form.CAST, new Elementwise(2, FLOAT, EXACT, Casts::scaleUp)),
        CoreOps.op(
            "arith.scaling_truncf", Form.CAST, new Elementwise(2, FLOAT, EXACT, Casts::scaleDown)));
  }

  private static OpDefinition cast(String name, Domain from, Domain to, Cast cast) {
    Elementwise.Recipe recipe = (op, x) -> List.of(cast.apply(op, x.get(0), target(op, to)));
    return CoreOps.op("arith." + name, Form.CAST, new Elementwise(1, from, EXACT, recipe));
  }

  /** A cast that takes the flag {@code nneg}. */
  private static OpDefinition unsigned(String name, Domain from, Domain to, Cast cast) {
    return cast(
        name, from, to, (op, x, type) -> Flags.unlessNegative(op, cast.apply(op, x, type), x));
  }

  private static ElementType target(Op op, Domain domain) {
    ElementType type = op.resultType().element();
    op.require(domain.contains(type), "gives ", domain, " elements, not ", type);
    return type;
  }

  private static ElementType wider(Op op, Element x, ElementType to) {
    op.require(
        to.width() > x.type().width(), "needs a result type wider than ", x.type(), ", not ", to);
    return to;
  }

  private static ElementType shorter(Op op, Element x, ElementType to) {
    op.require(
        to.width() < x.type().width(), "needs a result type shorter than ", x.type(), ", not ", to);
    return to;
  }

  private static ElementType asWide(Op op, Element x, ElementType to) {
    op.require(
        to.width() == x.type().width() && !to.equals(x.type()),
        "needs another type as wide as ",
        x.type(),
        ", not ",
        to);
    return to;
  }

  private static ElementType indexed(Op op, Element x, ElementType to) {
    op.require(
        x.type().equals(ElementType.INDEX) != to.equals(ElementType.INDEX),
        "casts between index and an integer type, not from ",
        x.type(),
        " to ",
        to);
    return to;
  }

  private static Element by(Primitive conversion, Element x, ElementType to) {
    return Element.of(to, x.value().to(conversion, to.scalar()));
  }

  private static Element zeroExtend(Element x, ElementType to) {
    return Element.of(to, x.value().resize(to.scalar()));
  }

  private static Element signExtend(Element x, ElementType to) {
    return to.width() > x.type().width() ? by(Primitive.RESIZE_SIGNED, x, to) : zeroExtend(x, to);
  }

  private static Element truncate(Op op, Element x, ElementType to) {
    Element result = zeroExtend(x, shorter(op, x, to));
    return Flags.unlessWrapping(
        op,
        result,
        signExtend(result, x.type()).value().ne(x.value()),
        zeroExtend(result, x.type()).value().ne(x.value()));
  }

  private static Element round(Op op, Element x, ElementType to) {
    return Element.of(to, Rounding.of(op).convert(x.value(), to.scalar()));
  }

  /** Poison unless the value, rounded toward zero, is one of the integer type's. */
  private static Element toInteger(Element element, ElementType to, boolean signed) {
    return by(signed ? Primitive.TO_SIGNED : Primitive.TO_UNSIGNED, element, to)
        .poisonIf(element.value().fits(to.width(), signed).not());
  }

  private static Element bitcast(Op op, Element x, ElementType to) {
    op.require(x.type().width() == to.width(), "cannot turn ", x.type(), " into ", to);
    return Element.of(to, x.value().bitcast(to.scalar()));
  }

  private static List<Element> scaleUp(Op op, List<Element> x) {
    ElementType to = wider(op, x.get(0), target(op, FLOAT));
    Expr value = x.get(0).value().convert(to.scalar());
    return List.of(Element.of(to, value.mul(scale(op, x.get(1), to))));
  }

  private static List<Element> scaleDown(Op op, List<Element> x) {
    Element value = x.get(0);
    Element scaled = value.with(value.value().div(scale(op, x.get(1), value.type())));
    return List.of(round(op, scaled, shorter(op, value, target(op, FLOAT))));
  }

  /** A scale is a power of two. As in MLIR's expansion, only a wide float may stand for one. */
  private static Expr scale(Op op, Element scale, ElementType to) {
    FLOAT.require(op, scale.type());
    if (scale.type().width() < 16 && scale.type().format() != FloatFormat.F8E8M0FNU) {
      throw op.unsupported("with a scale of type " + scale.type() + ", which MLIR leaves open,");
    }
    return scale.value().convert(ScalarType.of(FloatFormat.F8E8M0FNU)).convert(to.scalar());
  }
}
