package org.ulpgate.conformance.tool.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.ulpgate.conformance.result.Value;
import org.ulpgate.conformance.result.Witness;
import org.ulpgate.interpreter.ir.Shape;

/** Spells the inputs and values of a witness. */
public final class WitnessText {
  private static final int MAX_SHOWN = 8;

  private WitnessText() {}

  static String index(Witness witness) {
    return witness
        .place()
        .map(Witness.Place::index)
        .filter(index -> !index.isEmpty())
        .map(index -> " at " + index)
        .orElse("");
  }

  /** The arguments by name, in a few words even if they are large tensors. */
  public static String input(Witness witness) {
    List<List<Value>> arguments = witness.arguments();
    List<String> named = new ArrayList<>();
    for (List<Value> elements : arguments.subList(0, Math.min(MAX_SHOWN, arguments.size()))) {
      List<Long> shape =
          witness.place().map(place -> place.shapes().get(named.size())).orElse(List.of());
      named.add(
          Value.argumentName(named.size(), arguments.size())
              + " = "
              + (shape.isEmpty() ? decimals(elements) : tensor(elements, shape)));
    }
    String more =
        arguments.size() > MAX_SHOWN
            ? ", ..."
            : witness.place().isEmpty() ? " (" + hex(witness.input()) + ")" : "";
    return String.join(", ", named) + more;
  }

  private static String tensor(List<Value> elements, List<Long> extents) {
    if (elements.size() <= MAX_SHOWN) {
      return "[" + decimals(elements) + "]";
    }
    Value usual =
        elements.stream()
            .limit(MAX_SHOWN)
            .max(Comparator.comparingInt(value -> Collections.frequency(elements, value)))
            .orElseThrow();
    int[] others =
        IntStream.range(0, elements.size()).filter(i -> !elements.get(i).equals(usual)).toArray();
    if (others.length > MAX_SHOWN / 2) {
      return "["
          + decimals(elements.subList(0, 3))
          + ", ..., "
          + elements.get(elements.size() - 1).decimal()
          + "]";
    }
    return usual.decimal()
        + " throughout"
        + (others.length == 0 ? "" : " but ")
        + IntStream.of(others)
            .mapToObj(
                i ->
                    elements.get(i).decimal()
                        + " at "
                        + Arrays.toString(Shape.of(extents).coordinates(i)))
            .collect(joining(" and "));
  }

  /** As {@code --at} takes them. */
  public static String hex(List<Value> values) {
    return values.stream().flatMap(value -> value.hex().stream()).collect(joining(","));
  }

  public static String decimals(List<Value> values) {
    return values.stream().map(Value::decimal).collect(joining(", "));
  }
}
