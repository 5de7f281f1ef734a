package org.ulpgate.interpreter.dialect.arith;

import static org.ulpgate.interpreter.dialect.Domain.FLOAT;
import static org.ulpgate.interpreter.dialect.Elementwise.Exactness.EXACT;
import static org.ulpgate.interpreter.dialect.Elementwise.binary;
import static org.ulpgate.interpreter.dialect.Elementwise.primitive;
import static org.ulpgate.interpreter.dialect.Elementwise.unary;
import static org.ulpgate.interpreter.dialect.arith.CoreOps.op;
import static org.ulpgate.interpreter.kernel.Expr.select;

import java.util.List;
import java.util.stream.Stream;
import org.ulpgate.interpreter.dialect.Domain;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.Typing;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.numerics.format.FloatFormat;

/** The table of arith, gathered from its families of ops. */
public final class Arith {
  public static final List<OpDefinition> OPS =
      Stream.of(others(), Integers.ops(), Predicates.ops(), Casts.ops())
          .flatMap(List::stream)
          .toList();

  private Arith() {}

  private static List<OpDefinition> others() {
    return List.of(
        OpDefinition.of(
            "arith.constant",
            "attr-dict value:any :value",
            Arith::constantType,
            e -> List.of(e.op().tensor("value"))),
        op("arith.select", Form.SELECT, Elementwise.SELECT),
        op("arith.addf", primitive(2, FLOAT, Primitive.FLOAT_ADD)),
        op("arith.subf", primitive(2, FLOAT, Primitive.FLOAT_SUBTRACT)),
        op("arith.mulf", primitive(2, FLOAT, Primitive.FLOAT_MULTIPLY)),
        op("arith.divf", primitive(2, FLOAT, Primitive.FLOAT_DIVIDE)),
        op("arith.remf", primitive(2, FLOAT, Primitive.FLOAT_REMAINDER)),
        op("arith.negf", primitive(1, FLOAT, Primitive.NEGATE)),
        op("arith.flush_denormals", unary(FLOAT, EXACT, x -> x.map(Arith::flush))),
        op("arith.maximumf", primitive(2, FLOAT, Primitive.MAXIMUM)).alias("arith.maxf"),
        op("arith.minimumf", primitive(2, FLOAT, Primitive.MINIMUM)).alias("arith.minf"),
        op("arith.maxnumf", binary(FLOAT, EXACT, (a, b) -> ofNumbers(a, b, Primitive.MAXIMUM))),
        op("arith.minnumf", binary(FLOAT, EXACT, (a, b) -> ofNumbers(a, b, Primitive.MINIMUM))));
  }

  private static List<Type> constantType(Typing typing) {
    Op op = typing.op();
    typing.requireOperands(0);
    Attribute value = op.attribute("value");
    if (value instanceof Attribute.Dense dense) {
      return List.of(dense.type());
    }
    if (value instanceof Attribute.Scalar scalar) {
      ElementType element = scalar.value().element();
      op.require(
          element.isFloat() || Domain.SIGNLESS.contains(element),
          "needs a float or a signless integer, not ",
          element);
      return List.of(ShapedType.scalar(element));
    }
    op.require(value instanceof Attribute.Opaque, "needs an integer, a float or elements");
    return List.of(op.resultType());
  }

  private static Expr flush(Expr x) {
    FloatFormat format = x.type().format();
    return format.fractionBits() == 0
        ? x
        : select(x.abs().lt(x.like(format.minNormal())), x.like(0).copySign(x), x);
  }

  /** Passes over a NaN. Of two zeros, either may be the result. */
  private static Element ofNumbers(Element first, Element second, Primitive extreme) {
    Expr a = first.value();
    Expr b = second.value();
    return first
        .with(select(a.isNaN(), b, select(b.isNaN(), a, a.apply(extreme, b))))
        .openIf(Element.Freedom.ZERO_SIGN, a.eq(b).and(a.asInteger().ne(b.asInteger())));
  }
}
