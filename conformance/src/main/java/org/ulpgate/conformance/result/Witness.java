package org.ulpgate.conformance.result;

import java.util.List;
import java.util.OptionalDouble;

/**
 * One input, replayed on the plain evaluator and the precise oracle.
 *
 * @param got empty where the lowered program is undefined or gives poison
 * @param correctlyRounded empty if the oracle could not round the exact value
 * @param sourceRun empty unless the source's own run bears on the verdict
 * @param exact each result in decimal, to a few more digits than its type holds
 * @param sourceUlp the error of the source's own run, where that is allowed for
 */
public record Witness(
    List<Value> input,
    List<Value> got,
    List<Value> correctlyRounded,
    List<Value> sourceRun,
    List<String> exact,
    OptionalDouble ulp,
    OptionalDouble normwiseUlp,
    OptionalDouble sourceUlp) {

  /** The input as a kernel takes it. */
  public long[] bits() {
    return input.stream()
        .flatMap(value -> value.parts().stream())
        .mapToLong(Long::longValue)
        .toArray();
  }
}
