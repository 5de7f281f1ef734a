package org.ulpgate.interpreter.lowering.parts;

import static org.ulpgate.interpreter.lowering.Term.select;

import org.ulpgate.interpreter.lowering.Term;
import org.ulpgate.numerics.format.FloatFormat;

/**
 * A positive number as 2^k (1 + f), with 1 + f from the root of 1/2 to that of 2.
 *
 * @param k a whole number, as a float
 */
public record LogReduction(Term k, Term f) {
  /** Exact for a positive finite x, subnormal or not. For any other, k and f mean nothing. */
  public static LogReduction of(Term x) {
    FloatFormat format = x.format();
    Term subnormal = x.lt(format.minNormal());
    Term normal = select(subnormal, x.mul(Math.scalb(1.0, format.precision())), x);
    Term n = exponent(normal);
    Term k = n.convert(x.element());
    return new LogReduction(
        select(subnormal, k.sub(format.precision()), k).called("k"),
        overTwoToThe(normal, n).sub(1).called("f"));
  }

  /** The k of a positive normal number, as an integer. */
  public static Term exponent(Term x) {
    Term bits = x.bits();
    Term lowest = bits.likeBits(x.format().encode(Math.sqrt(0.5)));
    return bits.sub(lowest).shiftRight(x.format().fractionBits());
  }

  /** x / 2^n for an integer n, if n is 0 or both x and the result are normal. */
  public static Term overTwoToThe(Term x, Term n) {
    return x.bits().sub(n.shiftLeft(x.format().fractionBits())).bitcast(x.element());
  }

  /**
   * log_b(x) for every x. Its roundings cost under 1 ulp.
   *
   * @param fit as for {@link #logOfSignificand}
   */
  public static Term logarithm(Term x, Base base, Coefficients fit) {
    if (base.ln().signum() < 0) {
      return logarithm(x, new Base(base.ln().negate()), fit).neg();
    }
    LogReduction reduced = of(x);
    TwoTerm natural = reduced.logOfSignificand(fit);
    TwoTerm inBase =
        base.isNatural()
            ? natural
            : TwoTerm.roughProduct(natural.hi(), base.logOfE())
                .plusProduct(natural.lo(), x.like(base.logOfE().doubleValue()));
    Term usual = reduced.withExponent(inBase, base);
    return undefinedBelow(0, x, select(x.lt(Double.POSITIVE_INFINITY), usual, x));
  }

  /** The usual value, but minus infinity at a pole and NaN below it. */
  public static Term undefinedBelow(double pole, Term x, Term usual) {
    Term atPole = select(x.eq(pole), x.like(Double.NEGATIVE_INFINITY), usual);
    return select(x.lt(pole), x.like(Double.NaN), atPole);
  }

  /**
   * log(1 + f) = f - f^2 / 2 + f^3 P(f).
   *
   * @param fit P, for (log1p(f) - f + f^2 / 2) / f^3
   */
  public TwoTerm logOfSignificand(Coefficients fit) {
    Term square = f.mul(f);
    return TwoTerm.fastSum(f, square, f.like(-0.5)).plusProduct(square.mul(f), fit.at(f));
  }

  /** k log_b(2) plus the significand's logarithm in that base, with one rounding that counts. */
  public Term withExponent(TwoTerm log, Base base) {
    TwoTerm step = TwoTerm.constant(k, base.logOfTwo(), k.format().exponentBits());
    TwoTerm heads = TwoTerm.fastSum(k.mul(step.hi()), log.hi());
    return heads.plusSmall(base.isTwo() ? log.lo() : k.mulAdd(step.lo(), log.lo())).rounded();
  }
}
