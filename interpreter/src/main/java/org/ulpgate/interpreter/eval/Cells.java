package org.ulpgate.interpreter.eval;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Limit;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.UnsupportedException;

/** The elements of an unrolled function, numbered, so that moving them is moving their numbers. */
final class Cells {
  /** Bounds the time spent on ops and moves that add no step to the kernel. */
  private static final int MOVES_PER_STEP = 10;

  /**
   * One element.
   *
   * @param known its value in a run, if that depends on no argument's
   */
  record Cell(Element element, @Nullable Tensor known) {}

  /** A stand-in for a tensor, with the number of a cell for each element. */
  record Grid(ElementType type, Tensor numbers) implements Datum {
    @Override
    public Shape shape() {
      return numbers.shape();
    }
  }

  private final List<Cell> cells = new ArrayList<>();
  private final long maxSteps;
  private long steps;
  private long work;

  Cells(long maxSteps) {
    this.maxSteps = Math.min(maxSteps, Integer.MAX_VALUE / MOVES_PER_STEP - 1);
  }

  /** Counts steps of the kernel, and other work, against their limits. */
  void spend(long moreSteps, long moreWork, Location at) {
    steps += Math.min(moreSteps, Integer.MAX_VALUE);
    work += Math.min(moreWork, Integer.MAX_VALUE);
    if (steps > maxSteps || work > MOVES_PER_STEP * maxSteps) {
      throw new UnsupportedException(
          at,
          "the function is too large to unroll: the limits are "
              + maxSteps
              + " steps and "
              + MOVES_PER_STEP * maxSteps
              + " moves (they grow in step with "
              + Limit.LOOP_STEPS.flag()
              + ")");
    }
  }

  int add(Element element, @Nullable Tensor known) {
    cells.add(new Cell(element, known));
    return cells.size() - 1;
  }

  Cell get(long number) {
    return cells.get((int) number);
  }

  /** An element of a grid. A scalar has its one element everywhere. */
  Cell at(Grid grid, int position) {
    return get(grid.numbers.bits(0, position));
  }

  /** Numbers to be filled in. */
  Tensor allocate(Shape shape, Location at) {
    spend(0, shape.count(), at);
    return Tensor.allocate(ElementType.I32, shape);
  }

  /** A grid whose elements a function makes, by position. */
  Grid grid(ElementType type, Shape shape, Location at, IntFunction<Element> element) {
    spend(shape.count(), 0, at);
    Tensor numbers = allocate(shape, at);
    for (int i = 0; i < numbers.count(); i++) {
      numbers.part(0).set(i, add(element.apply(i), null));
    }
    return new Grid(type, numbers);
  }

  /** A grid of new inputs, which also go in a list. */
  Grid inputs(ElementType type, Shape shape, List<Element> inputs, Location at) {
    return grid(
        type,
        shape,
        at,
        position -> {
          inputs.add(Element.input(type));
          return inputs.get(inputs.size() - 1);
        });
  }

  /** A tensor as a grid of constants; a grid as it is. */
  Grid grid(Datum datum, Location at) {
    if (!(datum instanceof Tensor tensor)) {
      return (Grid) datum;
    }
    Tensor numbers = allocate(tensor.isSplat() ? Shape.SCALAR : tensor.shape(), at);
    for (int i = 0; i < numbers.count(); i++) {
      Tensor value = Tensor.scalar(tensor.element(), tensor.bitsAt(i));
      numbers.part(0).set(i, add(Element.constant(value), value));
    }
    return new Grid(tensor.element(), numbers.reshaped(tensor.shape()));
  }

  /** The values of a grid, unless one depends on an argument. */
  @Nullable Tensor known(Grid grid, Location at) {
    spend(0, grid.shape().count(), at);
    Tensor values = Tensor.allocate(grid.type, grid.shape());
    for (int i = 0; i < values.count(); i++) {
      Tensor known = at(grid, i).known;
      if (known == null) {
        return null;
      }
      values.set(i, known.bitsAt(0), 0);
    }
    return values;
  }
}
