package org.ulpgate.interpreter.dialect;

import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.View;

/**
 * Sums of products, as in a matrix product or a convolution. Both operands are laid out as rows of
 * {@link #terms} elements, and each result multiplies a row of one by a row of the other.
 */
public final class Contraction {
  private final Shape shape;
  private final int terms;
  private final Factor left;
  private final Factor right;

  /**
   * One operand.
   *
   * @param rows its rows, one after another
   * @param starts where the row of each result starts
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never written to.
  public record Factor(Datum rows, int[] starts) {}

  /**
   * Both views span one nest of loops: the result's dimensions, and then those that are summed.
   *
   * @param rank that of the result
   */
  public Contraction(Execution execution, Datum lhs, View left, Datum rhs, View right, int rank) {
    this.shape = left.outer(rank).shape();
    boolean empty = execution.count(shape) == 0;
    this.terms = empty ? 0 : execution.count(left.inner(rank).shape());
    this.left = factor(execution, lhs, left, rank);
    this.right = factor(execution, rhs, right, rank);
  }

  /** The extent of each loop, given the loop of each dimension of some operands. */
  public static Shape space(Op op, List<Shape> shapes, List<long[]> loops) {
    int count = (int) loops.stream().flatMapToLong(LongStream::of).max().orElse(-1) + 1;
    long[] extents = Shape.dynamic(count).extents();
    for (int i = 0; i < shapes.size(); i++) {
      Shape shape = shapes.get(i);
      op.require(
          shape.rank() == loops.get(i).length, "needs rank ", loops.get(i).length, ", not ", shape);
      for (int d = 0; d < shape.rank(); d++) {
        int loop = (int) loops.get(i)[d];
        op.require(
            Shape.compatible(extents[loop], shape.extent(d)),
            "cannot multiply the shapes ",
            shapes);
        extents[loop] = Math.max(extents[loop], shape.extent(d));
      }
    }
    return Shape.of(extents);
  }

  /** A row that several results share is stored once. */
  private static Factor factor(Execution execution, Datum operand, View loops, int rank) {
    View packed = loops.withoutRepeats(rank);
    long[] dimensions = LongStream.range(0, loops.shape().rank()).toArray();
    return new Factor(
        execution.view(operand, packed),
        View.broadcast(packed.shape(), loops.shape(), dimensions).outer(rank).positions());
  }

  public Shape shape() {
    return shape;
  }

  public int terms() {
    return terms;
  }

  public Factor left() {
    return left;
  }

  public Factor right() {
    return right;
  }

  /**
   * The definition: each product is rounded, and added to the initial value in index order. That is
   * one of the orders that the specs allow.
   */
  public Datum fold(Execution execution, ElementType type, Datum initial) {
    UnaryOperator<long[]> step = execution.reducer(accumulator(execution, type, "add"));
    Tensor lhs = execution.handles(left.rows);
    Tensor rhs = execution.handles(right.rows);
    Tensor first = execution.handles(initial);
    Tensor result = execution.allocateHandles(type, shape);
    int width = result.parts().size();
    long[] arguments = new long[3 * width];
    for (int out = 0; out < result.count(); out++) {
      first.get(out, arguments, 0);
      for (int k = 0; k < terms; k++) {
        rhs.get(right.starts[out] + k, arguments, lhs.get(left.starts[out] + k, arguments, width));
        System.arraycopy(step.apply(arguments), 0, arguments, 0, width);
      }
      result.set(out, arguments, 0);
    }
    return execution.fromHandles(type, result);
  }

  /** The region that takes s, a and b, and adds a * b to s or subtracts it. */
  public static Region accumulator(Execution execution, ElementType type, String name) {
    return execution.region(
        name,
        Collections.nCopies(3, ShapedType.tensor(Shape.SCALAR, type)),
        ops ->
            List.of(
                ops.op(
                    name, ops.argument(0), ops.op("multiply", ops.argument(1), ops.argument(2)))));
  }
}
