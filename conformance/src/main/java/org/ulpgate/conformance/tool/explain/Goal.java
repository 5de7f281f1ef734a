package org.ulpgate.conformance.tool.explain;

import java.util.Optional;
import java.util.OptionalLong;
import org.ulpgate.interpreter.exact.ExactValue;
import org.ulpgate.numerics.measure.Defect;

/**
 * What is due of one output.
 *
 * @param cell where the lowered program keeps that output
 * @param due the source's exact value, or its run where equal bits are demanded
 * @param equalBits whether any other bits are a defect
 */
record Goal(int cell, ExactValue due, boolean equalBits) {
  /** The defect that a value would be once rounded. */
  Optional<Defect> defect(ExactValue value) {
    OptionalLong got = value.round();
    OptionalLong wanted = due.round();
    if (got.isEmpty() || wanted.isEmpty() || isMetBy(value)) {
      return Optional.empty();
    }
    if (!due.type().isFloat()) {
      return Optional.of(Defect.MISMATCH);
    }
    return Optional.ofNullable(
            Defect.ofClass(due.type().format(), got.getAsLong(), wanted.getAsLong()))
        .or(() -> equalBits ? Optional.of(Defect.MISMATCH) : Optional.empty());
  }

  /** Whether a value rounds to what is due. */
  boolean isMetBy(ExactValue value) {
    OptionalLong got = value.round();
    OptionalLong wanted = due.round();
    return got.isPresent()
        && wanted.isPresent()
        && (got.equals(wanted)
            || (due.type().isNaN(got.getAsLong()) && due.type().isNaN(wanted.getAsLong())));
  }

  /** Signed, in ulps; NaN where there is no such thing or it is unknown. */
  double error(ExactValue value) {
    return Ulps.between(value, due, due);
  }

  double miss(long[] cells) {
    double miss = miss(ExactValue.of(due.type(), cells[cell]));
    return Double.isNaN(miss) ? 0 : miss;
  }

  /** Ranks values: a defect is worse than any error. NaN if it is unknown. */
  double miss(ExactValue value) {
    if (defect(value).isPresent()) {
      return Double.POSITIVE_INFINITY;
    }
    double error = Math.abs(error(value));
    return Double.isNaN(error) && isMetBy(value) ? 0 : error;
  }
}
