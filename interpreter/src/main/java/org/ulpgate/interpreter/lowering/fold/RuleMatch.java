package org.ulpgate.interpreter.lowering.fold;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.arith.Predicates;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.ShapedType.Container;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.ScalarType;

/** What a pattern's names stand for at one op, and the builder of its replacement. */
final class RuleMatch {
  private final Op root;
  private final Map<Value, Op> definitions;
  private final Map<String, Value> values = new HashMap<>();
  private final Map<String, Expr> constants = new LinkedHashMap<>();
  private final Map<Value, Expr> computed = new LinkedHashMap<>();
  private final List<Op> built = new ArrayList<>();
  private @Nullable Op comparison;
  private Expr guard = Expr.bool(true);

  RuleMatch(Op root, Map<Value, Op> definitions) {
    this.root = root;
    this.definitions = definitions;
  }

  boolean binds(RulePattern pattern) {
    return pattern instanceof RulePattern.Node node && binds(node, root);
  }

  private boolean binds(RulePattern.Node node, Op op) {
    OpDefinition definition = Dialects.find(op);
    if (definition == null || !definition.name().equals(node.name())) {
      return false;
    }
    if (op.has(Predicates.ATTRIBUTE) && node.name().startsWith("arith.cmp")) {
      comparison = op;
    }
    for (int i = 0; i < node.operands().size(); i++) {
      Value operand = op.operands().get(i);
      if (!sharesShape(operand, op) || !binds(node.operands().get(i), operand)) {
        return false;
      }
    }
    return true;
  }

  /** An op that refines a shape is left alone, as its operand could not stand in for it. */
  private static boolean sharesShape(Value operand, Op op) {
    return operand.type() instanceof ShapedType type
        && (type.container() == Container.NONE
            || type.equals(op.resultType().with(type.element())));
  }

  private boolean binds(RulePattern pattern, Value value) {
    if (pattern instanceof RulePattern.Node node) {
      Op definition = definitions.get(value);
      return definition != null && binds(node, definition);
    }
    if (!values.computeIfAbsent(pattern.name(), name -> value).equals(value)) {
      return false;
    }
    if (pattern instanceof RulePattern.Variable) {
      return true;
    }
    Tensor elements = Constants.of(definitions.get(value));
    if (elements == null) {
      return false;
    }
    if (pattern instanceof RulePattern.Literal literal) {
      return holdsOnly(elements, literal);
    }
    constants.put(pattern.name(), Expr.input(elements.element().scalar()));
    return true;
  }

  private static boolean holdsOnly(Tensor elements, RulePattern.Literal literal) {
    ScalarType type = elements.element().scalar();
    OptionalLong due = literal.in(type);
    for (int i = 0; due.isPresent() && i < elements.part(0).length(); i++) {
      long bits = elements.bits(0, i);
      if (bits != due.getAsLong() && !(type.isNaN(bits) && type.isNaN(due.getAsLong()))) {
        return false;
      }
    }
    return due.isPresent();
  }

  Op root() {
    return root;
  }

  /** The type of the value that is replaced. */
  ShapedType type() {
    return root.resultType();
  }

  boolean isScalar() {
    return type().container() == Container.NONE;
  }

  Value value(String name) {
    return Objects.requireNonNull(values.get(name));
  }

  ShapedType type(String name) {
    return (ShapedType) value(name).type();
  }

  int width(String name) {
    return type(name).element().width();
  }

  boolean isConstant(String name) {
    return Constants.of(definitions.get(value(name))) != null;
  }

  /** An element of the constant {@code c<index>}. */
  Expr c(int index) {
    return Objects.requireNonNull(constants.get("c" + index));
  }

  /** The predicate of the pattern's comparison. */
  String predicate() {
    Op op = Objects.requireNonNull(comparison);
    return Predicates.name(
        op, op.name().endsWith("i") ? Predicates.OF_INTEGERS : Predicates.OF_FLOATS);
  }

  /** Applies the rule only if a condition holds for every element of the constants. */
  void require(Expr condition) {
    guard = guard.and(condition);
  }

  /** A constant of the type that is replaced. */
  Value constant(Expr element) {
    Value value = new Value("", type());
    computed.put(value, element);
    return value;
  }

  /** The negation of one i1. */
  Value not(Value condition) {
    Value truth = new Value("", condition.type());
    computed.put(truth, Expr.bool(true));
    return op("xori", (ShapedType) condition.type(), Map.of(), condition, truth);
  }

  /** An op of the type that is replaced. It has no flags, since those matched may not hold. */
  Value op(String name, Value... operands) {
    return op(name, type(), Map.of(), operands);
  }

  Value op(String name, ShapedType type, Map<String, Attribute> attributes, Value... operands) {
    Value result = new Value("", type);
    built.add(
        new Op(
            "arith." + name,
            List.of(operands),
            List.of(result),
            attributes,
            List.of(),
            root.location()));
    return result;
  }

  Rewrite finish(Value result) {
    List<Expr> outputs = new ArrayList<>(List.of(guard));
    outputs.addAll(computed.values());
    return new Rewrite(
        root,
        constants.keySet().stream().map(this::value).toList(),
        List.copyOf(computed.keySet()),
        Kernel.of(List.copyOf(constants.values()), outputs),
        List.copyOf(built),
        result);
  }
}
