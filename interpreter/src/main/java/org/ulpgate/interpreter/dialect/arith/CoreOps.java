package org.ulpgate.interpreter.dialect.arith;

import java.util.ArrayList;
import java.util.List;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Type;

/** Makes the table entries of elementwise ops that take scalars, vectors and tensors alike. */
public final class CoreOps {
  private CoreOps() {}

  public static OpDefinition op(String name, Elementwise formula) {
    return op(name, Form.SAME, formula);
  }

  public static OpDefinition op(String name, Form form, Elementwise formula) {
    return op(name, new CoreSyntax(form, List.of()), formula);
  }

  static OpDefinition op(String name, CoreSyntax syntax, Elementwise formula) {
    Elementwise flagged = formula.with(Flags.withFastMath(formula.recipe()));
    Form form = syntax.form();
    boolean standsAlone = !form.mixesTypes() && syntax.predicates().isEmpty();
    return new OpDefinition(
        List.of(name), syntax, rule(form, flagged), flagged, standsAlone ? flagged : null);
  }

  /** The rule for operands and results of one shape in one kind of container. */
  public static OpDefinition.TypeRule rule(Form form, Elementwise formula) {
    return typing -> {
      Op op = typing.op();
      typing.requireOperands(formula.arity());
      if (form != Form.CAST && Rounding.of(op) != Rounding.TO_NEAREST_EVEN) {
        throw op.unsupported("with the rounding mode " + Rounding.of(op));
      }
      ShapedType lead = typing.shaped(form == Form.SELECT ? 1 : 0);
      formula.domain().require(op, lead.element());
      Shape shape = lead.shape();
      List<Element> operands = new ArrayList<>();
      for (int i = 0; i < formula.arity(); i++) {
        ShapedType type = typing.shaped(i);
        boolean condition = form == Form.SELECT && i == 0;
        if (!condition || type.container() != ShapedType.Container.NONE) {
          boolean mayDiffer = form == Form.SELECT ? condition : form.mixesTypes();
          op.require(
              type.container() == lead.container()
                  && (mayDiffer || type.element().equals(lead.element())),
              "mixes ",
              lead,
              " and ",
              type);
          shape = typing.merge(shape, type.shape());
        }
        operands.add(Element.input(type.element()));
      }
      List<Type> results = new ArrayList<>();
      for (Element result : formula.apply(op, operands)) {
        results.add(lead.with(shape).with(result.type()));
      }
      return results;
    };
  }
}
