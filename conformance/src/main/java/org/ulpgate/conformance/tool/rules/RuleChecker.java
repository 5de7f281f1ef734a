package org.ulpgate.conformance.tool.rules;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.tool.rules.Refutation.Outcome;
import org.ulpgate.conformance.tool.rules.RuleResult.Method;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.lowering.fold.Rewrite;
import org.ulpgate.interpreter.lowering.fold.Rule;

/**
 * Applies a rule to each instance of its pattern, simplest first, and holds what comes out against
 * what went in: the same type, no new undefined behaviour or poison, and an equal value.
 */
public final class RuleChecker {
  /** The element types that a pattern is built with. */
  public static final List<ElementType> TYPES =
      Stream.of("i1 i2 i3 i4 i5 i6 i7 i8 i16 i32 i64 index f16 bf16 f32 f64".split(" "))
          .map(name -> ElementType.named(name).orElseThrow())
          .toList();

  private final String name;
  private final @Nullable String lowering;
  private final Map<Method, Integer> covered = new EnumMap<>(Method.class);

  /** Instances that differ in container alone ask one question. */
  private final Map<Kernel, Counterexamples> hunts = new HashMap<>();

  private RuleChecker(String name, @Nullable String lowering) {
    this.name = name;
    this.lowering = lowering;
  }

  /**
   * One result for each name among the rules, in their order.
   *
   * @param lowering the name of the set, for the results
   */
  public static List<RuleResult> check(
      List<Rule> rules, List<ElementType> types, @Nullable String lowering) {
    Map<String, List<Rule>> forms = new LinkedHashMap<>();
    for (Rule rule : rules) {
      forms.computeIfAbsent(rule.name(), each -> new ArrayList<>()).add(rule);
    }
    return List.copyOf(forms.entrySet()).parallelStream()
        .map(rule -> new RuleChecker(rule.getKey(), lowering).check(rule.getValue(), types))
        .toList();
  }

  private RuleResult check(List<Rule> forms, List<ElementType> types) {
    List<Instance> instances =
        forms.stream()
            .flatMap(form -> Instances.of(form, types).stream())
            .map(instance -> Map.entry(instance.size(), instance))
            .sorted(Map.Entry.comparingByKey())
            .map(Map.Entry::getValue)
            .toList();
    for (Instance instance : instances) {
      Optional<RuleResult> failure =
          instance
              .rule()
              .apply(instance.root(), instance.definitions())
              .flatMap(rewrite -> check(instance, rewrite));
      if (failure.isPresent()) {
        return failure.get();
      }
    }
    return covered.isEmpty()
        ? result(null, Verdict.UNDECIDED, "it applies to no instance of its pattern", null)
        : result(null, Verdict.PASS, null, null);
  }

  private Optional<RuleResult> check(Instance instance, Rewrite rewrite) {
    Optional<String> typeError = rewrite.typeError().or(() -> illTypedOp(rewrite));
    if (typeError.isPresent()) {
      covered.merge(Method.EXHAUSTIVE, 1, Integer::sum);
      String message = instance.describe() + " " + typeError.get();
      return Optional.of(result(instance.type(), Verdict.FAIL, message, null));
    }
    Method weakest = Method.EXHAUSTIVE;
    List<Value> variables = instance.leaves().stream().filter(instance::isVariable).toList();
    for (List<Value> poison : subsets(variables)) {
      // Flags only add poison, so what refines the original without them refines it with them.
      RuleRefinement refinement = new RuleRefinement(instance, rewrite, poison, false);
      Counterexamples hunt = hunt(refinement);
      if (hunt.smallest() != null) {
        refinement = new RuleRefinement(instance, rewrite, poison, true);
        hunt = hunt(refinement);
      }
      weakest = hunt.method().compareTo(weakest) > 0 ? hunt.method() : weakest;
      long[] input = hunt.smallest();
      if (input != null) {
        covered.merge(weakest, 1, Integer::sum);
        return Optional.of(refuted(instance, refinement, poison, input, hunt.count()));
      }
    }
    covered.merge(weakest, 1, Integer::sum);
    return Optional.empty();
  }

  private Counterexamples hunt(RuleRefinement refinement) {
    return hunts.computeIfAbsent(refinement.violation(), Counterexamples::of);
  }

  private static Optional<String> illTypedOp(Rewrite rewrite) {
    try {
      rewrite.ops().forEach(Instances::verify);
      return Optional.empty();
    } catch (BadInputException e) {
      return Optional.of("builds an op that does not verify: " + e.getMessage());
    }
  }

  /** The empty one first, and the smaller before the larger. */
  private static List<List<Value>> subsets(List<Value> values) {
    List<List<Value>> subsets = new ArrayList<>(List.of(List.of()));
    for (Value value : values) {
      for (List<Value> without : List.copyOf(subsets)) {
        subsets.add(Stream.concat(without.stream(), Stream.of(value)).toList());
      }
    }
    subsets.sort(Comparator.comparingInt(List::size));
    return subsets;
  }

  private RuleResult refuted(
      Instance instance, RuleRefinement refinement, List<Value> poison, long[] input, long count) {
    List<Outcome> leaves = new ArrayList<>();
    StringJoiner at = new StringJoiner(", ", " at ", "").setEmptyValue("");
    for (Value leaf : instance.leaves()) {
      int position = leaves.size();
      leaves.add(
          Outcome.of(
              refinement.inputType(position), input[position], poison.contains(leaf), false));
      at.add(leaf.name() + " = " + leaves.get(position).decimal());
    }
    Refutation refutation =
        new Refutation(leaves, refinement.before(input), refinement.after(input), count);
    String message =
        "%s%s is %s, but becomes %s"
            .formatted(
                instance.describe(),
                at,
                refutation.before().decimal(),
                refutation.after().decimal());
    return result(instance.type(), Verdict.FAIL, message, refutation);
  }

  private RuleResult result(
      @Nullable String type,
      Verdict verdict,
      @Nullable String message,
      @Nullable Refutation refutation) {
    return new RuleResult(
        new Result(name, type, lowering, verdict, message, null), covered, refutation);
  }
}
