package org.ulpgate.interpreter.dialect.raised;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.ulpgate.interpreter.dialect.Domain;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.dialect.Execution;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.Typing;
import org.ulpgate.interpreter.dialect.arith.CoreOps;
import org.ulpgate.interpreter.dialect.arith.Form;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.View;
import org.ulpgate.interpreter.kernel.Conditions;
import org.ulpgate.interpreter.kernel.Expr;

/** What a raised program needs beside arith and math. No compiler prints these ops. */
public final class RaisedOps {
  /** Undefined unless its operand is true. */
  public static final String ASSUME = "ulpgate.assume";

  /** Its first operand, or poison where the second is true. */
  public static final String POISON_IF = "ulpgate.poison_if";

  /** Its first operand, or any value where the second is true. */
  public static final String UNSPECIFIED_IF = "ulpgate.unspecified_if";

  /** Its first operand, or the second where that is poison. */
  public static final String FREEZE = "ulpgate.freeze";

  /** The same bits as another type, such as index as i64. */
  public static final String CAST = "ulpgate.cast";

  public static final String TO_ELEMENTS = "ulpgate.to_elements";
  public static final String FROM_ELEMENTS = "ulpgate.from_elements";

  private static final String FORMAT = "%* attr-dict :functional";

  public static final List<OpDefinition> OPS =
      List.of(
          op(ASSUME, 1, true, RaisedOps::assume),
          op(POISON_IF, 2, true, (op, x) -> List.of(copy(x.get(0)).poisonIf(truth(op, x.get(1))))),
          op(UNSPECIFIED_IF, 2, true, RaisedOps::unspecified),
          op(FREEZE, 2, false, RaisedOps::freeze),
          op(CAST, 1, true, RaisedOps::cast),
          OpDefinition.of(TO_ELEMENTS, FORMAT, RaisedOps::elementTypes, RaisedOps::toElements),
          OpDefinition.of(FROM_ELEMENTS, FORMAT, RaisedOps::wholeType, RaisedOps::fromElements));

  private RaisedOps() {}

  private static OpDefinition op(String name, int arity, boolean strict, Elementwise.Recipe f) {
    Elementwise formula =
        new Elementwise(arity, Domain.ANY, Elementwise.Exactness.EXACT, f, strict);
    return OpDefinition.of(name, FORMAT, CoreOps.rule(Form.CAST, formula), formula);
  }

  private static Element copy(Element x) {
    return x.map(part -> part);
  }

  private static Expr truth(Op op, Element x) {
    op.require(x.type().isBool(), "needs a condition of i1, not ", x.type());
    return x.value();
  }

  private static List<Element> assume(Op op, List<Element> x) {
    Element holds = x.get(0);
    return List.of(copy(holds).undefinedIf(Conditions.or(holds.poison(), truth(op, holds).not())));
  }

  /** A freedom belongs to a step, so the select gives it one that no other value shares. */
  private static List<Element> unspecified(Op op, List<Element> x) {
    Expr open = truth(op, x.get(1));
    return List.of(x.get(0).map(part -> Expr.select(open, part, part)).unspecifiedIf(open));
  }

  private static List<Element> freeze(Op op, List<Element> x) {
    op.require(x.get(0).type().equals(x.get(1).type()), "needs operands of one type");
    return List.of(Element.select(x.get(0).poison(), copy(x.get(1)), copy(x.get(0))));
  }

  private static List<Element> cast(Op op, List<Element> x) {
    ElementType from = x.get(0).type();
    ElementType to = op.resultType().element();
    op.require(
        from.width() == to.width() && !from.isComplex() && !to.isComplex(),
        "cannot turn ",
        from,
        " into ",
        to);
    return List.of(Element.of(to, x.get(0).value().bitcast(to.scalar())));
  }

  private static List<Type> elementsOf(Op op, ShapedType whole, int count) {
    op.require(whole.shape().isStatic() && whole.shape().count() == count, "needs every element");
    return Collections.nCopies(count, ShapedType.scalar(whole.element()));
  }

  private static List<Type> elementTypes(Typing typing) {
    typing.requireOperands(1);
    return elementsOf(typing.op(), typing.shaped(0), typing.declaredResults().size());
  }

  private static List<Type> wholeType(Typing typing) {
    ShapedType whole = typing.op().resultType();
    List<Type> operands = typing.operands();
    typing.requireCompatible("takes", operands, elementsOf(typing.op(), whole, operands.size()));
    return List.of(whole);
  }

  private static List<Datum> toElements(Execution execution) {
    List<Datum> elements = new ArrayList<>();
    for (int i = 0; i < execution.shape(0).count(); i++) {
      elements.addAll(execution.view(new View(Shape.SCALAR, i, new long[0])));
    }
    return elements;
  }

  private static List<Datum> fromElements(Execution execution) {
    Tensor whole = execution.allocateResult(execution.resultShape());
    for (int i = 0; i < execution.operands().size(); i++) {
      whole.set(i, execution.handles(execution.operand(i)).bitsAt(0), 0);
    }
    return execution.result(whole);
  }
}
