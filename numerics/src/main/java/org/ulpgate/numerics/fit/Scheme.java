package org.ulpgate.numerics.fit;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.ulpgate.numerics.format.FloatFormat;

/**
 * A fit as a program: Horner's rule, with coefficients of one format from the lowest power up.
 *
 * @param tails what the first coefficients of the numerator leave over
 */
public record Scheme(
    FloatFormat format,
    Basis form,
    double center,
    List<Double> numerator,
    List<Double> tails,
    List<Double> denominator) {

  /** What a scheme is run in: numbers to measure it, or text to print it. */
  public interface Arithmetic<T> {
    T constant(double value);

    T add(T left, T right);

    T multiply(T left, T right);

    T divide(T left, T right);
  }

  /** Rounds each coefficient to nearest, and the first {@code split} of P to two terms. */
  static Scheme nearest(FitProblem problem, Ratio ratio, FloatFormat format, int split) {
    List<Double> heads = rounded(ratio.numerator(), format);
    List<BigDecimal> rests = new ArrayList<>();
    for (int i = 0; i < split; i++) {
      rests.add(ratio.numerator().get(i).subtract(new BigDecimal(heads.get(i))));
    }
    return new Scheme(
        format,
        problem.form(),
        problem.center(),
        heads,
        rounded(rests, format),
        rounded(ratio.denominator(), format));
  }

  private static List<Double> rounded(List<BigDecimal> terms, FloatFormat format) {
    for (BigDecimal term : terms) {
      if (Math.abs(term.doubleValue()) > format.maxFinite()) {
        throw new FitException(
            "the coefficient %s is too large for %s; move the center, or scale x"
                .formatted(Minimax.brief(term.doubleValue()), format));
      }
    }
    return terms.stream().map(term -> Wide.round(term, format) + 0.0).toList();
  }

  /** The function that the coefficients define in exact arithmetic. */
  Ratio ratio() {
    List<BigDecimal> sums = new ArrayList<>(numerator.stream().map(Wide::of).toList());
    for (int i = 0; i < tails.size(); i++) {
      sums.set(i, sums.get(i).add(Wide.of(tails.get(i))));
    }
    return new Ratio(sums, denominator.stream().map(Wide::of).toList());
  }

  public <T> T evaluate(Arithmetic<T> ops, T x) {
    T t = center == 0 ? x : ops.add(x, ops.constant(-center));
    T u = form == Basis.PLAIN ? t : ops.multiply(t, t);
    T value = horner(ops, u, numerator, tails);
    if (denominator.size() > 1) {
      value = ops.divide(value, horner(ops, u, denominator, List.of()));
    }
    return form == Basis.ODD ? ops.multiply(t, value) : value;
  }

  private static <T> T horner(Arithmetic<T> ops, T u, List<Double> heads, List<Double> tails) {
    int top = heads.size() - 1;
    if (top == 0) {
      return ops.constant(heads.get(0));
    }
    T sum = u;
    for (int i = top - 1; i >= 0; i--) {
      if (i < top - 1) {
        sum = ops.multiply(sum, u);
      } else if (heads.get(top) != 1) {
        sum = ops.multiply(ops.constant(heads.get(top)), u);
      }
      if (i < tails.size()) {
        sum = ops.add(sum, ops.constant(tails.get(i)));
      }
      sum = heads.get(i) == 0 ? sum : ops.add(sum, ops.constant(heads.get(i)));
    }
    return sum;
  }
}
