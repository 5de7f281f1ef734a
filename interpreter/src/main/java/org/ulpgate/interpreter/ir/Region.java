package org.ulpgate.interpreter.ir;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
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
    Deque<Iterator<Op>> open = new ArrayDeque<>(List.of(ops.iterator()));
    while (!open.isEmpty()) {
      if (!open.element().hasNext()) {
        open.pop();
        continue;
      }
      Op op = open.element().next();
      all.add(op);
      for (int i = op.regions().size() - 1; i >= 0; i--) {
        open.push(op.regions().get(i).ops.iterator());
      }
    }
    return all;
  }
}
