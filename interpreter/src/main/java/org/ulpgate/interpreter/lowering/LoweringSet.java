package org.ulpgate.interpreter.lowering;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.Value;

/**
 * A named table of lowerings.
 *
 * @param table by the name of the op that each lowers
 * @param coversChlo whether the set is meant to leave no CHLO op behind
 */
public record LoweringSet(String name, Map<String, Lowering> table, boolean coversChlo) {
  public LoweringSet(String name, Map<String, Lowering> table) {
    this(name, table, false);
  }

  /**
   * A lowered module.
   *
   * @param rewritten how many ops were replaced
   * @param declined for each op that should have been and was not, its place and the reason
   */
  public record Lowered(ModuleOp module, int rewritten, List<String> declined) {}

  /**
   * Whether leaving an op counts as declining it: any CHLO op for a set that covers CHLO; for a
   * pass, one of its ops on an unsupported type.
   */
  boolean isDue(Op op) {
    return coversChlo
        ? op.name().startsWith("chlo.")
        : table.containsKey(op.name()) && Dialects.find(op) == null;
  }

  /**
   * A module whose main is a formula, with the ops that it builds lowered by this set.
   *
   * @param names of the arguments, which are all of the given type
   */
  public ModuleOp function(
      ShapedType type, List<String> names, Function<List<Term>, Term> formula) {
    Location at = Location.of(name);
    Builder builder = new Builder(at, Map.of());
    List<Value> arguments = names.stream().map(each -> new Value(each, type)).toList();
    List<Term> terms = arguments.stream().map(value -> new Term(builder, value)).toList();
    Value result = builder.tidied(formula.apply(terms), terms.get(0)).value();
    builder.adopt(new Op("func.return", List.of(result), List.of(), Map.of(), List.of(), at));
    Region body = new Rewriter(this).lowerBuilt(new Region(arguments, builder.ops()));
    Type.Signature signature = new Type.Signature(Value.types(arguments), List.of(result.type()));
    return Modules.verified(ModuleOp.of(new FuncOp("main", signature, Map.of(), body, at)));
  }

  /** Lowers until no lowering applies. */
  public Lowered apply(ModuleOp module) {
    return module.limits().withStack(() -> new Rewriter(this).lower(module));
  }
}
