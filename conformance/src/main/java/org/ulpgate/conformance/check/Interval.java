package org.ulpgate.conformance.check;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Optional;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.FloatFormat;

/** The numbers from {@code low} to {@code high}. An end at zero takes in both zeros. */
public record Interval(double low, double high) {
  public Interval {
    if (!(low <= high)) {
      throw new IllegalArgumentException("the low end must not be above the high end");
    }
  }

  /**
   * The patterns of one type that lie in an interval.
   *
   * @param ends are ordinals, or for an unsigned type the numbers themselves
   */
  record Members(Range ends, boolean unsigned) {
    BigInteger count() {
      boolean skipsNaN =
          ends.type().isFloat()
              && ends.low() < -1
              && ends.high() >= 0
              && !ends.type().format().hasNegativeZero();
      return new BigInteger(Long.toUnsignedString(ends.high() - ends.low()))
          .add(BigInteger.valueOf(skipsNaN ? 0 : 1));
    }

    /** A range that holds them all. */
    Range hull() {
      Range between = Range.between(ends.type(), ends.lowBits(), ends.highBits());
      return unsigned && between.low() < 0 && between.high() >= 0
          ? Range.all(ends.type())
          : between;
    }

    Expr include(Expr x) {
      Expr first = x.likeBits(ends.lowBits());
      Expr last = x.likeBits(ends.highBits());
      return unsigned
          ? x.ltUnsigned(first).or(last.ltUnsigned(x)).not()
          : x.ge(first).and(x.le(last));
    }
  }

  /** A float type rounds the ends as it would literals. */
  Optional<Members> in(ScalarType type, boolean unsigned) {
    if (type.isFloat()) {
      FloatFormat format = type.format();
      double top = format.isIeee() ? Double.POSITIVE_INFINITY : format.maxFinite();
      double from = Math.max(low, format.isSigned() ? -top : format.minPositive());
      double to = Math.min(high, top);
      Range ends = new Range(type, ordinal(format, from, -0.0), ordinal(format, to, 0.0));
      return from > to ? Optional.empty() : Optional.of(new Members(ends, false));
    }
    BigInteger size = BigInteger.ONE.shiftLeft(type.width());
    BigInteger least = unsigned ? BigInteger.ZERO : size.shiftRight(1).negate();
    BigInteger from = whole(low, RoundingMode.CEILING).max(least);
    BigInteger to = whole(high, RoundingMode.FLOOR).min(least.add(size).subtract(BigInteger.ONE));
    Range ends = new Range(type, from.longValue(), to.longValue());
    return from.compareTo(to) > 0 ? Optional.empty() : Optional.of(new Members(ends, unsigned));
  }

  private static long ordinal(FloatFormat format, double value, double zero) {
    return format.ordinal(format.encode(format.round(value) == 0 ? zero : value));
  }

  private static BigInteger whole(double value, RoundingMode mode) {
    return new BigDecimal(Math.max(-0x1p65, Math.min(0x1p65, value)))
        .setScale(0, mode)
        .toBigInteger();
  }
}
