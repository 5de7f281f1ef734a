package org.ulpgate.interpreter.lowering.fold;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.lowering.DeadOps;
import org.ulpgate.interpreter.lowering.LoweringSet;

/**
 * Applies the rules to a fixed point, merges equal constants and drops unused arith ops. A rule
 * looks only at earlier ops, so one pass that also visits each new op reaches the fixed point.
 */
public final class Canonicalizer {
  private final Map<String, List<Rule>> rulesByOp = new HashMap<>();
  private final Map<Value, Value> replacements = new HashMap<>();
  private final Map<Value, Op> definitions = new HashMap<>();
  private int rewritten;

  private Canonicalizer(List<Rule> rules) {
    for (Rule rule : rules) {
      rulesByOp.computeIfAbsent(rule.pattern().name(), name -> new ArrayList<>()).add(rule);
    }
  }

  /**
   * The module in canonical form.
   *
   * @param classic whether to apply the rules as MLIR once had them, the unsound ones included
   * @throws org.ulpgate.interpreter.ir.BadInputException if one of those breaks the program's types
   */
  public static LoweringSet.Lowered canonicalize(ModuleOp module, boolean classic) {
    Canonicalizer canonicalizer = new Canonicalizer(Rules.all(classic));
    Map<String, FuncOp> functions = new LinkedHashMap<>();
    for (FuncOp function : module.functions().values()) {
      Region body = canonicalizer.simplify(function.body());
      functions.put(
          function.name(),
          function.with(DeadOps.without(body, new HashSet<>(), Canonicalizer::isPure)));
    }
    ModuleOp canonical = module.with(functions);
    return new LoweringSet.Lowered(Modules.verified(canonical), canonicalizer.rewritten, List.of());
  }

  /** The ops of one region so far. Constants are not shared with others, which may be isolated. */
  private record Block(List<Op> ops, Map<String, Value> splats) {}

  private Region simplify(Region region) {
    Block block = new Block(new ArrayList<>(), new HashMap<>());
    for (Op op : region.ops()) {
      visit(op, block);
    }
    return new Region(region.arguments(), block.ops());
  }

  private void visit(Op original, Block block) {
    List<Value> operands = original.operands().stream().map(this::replaced).toList();
    List<Region> regions = original.regions().stream().map(this::simplify).toList();
    Op op =
        new Op(
            original.name(),
            operands,
            original.results(),
            original.attributes(),
            regions,
            original.location());
    if (!merge(op, block) && !rewrite(op, block)) {
      block.ops().add(op);
      op.results().forEach(result -> definitions.put(result, op));
    }
  }

  private Value replaced(Value value) {
    return replacements.getOrDefault(value, value);
  }

  private boolean merge(Op op, Block block) {
    Tensor elements = Constants.of(op);
    if (elements == null || !elements.isSplat() || elements.element().isComplex()) {
      return false;
    }
    Value result = op.results().get(0);
    Value earlier = block.splats().putIfAbsent(elements.bits(0, 0) + ":" + result.type(), result);
    if (earlier != null) {
      replacements.put(result, earlier);
    }
    return earlier != null;
  }

  private boolean rewrite(Op op, Block block) {
    OpDefinition definition = Dialects.find(op);
    String name = definition == null ? "" : definition.name();
    for (Rule rule : rulesByOp.getOrDefault(name, List.of())) {
      Rewrite rewrite = rule.apply(op, definitions).orElse(null);
      Optional<List<Op>> ops =
          rewrite == null ? Optional.empty() : rewrite.at(elements(rewrite.matched()));
      if (rewrite != null && ops.isPresent()) {
        Optional<String> error = rewrite.typeError();
        if (error.isPresent()) {
          throw op.error("meets the unsound rule '" + rule.name() + "', which " + error.get());
        }
        ops.get().forEach(each -> visit(each, block));
        replacements.put(op.results().get(0), replaced(rewrite.result()));
        rewritten++;
        return true;
      }
    }
    return false;
  }

  private List<Tensor> elements(List<Value> constants) {
    return constants.stream()
        .map(constant -> Objects.requireNonNull(Constants.of(definitions.get(constant))))
        .toList();
  }

  private static boolean isPure(Op op) {
    return op.name().startsWith("arith.") && Dialects.named(op.name()) != null;
  }
}
