package org.ulpgate.conformance.tool.rules;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.ulpgate.interpreter.dialect.Typing;
import org.ulpgate.interpreter.dialect.arith.Flags;
import org.ulpgate.interpreter.dialect.arith.Predicates;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.lowering.fold.Constants;
import org.ulpgate.interpreter.lowering.fold.Rule;
import org.ulpgate.interpreter.lowering.fold.RulePattern;

/**
 * Builds a pattern in every way that the verifier accepts: with each element type at each place,
 * each container and each predicate, and on scalars with each set of flags.
 */
final class Instances {
  private static final Location AT = Location.of("rule");
  private static final ModuleOp NO_MODULE =
      new ModuleOp(Map.of(), Map.of(), List.of(), List.of(), AT);
  private static final ShapedType BIT = ShapedType.scalar(ElementType.BOOL);
  private static final List<ShapedType> CONTAINERS =
      List.of(
          BIT,
          new ShapedType(ShapedType.Container.VECTOR, Shape.of(2), ElementType.BOOL, ""),
          ShapedType.tensor(Shape.of(2), ElementType.BOOL),
          ShapedType.tensor(Shape.dynamic(1), ElementType.BOOL));

  private final List<ElementType> types;
  private final Odometer odometer;
  private final Map<String, Value> named = new HashMap<>();
  private final List<Value> leaves = new ArrayList<>();
  private final Map<Value, Op> definitions = new LinkedHashMap<>();
  private final ShapedType container;

  private Instances(List<ElementType> types, Odometer odometer) {
    this.types = types;
    this.odometer = odometer;
    this.container = odometer.pick(CONTAINERS);
  }

  static List<Instance> of(Rule rule, List<ElementType> types) {
    List<Instance> all = new ArrayList<>();
    Odometer odometer = new Odometer();
    do {
      Instances attempt = new Instances(types, odometer);
      Value result = new Value("", attempt.anyType());
      Op root = attempt.define(rule.pattern(), result) ? attempt.definitions.get(result) : null;
      if (root != null) {
        all.add(new Instance(rule, root, attempt.leaves, attempt.definitions));
      }
    } while (odometer.advance());
    return all;
  }

  private ShapedType anyType() {
    return container.with(odometer.pick(types));
  }

  /** Makes a value match a pattern, if its type allows. */
  private boolean define(RulePattern pattern, Value value) {
    ShapedType type = (ShapedType) value.type();
    if (pattern instanceof RulePattern.Node node) {
      return define(node, value, type);
    }
    OptionalLong bits = OptionalLong.of(0);
    if (pattern instanceof RulePattern.Literal literal) {
      bits = literal.in(type.element().scalar());
    } else if (!leaves.contains(value)) {
      leaves.add(value);
    }
    if (pattern instanceof RulePattern.Variable) {
      return true;
    }
    Tensor element = Tensor.scalar(type.element(), bits.orElse(0));
    definitions.put(value, Constants.defining(value, element, AT));
    return bits.isPresent() && type.shape().isStatic();
  }

  private boolean define(RulePattern.Node node, Value result, ShapedType type) {
    List<Value> operands = new ArrayList<>();
    for (RulePattern operand : node.operands()) {
      Value value = named.get(operand.name());
      if (value == null) {
        value = new Value(operand.name(), operandType(node, type, operands));
      }
      if (!(operand instanceof RulePattern.Node)) {
        named.put(operand.name(), value);
      }
      operands.add(value);
    }
    List<String> predicates = predicates(node.name());
    Map<String, Attribute> attributes = new HashMap<>();
    if (!predicates.isEmpty()) {
      attributes.put(Predicates.ATTRIBUTE, Attribute.integer(0));
    }
    if (!isWellTyped(new Op(node.name(), operands, List.of(result), attributes, List.of(), AT))) {
      return false;
    }
    for (int i = 0; i < operands.size(); i++) {
      if (!define(node.operands().get(i), operands.get(i))) {
        return false;
      }
    }
    if (!predicates.isEmpty()) {
      attributes.put(
          Predicates.ATTRIBUTE, Attribute.integer(predicates.indexOf(odometer.pick(predicates))));
    }
    attributes.putAll(container.equals(BIT) ? odometer.pick(flags(node.name())) : Map.of());
    definitions.put(
        result, new Op(node.name(), operands, List.of(result), attributes, List.of(), AT));
    return true;
  }

  private ShapedType operandType(RulePattern.Node node, ShapedType result, List<Value> earlier) {
    if (node.name().equals("arith.select")) {
      return earlier.isEmpty()
          ? odometer.pick(Stream.of(BIT, container).distinct().toList())
          : result;
    }
    if (!earlier.isEmpty()) {
      return (ShapedType) earlier.get(0).type();
    }
    boolean converts = node.operands().size() == 1 || !predicates(node.name()).isEmpty();
    return converts ? result.with(odometer.pick(types)) : result;
  }

  private static boolean isWellTyped(Op op) {
    try {
      verify(op);
      return true;
    } catch (BadInputException e) {
      return false;
    }
  }

  /** Throws what the verifier has against an op. */
  static void verify(Op op) {
    Typing.check(Dialects.of(op), op, Value.types(op.operands()), NO_MODULE);
  }

  static List<String> predicates(String op) {
    return switch (op) {
      case "arith.cmpi" -> Predicates.OF_INTEGERS;
      case "arith.cmpf" -> Predicates.OF_FLOATS;
      default -> List.of();
    };
  }

  private static List<Map<String, Attribute>> flags(String op) {
    return switch (op) {
      case "arith.addi", "arith.subi", "arith.muli", "arith.shli", "arith.trunci" ->
          List.of(
              Map.of(),
              flags(Flags.OVERFLOW, "nsw"),
              flags(Flags.OVERFLOW, "nuw"),
              flags(Flags.OVERFLOW, "nsw", "nuw"));
      case "arith.divsi", "arith.divui", "arith.shrsi", "arith.shrui" ->
          List.of(Map.of(), Map.of(Flags.EXACT, new Attribute.Opaque("unit")));
      default ->
          op.endsWith("f") ? List.of(Map.of(), flags(Flags.FAST_MATH, "fast")) : List.of(Map.of());
    };
  }

  private static Map<String, Attribute> flags(String attribute, String... words) {
    return Map.of(attribute, Flags.of(attribute, List.of(words)));
  }
}
