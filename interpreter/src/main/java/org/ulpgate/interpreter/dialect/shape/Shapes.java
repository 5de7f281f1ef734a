package org.ulpgate.interpreter.dialect.shape;

import java.util.List;
import java.util.Optional;
import org.ulpgate.interpreter.dialect.Execution;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.Typing;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.text.OpReader;

/** The table of those ops. At run time a shape is a tensor of indices, and a witness is true. */
public final class Shapes {
  private static final List<Datum> WITNESSED = List.of(Tensor.scalar(ElementType.BOOL, 1));

  public static final List<OpDefinition> OPS =
      List.of(
          OpDefinition.of(
              "shape.shape_of",
              "% attr-dict :arrow",
              Shapes::shapeOfType,
              e -> listed(e.shape(0).extents())),
          OpDefinition.of(
              "shape.const_shape",
              "attr-dict shape:ints :result",
              t -> fromShapes(t, 0, 0),
              e -> listed(e.op().integers("shape"))),
          OpDefinition.of(
              "shape.to_extent_tensor",
              "% attr-dict :arrow",
              t -> fromShapes(t, 1, 1),
              Execution::operands),
          OpDefinition.of(
              "shape.broadcast",
              "%* attr-dict :arrow",
              t -> fromShapes(t, 1, Integer.MAX_VALUE),
              e -> listed(broadcast(e).extents())),
          OpDefinition.of(
              "shape.cstr_broadcastable",
              "%* attr-dict :witness",
              Shapes::constraintType,
              Shapes::constrain),
          OpDefinition.of(
              "shape.assuming",
              Shapes::parseAssuming,
              Shapes::assumingType,
              e -> e.run(e.op().regions().get(0), List.of())),
          OpDefinition.terminator("shape.assuming_yield", "attr-dict %* :operands"),
          OpDefinition.of(
                  "tensor.cast",
                  "% attr-dict :cast",
                  t -> List.of(t.onlyTensor()),
                  Execution::operands)
              .alias("std.tensor_cast"));

  private Shapes() {}

  private static List<Datum> listed(long[] extents) {
    return List.of(Tensor.of(ElementType.INDEX, Shape.of(extents.length), extents));
  }

  private static void requireShapes(Op op, List<Type> types) {
    Type extents = ShapedType.tensor(Shape.dynamic(1), ElementType.INDEX);
    for (Type type : types) {
      op.require(
          type.isCompatibleWith(extents) || type.equals(Type.Opaque.SHAPE),
          "needs a shape, not ",
          type);
    }
  }

  private static List<Type> oneShape(Typing typing) {
    typing.op().require(typing.declaredResults().size() == 1, "has one result");
    requireShapes(typing.op(), typing.declaredResults());
    return typing.declaredResults();
  }

  private static List<Type> shapeOfType(Typing typing) {
    typing.onlyTensor();
    return oneShape(typing);
  }

  private static List<Type> fromShapes(Typing typing, int fewest, int most) {
    typing.requireOperands(Math.max(fewest, Math.min(most, typing.operands().size())));
    requireShapes(typing.op(), typing.operands());
    return oneShape(typing);
  }

  private static List<Type> constraintType(Typing typing) {
    requireShapes(typing.op(), typing.operands());
    return List.of(Type.Opaque.WITNESS);
  }

  private static Shape broadcast(Execution execution) {
    Shape result = Shape.SCALAR;
    for (int i = 0; i < execution.operands().size(); i++) {
      Shape next = execution.extents(i);
      Optional<Shape> joined = result.broadcast(next);
      execution
          .op()
          .require(joined.isPresent(), "cannot broadcast the shapes ", List.of(result, next));
      result = joined.get();
    }
    return result;
  }

  /** A constraint that fails ends the run, as the assertion that it is lowered to would. */
  private static List<Datum> constrain(Execution execution) {
    broadcast(execution);
    return WITNESSED;
  }

  /** {@code %witness -> (types) {...}}. */
  private static void parseAssuming(OpReader reader) {
    reader.operand();
    if (reader.in().accept("->")) {
      reader.results(reader.types().results());
    }
    reader.region(List.of());
    reader.attributes();
  }

  private static List<Type> assumingType(Typing typing) {
    typing.requireCompatible("takes", typing.operands(), List.of(Type.Opaque.WITNESS));
    typing.requireRegion(List.of(), typing.declaredResults());
    return typing.declaredResults();
  }
}
