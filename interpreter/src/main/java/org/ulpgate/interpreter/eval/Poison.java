package org.ulpgate.interpreter.eval;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.ScalarType;

/** Follows poison through a run, and ends the run where poison is used or behaviour undefined. */
final class Poison {
  static final Tensor NO_ORIGIN = Tensor.scalar(ElementType.I32, 0);

  /**
   * A tensor with some poison in it.
   *
   * @param origins for each element 0, or the number of the op that made it poison
   */
  record Tainted(Tensor values, Tensor origins) implements Datum {
    @Override
    public Shape shape() {
      return values.shape();
    }
  }

  /** Maps a formula over data that hold no poison. */
  interface Mapper {
    List<Tensor> map(Elementwise formula, List<Datum> operands);
  }

  private final IdentityHashMap<Op, Boolean> hazardous = new IdentityHashMap<>();
  private final IdentityHashMap<Op, Integer> numbers = new IdentityHashMap<>();
  private final List<Op> numbered = new ArrayList<>();

  /** Whether an op takes poison, or could make it or be undefined. */
  boolean concerns(Op op, Elementwise formula, List<Datum> operands) {
    for (Datum operand : operands) {
      if (operand instanceof Tainted) {
        return true;
      }
    }
    Boolean known = hazardous.get(op);
    if (known == null) {
      List<Element> inputs = new ArrayList<>();
      for (Datum operand : operands) {
        inputs.add(
            Element.input(
                operand instanceof Fusion.Pending pending
                    ? pending.element.type()
                    : ((Tensor) operand).element()));
      }
      known = !Element.areSafe(formula.apply(op, inputs));
      hazardous.put(op, known);
    }
    return known;
  }

  List<Datum> map(Op op, Elementwise formula, List<Datum> operands, Mapper mapper) {
    List<Datum> inputs = new ArrayList<>();
    for (Datum operand : operands) {
      inputs.add(operand instanceof Tainted tainted ? tainted.values : operand);
      inputs.add(operand instanceof Tainted tainted ? tainted.origins : NO_ORIGIN);
    }
    if (numbers.putIfAbsent(op, numbered.size() + 1) == null) {
      numbered.add(op);
    }
    int number = Objects.requireNonNull(numbers.get(op));
    List<Tensor> outputs =
        mapper.map(formula.with((same, x) -> track(op, number, formula, x)), inputs);
    List<Datum> results = new ArrayList<>();
    for (int i = 0; i < outputs.size(); i += 3) {
      Tensor undefined = outputs.get(i + 2);
      if (firstSet(undefined) >= 0) {
        throw op.error("is undefined for its operands" + place(undefined));
      }
      results.add(tainted(outputs.get(i), outputs.get(i + 1)));
    }
    return results;
  }

  /** From each operand and its origin to each result, its origin, and whether it is undefined. */
  private static List<Element> track(Op op, int number, Elementwise formula, List<Element> inputs) {
    Expr none = Expr.bits(ScalarType.I32, 0);
    List<Element> operands = new ArrayList<>();
    for (int i = 0; i < inputs.size(); i += 2) {
      operands.add(inputs.get(i));
    }
    List<Element> results = formula.apply(op, operands);
    List<Expr> origins = new ArrayList<>();
    for (Element result : results) {
      origins.add(Expr.select(result.poison(), none.like(number), none));
    }
    // An operand is to blame if its poison alone would reach the result.
    List<Element> allPoisoned = new ArrayList<>(operands);
    for (int i = 0; i < operands.size(); i++) {
      Expr origin = inputs.get(2 * i + 1).value();
      allPoisoned.set(i, operands.get(i).poisonIf(origin.ne(none)));
      List<Element> onePoisoned = new ArrayList<>(operands);
      onePoisoned.set(i, allPoisoned.get(i));
      List<Element> reached = formula.apply(op, onePoisoned);
      for (int r = 0; r < results.size(); r++) {
        Expr blamed = reached.get(r).poison().and(origin.ne(none));
        origins.set(r, Expr.select(blamed, origin, origins.get(r)));
      }
    }
    List<Element> outputs = new ArrayList<>();
    for (Element result : formula.apply(op, allPoisoned)) {
      Element origin = Element.of(ElementType.I32, origins.get(outputs.size() / 3));
      Collections.addAll(
          outputs, result.map(part -> part), origin, Element.bool(result.undefined()));
    }
    return outputs;
  }

  static Datum tainted(Tensor values, Tensor origins) {
    return firstSet(origins) < 0 ? values : new Tainted(values, origins);
  }

  /** The handles of a tensor that may hold poison: its parts, and the origins as one more. */
  static Tensor handles(Tensor values, Tensor origins) {
    List<Column> parts = new ArrayList<>(values.parts());
    parts.add(origins.part(0));
    return new Tensor(values.element(), values.shape(), parts);
  }

  /** Handles to be filled. */
  static Tensor blankHandles(Tensor values) {
    return handles(values, Tensor.allocate(ElementType.I32, values.shape()));
  }

  static Datum fromHandles(Tensor handles) {
    List<Column> parts = handles.parts();
    int last = parts.size() - 1;
    return tainted(
        new Tensor(handles.element(), handles.shape(), parts.subList(0, last)),
        new Tensor(ElementType.I32, handles.shape(), parts.subList(last, last + 1)));
  }

  /** The error for reading poison, located at the op that made it. */
  BadInputException used(Tainted tainted, String how) {
    Op origin = numbered.get((int) tainted.origins.bits(0, firstSet(tainted.origins)) - 1);
    return origin.error("gives poison, which " + how + place(tainted.origins));
  }

  private static int firstSet(Tensor marks) {
    long stored = marks.isSplat() ? Math.min(1, marks.shape().count()) : marks.count();
    for (int i = 0; i < stored; i++) {
      if (marks.bits(0, i) != 0) {
        return i;
      }
    }
    return -1;
  }

  private static String place(Tensor marks) {
    Shape shape = marks.shape();
    return shape.isScalar() ? "" : " at " + Arrays.toString(shape.coordinates(firstSet(marks)));
  }
}
