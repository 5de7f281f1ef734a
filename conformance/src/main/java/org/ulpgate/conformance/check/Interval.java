package org.ulpgate.conformance.check;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.Decimals;
import org.ulpgate.numerics.format.FloatFormat;

/**
 * The numbers from {@code low} to {@code high}. An end at zero takes in both zeros.
 *
 * @param first the least integer among them, exactly; a double cannot hold every i64
 * @param last the greatest
 */
public record Interval(double low, double high, BigInteger first, BigInteger last) {
  public Interval {
    if (!(low <= high)) {
      throw new IllegalArgumentException("the low end must not be above the high end");
    }
  }

  public Interval(double low, double high) {
    this(low, high, whole(low, RoundingMode.CEILING), whole(high, RoundingMode.FLOOR));
  }

  /** Between two decimals; null stands for an open end. */
  public static Interval of(@Nullable BigDecimal low, @Nullable BigDecimal high) {
    double from = low == null ? Double.NEGATIVE_INFINITY : low.doubleValue();
    double to = high == null ? Double.POSITIVE_INFINITY : high.doubleValue();
    return new Interval(
        from, to, whole(low, from, RoundingMode.CEILING), whole(high, to, RoundingMode.FLOOR));
  }

  /** As {@code --range} takes it. */
  @Override
  public String toString() {
    return end(low, first) + ":" + end(high, last);
  }

  private static String end(double value, BigInteger whole) {
    return needsDigits(value) ? whole.toString() : Decimals.shortest(value);
  }

  private static boolean needsDigits(double value) {
    return Math.abs(value) >= 0x1p53 && Math.abs(value) < 0x1p65;
  }

  /**
   * The patterns of one type that lie in an interval.
   *
   * @param ends are ordinals, or for an unsigned type the numbers themselves
   */
  public record Members(Range ends, boolean unsigned) {
    public BigInteger count() {
      boolean skipsNaN =
          ends.type().isFloat()
              && ends.low() < -1
              && ends.high() >= 0
              && !ends.type().format().hasNegativeZero();
      return new BigInteger(Long.toUnsignedString(ends.high() - ends.low()))
          .add(BigInteger.valueOf(skipsNaN ? 0 : 1));
    }

    /** A range that holds them all. */
    public Range hull() {
      Range between = Range.between(ends.type(), ends.lowBits(), ends.highBits());
      return unsigned && between.low() < 0 && between.high() >= 0
          ? Range.all(ends.type())
          : between;
    }

    public Expr include(Expr x) {
      Expr first = x.likeBits(ends.lowBits());
      Expr last = x.likeBits(ends.highBits());
      return unsigned
          ? x.ltUnsigned(first).or(last.ltUnsigned(x)).not()
          : x.ge(first).and(x.le(last));
    }
  }

  /** A float type rounds the ends as it would literals, but not to zero or infinity. */
  public Optional<Members> in(ScalarType type, boolean unsigned) {
    if (type.isFloat()) {
      FloatFormat format = type.format();
      double top = format.isIeee() ? Double.POSITIVE_INFINITY : format.maxFinite();
      double from = Math.max(low, format.isSigned() ? -top : format.minPositive());
      double to = Math.min(high, top);
      Range ends = new Range(type, ordinal(format, from, 1), ordinal(format, to, -1));
      // Only a single number, such as 0.1, stands for the float nearest to it.
      boolean holdsOne =
          (low == high && Double.isFinite(ends.lowValue()))
              || ends.high() - 1 > ends.low()
              || DoubleStream.of(ends.lowValue(), ends.highValue())
                  .anyMatch(x -> low <= x && x <= high);
      return from <= to && ends.low() <= ends.high() && holdsOne
          ? Optional.of(new Members(ends, false))
          : Optional.empty();
    }
    BigInteger size = BigInteger.ONE.shiftLeft(type.width());
    BigInteger least = unsigned ? BigInteger.ZERO : size.shiftRight(1).negate();
    BigInteger from = first.max(least);
    BigInteger to = last.min(least.add(size).subtract(BigInteger.ONE));
    Range ends = new Range(type, from.longValue(), to.longValue());
    return from.compareTo(to) > 0 ? Optional.empty() : Optional.of(new Members(ends, unsigned));
  }

  private static long ordinal(FloatFormat format, double value, int inward) {
    double rounded = format.round(value);
    if (value == 0 || (rounded == 0 && value * inward < 0)) {
      return format.ordinal(format.encode(-inward * 0.0));
    }
    if (Double.isInfinite(rounded) && Double.isFinite(value)) {
      rounded = value * inward > 0 ? rounded : Math.copySign(format.maxFinite(), value);
    }
    return format.ordinal(format.encode(rounded == 0 ? inward * format.minPositive() : rounded));
  }

  private static BigInteger whole(@Nullable BigDecimal exact, double value, RoundingMode mode) {
    return exact != null && needsDigits(value)
        ? exact.setScale(0, mode).toBigInteger()
        : whole(value, mode);
  }

  private static BigInteger whole(double value, RoundingMode mode) {
    return new BigDecimal(Math.max(-0x1p65, Math.min(0x1p65, value)))
        .setScale(0, mode)
        .toBigInteger();
  }
}
