package org.ulpgate.interpreter.dialect.stablehlo;

import static org.ulpgate.interpreter.dialect.stablehlo.Dimensions.onceRanked;

import java.util.List;
import java.util.function.UnaryOperator;
import org.ulpgate.interpreter.dialect.Contraction;
import org.ulpgate.interpreter.dialect.Domain;
import org.ulpgate.interpreter.dialect.Element;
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
import org.ulpgate.interpreter.ir.View;
import org.ulpgate.interpreter.text.Syntax;

/** Cholesky's factorisation and triangular systems, by substitution in the operand's own type. */
final class Triangular {
  private static final List<String> TRANSPOSES = List.of("NO_TRANSPOSE", "TRANSPOSE", "ADJOINT");

  private final Execution execution;
  private final ElementType type;
  private final UnaryOperator<long[]> subtractProduct;
  private final UnaryOperator<long[]> divide;
  private final UnaryOperator<long[]> conjugate;

  /** One matrix of a batch, which may be read transposed. */
  private record Matrix(Tensor handles, int start, int nextRow, int nextColumn) {
    static Matrix of(Tensor handles, Shape shape, int index, boolean transposed) {
      int columns = (int) shape.extent(shape.rank() - 1);
      int start = index * columns * (int) shape.extent(shape.rank() - 2);
      return new Matrix(handles, start, transposed ? 1 : columns, transposed ? columns : 1);
    }

    long[] get(int row, int column) {
      long[] handle = new long[handles.parts().size()];
      handles.get(start + row * nextRow + column * nextColumn, handle, 0);
      return handle;
    }

    void set(int row, int column, long[] handle) {
      handles.set(start + row * nextRow + column * nextColumn, handle, 0);
    }
  }

  private Triangular(Execution execution, boolean conjugates) {
    this.execution = execution;
    type = execution.op().resultType().element();
    subtractProduct = execution.reducer(Contraction.accumulator(execution, type, "subtract"));
    Type scalar = ShapedType.tensor(Shape.SCALAR, type);
    divide =
        execution.perElement(
            execution.region(
                "divide",
                List.of(scalar, scalar),
                ops -> List.of(ops.op("divide", ops.argument(0), ops.argument(1)))));
    conjugate =
        conjugates && type.isComplex()
            ? execution.perElement(type, Element::conjugate)
            : UnaryOperator.identity();
  }

  static List<OpDefinition> ops() {
    return List.of(
        OpDefinition.of(
            "stablehlo.cholesky",
            "% [? , lower = lower:any ?] attr-dict :same",
            onceRanked(typing -> type(typing, 1)),
            execution -> new Triangular(execution, true).factor()),
        OpDefinition.of(
            "stablehlo.triangular_solve",
            Syntax.GENERIC,
            onceRanked(typing -> type(typing, 2)),
            e -> new Triangular(e, transpose(e.op()).equals("ADJOINT")).solve()));
  }

  private static String transpose(Op op) {
    String keyword = op.keyword("transpose_a");
    op.require(TRANSPOSES.contains(keyword), "has the unknown transpose ", keyword);
    return keyword;
  }

  private static List<Type> type(Typing typing, int operands) {
    Op op = typing.op();
    typing.requireOperands(operands);
    Domain.FLOAT_OR_COMPLEX.require(op, typing.commonElement(0));
    Shape a = typing.tensor(0).shape();
    int last = a.rank() - 1;
    op.require(
        last > 0 && Shape.compatible(a.extent(last), a.extent(last - 1)),
        "needs square matrices, not ",
        a);
    Fields.flag(op, "lower");
    if (operands == 2) {
      transpose(op);
      int free = Fields.flag(op, "left_side") ? last : last - 1;
      typing.merge(a.with(free, Shape.DYNAMIC), typing.tensor(1).shape());
    }
    return List.of(typing.operand(operands - 1));
  }

  private int order() {
    return (int) execution.shape(0).extent(execution.shape(0).rank() - 1);
  }

  /** The other triangle is zero. Where a matrix is not positive definite, a root gives NaN. */
  private List<Datum> factor() {
    Shape shape = execution.shape(0);
    Tensor operand = execution.handles(execution.operand(0));
    Tensor result = execution.allocateResult(shape);
    result.fill(View.of(shape), execution.handles(Tensor.number(type, 0)), View.repeating(shape));
    UnaryOperator<long[]> root =
        execution.perElement(
            type,
            x -> Element.ofParts(type, part -> part == 0 ? x.value().sqrt() : x.value().like(0)));
    boolean upper = !Fields.flag(execution.op(), "lower");
    int n = order();
    for (int index = 0; (long) index * n * n < result.count(); index++) {
      Matrix a = Matrix.of(operand, shape, index, upper);
      Matrix l = Matrix.of(result, shape, index, upper);
      for (int i = 0; i < n; i++) {
        for (int j = 0; j <= i; j++) {
          long[] rest = a.get(i, j);
          for (int k = 0; k < j; k++) {
            rest = apply(subtractProduct, rest, l.get(i, k), conjugate.apply(l.get(j, k)));
          }
          l.set(i, j, i == j ? root.apply(rest) : apply(divide, rest, l.get(j, j)));
        }
      }
    }
    return execution.result(result);
  }

  /** A system on the right is the transpose of one on the left. */
  private List<Datum> solve() {
    Op op = execution.op();
    boolean right = !Fields.flag(op, "left_side");
    boolean transposed = right == transpose(op).equals("NO_TRANSPOSE");
    boolean forward = Fields.flag(op, "lower") != transposed;
    boolean unit = Fields.flag(op, "unit_diagonal");
    Shape shape = execution.shape(1);
    Tensor matrices = execution.handles(execution.operand(0));
    Tensor sides = execution.handles(execution.operand(1));
    Tensor result = execution.allocateResult(shape);
    int n = order();
    int columns = (int) shape.extent(shape.rank() - (right ? 2 : 1));
    for (int index = 0; (long) index * n * columns < result.count(); index++) {
      Matrix a = Matrix.of(matrices, execution.shape(0), index, transposed);
      Matrix b = Matrix.of(sides, shape, index, right);
      Matrix x = Matrix.of(result, shape, index, right);
      for (int step = 0; step < n; step++) {
        int i = forward ? step : n - 1 - step;
        for (int j = 0; j < columns; j++) {
          long[] rest = b.get(i, j);
          for (int done = 0; done < step; done++) {
            int k = forward ? done : n - 1 - done;
            rest = apply(subtractProduct, rest, conjugate.apply(a.get(i, k)), x.get(k, j));
          }
          x.set(i, j, unit ? rest : apply(divide, rest, conjugate.apply(a.get(i, i))));
        }
      }
    }
    return execution.result(result);
  }

  private static long[] apply(UnaryOperator<long[]> function, long[]... handles) {
    return function.apply(Dimensions.join(handles));
  }
}
