package org.ulpgate.conformance.tool.rules;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.ulpgate.conformance.strategy.smt.Simplifier;
import org.ulpgate.conformance.tool.rules.Refutation.Outcome;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.dialect.arith.Flags;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.lowering.fold.Constants;
import org.ulpgate.interpreter.lowering.fold.Rewrite;

/**
 * One element of an instance before and after a rewrite, from the definitions of the ops. The
 * inputs are the instance's leaves.
 */
final class RuleRefinement {
  private final List<Expr> inputs = new ArrayList<>();
  private final Map<Value, Element> elements = new HashMap<>();
  private final Map<Value, Op> definitions;
  private final Expr applies;
  private final Element before;
  private final Element after;
  private Expr undefined = Expr.bool(false);

  /**
   * Traces both programs.
   *
   * @param poison the leaves that are poison
   * @param flagged whether the flags of the ops that were matched count
   */
  RuleRefinement(Instance instance, Rewrite rewrite, List<Value> poison, boolean flagged) {
    definitions = new HashMap<>(instance.definitions());
    for (Value leaf : instance.leaves()) {
      Element input = Element.input(((ShapedType) leaf.type()).element());
      inputs.add(input.value());
      elements.put(leaf, input.poisonIf(Expr.bool(poison.contains(leaf))));
    }
    if (!flagged) {
      definitions.replaceAll((value, op) -> withoutFlags(op));
    }
    before = element(instance.root().results().get(0)).undefinedIf(undefined);

    // Ops that the replacement keeps are traced anew, with their flags and undefined behaviour.
    elements.keySet().retainAll(instance.leaves());
    definitions.putAll(instance.definitions());
    undefined = Expr.bool(false);
    List<Expr> outputs =
        rewrite.kernel().inline(rewrite.matched().stream().map(c -> element(c).value()).toList());
    applies = outputs.get(0);
    for (int i = 0; i < rewrite.computed().size(); i++) {
      Value constant = rewrite.computed().get(i);
      elements.put(
          constant, Element.of(((ShapedType) constant.type()).element(), outputs.get(1 + i)));
    }
    rewrite.ops().forEach(op -> definitions.put(op.results().get(0), op));
    rewrite.ops().forEach(op -> element(op.results().get(0)));
    after = element(rewrite.result()).undefinedIf(undefined);
  }

  private static Op withoutFlags(Op op) {
    var attributes = new HashMap<>(op.attributes());
    List.of(Flags.OVERFLOW, Flags.EXACT, Flags.FAST_MATH).forEach(attributes::remove);
    return new Op(op.name(), op.operands(), op.results(), attributes, op.regions(), op.location());
  }

  private Element element(Value value) {
    Element element = elements.get(value);
    if (element == null) {
      Op op = Objects.requireNonNull(definitions.get(value));
      Tensor literal = Constants.of(op);
      List<Element> operands = op.operands().stream().map(this::element).toList();
      element =
          literal != null
              ? Element.constant(literal)
              : ((Elementwise) Dialects.of(op).meaning()).apply(op, operands).get(0);
      undefined = undefined.or(element.undefined());
      elements.put(value, element);
    }
    return element;
  }

  /** True for the inputs on which the rewrite applies and does what the original could not. */
  Kernel violation() {
    Expr due = before.value();
    Expr got = after.value();
    Expr differs = got.isSame(due).not();
    Expr worse = after.undefined().or(before.poison().not().and(after.poison().or(differs)));
    Expr violated = applies.and(before.undefined().not()).and(worse);
    return Simplifier.simplify(Kernel.of(inputs, List.of(violated)));
  }

  ScalarType inputType(int position) {
    return inputs.get(position).type();
  }

  Outcome before(long[] input) {
    return replay(before, input);
  }

  Outcome after(long[] input) {
    return replay(after, input);
  }

  private Outcome replay(Element result, long[] input) {
    long[] run =
        Kernel.of(inputs, List.of(result.value(), result.poison(), result.undefined()))
            .evaluate(input);
    return Outcome.of(result.value().type(), run[0], run[1] != 0, run[2] != 0);
  }
}
