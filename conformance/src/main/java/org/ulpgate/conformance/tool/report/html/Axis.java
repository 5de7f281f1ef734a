package org.ulpgate.conformance.tool.report.html;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.ulpgate.conformance.check.Interval;
import org.ulpgate.conformance.result.Value;
import org.ulpgate.conformance.tool.run.Probe;
import org.ulpgate.interpreter.ir.ElementType;

/**
 * Lays the values of one scalar input along a line from 0 to 1. The scale is logarithmic in the
 * size of a value, and for floats squeezed towards both ends, so that one picture has room for the
 * subnormals, the numbers near 1 and the huge ones.
 */
final class Axis {
  /** Within about so many binades of 1, the scale is plainly logarithmic. */
  private static final double OPEN_BINADES = 6;

  private static final int MAX_LINEAR_WIDTH = 8;
  private static final double LN_2 = 0.6931471805599453;
  private static final int[] TICK_EXPONENTS = {0, 1, 2, 4, 10, 20, 38, 100, 300, 3, 6, 9, 15, 18};

  final String name;
  private final ElementType type;
  private final double low;
  private final double high;

  /** The name, a real type, and the interval that the check keeps to. */
  Axis(String name, ElementType type, Optional<Interval> interval) {
    this.name = name;
    this.type = type;
    boolean signed =
        type.isFloat() ? type.format().isSigned() : !type.isUnsigned() && !type.isBool();
    double count = Math.scalb(1.0, type.width() - (signed ? 1 : 0));
    double most = type.isFloat() ? type.format().maxFinite() : Math.floor(Math.nextDown(count));
    double least = !signed ? 0 : type.isFloat() ? -most : -count;
    this.low = Math.min(most, Math.max(least, interval.map(Interval::low).orElse(least)));
    this.high = Math.max(low, Math.min(most, interval.map(Interval::high).orElse(most)));
  }

  /** One for each input of a kernel. */
  static List<Axis> of(Probe probe) {
    List<Axis> axes = new ArrayList<>();
    List<ElementType> arguments = probe.arguments();
    for (int i = 0; i < arguments.size(); i++) {
      ElementType type = arguments.get(i);
      String name = Value.argumentName(i, arguments.size());
      for (String part : type.isComplex() ? List.of("re ", "im ") : List.of("")) {
        axes.add(
            new Axis(
                part + name, type.isComplex() ? type.part() : type, probe.options().interval()));
      }
    }
    return axes;
  }

  private static double squeezed(double binades) {
    return Math.copySign(StrictMath.log1p(Math.abs(binades) / OPEN_BINADES), binades);
  }

  private double zero() {
    return squeezed(StrictMath.log(type.format().minPositive()) / LN_2 - 1);
  }

  private double scaled(double value) {
    double size = Math.abs(value);
    if (!type.isFloat()) {
      return type.width() <= MAX_LINEAR_WIDTH
          ? value
          : Math.copySign(StrictMath.log1p(size), value);
    }
    return Math.copySign(Math.max(0, squeezed(StrictMath.log(size) / LN_2) - zero()), value);
  }

  private double unscaled(double place) {
    if (!type.isFloat()) {
      return type.width() <= MAX_LINEAR_WIDTH
          ? place
          : Math.copySign(StrictMath.expm1(Math.abs(place)), place);
    }
    double squeezed = Math.abs(place) + zero();
    double binades = Math.copySign(StrictMath.expm1(Math.abs(squeezed)) * OPEN_BINADES, squeezed);
    return Math.copySign(StrictMath.pow(2, binades), place);
  }

  /** Where a number lies; an infinity or a NaN is put at an end. */
  double position(double value) {
    double inside = Double.isNaN(value) ? high : Math.max(low, Math.min(high, value));
    return low == high ? 0.5 : (scaled(inside) - scaled(low)) / (scaled(high) - scaled(low));
  }

  /** The bit pattern that is nearest to a position. */
  long at(double position) {
    double value =
        Math.max(
            low, Math.min(high, unscaled(scaled(low) + position * (scaled(high) - scaled(low)))));
    return type.isFloat()
        ? type.format().encode(value)
        : new BigDecimal(Math.rint(value)).longValue() & type.scalar().mask();
  }

  double number(long bits) {
    if (type.isFloat()) {
      return type.format().decode(bits);
    }
    return low < 0 ? (double) type.scalar().signed(bits) : bits < 0 ? bits + 0x1p64 : (double) bits;
  }

  Value value(long bits) {
    return new Value(type.scalar(), type.isUnsigned(), List.of(bits));
  }

  /** Round numbers that could label it, the most welcome first; the page keeps those that fit. */
  List<BigDecimal> ticks() {
    List<BigDecimal> ticks = new ArrayList<>(List.of(BigDecimal.ZERO));
    for (int exponent : TICK_EXPONENTS) {
      for (int power : type.isFloat() ? new int[] {exponent, -exponent} : new int[] {exponent}) {
        ticks.add(BigDecimal.ONE.scaleByPowerOfTen(power));
        ticks.add(BigDecimal.ONE.scaleByPowerOfTen(power).negate());
      }
    }
    ticks.removeIf(tick -> !shows(tick.doubleValue()));
    boolean linear = !type.isFloat() && type.width() <= MAX_LINEAR_WIDTH;
    if ((linear || ticks.size() < 4) && low < high) {
      ticks.clear();
      BigDecimal span = new BigDecimal(high).subtract(new BigDecimal(low));
      int digit =
          span.divide(BigDecimal.valueOf(3), MathContext.DECIMAL32)
              .round(new MathContext(1))
              .stripTrailingZeros()
              .scale();
      int scale = type.isFloat() ? digit : Math.min(0, digit);
      BigDecimal step = BigDecimal.ONE.scaleByPowerOfTen(-scale);
      for (BigDecimal tick = new BigDecimal(low).setScale(scale, RoundingMode.CEILING);
          tick.compareTo(new BigDecimal(high)) <= 0;
          tick = tick.add(step)) {
        ticks.add(tick);
      }
      ticks.sort(Comparator.comparingInt(Axis::roundness));
    }
    return ticks;
  }

  private boolean shows(double value) {
    return low <= value
        && value <= high
        && (value == 0 || !type.isFloat() || Math.abs(value) >= type.format().minPositive());
  }

  /** Lower for 0 than for 50, for 50 than for 20, and for 20 than for 30. */
  private static int roundness(BigDecimal tick) {
    BigDecimal stripped = tick.stripTrailingZeros();
    int last = stripped.unscaledValue().abs().mod(BigInteger.TEN).intValue();
    return tick.signum() == 0
        ? Integer.MIN_VALUE
        : stripped.scale() * 3 + (last == 5 ? 0 : 1 + last % 2);
  }
}
