package org.ulpgate.numerics.asymptotic;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ulpgate.numerics.oracle.Jet;

/**
 * {@code exp(L)}, for a sum L of multiples of series that grow without bound. Each series is kept
 * by identity, so that {@code exp(u) / exp(u)} cancels even where u is not exact.
 */
final class Scale {
  static final Scale ONE = new Scale(List.of(), List.of());

  private final List<Laurent> parts;
  private final List<Double> multiples;

  /** Zero for {@link #ONE}. */
  final Laurent logarithm;

  private Scale(List<Laurent> parts, List<Double> multiples) {
    this.parts = parts;
    this.multiples = multiples;
    Laurent sum = Laurent.ZERO;
    for (int i = 0; i < parts.size(); i++) {
      sum = sum.add(parts.get(i).multiply(multiples.get(i)));
    }
    this.logarithm = sum;
  }

  static Scale exp(Laurent power) {
    return new Scale(List.of(power), List.of(1.0));
  }

  /** This times a power of another; null if a multiple would be rounded. */
  @Nullable Scale times(Scale other, double exponent) {
    if (other.parts.isEmpty()) {
      return this;
    }
    List<Laurent> allParts = new ArrayList<>(parts);
    List<Double> sums = new ArrayList<>(multiples);
    for (int i = 0; i < other.parts.size(); i++) {
      // Jets are equal only if they are the same.
      int at = allParts.indexOf(other.parts.get(i));
      if (at < 0) {
        at = allParts.size();
        allParts.add(other.parts.get(i));
        sums.add(0.0);
      }
      Jet sum =
          Jet.constant(other.multiples.get(i))
              .multiply(Jet.constant(exponent))
              .add(Jet.constant(sums.get(at)));
      if (sum.isUnknown() || sum.radius(0) != 0) {
        return null;
      }
      sums.set(at, sum.middle(0));
    }
    return new Scale(allParts, sums);
  }
}
