package org.ulpgate.interpreter.dialect.stablehlo;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.ulpgate.interpreter.dialect.Domain;
import org.ulpgate.interpreter.dialect.Execution;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.Typing;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.ir.View;
import org.ulpgate.interpreter.text.Cursor;
import org.ulpgate.interpreter.text.Format;
import org.ulpgate.interpreter.text.OpReader;
import org.ulpgate.interpreter.text.Syntax;

/** The ops that apply a region of scalars to elements: reduce and map. */
final class Reductions {
  private static final String DIMENSIONS = "dimensions";

  private Reductions() {}

  static List<OpDefinition> ops() {
    return List.of(
        OpDefinition.of(
            "stablehlo.reduce",
            Reductions::parseReduce,
            Reductions::reduceType,
            Reductions::reduce),
        OpDefinition.of("stablehlo.map", Syntax.GENERIC, Reductions::mapType, Reductions::map));
  }

  /** {@code (%x init: %zero) applies op across dimensions = [0] : type}, or with a reducer. */
  private static void parseReduce(OpReader reader) {
    Cursor in = reader.in();
    List<Value> initial = new ArrayList<>();
    do {
      in.expect("(");
      reader.operand();
      in.expect("init");
      in.expect(":");
      initial.add(reader.use());
      in.expect(")");
    } while (in.accept(","));
    initial.forEach(reader::add);
    String applied = in.accept("applies") ? in.identifier() : null;
    new Format("across dimensions = dimensions:ints attr-dict :functional").parse(reader);
    if (applied != null) {
      reader.add(applying(applied, initial.get(0).type(), reader));
      return;
    }
    in.expect("reducer");
    List<Value> arguments = new ArrayList<>();
    while (in.accept("(")) {
      arguments.add(arguments.size() / 2, reader.argument());
      in.expect(",");
      arguments.add(reader.argument());
      in.expect(")");
    }
    reader.region(arguments);
  }

  private static Region applying(String name, Type type, OpReader reader) {
    List<Value> arguments = List.of(new Value("", type), new Value("", type));
    List<Value> result = List.of(new Value("", type));
    Location at = reader.location();
    return new Region(
        arguments,
        List.of(
            new Op(name, arguments, result, Map.of(), List.of(), at),
            new Op(reader.dialect() + ".return", result, List.of(), Map.of(), List.of(), at)));
  }

  private static List<Type> reduceType(Typing typing) {
    return foldType(
        typing,
        shape -> {
          long[] reduced = Typing.dimensions(typing.op(), DIMENSIONS, shape);
          return shape.isRanked()
              ? keptFirst(shape, reduced).outer(shape.rank() - reduced.length).shape()
              : shape;
        });
  }

  /** The rule of an op on inputs of one shape and their initial values. */
  static List<Type> foldType(Typing typing, UnaryOperator<Shape> resultShape) {
    int inputs = Math.max(1, typing.operands().size() / 2);
    typing.requireOperands(2 * inputs);
    Shape shape = Shape.UNRANKED;
    for (int i = 0; i < inputs; i++) {
      shape = typing.merge(shape, typing.tensor(i).shape());
      ElementType input = typing.tensor(i).element();
      typing
          .op()
          .require(
              typing.scalar(inputs + i, Domain.ANY).equals(input), "needs to start from ", input);
    }
    return combinerType(typing, inputs, resultShape.apply(shape));
  }

  /** The results of an op whose next region combines elements of its first so many operands. */
  static List<Type> combinerType(Typing typing, int inputs, Shape shape) {
    Op op = typing.op();
    Type.Signature body = typing.nextRegion();
    op.require(body.results().size() == inputs, "needs a region that yields ", inputs, " values");
    List<Type> twice = new ArrayList<>(body.results());
    twice.addAll(body.results());
    typing.requireCompatible("has a region that takes", body.inputs(), twice);
    List<Type> results = new ArrayList<>();
    for (int i = 0; i < inputs; i++) {
      ElementType input = typing.tensor(i).element();
      ElementType sum = scalarElement(op, body.results().get(i));
      op.require(promotes(input, sum), "cannot reduce ", input, " in ", sum);
      results.add(ShapedType.tensor(shape, sum));
    }
    return results;
  }

  private static boolean promotes(ElementType from, ElementType to) {
    return (from.kind() == to.kind() || (from.isInteger() && to.isInteger()))
        && from.width() <= to.width();
  }

  private static ElementType scalarElement(Op op, Type type) {
    if (type instanceof ShapedType scalar && scalar.shape().isScalar()) {
      return scalar.element();
    }
    throw op.error("needs a region of scalars, not of " + type);
  }

  /** The reduced dimensions moved to the end, so that each result's elements are neighbours. */
  static View keptFirst(Shape shape, long[] reduced) {
    long[] sorted = reduced.clone();
    Arrays.sort(sorted);
    LongStream kept =
        LongStream.range(0, shape.rank()).filter(d -> Arrays.binarySearch(sorted, d) < 0);
    return View.transposed(shape, LongStream.concat(kept, Arrays.stream(sorted)).toArray());
  }

  private static List<Datum> reduce(Execution execution) {
    Op op = execution.op();
    return fold(
        execution,
        execution.operands().subList(0, op.results().size()),
        keptFirst(execution.shape(0), op.integers(DIMENSIONS)),
        execution.resultShape().rank());
  }

