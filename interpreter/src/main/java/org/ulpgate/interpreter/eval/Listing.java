package org.ulpgate.interpreter.eval;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.dialect.arith.Flags;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.kernel.Conditions;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Primitive;

/**
 * An elementwise function op by op, with calls inlined and loops unrolled. Elements stand for SSA
 * values by identity; one that is neither an input nor an entry's result is a constant.
 */
public record Listing(List<Element> inputs, List<Entry> entries, List<Element> outputs) {
  /**
   * What one run of an op computes, for one element.
   *
   * @param run numbers the runs of ops; the elements of a tensor share one
   * @param exact whether a spec fixes every bit of the results
   * @param unordered whether it is an addition of floats in a sum that has no order
   */
  public record Entry(
      Op op,
      Elementwise formula,
      List<Element> operands,
      List<Element> results,
      int run,
      boolean exact,
      boolean unordered) {
    /** Whether the op has a fast-math flag. A sum without an order has {@code reassoc}. */
    public boolean permits(String flag) {
      return Flags.permits(op, flag) || (unordered && flag.equals("reassoc"));
    }
  }

  /** With only some of the outputs, and the entries that these depend on. */
  public Listing slice(int from, int to) {
    Set<Expr> needed = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Expr> pending = new ArrayDeque<>(Element.flatten(outputs.subList(from, to)));
    while (!pending.isEmpty()) {
      Expr expr = pending.pop();
      List<Expr> operands = needed.add(expr) ? expr.operands() : List.of();
      if (operands.size() == 3
          && expr.operation().primitive() == Primitive.SELECT
          && operands.get(0).isConstant()) {
        pending.push(operands.get(Conditions.isNever(operands.get(0)) ? 2 : 1));
      } else {
        pending.addAll(operands);
      }
    }
    List<Entry> kept = new ArrayList<>();
    for (Entry entry : entries) {
      // An op such as complex.re only hands on a part.
      List<Expr> computed = Element.flatten(entry.results);
      computed.removeAll(Element.flatten(entry.operands));
      if (computed.stream().anyMatch(needed::contains)) {
        kept.add(entry);
      }
    }
    return new Listing(inputs, kept, outputs.subList(from, to));
  }
}
