package org.ulpgate.interpreter.lowering;

import java.util.List;
import java.util.Map;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;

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

  /** Lowers until no lowering applies. */
  public Lowered apply(ModuleOp module) {
    return module.limits().withStack(() -> new Rewriter(this).lower(module));
  }
}
