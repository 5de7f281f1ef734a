package org.ulpgate.conformance.backend;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.kernel.ScalarType;

/** The types of what a back end takes and gives for one input. */
public record Signature(List<ElementType> arguments, List<ElementType> results) {
  List<ScalarType> argumentParts() {
    return parts(arguments);
  }

  List<ScalarType> resultParts() {
    return parts(results);
  }

  private static List<ScalarType> parts(List<ElementType> types) {
    return types.stream()
        .flatMap(type -> Collections.nCopies(type.partCount(), type.scalar()).stream())
        .toList();
  }

  int bytesPerInput() {
    return Stream.concat(arguments.stream(), results.stream())
        .mapToInt(type -> type.partCount() * type.partBytes())
        .sum();
  }

  /** As the greeting spells it, such as {@code f32,f32 f32}. */
  String words() {
    return Stream.of(arguments, results)
        .map(types -> types.stream().map(ElementType::shortName).collect(joining(",")))
        .collect(joining(" "));
  }
}
