package org.ulpgate.interpreter.eval;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.PastLimitException;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.UnsupportedException;

/**
 * Any function at given small shapes, as one kernel.
 *
 * @param elements its arguments are all elements of all arguments in row-major order, and its
 *     results likewise; it is not exact where the order of a reduction could change a result
 * @param resultShapes with tuples flattened
 */
public record UnrolledFunction(ScalarFunction elements, List<Shape> resultShapes) {
  /** The most steps of the kernel, repeated and unused ones included, at the default limits. */
  public static final int MAX_STEPS = 200_000;

  /**
   * Unrolls a function of a verified module.
   *
   * @param argumentShapes static shapes, with tuples flattened
   * @throws UnsupportedException if the function is too large or past a limit, or its shapes or the
   *     length of a loop depend on its arguments' values
   * @throws BadInputException if it refuses arguments of these shapes
   */
  public static UnrolledFunction of(ModuleOp module, FuncOp function, List<Shape> argumentShapes) {
    Evaluator.requireSupported(module, function);
    Unroller unroller = new Unroller(module);
    List<ShapedType> types = Signatures.parameters(function, argumentShapes.size());
    List<Element> inputs = new ArrayList<>();
    Deque<Datum> arguments = new ArrayDeque<>();
    for (int i = 0; i < types.size(); i++) {
      arguments.add(
          unroller.cells.inputs(
              types.get(i).element(), argumentShapes.get(i), inputs, function.location()));
    }
    List<Datum> bound = Signatures.nest(function.type().inputs(), arguments);
    List<Element> outputs = new ArrayList<>();
    List<Shape> shapes = new ArrayList<>();
    try {
      collect(unroller.cells, unroller.enter(function, bound), outputs, shapes);
    } catch (PastLimitException e) {
      // It must not be taken for a refusal of the shapes, which a check passes over.
      throw new UnsupportedException(e);
    }
    return new UnrolledFunction(unroller.function(inputs, outputs), List.copyOf(shapes));
  }

  private static void collect(
      Cells cells, List<Datum> data, List<Element> outputs, List<Shape> shapes) {
    for (Datum datum : data) {
      if (datum instanceof Datum.Tuple tuple) {
        collect(cells, tuple.members(), outputs, shapes);
      } else {
        shapes.add(datum.shape());
        for (int i = 0; i < datum.shape().count(); i++) {
          outputs.add(cells.at((Cells.Grid) datum, i).element());
        }
      }
    }
  }
}
