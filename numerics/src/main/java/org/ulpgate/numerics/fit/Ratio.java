package org.ulpgate.numerics.fit;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.UnaryOperator;

/** {@code P(u) / Q(u)}, with coefficients from the lowest power up. A polynomial has Q = 1. */
public record Ratio(List<BigDecimal> numerator, List<BigDecimal> denominator) {
  public Degree degree() {
    return new Degree(numerator.size(), denominator.size());
  }

  /** The weighted error, with its sign. */
  double error(Sample sample) {
    BigDecimal q = Wide.horner(denominator, sample.u());
    BigDecimal gap = Wide.horner(numerator, sample.u()).subtract(q.multiply(sample.value()));
    return gap.round(Wide.VALUES).doubleValue()
        / q.round(Wide.VALUES).doubleValue()
        * sample.weight();
  }

  /** The size of the error, more slowly but with one rounding. */
  double level(Sample sample) {
    BigDecimal value =
        Wide.horner(numerator, sample.u()).divide(Wide.horner(denominator, sample.u()), Wide.WORK);
    return value.subtract(sample.value()).multiply(Wide.of(sample.weight())).abs().doubleValue();
  }

  /** Whether Q keeps one sign over these samples. */
  boolean hasNoPole(List<Sample> samples) {
    int signs = samples.stream().mapToInt(s -> Wide.horner(denominator, s.u()).signum()).sum();
    return Math.abs(signs) == samples.size();
  }

  Ratio map(UnaryOperator<List<BigDecimal>> change) {
    return new Ratio(change.apply(numerator), change.apply(denominator));
  }

  /** The same function, with the constant or else the highest coefficient of Q equal to 1. */
  Ratio normalized(boolean monic) {
    BigDecimal unit = denominator.get(monic ? denominator.size() - 1 : 0);
    if (unit.signum() == 0) {
      throw new FitException("the best denominator has a lower degree, so it cannot be monic");
    }
    return map(terms -> terms.stream().map(term -> term.divide(unit, Wide.WORK)).toList());
  }
}
