package org.ulpgate.interpreter.dialect.vector;

import java.util.List;
import java.util.Optional;
import org.ulpgate.interpreter.dialect.Domain;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.dialect.Execution;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.Typing;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.View;
import org.ulpgate.interpreter.kernel.Expr;

/** The table of those ops, which the passes over arith and math emit beside their own. */
public final class Vectors {
  private static final Elementwise POISON =
      new Elementwise(0, Domain.ANY, Elementwise.Exactness.EXACT, Vectors::poison);

  public static final List<OpDefinition> OPS =
      List.of(
          OpDefinition.of(
              "vector.broadcast", "% attr-dict :cast", Vectors::broadcastType, Vectors::broadcast),
          OpDefinition.of(
                  "vector.splat", "% attr-dict :result", Vectors::splatType, Vectors::broadcast)
              .alias("tensor.splat"),
          OpDefinition.of(
              "vector.shape_cast",
              "% attr-dict :cast",
              Vectors::shapeCastType,
              e -> e.view(View.of(e.resultShape()))),
          OpDefinition.of("ub.poison", "attr-dict :result", Vectors::poisonType, POISON));

  private Vectors() {}

  /** The declared result, with the element type of the one operand. */
  private static ShapedType result(Typing typing) {
    typing.requireOperands(1);
    return staticResult(typing.op()).with(typing.shaped(0).element());
  }

  private static ShapedType staticResult(Op op) {
    op.require(op.resultType().shape().isStatic(), "needs a result of static shape");
    return op.resultType();
  }

  private static List<Type> broadcastType(Typing typing) {
    ShapedType result = result(typing);
    Shape from = typing.shaped(0).shape();
    boolean fits =
        from.isStatic() && from.broadcast(result.shape()).equals(Optional.of(result.shape()));
    typing.op().require(fits, "cannot broadcast ", typing.operand(0), " to ", result);
    return List.of(result);
  }

  private static List<Type> splatType(Typing typing) {
    typing.op().require(typing.shaped(0).shape().isScalar(), "takes a scalar");
    return List.of(result(typing));
  }

  private static List<Type> shapeCastType(Typing typing) {
    ShapedType result = result(typing);
    Shape from = typing.shaped(0).shape();
    boolean fits = from.isStatic() && from.count() == result.shape().count();
    typing.op().require(fits, "cannot turn ", typing.operand(0), " into ", result);
    return List.of(result);
  }

  private static List<Datum> broadcast(Execution execution) {
    return execution.view(View.trailing(execution.shape(0), execution.resultShape()));
  }

  private static List<Type> poisonType(Typing typing) {
    typing.requireOperands(0);
    return List.of(staticResult(typing.op()));
  }

  private static List<Element> poison(Op op, List<Element> none) {
    ElementType type = op.resultType().element();
    return List.of(
        Element.ofParts(type, part -> Expr.bits(type.scalar(), 0)).poisonIf(Expr.bool(true)));
  }
}
