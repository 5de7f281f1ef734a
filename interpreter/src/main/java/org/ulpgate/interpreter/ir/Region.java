package org.ulpgate.interpreter.ir;

import java.util.ArrayList;
import java.util.List;

/** A region of one block. Its last op is its terminator. */
public record Region(List<Value> arguments, List<Op> ops) {
  public Region {
    arguments = List.copyOf(arguments);
    ops = List.copyOf(ops);
  }

  /** The operands of the terminator. */
  public List<Value> results() {
    return ops.isEmpty() ? List.of() : ops.get(ops.size() - 1).operands();
  }

  /** Every op in source order, those of nested regions included. */
  public List<Op> allOps() {
    List<Op> all = new ArrayList<>();
    collect(all);
    return all;
  }

  private void collect(List<Op> all) {
    for (Op op : ops) {
      all.add(op);
      for (Region region : op.regions()) {
        region.collect(all);
      }
    }
  }
}
