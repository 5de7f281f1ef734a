package org.ulpgate.conformance.gate.compare;

import java.util.Set;
import java.util.function.BiConsumer;
import org.ulpgate.conformance.result.Property;
import org.ulpgate.conformance.score.Counts;
import org.ulpgate.conformance.score.Shape;
import org.ulpgate.conformance.score.Subject;

/** Finds the breaks of required properties that a new program has and a recorded one has not. */
final class Breaks {
  private final Shape before;
  private final Shape after;
  private final Set<Property> required;
  private final long mask;

  Breaks(Subject before, Subject after, Set<Property> required) {
    this.before = new Shape(before);
    this.after = new Shape(after);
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
