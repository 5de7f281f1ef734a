package org.ulpgate.interpreter.estimate;

import static org.ulpgate.interpreter.kernel.ScalarType.F32;
import static org.ulpgate.interpreter.kernel.ScalarType.I32;
import static org.ulpgate.numerics.oracle.LocalPolynomial.DEGREE;

import java.util.stream.IntStream;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.LocalPolynomial;

/**
 * A {@link LocalPolynomial} from f32 to f32 that counts in steps of the result, for a block where
 * those are all one size. It runs in f32 lanes alone, at under half the cost of {@link
 * LanePolynomial}.
 *
 * <p>The value is a base pattern plus {@code slope * t + rest(t)} steps. The first term is large,
 * but one fma gives its whole part and another its fraction. The rest is at most some hundred
 * steps, so f32 holds it to a small share of one.
 */
public final class StepPolynomial extends Uniforms {
  private static final FloatFormat FORMAT = FloatFormat.F32;

  /** Adding this rounds to a whole number, which then stands in the low bits. */
  private static final double ROUNDER = 0x1.8p23;

  /** In steps. Beyond this, too many lanes would not be sure. */
  private static final double LOOSEST_BOUND = 0x1p-12;

  // After the coefficients of the rest, the uniforms are:
  private static final int SLOPE = DEGREE + 1;
  private static final int SCALE = SLOPE + 1;
  private static final int SHIFT = SCALE + 1;
  private static final int CLEAR_OF_TIES = SHIFT + 1;
  private static final int BASE = CLEAR_OF_TIES + 1;

  /**
   * The value at one input.
   *
   * @param nearest the pattern of the correctly rounded value as an i32, where that is sure
   * @param fraction by how many steps the value's magnitude exceeds that of the pattern
   */
  public record Steps(Expr nearest, Expr fraction, Expr isSure) {}

  // Of the block that was last loaded.
  private double step;
  private double bottom;
  private double top;
  private double bound;

  public StepPolynomial() {
    super(IntStream.rangeClosed(0, BASE).mapToObj(i -> i == BASE ? I32 : F32).toList());
  }

  public Steps at(Expr x) {
    Expr t = x.fma(get(SCALE), get(SHIFT));
    Expr rounder = x.like(ROUNDER);
    Expr coarse = get(SLOPE).fma(t, rounder);
    Expr left = get(SLOPE).fma(t, rounder.sub(coarse)).add(horner(t));
    Expr fine = left.add(rounder);
    Expr fraction = left.sub(fine.sub(rounder));
    Expr nearest = get(BASE).add(coarse.asInteger()).add(fine.asInteger());
    return new Steps(nearest, fraction, fraction.abs().lt(get(CLEAR_OF_TIES)));
  }

  /** Sets the uniforms for a polynomial that was fitted over a range; false if it cannot serve. */
  public boolean load(LocalPolynomial polynomial, Range range) {
    double sign = polynomial.highest() < 0 ? -1 : 1;
    double least = Math.min(sign * polynomial.lowest(), sign * polynomial.highest());
    double most = Math.max(sign * polynomial.lowest(), sign * polynomial.highest());
    int exponent = Math.max(Math.getExponent(least), FORMAT.minExponent());
    step = Math.scalb(1.0, FORMAT.ulpExponent(exponent));
    bottom = exponent == FORMAT.minExponent() ? step : Math.scalb(1.0, exponent);
    top = Math.min(Math.scalb(1.0, exponent + 1), FORMAT.maxFinite());
    double center = FORMAT.round(polynomial.center());
    double reach = Math.max(range.highValue() - center, center - range.lowValue());
    // Within half its size of the center, a difference of floats is exact.
    if (!(bottom <= least && most < top && reach <= Math.abs(center) / 2)) {
      return false;
    }
    double scale = Math.scalb(1.0, Math.max(-126, Math.min(127, -Math.getExponent(center))));
    double[] terms = inSteps(polynomial, center, scale, sign / step);
    double base = Math.rint(terms[0]);
    double slope = FORMAT.round(terms[1]);
    terms[0] -= base;
    terms[1] -= slope;
    double swing = Math.abs(slope) * reach * scale;
    // Term k is rounded as a coefficient, k + 1 times by Horner's rule and once in the last sum.
    double roundings = 2;
    double largest = 0;
    double power = 1;
    for (int k = 0; k <= DEGREE; k++) {
      roundings += (k + 3) * Math.abs(terms[k]) * power;
      largest = Math.max(largest, Math.abs(terms[k]));
      power *= reach * scale;
      set(k, terms[k]);
    }
    // One f32 rounding is 2^-24, the terms were good to 2^-26, and the factor covers the products
    // of such errors. The fraction's threshold is itself rounded, by under 2^-25.
    bound = (polynomial.bound() / step + roundings * 0x1p-24 + 0x1p-26) * (1 + 0x1p-10);
    set(SLOPE, slope);
    set(SCALE, scale);
    set(SHIFT, -center * scale);
    set(CLEAR_OF_TIES, 0.5 - bound - 0x1p-25);
    set(BASE, (double) (FORMAT.encode(sign * base * step) - 2 * FORMAT.encode(ROUNDER)));
    return bound <= LOOSEST_BOUND && swing < 0x1p21 && largest < 0x1p120;
  }

  /** The coefficients in powers of {@code (x - center) * scale}, good to 2^-26 steps. */
  private static double[] inSteps(
      LocalPolynomial polynomial, double center, double scale, double perStep) {
    double[] terms = new double[DEGREE + 1];
    double factor = perStep;
    for (int k = 0; k <= DEGREE; k++) {
      terms[k] = polynomial.coefficient(k) * factor;
      factor /= scale;
    }
    double move = (center - polynomial.center()) * scale;
    for (int done = 0; done < DEGREE; done++) {
      for (int k = DEGREE - 1; k >= done; k--) {
        terms[k] = Math.fma(terms[k + 1], move, terms[k]);
      }
    }
    return terms;
  }

  /** The size of a step, which is the ulp of every exact value in the block. */
  public double step() {
    return step;
  }

  /** From this magnitude up to {@link #top}, floats are one step apart and not zero. */
  public double bottom() {
    return bottom;
  }

  public double top() {
    return top;
  }

  /** How many steps the function may lie from nearest plus fraction. */
  public double bound() {
    return bound;
  }
}
