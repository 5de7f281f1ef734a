package org.ulpgate.numerics.oracle;

import static org.ulpgate.numerics.oracle.Latitude.eitherSignIf;

import java.util.Locale;

/**
 * The complex functions that the oracle knows. Each part is a real function of (re, im), or of
 * (re1, im1, re2, im2). Special values and branch cuts follow C99's Annex G.
 */
public enum ComplexFunction {
  DIVIDE,
  SQRT,
  RSQRT,
  CBRT,
  EXP,
  EXPM1,
  LOG,
  LOG1P,
  POW,
  /** Of (y, x). */
  ATAN2,
  SIN,
  COS,
  TAN,
  SINH,
  COSH,
  TANH,
  ASIN,
  ACOS,
  ATAN,
  ASINH,
  ACOSH,
  ATANH,
  LOGISTIC,
  SIGN,
  SQUARE,
  /**
   * CHLO's {@code _asin_acos_kernel}: the x of asin's atan2, and the size of asin's imaginary part.
   */
  ASIN_ACOS_KERNEL;

  public MathFunction real() {
    return new ComplexPart(this, false);
  }

  public MathFunction imag() {
    return new ComplexPart(this, true);
  }

  /** The number of complex arguments. */
  public int arity() {
    return this == DIVIDE || this == POW || this == ATAN2 ? 2 : 1;
  }

  public String label() {
    return "c" + name().toLowerCase(Locale.ROOT);
  }

  /** A function of one argument ignores w. */
  Complex apply(Complex z, Complex w) {
    // Beside NaN or an infinity, an exact zero has values of its own that no limit gives.
    boolean special = !z.isFinite() || !w.isFinite();
    if (special && (z.hasDoubtfulPart() || w.hasDoubtfulPart())) {
      return Complex.both(Real.unknown(z.re().tier));
    }
    return switch (this) {
      case DIVIDE -> z.divide(w);
      case SQRT -> z.sqrt();
      case RSQRT -> z.rsqrt();
      case CBRT -> ComplexPowers.cbrt(z);
      case EXP -> ComplexExponentials.exp(z);
      case EXPM1 -> ComplexExponentials.expm1(z);
      case LOG -> ComplexLogarithms.log(z);
      case LOG1P -> ComplexLogarithms.log1p(z);
      case POW -> ComplexPowers.pow(z, w);
      case ATAN2 -> ComplexLogarithms.atan2(z, w);
      case SIN -> ComplexExponentials.sinh(z.timesI()).overI();
      case COS -> ComplexExponentials.cosh(z.timesI());
      case TAN -> ComplexExponentials.tanh(z.timesI()).overI();
      case SINH -> ComplexExponentials.sinh(z);
      case COSH -> ComplexExponentials.cosh(z);
      case TANH -> ComplexExponentials.tanh(z);
      case ASIN -> ComplexLogarithms.asin(z);
      case ACOS -> ComplexLogarithms.acos(z);
      case ATAN -> ComplexLogarithms.atanh(z.timesI()).overI();
      case ASINH -> ComplexLogarithms.asin(z.timesI()).overI();
      case ACOSH -> ComplexLogarithms.acosh(z);
      case ATANH -> ComplexLogarithms.atanh(z);
      case LOGISTIC -> ComplexExponentials.logistic(z);
      case SIGN -> z.sign();
      case SQUARE -> z.square();
      case ASIN_ACOS_KERNEL -> ComplexLogarithms.asinAcosKernel(z);
    };
  }

  /** Whether no standard gives a sign to a part that is exactly zero. */
  boolean leavesZerosOpen() {
    return this == DIVIDE || this == POW || this == ATAN2;
  }

  /** What is left open in one part, exact zeros aside. */
  Latitude latitude(boolean imaginary, double... args) {
    double x = args[0];
    double y = args[1];
    boolean noAngle = !Double.isFinite(y);
    boolean origin = x == 0 && y == 0;
    return switch (this) {
      case DIVIDE -> Latitude.ofQuotient(x, y, args[2], args[3]);
      case SQRT -> eitherSignIf(imaginary && x == Double.NEGATIVE_INFINITY && Double.isNaN(y));
      case RSQRT ->
          origin ? Latitude.ANY_INFINITY : eitherSignIf(Double.isInfinite(x) && Double.isNaN(y));
      case EXP, LOGISTIC ->
          eitherSignIf(Double.isInfinite(x) && noAngle && (this == EXP || imaginary || x < 0));
      case EXPM1 ->
          eitherSignIf(
              (origin && !imaginary) || (Double.isInfinite(x) && noAngle && imaginary == (x < 0)));
      case LOG1P -> eitherSignIf(origin && !imaginary);
      case SIGN -> eitherSignIf(origin);
      case SINH -> eitherSignIf(!imaginary && noAngle && (x == 0 || Double.isInfinite(x)));
      case COSH ->
          eitherSignIf(
              imaginary
                  ? (x == 0 && noAngle) || (Double.isNaN(x) && y == 0)
                  : Double.isInfinite(x) && Double.isInfinite(y));
      case TANH -> eitherSignIf(imaginary && Double.isInfinite(x) && noAngle);
      case ASIN, ACOS -> eitherSignIf(imaginary && Double.isInfinite(x) && Double.isNaN(y));
      case ATANH -> eitherSignIf(!imaginary && Double.isNaN(x) && Double.isInfinite(y));
      case SIN -> SINH.latitude(!imaginary, y, x);
      case COS -> COSH.latitude(imaginary, y, x);
      case TAN -> TANH.latitude(!imaginary, y, x);
      case ASINH -> ASIN.latitude(!imaginary, y, x);
      case ATAN -> ATANH.latitude(!imaginary, y, x);
      case CBRT, LOG, POW, ATAN2, ACOSH, SQUARE, ASIN_ACOS_KERNEL -> Latitude.NONE;
    };
  }
}
