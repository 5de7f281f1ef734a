package org.ulpgate.conformance.tool.explain;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.kernel.ScalarType;

/** An SSA value: an argument, a constant or the result of a line. Each part has one cell. */
final class Node {
  final String name;
  final Element element;
  final @Nullable Line line;
  private final int firstCell;

  /** A constant has an empty name. */
  Node(String name, Element element, int firstCell, @Nullable Line line) {
    this.name = name;
    this.element = element;
    this.firstCell = firstCell;
    this.line = line;
  }

  ScalarType type() {
    return element.type().scalar();
  }

  /** The cell of the value, or of its real part. */
  int cell() {
    return firstCell;
  }

  List<Integer> cells() {
    return IntStream.range(firstCell, firstCell + element.parts().size()).boxed().toList();
  }

  static List<Integer> cells(List<Node> nodes) {
    return nodes.stream().flatMap(node -> node.cells().stream()).toList();
  }
}
