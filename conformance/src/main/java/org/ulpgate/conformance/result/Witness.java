package org.ulpgate.conformance.result;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.ulpgate.interpreter.ir.Shape;

/**
 * One input, replayed on the plain evaluator and the precise oracle.
 *
 * @param got empty where the lowered program is undefined or gives poison
 * @param correctlyRounded empty if the oracle could not round the exact value
 * @param sourceRun empty unless the source's own run bears on the verdict
 * @param exact each result in decimal, to a few more digits than its type holds
 * @param sourceUlp the error of the source's own run, where that is allowed for
 * @param excessUlp the part of the error that counts against the budget
 * @param place present if the values are the elements of tensors
 */
public record Witness(
    List<Value> input,
    List<Value> got,
    List<Value> correctlyRounded,
    List<Value> sourceRun,
    List<String> exact,
    OptionalDouble ulp,
    OptionalDouble normwiseUlp,
    OptionalDouble sourceUlp,
    OptionalDouble excessUlp,
    Optional<Place> place) {
  /**
   * The element of a result that a witness is about.
   *
   * @param shapes the extents of each argument
   * @param position of the element among the values that the witness has of the result
   */
  public record Place(List<List<Long>> shapes, List<Long> index, int position) {}

  /** The elements of each argument. */
  public List<List<Value>> arguments() {
    List<List<Value>> arguments = new ArrayList<>();
    int start = 0;
    for (List<Long> shape :
        place.map(Place::shapes).orElse(Collections.nCopies(input.size(), List.of()))) {
      int count = (int) Shape.of(shape).count();
      arguments.add(input.subList(start, start + count));
      start += count;
    }
    return arguments;
  }

  /** Of the values that it has for each element of a result, those of the element in question. */
  public <T> List<T> ofElement(List<T> values) {
    return place.isEmpty() || values.isEmpty() ? values : List.of(values.get(place.get().position));
  }

  /** The input as a kernel takes it. */
  public long[] bits() {
    return input.stream()
        .flatMap(value -> value.parts().stream())
        .mapToLong(Long::longValue)
        .toArray();
  }
}
