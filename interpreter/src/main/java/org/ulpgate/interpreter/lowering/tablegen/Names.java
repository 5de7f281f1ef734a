package org.ulpgate.interpreter.lowering.tablegen;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ulpgate.interpreter.ir.ElementType;

/** Checks, whatever the types may be, that every name in a pattern is known or bound. */
final class Names {
  private final Set<String> values = new HashSet<>();
  private final Map<String, String> attributeKeys = new HashMap<>();

  private Names() {}

  static void check(Dag source, List<Dag> results, List<Dag> constraints) {
    Names names = new Names();
    names.source(source);
    for (Dag constraint : constraints) {
      var unused = Helpers.constraint(constraint);
      names.use(subjectOf(constraint));
    }
    // The result of the matched op is what is being replaced.
    names.values.remove(source.binding());
    results.forEach(names::result);
  }

  /** The variable in {@code (Constraint $x)} or {@code (Constraint:$x)}. */
  static Dag subjectOf(Dag constraint) {
    return constraint.arguments().size() == 1 ? constraint.arguments().get(0) : constraint;
  }

  private void source(Dag dag) {
    values.add(dag.binding());
    if (!dag.applied()) {
      var unused = Helpers.constraint(dag);
      return;
    }
    NamedOp op = NamedOp.of(dag);
    op.operands().forEach(this::source);
    op.attributes()
        .forEach(
            (key, attribute) -> {
              attributeKeys.put(attribute.binding(), key);
              if (!attribute.isVariable()) {
                var unused = Helpers.attribute(key, attribute);
              }
            });
  }

  private void result(Dag dag) {
    if (dag.isVariable()) {
      use(dag);
      return;
    }
    if (!dag.applied()) {
      throw dag.unknown("a value");
    }
    ValueHelper known = ValueHelper.of(dag).orElse(null);
    boolean helper = known != null;
    if (known != null && dag.arguments().size() != known.arity) {
      String due = known.arity + (known.arity == 1 ? " argument" : " arguments");
      throw dag.error(dag.name() + " takes " + due + ", not " + dag.arguments().size());
    }
    if (known == ValueHelper.CONSTANT_LIKE) {
      var unused = Helpers.constant(dag, ElementType.F64);
    }
    List<Dag> operands = helper ? dag.arguments() : NamedOp.of(dag).operands();
    // MLIR builds the nested ops first, so a variable may come before the op that binds it.
    operands.stream().filter(operand -> !operand.isVariable()).forEach(this::result);
    operands.stream().filter(Dag::isVariable).forEach(this::use);
    if (!helper) {
      NamedOp.of(dag).attributes().forEach(this::attribute);
      NamedOp.of(dag).typedLike().ifPresent(this::use);
    }
    if (!dag.binding().isEmpty() && !values.add(dag.binding())) {
      throw dag.error("$" + dag.binding() + " is bound twice");
    }
  }

  private void attribute(String key, Dag dag) {
    if (!dag.isVariable()) {
      var unused = Helpers.attribute(key, dag);
    } else if (dag.binding().isEmpty() || !key.equals(attributeKeys.get(dag.binding()))) {
      throw dag.error("$" + dag.binding() + " is not bound to an attribute '" + key + "'");
    }
  }

  private void use(Dag variable) {
    if (variable.binding().isEmpty() || !values.contains(variable.binding())) {
      throw variable.error("$" + variable.binding() + " is not bound to a value");
    }
  }
}
