package org.ulpgate.interpreter.lowering;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Value;

/** Applies a set of lowerings to one module. */
final class Rewriter {
  private final LoweringSet set;
  private final Map<Value, Value> replacements = new HashMap<>();
  private final Map<Value, Op> producers = new HashMap<>();
  private final Set<String> declined = new LinkedHashSet<>();
  private int rewritten;

  /** Where ops come from, which decides how they are spelled. */
  private enum Origin {
    PROGRAM,
    LOWERING,
    LOWERING_OF_MATH
  }

  Rewriter(LoweringSet set) {
    this.set = set;
  }

  LoweringSet.Lowered lower(ModuleOp module) {
    Map<String, FuncOp> functions = new LinkedHashMap<>();
    for (FuncOp function : module.functions().values()) {
      Region body = lower(function.body(), Origin.PROGRAM);
      functions.put(
          function.name(),
          function.with(DeadOps.without(body, new HashSet<>(), ComplexValues::isPairing)));
    }
    ModuleOp lowered = module.with(functions);
    return new LoweringSet.Lowered(Modules.verified(lowered), rewritten, List.copyOf(declined));
  }

  /** The body of a function, from ops that a formula has built. */
  Region lowerBuilt(Region body) {
    return lower(body, Origin.LOWERING);
  }

  private Region lower(Region region, Origin origin) {
    List<Op> ops = new ArrayList<>();
    lower(region.ops(), ops, origin);
    return new Region(region.arguments(), ops);
  }

  private void lower(List<Op> ops, List<Op> out, Origin origin) {
    for (Op op : ops) {
      List<Value> operands = new ArrayList<>();
      for (Value operand : op.operands()) {
        operands.add(replaced(operand));
      }
      boolean ofMath = origin == Origin.LOWERING_OF_MATH;
      boolean respelled = origin != Origin.PROGRAM && CoreSpelling.isDue(op, ofMath);
      if (!rewrite(op, respelled ? CoreSpelling::of : inSet(op), ofMath, operands, out)) {
        List<Region> regions = new ArrayList<>();
        for (Region region : op.regions()) {
          regions.add(lower(region, Origin.PROGRAM));
        }
        Op kept =
            new Op(op.name(), operands, op.results(), op.attributes(), regions, op.location());
        out.add(kept);
        for (Value result : kept.results()) {
          producers.put(result, kept);
        }
      }
    }
  }

  private Value replaced(Value value) {
    return replacements.getOrDefault(value, value);
  }

  private @Nullable Lowering inSet(Op op) {
    OpDefinition definition = Dialects.find(op);
    return definition == null ? null : set.table().get(definition.name());
  }

  private boolean rewrite(
      Op op, @Nullable Lowering lowering, boolean ofMath, List<Value> operands, List<Op> out) {
    if (lowering == null) {
      return leave(op);
    }
    Builder builder = new Builder(op.location(), producers);
    List<Term> terms = new ArrayList<>();
    for (Value operand : operands) {
      terms.add(new Term(builder, operand));
    }
    Value original = op.results().get(0);
    try {
      Term result = lowering.apply(op, builder, terms);
      if (result == null) {
        return leave(op);
      }
      if (!result.value().type().equals(original.type())) {
        result = builder.op("tensor.cast", original.type(), result);
      }
      boolean core = ofMath || CoreSpelling.isKeptBy(op);
      lower(builder.ops(), out, core ? Origin.LOWERING_OF_MATH : Origin.LOWERING);
      replacements.put(original, replaced(result.value()));
    } catch (Lowering.Declined e) {
      declined.add(
          op.location() + ": " + set.name() + " declines " + op.name() + ": " + e.getMessage());
      return false;
    }
    rewritten++;
    return true;
  }

  private boolean leave(Op op) {
    if (set.isDue(op)) {
      declined.add(op.location() + ": " + set.name() + " has no lowering of " + op.name());
    }
    return false;
  }
}
