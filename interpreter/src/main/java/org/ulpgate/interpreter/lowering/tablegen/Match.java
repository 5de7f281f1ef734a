package org.ulpgate.interpreter.lowering.tablegen;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.lowering.Builder;
import org.ulpgate.interpreter.lowering.Term;

/**
 * What a pattern's source binds at an op. A part that ulpgate does not know is taken to match, so
 * that the pattern is reported as unsupported wherever it might apply.
 */
final class Match {
  final Map<String, Value> values = new HashMap<>();
  final Map<String, Optional<Attribute>> attributes = new HashMap<>();

  private final Builder builder;

  private Match(Builder builder) {
    this.builder = builder;
  }

  static Optional<Match> of(Pattern pattern, Op op, Builder builder, List<Term> operands) {
    Match match = new Match(builder);
    boolean matches =
        match.op(pattern.source(), op, operands.stream().map(Term::value).toList())
            && match.bind(pattern.source(), op.results().get(0))
            && pattern.constraints().stream().allMatch(match::holds);
    return matches ? Optional.of(match) : Optional.empty();
  }

  private boolean op(Dag dag, Op op, List<Value> operands) {
    NamedOp wanted = NamedOp.of(dag);
    OpDefinition definition = Dialects.find(op);
    if (definition == null || !NamedOp.canonical(op.name(), definition).equals(wanted.name())) {
      return false;
    }
    for (int i = 0; i < operands.size(); i++) {
      Dag operand = wanted.operands().get(i);
      Value value = operands.get(i);
      if (!bind(operand, value) || !unlessUnknown(() -> operand(operand, value))) {
        return false;
      }
    }
    return wanted.attributes().entrySet().stream()
        .allMatch(entry -> unlessUnknown(() -> attribute(entry.getKey(), entry.getValue(), op)));
  }

  private static boolean unlessUnknown(Supplier<Boolean> test) {
    try {
      return test.get();
    } catch (UnsupportedException e) {
      return true;
    }
  }

  private boolean operand(Dag dag, Value value) {
    if (!dag.applied()) {
      return meets(dag, value);
    }
    Op producer = builder.producer(new Term(builder, value));
    return producer != null && op(dag, producer, producer.operands());
  }

  private static boolean meets(Dag constraint, Value value) {
    return value.type() instanceof ShapedType type && Helpers.constraint(constraint).test(type);
  }

  /** A name that occurs twice demands the same value. */
  private boolean bind(Dag dag, Value value) {
    return dag.binding().isEmpty()
        || values.computeIfAbsent(dag.binding(), name -> value).equals(value);
  }

  private boolean attribute(String key, Dag dag, Op op) {
    Optional<Attribute> found = Optional.ofNullable(op.attributes().get(key));
    if (!dag.binding().isEmpty()
        && !attributes.computeIfAbsent(dag.binding(), name -> found).equals(found)) {
      return false;
    }
    if (dag.isVariable()) {
      return true;
    }
    Optional<Attribute> due = Helpers.attribute(key, dag);
    if (found.isEmpty()) {
      return due.isEmpty();
    }
    if (NamedOp.PRECISION.contains(key)) {
      return found.equals(due);
    }
    return key.equals(NamedOp.ACCURACY)
        ? found.get().toString().contains("DEFAULT")
        : due.map(Attribute::toString).orElse(" NOTYPE>").endsWith(" " + op.keyword(key) + ">");
  }

  private boolean holds(Dag constraint) {
    Value value = values.get(Names.subjectOf(constraint).binding());
    return value == null || unlessUnknown(() -> meets(constraint, value));
  }
}
