package org.ulpgate.interpreter.lowering;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Value;

/** Removes the ops whose results nothing uses. */
public final class DeadOps {
  private DeadOps() {}

  /** Walks backward, adding to the values in use. An op that is not removable counts as used. */
  public static Region without(Region region, Set<Value> used, Predicate<Op> removable) {
    List<Op> kept = new ArrayList<>();
    for (int i = region.ops().size() - 1; i >= 0; i--) {
      Op op = region.ops().get(i);
      if (!removable.test(op) || !Collections.disjoint(used, op.results())) {
        used.addAll(op.operands());
        List<Region> regions = new ArrayList<>();
        for (Region inner : op.regions()) {
          regions.add(without(inner, used, removable));
        }
        kept.add(
            new Op(
                op.name(), op.operands(), op.results(), op.attributes(), regions, op.location()));
      }
    }
    Collections.reverse(kept);
    return new Region(region.arguments(), kept);
  }
}
