package org.ulpgate.interpreter.dialect;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.Value;

/** Builds a region of StableHLO ops, for an op whose meaning is told in terms of simpler ones. */
public final class Decomposition {
  /** Adds ops, and returns what the region yields. */
  public interface Body {
    List<Value> build(Decomposition ops);
  }

  private final Location location;
  private final List<Value> arguments = new ArrayList<>();
  private final List<Op> ops = new ArrayList<>();

  private Decomposition(Location location) {
    this.location = location;
  }

  public static Region region(Location location, List<? extends Type> arguments, Body body) {
    Decomposition built = new Decomposition(location);
    for (Type type : arguments) {
      built.arguments.add(new Value("", type));
    }
    built.add("stablehlo.return", body.build(built), List.of(), Map.of(), List.of());
    return new Region(built.arguments, built.ops);
  }

  public static ShapedType type(Value value) {
    return (ShapedType) value.type();
  }

  public List<Value> arguments() {
    return arguments;
  }

  public Value argument(int index) {
    return arguments.get(index);
  }

  /** Adds any op, by its full name. */
  public List<Value> add(
      String name,
      List<Value> operands,
      List<? extends Type> types,
      Map<String, Attribute> attributes,
      List<Region> regions) {
    List<Value> results = new ArrayList<>();
    for (Type type : types) {
      results.add(new Value("", type));
    }
    ops.add(new Op(name, operands, results, attributes, regions, location));
    return results;
  }

  public Value op(String name, ShapedType type, Map<String, Attribute> attributes, Value... from) {
    return add("stablehlo." + name, List.of(from), List.of(type), attributes, List.of()).get(0);
  }

  /** An op whose result has the type of its first operand. */
  public Value op(String name, Value... operands) {
    return op(name, type(operands[0]), Map.of(), operands);
  }

  public Value convert(Value x, ElementType to) {
    return type(x).element().equals(to)
        ? x
        : op("convert", ShapedType.tensor(type(x).shape(), to), Map.of(), x);
  }

  public Value constant(Tensor value) {
    return op("constant", value.type(), Map.of("value", new Attribute.Dense(value.type(), value)));
  }

  /** A number everywhere, in the type and shape of a value. */
  public Value like(Value x, double number) {
    return constant(Tensor.number(type(x).element(), number).reshaped(type(x).shape()));
  }

  /** A list that runs along one dimension of a value, repeated along the others. */
  public Value along(Value list, int dimension, Value x) {
    return op(
        "broadcast_in_dim",
        type(list).with(type(x).shape()),
        Map.of("broadcast_dimensions", Attribute.integers(dimension)),
        list);
  }

  /** The sums over all dimensions but one. */
  public Value sumsAlong(int dimension, Value x) {
    Shape shape = type(x).shape();
    ShapedType scalar = type(x).with(Shape.SCALAR);
    Body adder = body -> List.of(body.op("add", body.argument(0), body.argument(1)));
    long[] others = LongStream.range(0, shape.rank()).filter(d -> d != dimension).toArray();
    return add(
            "stablehlo.reduce",
            List.of(x, constant(Tensor.number(scalar.element(), 0))),
            List.of(scalar.with(Shape.of(shape.extent(dimension)))),
            Map.of("dimensions", Attribute.integers(others)),
            List.of(region(location, List.of(scalar, scalar), adder)))
        .get(0);
  }
}
