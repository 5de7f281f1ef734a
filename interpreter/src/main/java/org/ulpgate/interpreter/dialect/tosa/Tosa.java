package org.ulpgate.interpreter.dialect.tosa;

import java.util.List;
import org.ulpgate.interpreter.dialect.Domain;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.Typing;
import org.ulpgate.interpreter.dialect.arith.CoreOps;
import org.ulpgate.interpreter.dialect.arith.Form;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.text.Syntax;

/** The table of the TOSA ops that tosa-to-arith deals with. */
public final class Tosa {
  static final String FUNCTIONAL = "%* attr-dict :functional";

  private static final Elementwise APPLY_SCALE =
      new Elementwise(3, Domain.FIXED_WIDTH, Elementwise.Exactness.EXACT, Tosa::applyScale);

  public static final List<OpDefinition> OPS =
      List.of(
          OpDefinition.of(
              "tosa.const",
              Syntax.GENERIC,
              Tosa::constantType,
              e -> List.of(e.op().tensor(valueAttribute(e.op())))),
          OpDefinition.of(
              "tosa.apply_scale", FUNCTIONAL, CoreOps.rule(Form.CAST, APPLY_SCALE), APPLY_SCALE),
          Rescale.OP);

  private Tosa() {}

  /** The name under which a tosa.const has its elements. */
  public static String valueAttribute(Op constant) {
    return constant.has("value") ? "value" : "values";
  }

  static boolean isSet(Op op, String attribute) {
    if (!op.has(attribute)) {
      return false;
    }
    Tensor value = op.tensor(attribute);
    op.require(
        value.element().isBool() && value.shape().isScalar(),
        "needs true or false as '",
        attribute,
        "'");
    return value.bits(0, 0) != 0;
  }

  private static List<Type> constantType(Typing typing) {
    Op op = typing.op();
    typing.requireOperands(0);
    return op.attribute(valueAttribute(op)) instanceof Attribute.Opaque
        ? List.of(op.resultType())
        : List.of(op.tensor(valueAttribute(op)).type());
  }

  private static List<Element> applyScale(Op op, List<Element> x) {
    ElementType multiplier = x.get(1).type();
    Domain.FIXED_WIDTH.require(op, multiplier);
    if (multiplier.width() > Integer.SIZE) {
      throw op.unsupported("with a multiplier of " + multiplier);
    }
    op.require(x.get(2).type().equals(ElementType.integer(8)), "needs a shift of i8");
    return List.of(
        Scaling.apply(
            x.get(0).value(), x.get(1).value(), x.get(2).value(), Scaling.roundsTwice(op)));
  }
}
