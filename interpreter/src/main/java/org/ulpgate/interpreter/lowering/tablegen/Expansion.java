package org.ulpgate.interpreter.lowering.tablegen;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.dialect.Typing;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.ir.Value;

/**
 * Builds the ops of one side of a pattern, each at the line and column of its name. An ill-typed op
 * is a {@link BadInputException}.
 */
final class Expansion {
  final List<Op> ops = new ArrayList<>();

  private final Map<String, Value> values;
  private final Map<String, Optional<Attribute>> attributes;

  private Expansion(Map<String, Value> values, Map<String, Optional<Attribute>> attributes) {
    this.values = values;
    this.attributes = attributes;
  }

  Expansion(Match match) {
    this(match.values, match.attributes);
  }

  /** The value that replaces one of a given type. */
  Value replacement(List<Dag> results, Type due) {
    Dag last = results.get(results.size() - 1);
    results.subList(0, results.size() - 1).forEach(result -> value(result, null));
    Value value = value(last, due);
    if (!Type.areCompatible(List.of(value.type()), List.of(due))) {
      throw last.error("the result is " + value.type() + " where " + due + " is expected");
    }
    return value;
  }

  /** A module that the source matches, whose arguments are of one type but for conditions. */
  static ModuleOp ofSource(Dag source, ElementType element) {
    Expansion expansion = new Expansion(new HashMap<>(), new HashMap<>());
    List<Value> arguments = new ArrayList<>();
    List<Value> results = List.of(expansion.source(source, element, arguments));
    Location at = source.location();
    expansion.ops.add(new Op("func.return", results, List.of(), Map.of(), List.of(), at));
    Type.Signature signature = new Type.Signature(Value.types(arguments), Value.types(results));
    Region body = new Region(arguments, expansion.ops);
    return ModuleOp.of(new FuncOp("main", signature, Map.of(), body, at));
  }

  private Value source(Dag dag, ElementType element, List<Value> arguments) {
    Value earlier = values.get(dag.binding());
    if (earlier != null) {
      return earlier;
    }
    if (!dag.applied()) {
      arguments.add(new Value("arg" + arguments.size(), ShapedType.tensor(Shape.SCALAR, element)));
      return bound(dag, arguments.get(arguments.size() - 1));
    }
    NamedOp op = NamedOp.of(dag);
    List<Value> operands = new ArrayList<>();
    for (Dag operand : op.operands()) {
      boolean condition = op.name().endsWith(".select") && operands.isEmpty() && !operand.applied();
      operands.add(source(operand, condition ? ElementType.BOOL : element, arguments));
    }
    op.attributes()
        .forEach(
            (key, attribute) -> {
              if (attribute.isVariable() && !key.equals(NamedOp.ACCURACY)) {
                throw new UnsupportedException(
                    attribute.location(),
                    "a source that leaves '" + key + "' open cannot be checked");
              }
            });
    return bound(dag, build(dag, op, operands, null));
  }

  private Value value(Dag dag, @Nullable Type due) {
    if (dag.isVariable()) {
      return Objects.requireNonNull(values.get(dag.binding()));
    }
    Optional<ValueHelper> helper = ValueHelper.of(dag);
    if (helper.isPresent()) {
      return bound(dag, help(helper.get(), dag, values(dag.arguments())));
    }
    NamedOp op = NamedOp.of(dag);
    List<Value> operands = values(op.operands());
    Type type = due;
    if (op.typedLike().isPresent()) {
      ShapedType model = (ShapedType) value(op.typedLike().get(), null).type();
      type = model.with(op.returnType().flatMap(Helpers::replacedElement).orElse(model.element()));
    }
    return bound(dag, build(dag, op, operands, type));
  }

  /** Nested ops are built first, as they may bind a variable that stands before them. */
  private List<Value> values(List<Dag> dags) {
    Value[] found = new Value[dags.size()];
    for (boolean variables : new boolean[] {false, true}) {
      for (int i = 0; i < found.length; i++) {
        if (dags.get(i).isVariable() == variables) {
          found[i] = value(dags.get(i), null);
        }
      }
    }
    return List.of(found);
  }

  private Value help(ValueHelper helper, Dag dag, List<Value> arguments) {
    Value model = arguments.get(arguments.size() - 1);
    ShapedType type = (ShapedType) model.type();
    return switch (helper) {
      case REPLACE_WITH_VALUE -> model;
      case CONSTANT_LIKE -> constantLike(Helpers.constant(dag, type.element()), model, dag);
      case WIDTH_LIKE -> {
        int width = ((ShapedType) arguments.get(0).type()).element().width();
        yield constantLike(Tensor.number(type.element(), width), model, dag);
      }
      case UPCAST, TO_UNSIGNED -> {
        Type converted = type.with(helper.converted(dag, type.element()));
        yield add(op("stablehlo.convert", arguments, converted, Map.of(), dag));
      }
    };
  }

  private Value constantLike(Tensor scalar, Value model, Dag dag) {
    Map<String, Attribute> value = Map.of("value", new Attribute.Scalar(scalar));
    return add(op("chlo.constant_like", List.of(model), model.type(), value, dag));
  }

  private Value bound(Dag dag, Value value) {
    if (!dag.binding().isEmpty()) {
      values.put(dag.binding(), value);
      value.suggest(dag.binding());
    }
    return value;
  }

  private Value build(Dag dag, NamedOp op, List<Value> operands, @Nullable Type given) {
    Map<String, Attribute> stated = new HashMap<>();
    op.attributes()
        .forEach(
            (key, attribute) ->
                (attribute.isVariable()
                        ? attributes.getOrDefault(attribute.binding(), Optional.empty())
                        : Helpers.attribute(key, attribute))
                    .ifPresent(value -> stated.put(key, value)));
    ModuleOp empty = new ModuleOp(Map.of(), Map.of(), List.of(), List.of(), dag.location());
    if (!op.needsType()) {
      Op bare = new Op(op.name(), operands, List.of(), stated, List.of(), dag.location());
      Type type = Typing.infer(op.definition(), bare, empty).get(0);
      return add(op(op.name(), operands, type, stated, dag));
    }
    if (given == null) {
      throw new UnsupportedException(
          dag.location(), "the result type of " + dag.name() + " is open");
    }
    Op typed = op(op.name(), operands, given, stated, dag);
    Typing.check(op.definition(), typed, Value.types(operands), empty);
    return add(typed);
  }

  private static Op op(
      String name, List<Value> operands, Type type, Map<String, Attribute> stated, Dag dag) {
    return new Op(name, operands, List.of(new Value("", type)), stated, List.of(), dag.location());
  }

  private Value add(Op op) {
    ops.add(op);
    return op.results().get(0);
  }
}
