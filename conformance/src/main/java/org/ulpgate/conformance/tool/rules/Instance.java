package org.ulpgate.conformance.tool.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ulpgate.interpreter.dialect.arith.Flags;
import org.ulpgate.interpreter.dialect.arith.Predicates;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.lowering.fold.Constants;
import org.ulpgate.interpreter.lowering.fold.Rule;

/**
 * A rule's pattern as well-typed IR.
 *
 * @param leaves the variables and the constants of any value, which have the pattern's names
 * @param definitions the op that gives each value but the variables
 */
record Instance(Rule rule, Op root, List<Value> leaves, Map<Value, Op> definitions) {
  boolean isVariable(Value leaf) {
    return !definitions.containsKey(leaf);
  }

  /** Orders instances from the simplest: narrow types, scalars and no flags come first. */
  int size() {
    int size = 0;
    for (Value value : Stream.concat(leaves.stream(), definitions.keySet().stream()).toList()) {
      ShapedType type = (ShapedType) value.type();
      size += 16 * type.element().width() + (type.shape().isScalar() ? 0 : 4);
    }
    return size + (int) definitions.values().stream().filter(op -> !flags(op).isEmpty()).count();
  }

  /** The element type that the rule goes by: that of the root's last operand. */
  String type() {
    return ((ShapedType) root.operands().get(root.operands().size() - 1).type())
        .element()
        .shortName();
  }

  /** Such as {@code trunci(extui(x: i1): i3): i2}. */
  String describe() {
    return describe(root.results().get(0));
  }

  private String describe(Value value) {
    Op op = definitions.get(value);
    if (op == null || Constants.of(op) != null) {
      return value.name() + ": " + value.type();
    }
    List<String> words = new ArrayList<>(List.of(op.name().substring("arith.".length())));
    if (op.has(Predicates.ATTRIBUTE)) {
      words.add(Predicates.name(op, Instances.predicates(op.name())));
    }
    words.addAll(flags(op));
    List<String> operands = op.operands().stream().map(this::describe).toList();
    return String.join(" ", words) + "(" + String.join(", ", operands) + "): " + value.type();
  }

  private static List<String> flags(Op op) {
    List<String> flags = new ArrayList<>(Flags.read(op, Flags.OVERFLOW));
    flags.addAll(Flags.read(op, Flags.FAST_MATH));
    flags.addAll(op.has(Flags.EXACT) ? List.of("exact") : List.of());
    return flags;
  }
}
