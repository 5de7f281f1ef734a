package org.ulpgate.interpreter.dialect.chlo;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.dialect.Execution;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.Typing;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.View;

/**
 * The {@code chlo.broadcast_*} ops: an elementwise op on operands that broadcast as in NumPy, or
 * along {@code broadcast_dimensions} for the operand of lower rank.
 */
public final class Broadcasts {
  public static final String DIMENSIONS = "broadcast_dimensions";

  /** The binary StableHLO ops that have a broadcasting form. */
  public static final List<String> OF_STABLEHLO =
      List.of(
          "add",
          "and",
          "atan2",
          "compare",
          "complex",
          "divide",
          "maximum",
          "minimum",
          "multiply",
          "or",
          "power",
          "remainder",
          "shift_left",
          "shift_right_arithmetic",
          "shift_right_logical",
          "subtract",
          "xor");

  /** The binary CHLO ops that have one. */
  public static final List<String> OF_CHLO = List.of("next_after", "polygamma", "zeta");

  private Broadcasts() {}

  static OpDefinition op(String name, Elementwise formula) {
    return OpDefinition.of(
        "chlo.broadcast_" + name,
        "%* attr-dict :functional",
        typing -> type(typing, formula),
        execution -> run(execution, formula));
  }

  private static List<Type> type(Typing typing, Elementwise formula) {
    typing.requireOperands(formula.arity());
    List<Shape> shapes = new ArrayList<>();
    for (int i = 0; i < formula.arity(); i++) {
      shapes.add(typing.tensor(i).shape());
    }
    Shape highest = Collections.max(shapes, Comparator.comparingInt(Shape::rank));
    Shape result = Shape.SCALAR;
    for (Shape shape : shapes) {
      Optional<Shape> joined = result.broadcast(aligned(typing.op(), shape, highest));
      typing.op().require(joined.isPresent(), "cannot broadcast the shapes ", shapes);
      result = joined.get();
    }
    return formula.results(typing, typing.commonElement(formula.arity() - 2), result);
  }

  /** A shape with ones in the dimensions that its own are not sent to. */
  private static Shape aligned(Op op, Shape shape, Shape highest) {
    if (!op.has(DIMENSIONS) || !shape.isRanked() || shape.rank() == highest.rank()) {
      return shape;
    }
    long[] dimensions = Typing.dimensions(op, DIMENSIONS, highest);
    op.require(dimensions.length == shape.rank(), "needs one dimension for each of ", shape);
    long[] extents = new long[highest.rank()];
    Arrays.fill(extents, 1);
    for (int d = 0; d < dimensions.length; d++) {
      extents[(int) dimensions[d]] = shape.extent(d);
    }
    return Shape.of(extents);
  }

  private static List<Datum> run(Execution execution, Elementwise formula) {
    Op op = execution.op();
    Shape result = execution.resultShape();
    List<Datum> expanded = new ArrayList<>();
    for (Datum operand : execution.operands()) {
      Shape shape = operand.shape();
      View view =
          op.has(DIMENSIONS) && shape.rank() < result.rank()
              ? View.broadcast(shape, result, op.integers(DIMENSIONS))
              : View.trailing(shape, result);
      expanded.add(execution.view(operand, view));
    }
    return execution.map(formula, expanded);
  }
}
