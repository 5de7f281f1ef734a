package org.ulpgate.interpreter.dialect.stablehlo;

import static org.ulpgate.interpreter.dialect.stablehlo.Dimensions.onceRanked;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.ulpgate.interpreter.dialect.Decomposition;
import org.ulpgate.interpreter.dialect.Domain;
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

/** The ops that apply a region to each place of a window. */
final class Pooling {
  private static final String SIZES = "window_dimensions";

  private Pooling() {}

  static List<OpDefinition> ops() {
    return List.of(
        OpDefinition.of(
            "stablehlo.reduce_window",
            Syntax.GENERIC,
            onceRanked(t -> Reductions.foldType(t, shape -> places(t.op(), shape))),
            Pooling::reduce),
        OpDefinition.of(
            "stablehlo.select_and_scatter",
            Syntax.GENERIC,
            onceRanked(Pooling::scatterType),
            Pooling::scatter));
  }

  private static Window window(Op op, Shape shape) {
    op.attribute(SIZES);
    long[] sizes = Window.positive(op, SIZES, shape.rank());
    return Window.of(op, sizes, Window.padding(op), "base_dilations", "window_dilations");
  }

  private static Shape places(Op op, Shape shape) {
    return Shape.of(window(op, shape).places(shape.extents()));
  }

  /** The places, and then the elements at one place. */
  private static View loops(Window window, Shape places, Shape padded) {
    Shape all = Shape.of(Dimensions.join(places.extents(), window.sizes()));
    return new View(all, 0, window.steps(padded.strides()));
  }

  private static List<Datum> reduce(Execution execution) {
    Op op = execution.op();
    Window window = window(op, execution.shape(0));
    Shape places = places(op, execution.shape(0));
    int count = op.results().size();
    List<Datum> padded = new ArrayList<>(execution.operands().subList(0, count));
    for (int i = 0; i < count && places.count() > 0; i++) {
      ElementType type = Decomposition.type(op.operands().get(i)).element();
      Datum initial = execution.operand(count + i);
      padded.set(i, Slicing.pad(execution, type, padded.get(i), initial, window.asPad(0)));
    }
    return Reductions.fold(
        execution, padded, loops(window, places, padded.get(0).shape()), places.rank());
  }

  private static List<Type> scatterType(Typing typing) {
    typing.requireOperands(3);
    ElementType element = typing.commonElement(0);
    Shape shape = typing.tensor(0).shape();
    typing.merge(typing.tensor(1).shape(), places(typing.op(), shape));
    typing.scalar(2, Domain.ANY);
    Type scalar = ShapedType.tensor(Shape.SCALAR, element);
    typing.requireRegion(List.of(scalar, scalar), List.of(Control.PREDICATE));
    return Reductions.combinerType(typing, 1, shape);
  }

  /** Padding is never selected, so a window that holds nothing else scatters nothing. */
  private static List<Datum> scatter(Execution execution) {
    Op op = execution.op();
    Shape shape = execution.shape(0);
    Window window = window(op, shape);
    Tensor operand = execution.handles(execution.operand(0));
    Predicate<long[]> keepsFirst = execution.predicate(op.regions().get(0));
    int[] selected = new int[execution.count(execution.shape(1))];
    if (selected.length > 0) {
      Tensor numbered = execution.allocate(ElementType.I32, shape);
      for (int i = 0; i < numbered.count(); i++) {
        numbered.part(0).set(i, i);
      }
      Tensor origins =
          Slicing.pad(
              op,
              numbered,
              Tensor.scalar(ElementType.I32, -1),
              window.asPad(0),
              padded -> execution.allocate(ElementType.I32, padded));
      View loops = loops(window, execution.shape(1), origins.shape());
      int[] starts = loops.outer(shape.rank()).positions();
      int[] offsets = loops.inner(shape.rank()).positions();
      long[] pair = new long[2 * operand.parts().size()];
      for (int place = 0; place < starts.length; place++) {
        int best = -1;
        for (int offset : offsets) {
          int next = (int) origins.integer(starts[place] + offset);
          if (next >= 0 && best >= 0) {
            operand.get(next, pair, operand.get(best, pair, 0));
          }
          best = next >= 0 && (best < 0 || !keepsFirst.test(pair)) ? next : best;
        }
        selected[place] = best;
      }
    }
    Datum initial = execution.view(execution.operand(2), View.repeating(shape));
    return Reductions.update(
        execution, op.regions().get(1), List.of(initial), List.of(execution.operand(1)), selected);
  }
}
