package org.ulpgate.interpreter.kernel;

import static org.ulpgate.interpreter.kernel.ScalarType.F32;
import static org.ulpgate.interpreter.kernel.ScalarType.I32;
import static org.ulpgate.numerics.oracle.LocalPolynomial.DEGREE;

import java.util.ArrayList;
import java.util.List;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.LocalPolynomial;

/**
 * A {@link LocalPolynomial} from f32 to f32 that counts in steps of the result, for a block where
 * those are all one size. It runs in f32 lanes alone, at under half the cost of {@link Polynomial}.
 *
 * <p>The value is a base pattern plus {@code slope * t + rest(t)} steps. The first term is large,
 * but one fma gives its whole part and another its fraction. The rest is at most some hundred
 * steps, so f32 holds it to a small share of one.
 */
public final class StepPolynomial {
  /** Adding this rounds to a whole number, which then stands in the low bits. */
  private static final double ROUNDER = 0x1.8p23;

  // After the coefficients of the rest, the uniforms are:
  private static final int SLOPE = DEGREE + 1;
  private static final int SCALE = SLOPE + 1;
  private static final int SHIFT = SCALE + 1;
  private static final int CLEAR_OF_TIES = SHIFT + 1;
  private static final int BASE = CLEAR_OF_TIES + 1;

  private final List<Expr> inputs = new ArrayList<>();
  private final Expr nearest;
  private final Expr fraction;

  /** The polynomial at an f32 input. */
  public StepPolynomial(Expr x) {
    for (int i = 0; i <= BASE; i++) {
      inputs.add(Expr.uniform(i == BASE ? I32 : F32));
    }
    inputs.add(x);
    Expr t = x.fma(inputs.get(SCALE), inputs.get(SHIFT));
    Expr rest = inputs.get(DEGREE);
    for (int k = DEGREE - 1; k >= 0; k--) {
      rest = rest.fma(t, inputs.get(k));
    }
    Expr rounder = x.like(ROUNDER);
    Expr coarse = inputs.get(SLOPE).fma(t, rounder);
    Expr left = inputs.get(SLOPE).fma(t, rounder.sub(coarse)).add(rest);
    Expr fine = left.add(rounder);
    this.fraction = left.sub(fine.sub(rounder));
    this.nearest = inputs.get(BASE).add(coarse.asInteger()).add(fine.asInteger());
  }

  /** The uniforms and the polynomial's input, followed by a kernel's other inputs. */
  public List<Expr> inputsWith(Expr... others) {
    List<Expr> all = new ArrayList<>(inputs);
    all.addAll(List.of(others));
    return all;
  }

  /** The pattern of the correctly rounded value as an i32, where {@link #isSure}. */
  public Expr nearest() {
    return nearest;
  }

  /** By how many steps the value's magnitude exceeds that of {@link #nearest}. */
  public Expr fraction() {
    return fraction;
  }

  public Expr isSure() {
    return fraction.abs().lt(inputs.get(CLEAR_OF_TIES));
  }

  /** The columns behind the uniforms, and what is known of the block that they are set for. */
  public static final class Columns {
    /** In steps. Beyond this, too many lanes would not be sure. */
    private static final double LOOSEST_BOUND = 0x1p-12;

    private static final FloatFormat FORMAT = FloatFormat.F32;

    private final List<Column> columns = new ArrayList<>();
    private double step;
    private double bottom;
    private double top;
    private double bound;

    public Columns() {
      for (int i = 0; i <= BASE; i++) {
        columns.add(new Column(i == BASE ? I32 : F32, 1));
      }
    }

    /** Matches {@link StepPolynomial#inputsWith}, with the polynomial's input first. */
    public List<Column> with(Column... others) {
      List<Column> all = new ArrayList<>(columns);
      all.addAll(List.of(others));
      return all;
    }

    /**
     * Sets the uniforms for a polynomial that was fitted over a range; false if it cannot serve.
     */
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
      double power = 1;
      for (int k = 0; k <= DEGREE; k++) {
        roundings += (k + 3) * Math.abs(terms[k]) * power;
        power *= reach * scale;
        set(k, terms[k]);
      }
      bound = (polynomial.bound() / step + roundings * 0x1p-24 + 0x1p-26) * (1 + 0x1p-10);
      set(SLOPE, slope);
      set(SCALE, scale);
      set(SHIFT, -center * scale);
      set(CLEAR_OF_TIES, 0.5 - bound - 0x1p-25);
      columns.get(BASE).set(0, FORMAT.encode(sign * base * step) - 2 * FORMAT.encode(ROUNDER));
      return bound <= LOOSEST_BOUND && swing < 0x1p21 && isFinite(terms) && Double.isFinite(slope);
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

    private static boolean isFinite(double[] terms) {
      for (double term : terms) {
        if (!(Math.abs(term) < 0x1p120)) {
          return false;
        }
      }
      return true;
    }

    private void set(int uniform, double value) {
      columns.get(uniform).set(0, FORMAT.encode(value));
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
}
