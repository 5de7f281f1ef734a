package org.ulpgate.numerics.fit;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import org.ulpgate.numerics.format.FloatFormat;

/** Polynomials in the working precision, as their coefficients from the lowest power up. */
final class Wide {
  /** Of function values: far below any error that a fit for f64 can ask for. */
  static final MathContext VALUES = new MathContext(40);

  /** Of all else, with room for the cancellation in a polynomial of high degree. */
  static final MathContext WORK = new MathContext(100);

  private Wide() {}

  static BigDecimal of(double value) {
    return new BigDecimal(value).round(WORK);
  }

  static BigDecimal[] zeros(int count) {
    BigDecimal[] zeros = new BigDecimal[count];
    Arrays.fill(zeros, BigDecimal.ZERO);
    return zeros;
  }

  static BigDecimal horner(List<BigDecimal> coefficients, BigDecimal x) {
    BigDecimal sum = coefficients.get(coefficients.size() - 1);
    for (int i = coefficients.size() - 2; i >= 0; i--) {
      sum = sum.multiply(x).add(coefficients.get(i), WORK);
    }
    return sum;
  }

  /** {@code p(slope * x + offset)}. */
  static List<BigDecimal> compose(List<BigDecimal> p, BigDecimal slope, BigDecimal offset) {
    BigDecimal[] sum = zeros(p.size());
    for (int k = p.size() - 1; k >= 0; k--) {
      for (int i = sum.length - 1; i >= 0; i--) {
        BigDecimal carried = i == 0 ? p.get(k) : sum[i - 1].multiply(slope);
        sum[i] = sum[i].multiply(offset).add(carried, WORK);
      }
    }
    return List.of(sum);
  }

  /** The nearest value of a format, by one rounding. */
  static double round(BigDecimal value, FloatFormat format) {
    double near = value.doubleValue();
    double side = Double.isFinite(near) ? value.compareTo(new BigDecimal(near)) : 0;
    return format.decode(format.encode(near, side));
  }
}
