package org.ulpgate.interpreter.dialect.arith;

import static org.ulpgate.interpreter.kernel.Expr.select;

import java.util.Locale;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.FloatFormat;

/** The rounding modes of truncf. */
enum Rounding {
  TO_NEAREST_EVEN(0),
  DOWNWARD(1),
  UPWARD(2),
  TOWARD_ZERO(3),
  TO_NEAREST_AWAY(4);

  static final String ATTRIBUTE = "roundingmode";

  private final int number;

  Rounding(int number) {
    this.number = number;
  }

  static Rounding of(Op op) {
    long stated = op.has(ATTRIBUTE) ? op.integer(ATTRIBUTE) : 0;
    for (Rounding mode : values()) {
      if (mode.number == stated) {
        return mode;
      }
    }
    throw op.error("has no rounding mode " + stated);
  }

  int number() {
    return number;
  }

  /** Finds the two magnitudes of the narrower format around a value's, and picks one. */
  Expr convert(Expr value, ScalarType to) {
    if (this == TO_NEAREST_EVEN) {
      return value.convert(to);
    }
    FloatFormat format = to.format();
    Expr x = value.convert(ScalarType.F64);
    Expr size = x.abs();
    Expr largest = x.like(format.maxFinite());
    Expr nearest = size.min(largest).convert(to);
    Expr below = select(nearest.convert(x.type()).gt(size), step(nearest, -1), nearest);
    Expr floor = below.convert(x.type());
    Expr atEnd = floor.eq(largest);
    Expr above = select(atEnd, below.like(Double.POSITIVE_INFINITY), step(below, 1));
    double lastGap = Math.scalb(1.0, format.ulpExponent(Math.getExponent(format.maxFinite())));
    Expr ceiling = select(atEnd, x.like(format.maxFinite() + lastGap), above.convert(x.type()));
    Expr negative = x.lt(x.like(0));
    Expr grows =
        switch (this) {
          case DOWNWARD -> negative.and(size.gt(floor));
          case UPWARD -> x.gt(floor);
          case TO_NEAREST_AWAY -> size.ge(floor.add(ceiling).mul(x.like(0.5)));
          default -> Expr.bool(false);
        };
    Expr rounded = select(grows, above, below);
    Expr between = format.isSigned() ? size.gt(x.like(0)) : x.gt(x.like(format.minPositive()));
    return select(
        between.and(x.isFinite()), select(negative, rounded.neg(), rounded), value.convert(to));
  }

  private static Expr step(Expr magnitude, int steps) {
    Expr bits = magnitude.asInteger();
    return bits.add(bits.like(steps)).bitcast(magnitude.type());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
