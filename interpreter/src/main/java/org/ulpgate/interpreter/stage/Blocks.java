package org.ulpgate.interpreter.stage;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.text.Items;

/**
 * Runs a region of several blocks. Paths wait at the start of a block until all that can still
 * reach it in this iteration have arrived, and go on from there as one.
 */
final class Blocks {
  private record Block(List<Value> arguments, List<Op> ops, List<String> successors) {}

  private static final String ENTRY = "";

  private final Map<String, Block> blocks = new LinkedHashMap<>();

  /**
   * In the order of running. A loop's blocks lie together, and its header is repeated after them.
   */
  private final List<String> order = new ArrayList<>();

  Blocks(Region region) {
    List<Op> ops = region.ops();
    String name = ENTRY;
    List<Value> arguments = List.of();
    for (int start = 0, end = 0; end <= ops.size(); end++) {
      if (end < ops.size() && !ops.get(end).name().equals(Items.LABEL)) {
        continue;
      }
      Op last = ops.get(Math.max(end - 1, 0));
      last.require(end > start, "starts an empty block");
      Block block = new Block(arguments, ops.subList(start, end), successors(last));
      last.require(blocks.put(name, block) == null, "ends a second block named ", name);
      if (end < ops.size()) {
        name = Items.of(ops.get(end)).word(0);
        arguments = ops.get(end).results();
        start = end + 1;
      }
    }
    for (Block block : blocks.values()) {
      Op last = block.ops.get(block.ops.size() - 1);
      block.successors.forEach(to -> last.require(blocks.containsKey(to), "has no block ", to));
    }
    arrange(ENTRY, blocks.keySet());
  }

  private static List<String> successors(Op branch) {
    return Items.of(branch).leaves().map(Object::toString).filter(w -> w.startsWith("^")).toList();
  }

  private Block block(String name) {
    return Objects.requireNonNull(blocks.get(name));
  }

  /** Orders the blocks that a head reaches within a set: a weak topological order. */
  private void arrange(String head, Set<String> within) {
    Set<String> inside = new HashSet<>(within);
    inside.remove(head);
    Map<String, List<String>> predecessors = new HashMap<>();
    for (String from : inside) {
      block(from)
          .successors
          .forEach(to -> predecessors.computeIfAbsent(to, same -> new ArrayList<>()).add(from));
    }
    // Kosaraju's algorithm finds the loops, each by its first block in reverse postorder.
    List<String> forward = reversePostorder(head, name -> block(name).successors, inside);
    Set<String> left = new HashSet<>(forward);
    for (String first : forward) {
      if (left.remove(first)) {
        Function<String, List<String>> back =
            name -> name.equals(head) ? List.of() : predecessors.getOrDefault(name, List.of());
        List<String> loop = reversePostorder(first, back, left);
        loop.forEach(left::remove);
        if (loop.size() > 1) {
          arrange(first, new HashSet<>(loop));
        }
        // Paths that go round wait here for each other. A block outside all loops is here once.
        order.add(first);
      }
    }
  }

  private static List<String> reversePostorder(
      String start, Function<String, List<String>> edges, Set<String> allowed) {
    Deque<String> finished = new ArrayDeque<>();
    Set<String> seen = new HashSet<>();
    Deque<Map.Entry<String, Iterator<String>>> open = new ArrayDeque<>();
    open.push(Map.entry(start, edges.apply(start).iterator()));
    while (!open.isEmpty()) {
      Iterator<String> rest = open.element().getValue();
      String next = rest.hasNext() ? rest.next() : null;
      if (next == null) {
        finished.push(open.pop().getKey());
      } else if (!next.equals(start) && allowed.contains(next) && seen.add(next)) {
        open.push(Map.entry(next, edges.apply(next).iterator()));
      }
    }
    return List.copyOf(finished);
  }

  /** The operands of the terminator that leaves the region. */
  List<Val> run(SymbolicRun run) {
    Forks forks = run.forks;
    List<Val> before = forks.state.conditions;
    TreeMap<Integer, Forks.State> waiting = new TreeMap<>(Map.of(0, forks.state));
    while (!waiting.isEmpty() && waiting.firstKey() < order.size()) {
      Map.Entry<Integer, Forks.State> next = waiting.pollFirstEntry();
      if (waiting.isEmpty()) {
        forks.resume(next.getValue(), before);
      }
      forks.follow(next.getValue(), () -> runBlock(run, next.getKey(), waiting));
    }
    forks.resume(waiting.get(order.size()), before);
    return forks.carried("return");
  }

  private void runBlock(SymbolicRun run, int place, Map<Integer, Forks.State> waiting) {
    Forks forks = run.forks;
    Block block = block(order.get(place));
    int from = order.indexOf(order.get(place));
    List<Val> results = run.sequence(block.ops);
    if (block.successors.isEmpty()) {
      forks.carry("return", results);
      waiting.merge(order.size(), forks.state, forks::merge);
      return;
    }
    Site branch = run.site(block.ops.get(block.ops.size() - 1));
    for (ControlOps.Edge edge : ControlOps.edges(branch)) {
      Val taken = forks.settle(edge.condition());
      boolean always = Emitter.isKnown(taken);
      if (!always || run.scalars.known(taken) != 0) {
        Forks.State rest = always ? forks.state : forks.where(run.scalars.not(taken));
        forks.state = always ? forks.state : forks.where(taken);
        run.bind(block(edge.target()).arguments, edge.arguments());
        int to = order.indexOf(edge.target());
        if (to <= from) {
          run.countIteration();
        }
        waiting.merge(
            to <= from ? order.lastIndexOf(edge.target()) : to, forks.state, forks::merge);
        forks.state = rest;
        if (always) {
          return;
        }
      }
    }
  }
}
