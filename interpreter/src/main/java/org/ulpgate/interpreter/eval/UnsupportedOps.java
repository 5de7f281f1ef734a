package org.ulpgate.interpreter.eval;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.dialect.stablehlo.StableHlo;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.UnsupportedException;

/** Gathers the ops that keep functions from running, so that one report names them all. */
public final class UnsupportedOps {
  /** So many kinds get a line each, and so many are named in all. */
  private static final int MAX_LINES = 12;

  private static final int MAX_NAMES = 50;

  /** For each op, call target or function without a body, the refusal of its first use. */
  private final Map<String, UnsupportedException> first = new LinkedHashMap<>();

  /** Notes those within reach of a function, and tells whether there are any. */
  public boolean add(ModuleOp module, FuncOp entry) {
    boolean found = false;
    Set<String> seen = new HashSet<>(Set.of(entry.name()));
    Deque<FuncOp> pending = new ArrayDeque<>(List.of(entry));
    while (!pending.isEmpty()) {
      FuncOp function = pending.remove();
      if (function.isDeclaration()) {
        String name = "@" + function.name();
        first.putIfAbsent(
            name, new UnsupportedException(function.location(), name + " has no body"));
        found = true;
      }
      for (Op op : runnable(function.body())) {
        boolean known = isKnown(op);
        found |= !known;
        for (Attribute attribute : op.attributes().values()) {
          // The symbol of an unknown op need not be a function.
          if (attribute instanceof Attribute.Symbol symbol
              && (known || module.functions().containsKey(symbol.name()))
              && seen.add(symbol.name())) {
            pending.add(module.function(symbol.name(), op.location()));
          }
        }
      }
    }
    return found;
  }

  /** All ops but those in the regions of a composite, which only describe it. */
  private static List<Op> runnable(Region body) {
    List<Op> ops = new ArrayList<>();
    Set<Op> ignored = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Op op : body.allOps()) {
      if (ignored.contains(op) || op.name().endsWith("hlo.composite")) {
        op.regions().forEach(region -> ignored.addAll(region.ops()));
      }
      if (!ignored.contains(op)) {
        ops.add(op);
      }
    }
    return ops;
  }

  private boolean isKnown(Op op) {
    try {
      Dialects.of(op);
      return true;
    } catch (UnsupportedException e) {
      String target = op.has(StableHlo.CALL_TARGET) ? " @" + op.text(StableHlo.CALL_TARGET) : "";
      first.putIfAbsent(op.name() + target, e);
      return false;
    }
  }

  /** A line for the first use of each kind, and one that lists the kinds past those. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    first.values().stream().limit(MAX_LINES).forEach(refusal -> lines.add(refusal.getMessage()));
    if (first.size() > MAX_LINES) {
      List<String> names = first.keySet().stream().limit(MAX_NAMES).skip(MAX_LINES).toList();
      String rest = first.size() > MAX_NAMES ? " and " + (first.size() - MAX_NAMES) + " more" : "";
      lines.add("not supported either: " + String.join(", ", names) + rest);
    }
    return lines;
  }

  /** Refuses the functions that were added, if there is anything to name. */
  public void requireNone() {
    if (!first.isEmpty()) {
      throw new UnsupportedException(lines());
    }
  }
}
