package org.ulpgate.interpreter.lowering;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;

/**
 * A named table of lowerings.
 *
 * @param table by the name of the op that each lowers
 */
public record LoweringSet(String name, Map<String, Lowering> table) {
  public static final List<String> NAMES = List.of("classic");
  public static final String DEFAULT = "classic";

  /**
   * A lowered module.
   *
   * @param rewritten how many ops were replaced
   * @param declined for each op that should have been and was not, its place and the reason
   */
  public record Lowered(ModuleOp module, int rewritten, List<String> declined) {}

  public static Optional<LoweringSet> named(String name) {
    return name.equals("classic")
        ? Optional.of(new LoweringSet(name, Classic.table()))
        : Optional.empty();
  }

  /**
   * Whether leaving an op counts as declining it: any CHLO op for a named set; for a pass, one of
   * its ops on an unsupported type.
   */
  boolean isDue(Op op) {
    return NAMES.contains(name)
        ? op.name().startsWith("chlo.")
        : table.containsKey(op.name()) && Dialects.find(op) == null;
  }

  /** Lowers until no lowering applies. */
  public Lowered apply(ModuleOp module) {
    return new Rewriter(this).lower(module);
  }
}
