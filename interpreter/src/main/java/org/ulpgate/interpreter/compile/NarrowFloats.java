package org.ulpgate.interpreter.compile;

import static org.ulpgate.interpreter.kernel.Expr.select;
import static org.ulpgate.interpreter.kernel.ScalarType.F32;
import static org.ulpgate.interpreter.kernel.ScalarType.I32;

import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.numerics.format.FloatFormat;

/** {@link FloatFormat#decode} and {@link FloatFormat#encode} in legal steps, for signed formats. */
final class NarrowFloats {
  private static final FloatFormat SINGLE = FloatFormat.F32;

  private NarrowFloats() {}

  static Expr decode(FloatFormat format, Expr bits) {
    int padding = SINGLE.fractionBits() - format.fractionBits();
    if (format.minExponent() == SINGLE.minExponent()) {
      return bits.shiftLeft(padding).bitcast(F32);
    }
    Expr magnitude = bits.and(bits.likeBits(format.signMask() - 1));
    Expr aligned = magnitude.shiftLeft(padding);
    // With the fields aligned, only the bias differs, also for subnormals.
    Expr rebias = Expr.number(F32, format.minNormal() / SINGLE.minNormal());
    Expr value = aligned.bitcast(F32).mul(rebias).asInteger();
    if (format.hasNaN()) {
      Expr special =
          format.hasNegativeZero()
              ? magnitude.gt(bits.likeBits(format.encode(format.maxFinite())))
              : bits.eq(bits.likeBits(format.nanBits()));
      double filler = format.isIeee() ? Double.POSITIVE_INFINITY : Double.NaN;
      value = select(special, aligned.or(bits.likeBits(SINGLE.encode(filler))), value);
    }
    Expr sign = bits.xor(magnitude).shiftLeft(SINGLE.width() - format.width());
    return value.or(sign).bitcast(F32);
  }

  /** From an f32 or an f64. */
  static Expr encode(FloatFormat format, Expr value) {
    FloatFormat wide = value.type().format();
    Expr magnitude = roundedMagnitude(format, value.abs());
    Expr sign =
        value
            .asInteger()
            .shiftRightUnsigned(wide.width() - format.width())
            .and(magnitude.likeBits(format.signMask()));
    Expr zero = magnitude.like(0);
    Expr nan = magnitude.likeBits(format.nanBits());
    Expr overflows = magnitude.gt(magnitude.likeBits(format.encode(format.maxFinite())));
    Expr saturated = magnitude.likeBits(format.encode(Double.POSITIVE_INFINITY));
    Expr bits =
        format.hasNaN() && !format.isIeee()
            ? select(overflows, nan, magnitude.or(sign))
            : select(overflows, saturated, magnitude).or(sign);
    if (!format.hasNegativeZero()) {
      bits = select(magnitude.eq(zero), zero, bits);
    }
    return IntegerSteps.truncate(I32, select(value.eq(value), bits, nan));
  }

  /** The magnitude's pattern as if the format's exponent field had no upper end. */
  private static Expr roundedMagnitude(FloatFormat format, Expr magnitude) {
    FloatFormat wide = magnitude.type().format();
    int dropped = wide.fractionBits() - format.fractionBits();
    Expr bits = magnitude.asInteger();
    long rebias = (long) (format.minExponent() - wide.minExponent()) << wide.fractionBits();
    Expr odd = bits.shiftRightUnsigned(dropped).and(bits.like(1));
    Expr underHalf = bits.likeBits((1L << (dropped - 1)) - 1 - rebias);
    Expr normal = bits.add(underHalf).add(odd).shiftRightUnsigned(dropped);
    if (rebias == 0) {
      return normal;
    }
    // Beside this number, the wide format's spacing is that of the narrow format's subnormals.
    Expr anchor = magnitude.like(Math.scalb(format.minPositive(), wide.fractionBits()));
    Expr subnormal =
        magnitude.add(anchor).asInteger().sub(bits.likeBits(anchor.operation().constant()));
    return select(magnitude.lt(magnitude.like(format.minNormal())), subnormal, normal);
  }
}