  /**
   * Folds from the initial values in index order: one of the orders that the spec allows.
   *
   * @param loops the result's dimensions, of which there are {@code rank}, and then the others
   */
  static List<Datum> fold(Execution execution, List<Datum> data, View loops, int rank) {
    List<Tensor> inputs = promoted(execution, data);
    List<Tensor> initial =
        promoted(execution, execution.operands().subList(data.size(), 2 * data.size()));
    List<Tensor> results = allocateResults(execution, loops.outer(rank).shape());
    int[] starts = loops.outer(rank).positions();
    boolean empty = starts.length == 0 || execution.count(loops.inner(rank).shape()) == 0;
    int[] offsets = empty ? new int[0] : loops.inner(rank).positions();
    UnaryOperator<long[]> body = execution.reducer(execution.op().regions().get(0));
    int width = Tensor.partCount(inputs);
    long[] arguments = new long[2 * width];
    for (int out = 0; out < starts.length; out++) {
      Tensor.gather(initial, 0, arguments, 0);
      for (int offset : offsets) {
        Tensor.gather(inputs, starts[out] + offset, arguments, width);
        System.arraycopy(body.apply(arguments), 0, arguments, 0, width);
      }
      Tensor.scatter(arguments, results, out);
    }
    return fromHandles(execution, results);
  }

  /** Combines each update in turn with the element at its position, unless that is negative. */
  static List<Datum> update(
      Execution execution, Region region, List<Datum> initial, List<Datum> data, int[] positions) {
    Shape shape = initial.get(0).shape();
    List<Tensor> results = allocateResults(execution, shape);
    List<Tensor> before = promoted(execution, initial);
    for (int i = 0; i < results.size(); i++) {
      results.get(i).fill(View.of(shape), before.get(i), View.of(shape));
    }
    List<Tensor> updates = promoted(execution, data);
    UnaryOperator<long[]> body = execution.reducer(region);
    int width = Tensor.partCount(results);
    long[] arguments = new long[2 * width];
    for (int i = 0; i < positions.length; i++) {
      if (positions[i] >= 0) {
        Tensor.gather(results, positions[i], arguments, 0);
        Tensor.gather(updates, i, arguments, width);
        Tensor.scatter(body.apply(arguments), results, positions[i]);
      }
    }
    return fromHandles(execution, results);
  }

  private static List<Tensor> allocateResults(Execution execution, Shape shape) {
    List<Tensor> results = new ArrayList<>();
    for (Value result : execution.op().results()) {
      results.add(execution.allocateHandles(element(result), shape));
    }
    return results;
  }

  private static List<Datum> fromHandles(Execution execution, List<Tensor> results) {
    List<Datum> data = new ArrayList<>();
    for (Value result : execution.op().results()) {
      data.add(execution.fromHandles(element(result), results.get(data.size())));
    }
    return data;
  }

  /** Handles of data in the types of the op's first operands, converted to those of its results. */
  private static List<Tensor> promoted(Execution execution, List<Datum> data) {
    Op op = execution.op();
    List<Tensor> handles = new ArrayList<>();
    for (int i = 0; i < data.size(); i++) {
      handles.add(
          promote(
              execution, data.get(i), element(op.operands().get(i)), element(op.results().get(i))));
    }
    return handles;
  }

  private static ElementType element(Value tensor) {
    return ((ShapedType) tensor.type()).element();
  }

  private static Tensor promote(
      Execution execution, Datum datum, ElementType from, ElementType to) {
    Tensor handles = execution.handles(datum);
    if (from.equals(to)) {
      return handles;
    }
    UnaryOperator<long[]> convert = execution.perElement(from, x -> Conversions.convert(x, to));
    return each(List.of(handles), convert, execution.allocateHandles(to, datum.shape()));
  }

  private static List<Type> mapType(Typing typing) {
    Op op = typing.op();
    op.require(!typing.operands().isEmpty(), "has too few operands");
    Shape shape = typing.commonShape(Set.of());
    long[] dimensions = op.integers(DIMENSIONS);
    long[] all = LongStream.range(0, shape.isRanked() ? shape.rank() : dimensions.length).toArray();
    op.require(Arrays.equals(dimensions, all), "needs every dimension, in order");
    List<Type> scalars = new ArrayList<>();
    for (int i = 0; i < typing.operands().size(); i++) {
      scalars.add(typing.tensor(i).with(Shape.SCALAR));
    }
    typing.requireRegion(scalars, List.of(op.resultType().with(Shape.SCALAR)));
    return List.of(op.resultType().with(shape));
  }

  private static List<Datum> map(Execution execution) {
    Op op = execution.op();
    List<Tensor> inputs = execution.operands().stream().map(execution::handles).toList();
    Tensor result = execution.allocateResult(execution.shape(0));
    return execution.result(each(inputs, execution.perElement(op.regions().get(0)), result));
  }

  private static Tensor each(List<Tensor> inputs, UnaryOperator<long[]> body, Tensor result) {
    long[] arguments = new long[Tensor.partCount(inputs)];
    for (int at = 0; at < result.count(); at++) {
      Tensor.gather(inputs, at, arguments, 0);
      result.set(at, body.apply(arguments), 0);
    }
    return result;
  }
}
