package org.ulpgate.conformance.tool.explain;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.result.Value;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.eval.Listing;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;

/** The data flow of a lowered program: its values, numbered in cells, and its lines in order. */
final class Flow {
  final List<Node> arguments = new ArrayList<>();
  final List<Node> nodes = new ArrayList<>();
  final List<Line> lines = new ArrayList<>();
  final List<Node> results;
  final List<Expr> cells = new ArrayList<>();
  private final IdentityHashMap<Element, Node> nodeOf = new IdentityHashMap<>();

  Flow(Listing listing, boolean conversionsAreErrors) {
    for (Element input : listing.inputs()) {
      String name = Value.argumentName(arguments.size(), listing.inputs().size());
      arguments.add(add(name, input, null));
    }
    Map<String, Integer> turns = new HashMap<>();
    for (Listing.Entry entry : listing.entries()) {
      Line line = new Line(entry, nodes(entry.operands()), conversionsAreErrors);
      for (int i = 0; i < entry.results().size(); i++) {
        var value = entry.op().results().get(i);
        String name = value.name().isEmpty() ? value.hint() : value.name();
        name = name.isEmpty() ? Integer.toString(lines.size()) : name;
        // Inlining and unrolling repeat names. No name in MLIR has an apostrophe.
        int turn = turns.merge(name, 1, Integer::sum);
        name += turn == 1 ? "" : "'" + turn;
        line.results.add(add("%" + name, entry.results().get(i), line));
      }
      lines.add(line);
    }
    this.results = nodes(listing.outputs());
  }

  private List<Node> nodes(List<Element> elements) {
    List<Node> found = new ArrayList<>();
    for (Element element : elements) {
      Node node = nodeOf.get(element);
      found.add(node != null ? node : add("", element, null));
    }
    return found;
  }

  private Node add(String name, Element element, @Nullable Line line) {
    Node node = new Node(name, element, cells.size(), line);
    cells.addAll(element.parts());
    nodes.add(node);
    nodeOf.put(element, node);
    return node;
  }

  /** A kernel from the arguments to some expressions of them. */
  Kernel kernel(List<Expr> outputs) {
    return Kernel.of(Kernel.pick(cells, Node.cells(arguments)), outputs);
  }

  Node nodeAt(int cell) {
    return nodes.stream().filter(node -> node.cells().contains(cell)).findFirst().orElseThrow();
  }
}
