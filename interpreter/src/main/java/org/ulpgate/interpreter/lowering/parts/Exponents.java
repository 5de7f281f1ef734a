package org.ulpgate.interpreter.lowering.parts;

import static org.ulpgate.interpreter.lowering.Term.abs;
import static org.ulpgate.interpreter.lowering.Term.max;
import static org.ulpgate.interpreter.lowering.Term.min;
import static org.ulpgate.interpreter.lowering.Term.select;

import org.ulpgate.interpreter.lowering.Term;
import org.ulpgate.numerics.format.FloatFormat;

/** Takes floats apart into significand and exponent, and back. Exponents are integers as wide. */
public final class Exponents {
  /** So low that a product with a zero factor is smaller than every other product. */
  private static final int EXPONENT_OF_ZERO = -(1 << 14);

  private Exponents() {}

  /** Of a finite number, from 1 to 2 with its sign; zeros and NaN stay as they are. */
  public static Term significand(Term x) {
    Term bits = normal(x).bits();
    FloatFormat format = x.format();
    Term kept = bits.likeBits(format.signMask() | ((1L << format.fractionBits()) - 1));
    Term significand = bits.and(kept).or(bits.likeBits(format.encode(1))).bitcast(x.element());
    return select(abs(x).gt(0), significand, x);
  }

  public static Term exponent(Term x) {
    Term field = abs(normal(x)).bits().shiftRight(x.format().fractionBits());
    int bias = maxExponent(x);
    Term offset =
        select(isSubnormal(x), field.like(bias + x.format().precision()), field.like(bias));
    return select(x.eq(0), field.like(EXPONENT_OF_ZERO), field.sub(offset));
  }

  /** 2^n in the model's type, with n first clamped to a range within that of normal numbers. */
  public static Term powerOfTwo(Term model, Term n, int lowest, int highest) {
    return powerOfTwo(model, min(max(n, n.like(lowest)), n.like(highest)));
  }

  /** {@code x 2^n} for any n, rounded once, if x is within 2^100 of 1 either way. */
  public static Term ldexp(Term x, Term n) {
    int reach = 2 * (maxExponent(x) - 1);
    Term clamped = min(max(n, n.like(-reach)), n.like(reach));
    Term half = clamped.shiftRight(1);
    return x.mul(powerOfTwo(x, half)).mul(powerOfTwo(x, clamped.sub(half)));
  }

  /** 2^k for a float k that is a whole number in the range of normal exponents. */
  public static Term twoToThe(Term k) {
    return lowBits(k, maxExponent(k)).shiftLeft(k.format().fractionBits()).bitcast(k.element());
  }

  /** {@code x 2^k} rounded once, for x near 1 and such a k in twice that range. */
  public static Term timesTwoToThe(Term x, Term k) {
    int places = k.format().fractionBits();
    Term fields = lowBits(k, 2 * maxExponent(k));
    Term first = fields.shiftRightUnsigned(1).shiftLeft(places);
    Term second = fields.shiftLeft(places).sub(first);
    return x.mul(first.bitcast(x.element())).mul(second.bitcast(x.element()));
  }

  /** An integer that ends in the bits of k + bias. AVX2 could not convert an f64 to one. */
  private static Term lowBits(Term k, int bias) {
    return k.add(Math.scalb(1.0, k.format().fractionBits()) + bias).bits();
  }

  /** A result a few ulps off, made infinite exactly where the true value is known to overflow. */
  public static Term overflowingOnlyIf(Term overflows, Term result) {
    Term largest = result.like(result.format().maxFinite());
    return select(
        overflows, result.mul(Double.POSITIVE_INFINITY), max(min(result, largest), largest.neg()));
  }

  /** Overflow starts at 2^(this + 1), less the share {@link #overflowGap} of that. */
  public static int maxExponent(Term x) {
    return Math.getExponent(x.format().maxFinite());
  }

  public static double overflowGap(Term x) {
    return Math.scalb(0.5, -x.format().precision());
  }

  private static Term powerOfTwo(Term model, Term n) {
    return n.add(maxExponent(model))
        .shiftLeft(model.format().fractionBits())
        .bitcast(model.element());
  }

  private static Term normal(Term x) {
    return select(isSubnormal(x), x.mul(Math.scalb(1.0, x.format().precision())), x);
  }

  private static Term isSubnormal(Term x) {
    return abs(x).lt(x.format().minNormal());
  }
}
