package org.ulpgate.interpreter.eval;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.kernel.Kernel;

/**
 * The part of a loop that decides when it ends.
 *
 * @param slots the places in the state on which the condition depends, now or in a later iteration
 * @param loop a loop over those alone, which takes as many iterations as the whole
 */
record Steering(List<Integer> slots, Op loop) {
  static Steering of(Op loop) {
    Region condition = loop.regions().get(0);
    Region body = loop.regions().get(1);
    Map<Value, Op> makers = new HashMap<>();
    Map<Value, Integer> slotOf = new HashMap<>();
    for (Region region : loop.regions()) {
      for (int slot = 0; slot < region.arguments().size(); slot++) {
        slotOf.put(region.arguments().get(slot), slot);
      }
      for (Op op : region.ops()) {
        op.results().forEach(result -> makers.put(result, op));
      }
    }
    Set<Integer> needed = new TreeSet<>();
    Set<Op> kept = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Value> pending = new ArrayDeque<>(condition.results());
    while (!pending.isEmpty()) {
      Value value = pending.pop();
      Integer slot = slotOf.get(value);
      Op maker = makers.get(value);
      if (slot != null && needed.add(slot)) {
        pending.push(body.results().get(slot));
      } else if (maker != null && kept.add(maker)) {
        pending.addAll(maker.uses());
      }
    }
    List<Integer> slots = List.copyOf(needed);
    List<Region> regions =
        List.of(
            cut(condition, slots, kept, condition.results()),
            cut(body, slots, kept, Kernel.pick(body.results(), slots)));
    return new Steering(
        slots,
        new Op(
            loop.name(),
            Kernel.pick(loop.operands(), slots),
            Kernel.pick(loop.results(), slots),
            Map.of(),
            regions,
            loop.location()));
  }

  private static Region cut(Region whole, List<Integer> slots, Set<Op> kept, List<Value> results) {
    List<Op> ops = new ArrayList<>(whole.ops());
    Op end = ops.get(ops.size() - 1);
    ops.removeIf(op -> !kept.contains(op));
    ops.add(new Op(end.name(), results, List.of(), Map.of(), List.of(), end.location()));
    return new Region(Kernel.pick(whole.arguments(), slots), ops);
  }
}
