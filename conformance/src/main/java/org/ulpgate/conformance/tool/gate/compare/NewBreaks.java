package org.ulpgate.conformance.tool.gate.compare;

import java.util.Set;
import java.util.function.BiConsumer;
import org.ulpgate.conformance.result.Property;
import org.ulpgate.conformance.spec.Counts;
import org.ulpgate.conformance.spec.GraphProperties;
import org.ulpgate.conformance.spec.Problem;

/** Finds the breaks of required properties that a new program has and a recorded one has not. */
final class NewBreaks {
  private final GraphProperties before;
  private final GraphProperties after;
  private final Set<Property> required;
  private final long mask;

  NewBreaks(Problem before, Problem after, Set<Property> required) {
    this.before = new GraphProperties(before);
    this.after = new GraphProperties(after);
    this.required = after.isRealFunctionOfOne() ? required : Set.of();
    this.mask = this.required.isEmpty() ? 0 : after.inputTypes().get(0).mask();
  }

  /** A changed result can break the order at its own input and at the next. */
  void at(long[] input, BiConsumer<String, long[]> found) {
    for (int step = 0; step < 2 && !required.isEmpty(); step++) {
      long[] there = {(input[0] + step) & mask};
      Counts old = new Counts();
      Counts now = new Counts();
      before.probe(there[0], old);
      after.probe(there[0], now);
      if (required.contains(Property.MONOTONICITY)
          && now.orderBreaks().count() > old.orderBreaks().count()) {
        found.accept("break of monotonicity", there);
      }
      if (required.contains(Property.SYMMETRY)
          && now.symmetryBreaks().count() > old.symmetryBreaks().count()) {
        found.accept("break of symmetry", there);
      }
    }
  }
}
