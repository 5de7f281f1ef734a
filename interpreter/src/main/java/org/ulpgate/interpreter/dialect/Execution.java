package org.ulpgate.interpreter.dialect;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Limit;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.ir.View;
import org.ulpgate.interpreter.kernel.Kernel;

/**
 * One run of one op, as its meaning sees it. A datum may be a stand-in for elements that are not
 * computed yet, or never will be. So a meaning reads elements only where it must: passing a datum
 * on, viewing it and mapping over it keep a program fused, and recognisable as elementwise.
 */
public interface Execution {
  Op op();

  List<Datum> operands();

  /** The shape of the first result, as far as the type rule and the declared type tell it. */
  Shape resultShape();

  /** The elements of a datum. */
  Tensor read(Datum datum);

  Datum view(Datum source, View view);

  /** Applies a formula to operands that are scalars or have the result's shape. */
  List<Datum> map(Elementwise formula, List<Datum> operands);

  /** A new tensor to fill, if it is within the limits. */
  Tensor allocate(ElementType element, Shape shape);

  /** The number of elements of a shape, if it is within the limits. */
  int count(Shape shape);

  List<Datum> run(Region region, List<Datum> arguments);

  /** A region that the op builds for some purpose, once for each list of types. */
  Region region(String purpose, List<? extends Type> arguments, Decomposition.Body body);

  /** Runs simpler ops in this one's place. Their arguments are its operands, at static shapes. */
  default List<Datum> decompose(Decomposition.Body body) {
    List<Type> types = new ArrayList<>();
    for (Value operand : op().operands()) {
      types.add(Decomposition.type(operand).with(shape(types.size())));
    }
    return run(region("", types, body), operands());
  }

  /** A region of scalars, as a function of their {@link #handles}. */
  UnaryOperator<long[]> perElement(Region region);

  List<Datum> call(String function, List<Datum> arguments);

  /** Counts a step of a loop against the limit, and returns the loop's state to go on with. */
  List<Datum> iterate(List<Datum> state);

  /** Records that a check ran, with what went wrong if it failed. */
  void check(Optional<String> failure);

  /**
   * Stand-ins for the elements of a datum, to be moved or passed to {@link #perElement} but never
   * looked at. In a run they are the elements themselves, with their poison if there may be any.
   */
  default Tensor handles(Datum datum) {
    return read(datum);
  }

  default Tensor allocateHandles(ElementType element, Shape shape) {
    return allocate(element, shape);
  }

  default Datum fromHandles(ElementType element, Tensor handles) {
    return handles;
  }

  /** A formula of one element, as a function of its handle. */
  default UnaryOperator<long[]> perElement(ElementType from, UnaryOperator<Element> f) {
    Element x = Element.input(from);
    return Kernel.of(x.parts(), f.apply(x).parts())::evaluate;
  }

  /**
   * As {@link #perElement}, for a region that the spec lets combine elements in any order. Handles
   * that it gave are used up when they come back as its first arguments.
   */
  default UnaryOperator<long[]> reducer(Region region) {
    return perElement(region);
  }

  /** A region of scalars that yields one boolean, as a function of their handles. */
  default Predicate<long[]> predicate(Region region) {
    UnaryOperator<long[]> body = perElement(region);
    Tensor answer = allocateHandles(ElementType.BOOL, Shape.SCALAR);
    return handles -> {
      answer.set(0, body.apply(handles), 0);
      return read(fromHandles(ElementType.BOOL, answer)).bits(0, 0) != 0;
    };
  }

  /** Adds products of one type to initial values of the result's shape, in any order. */
  default Datum contract(Contraction products, ElementType type, Datum initial) {
    return products.fold(this, type, initial);
  }

  /**
   * The alternative for the value of a scalar integer.
   *
   * @param alternative must be the same for all negative values, and for all from {@code last} on
   */
  default List<Datum> choose(Datum index, long last, LongFunction<List<Datum>> alternative) {
    return alternative.apply(read(index).integer(0));
  }

  /** One result, of the type that the op declares, from its handles. */
  default List<Datum> result(Tensor handles) {
    return List.of(fromHandles(op().resultType().element(), handles));
  }

  /** Handles to fill for that result. */
  default Tensor allocateResult(Shape shape) {
    return allocateHandles(op().resultType().element(), shape);
  }

  default Datum operand(int index) {
    return operands().get(index);
  }

  default Shape shape(int index) {
    return operand(index).shape();
  }

  default Tensor tensor(int index) {
    return read(operand(index));
  }

  /** One result: a view of the first operand. */
  default List<Datum> view(View view) {
    return List.of(view(operand(0), view));
  }

  /** The shape that an operand lists. */
  default Shape extents(int index) {
    long rank = shape(index).count();
    op().require(rank <= Limit.NESTING.ceiling(), "cannot make a tensor of rank ", rank);
    long[] extents = tensor(index).integers();
    for (long extent : extents) {
      op().require(extent >= 0, "is given the extent ", extent);
    }
    return Shape.of(extents);
  }
}
