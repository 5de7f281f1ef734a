package org.ulpgate.interpreter.ir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Tells whether two functions have the same op names, attributes and data flow. It numbers each
 * value by how it is computed, so names, locations, op order, repeated and dead ops do not count.
 * Nor does a shape that only passes through: erf of a scalar is the same as erf of a tensor.
 */
public final class DataFlow {
  /** Calls that fan out can hold exponentially many ops. Past this many, calls stay calls. */
  private static final int MAX_INLINED_OPS = 200_000;

  private final Map<Object, Integer> numbers;
  private final ModuleOp module;
  private final Map<String, List<Integer>> calls = new HashMap<>();
  private final Set<String> active = new HashSet<>();
  private final Map<String, Integer> bodies = new HashMap<>();
  private long inlinedOps;

  private DataFlow(Map<Object, Integer> numbers, ModuleOp module) {
    this.numbers = numbers;
    this.module = module;
  }

  /** Whether the functions are the same, once the functions that they call are inlined. */
  public static boolean same(ModuleOp moduleA, FuncOp a, ModuleOp moduleB, FuncOp b) {
    Map<Object, Integer> numbers = new HashMap<>();
    return new DataFlow(numbers, moduleA)
        .function(a)
        .equals(new DataFlow(numbers, moduleB).function(b));
  }

  private String function(FuncOp function) {
    return module.limits().withStack(() -> closed(function.body(), new HashMap<>(), 0));
  }

  private String closed(Region region, Map<Value, Integer> known, int depth) {
    List<Integer> arguments = new ArrayList<>();
    for (Value argument : region.arguments()) {
      String type = withoutShape(argument.type());
      arguments.add(number("argument " + depth + " " + arguments.size() + " " + type));
    }
    return arguments + " " + walk(region, arguments, known, depth + 1);
  }

  /** The numbers of a region's results, then those of its ops without results, sorted. */
  private List<Integer> walk(
      Region region, List<Integer> arguments, Map<Value, Integer> known, int depth) {
    bind(region.arguments(), arguments, known);
    Set<Integer> effects = new TreeSet<>();
    for (Op op : region.ops().subList(0, Math.max(0, region.ops().size() - 1))) {
      List<Integer> outcome = outcome(op, known, depth);
      bind(op.results(), outcome, known);
      effects.addAll(outcome.subList(op.results().size(), outcome.size()));
    }
    List<Integer> outcome = lookUp(region.results(), known);
    outcome.addAll(effects);
    return outcome;
  }

  private List<Integer> outcome(Op op, Map<Value, Integer> known, int depth) {
    List<Integer> operands = lookUp(op.operands(), known);
    // The generic form spells out the empty sets of flags that the pretty form leaves out.
    Map<String, Attribute> stated = new TreeMap<>(op.attributes());
    stated
        .values()
        .removeIf(
            value -> value instanceof Attribute.Opaque flags && flags.text().endsWith("<none>"));
    StringBuilder key = new StringBuilder(op.name() + operands + types(op) + stated.keySet());
    for (Attribute attribute : stated.values()) {
      // The text of a large constant would take twice its memory.
      key.append(' ')
          .append(number(attribute instanceof Attribute.Dense ? attribute : attribute.toString()));
      List<Integer> inlined = inline(attribute, operands, depth);
      if (op.name().equals("func.call") && !inlined.isEmpty()) {
        return inlined;
      }
      key.append(inlined);
    }
    for (Region region : op.regions()) {
      key.append(closed(region, known, depth));
    }
    return results(key.toString(), op.results().size());
  }

  /** What an op's result types add to what its operands tell. */
  private static List<String> types(Op op) {
    List<String> types = new ArrayList<>();
    for (Value result : op.results()) {
      boolean keepsShape =
          !op.operands().isEmpty()
              && op.operands().get(0).type() instanceof ShapedType first
              && result.type() instanceof ShapedType own
              && own.shape().equals(first.shape());
      types.add(keepsShape ? withoutShape(result.type()) : result.type().toString());
    }
    return types;
  }

  private static String withoutShape(Type type) {
    return (type instanceof ShapedType shaped ? shaped.element() : type).toString();
  }

  private List<Integer> inline(Attribute attribute, List<Integer> operands, int depth) {
    FuncOp callee =
        attribute instanceof Attribute.Symbol symbol ? module.functions().get(symbol.name()) : null;
    if (callee == null
        || callee.body().arguments().size() != operands.size()
        || depth > module.limits().callDepth()
        || !active.add(callee.name())) {
      return List.of();
    }
    String call = callee.name() + operands;
    List<Integer> outcome = calls.get(call);
    if (outcome == null) {
      boolean affordable = inlinedOps < MAX_INLINED_OPS;
      inlinedOps += callee.body().ops().size();
      outcome =
          affordable
              ? walk(callee.body(), operands, new HashMap<>(), depth + 1)
              : applied(callee, operands, depth + 1);
      calls.put(call, outcome);
    }
    active.remove(callee.name());
    return outcome;
  }

  /** The results of a call, numbered by the callee's whole body and the operands. */
  private List<Integer> applied(FuncOp callee, List<Integer> operands, int depth) {
    Integer body = bodies.get(callee.name());
    if (body == null) {
      body = number(closed(callee.body(), new HashMap<>(), depth));
      bodies.put(callee.name(), body);
    }
    return results("call " + body + operands, callee.body().results().size());
  }

  /** One number for each result, or one for the effect of an op that has none. */
  private List<Integer> results(String key, int count) {
    int whole = number(key);
    List<Integer> outcome = new ArrayList<>();
    for (int i = 0; i < Math.max(1, count); i++) {
      outcome.add(number(whole + "#" + i));
    }
    return outcome;
  }

  private static void bind(List<Value> values, List<Integer> numbered, Map<Value, Integer> known) {
    for (int i = 0; i < values.size(); i++) {
      known.put(values.get(i), numbered.get(i));
    }
  }

  private static List<Integer> lookUp(List<Value> values, Map<Value, Integer> known) {
    List<Integer> found = new ArrayList<>();
    for (Value value : values) {
      found.add(known.get(value));
    }
    return found;
  }

  private int number(Object key) {
    Integer earlier = numbers.putIfAbsent(key, numbers.size());
    return earlier != null ? earlier : numbers.size() - 1;
  }
}
