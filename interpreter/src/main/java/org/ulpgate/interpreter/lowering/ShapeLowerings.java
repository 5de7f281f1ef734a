package org.ulpgate.interpreter.lowering;

import static org.ulpgate.interpreter.lowering.Lowering.declineIf;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.ulpgate.interpreter.dialect.chlo.Broadcasts;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.View;

/** The lowerings that make shapes explicit: constants, and the broadcast of each binary op. */
public final class ShapeLowerings {
  private static final String UNRANKED = "it needs ranked tensors";

  private ShapeLowerings() {}

  public static Map<String, Lowering> table() {
    Map<String, Lowering> table = new HashMap<>();
    table.put("chlo.constant_like", ShapeLowerings::constantLike);
    for (String name : Broadcasts.OF_STABLEHLO) {
      table.put(
          "chlo.broadcast_" + name, (op, builder, x) -> broadcast(op, "stablehlo." + name, x));
    }
    for (String name : Broadcasts.OF_CHLO) {
      table.put("chlo.broadcast_" + name, (op, builder, x) -> broadcast(op, "chlo." + name, x));
    }
    return table;
  }

  public static Term constantLike(Op op, Builder builder, List<Term> operands) {
    Term model = operands.get(0);
    ShapedType type = op.resultType();
    declineIf(!type.shape().isRanked(), UNRANKED);
    if (type.shape().isStatic()) {
      return constant(builder, op.tensor("value").reshaped(type.shape()));
    }
    Term scalar = constant(builder, op.tensor("value"));
    return expand(scalar, withRank(shapeOf(model), type.shape().rank()), type.shape());
  }

  private static Term constant(Builder builder, Tensor value) {
    Attribute dense = new Attribute.Dense(value.type(), value);
    return builder.op("stablehlo.constant", value.type(), Map.of("value", dense));
  }

  private static Term broadcast(Op op, String plain, List<Term> operands) {
    Term left = operands.get(0);
    Term right = operands.get(1);
    Shape a = left.type().shape();
    Shape b = right.type().shape();
    if (a.isStatic() && a.equals(b)) {
      return plain(op, plain, left, right);
    }
    Shape result = op.resultType().shape();
    declineIf(!a.isRanked() || !b.isRanked() || !result.isRanked(), UNRANKED);
    requireTrailingDimensions(op);
    Builder builder = left.builder();
    Term witness =
        builder.op("shape.cstr_broadcastable", Type.Opaque.WITNESS, shapeOf(left), shapeOf(right));
    Supplier<Term> body =
        () -> {
          Term joined =
              builder.op("shape.broadcast", extents(Shape.DYNAMIC), shapeOf(left), shapeOf(right));
          Term extents = withRank(joined, result.rank());
          return plain(op, plain, expand(left, extents, result), expand(right, extents, result));
        };
    return builder.around("shape.assuming", "shape.assuming_yield", body, witness);
  }

  /** Declines an op that does not broadcast as NumPy does. */
  static void requireTrailingDimensions(Op op) {
    if (op.has(Broadcasts.DIMENSIONS)) {
      int a = ((ShapedType) op.operands().get(0).type()).shape().rank();
      int b = ((ShapedType) op.operands().get(op.operands().size() - 1).type()).shape().rank();
      long[] trailing = View.trailingDimensions(Math.min(a, b), Math.max(a, b));
      declineIf(
          a != b && !Arrays.equals(op.integers(Broadcasts.DIMENSIONS), trailing),
          "its broadcast_dimensions do not just pad the lower rank at the front");
    }
  }

  private static Term plain(Op op, String name, Term left, Term right) {
    Map<String, Attribute> attributes = new HashMap<>();
    Map.of("comparison_direction", "comparison_direction", "compare_type", "comparison_type")
        .forEach(
            (key, enumeration) -> {
              if (op.has(key)) {
                attributes.put(key, Attribute.enumCase("stablehlo", enumeration, op.keyword(key)));
              }
            });
    return left.builder().op(name, op.resultType(), attributes, left, right);
  }

  private static Term expand(Term x, Term extents, Shape shape) {
    long[] dimensions = View.trailingDimensions(x.type().shape().rank(), shape.rank());
    Map<String, Attribute> attributes =
        Map.of(Broadcasts.DIMENSIONS, Attribute.integers(dimensions));
    ShapedType type = ShapedType.tensor(shape, x.element());
    return x.builder().op("stablehlo.dynamic_broadcast_in_dim", type, attributes, x, extents);
  }

  private static Term shapeOf(Term x) {
    return x.builder().op("shape.shape_of", extents(Shape.DYNAMIC), x);
  }

  private static Term withRank(Term shape, int rank) {
    return shape.builder().op("tensor.cast", extents(rank), shape);
  }

  private static Type extents(long rank) {
    return ShapedType.tensor(Shape.of(rank), ElementType.INDEX);
  }
}
