package org.ulpgate.interpreter.lowering.parts;

import java.math.BigDecimal;
import java.math.MathContext;

/**
 * The base b of a power or a logarithm.
 *
 * @param ln its natural logarithm, to more digits than two terms can use
 */
public record Base(BigDecimal ln) {
  private static final MathContext DIGITS = new MathContext(30);

  public static final Base E = new Base(BigDecimal.ONE);
  public static final Base TWO = new Base(new BigDecimal(TwoTerm.LN2));
  public static final Base TEN = new Base(new BigDecimal("2.30258509299404568401799145468436421"));

  public Base {
    ln = ln.round(DIGITS).stripTrailingZeros();
  }

  boolean isNatural() {
    return equals(E);
  }

  boolean isTwo() {
    return equals(TWO);
  }

  /** log_b(2). */
  BigDecimal logOfTwo() {
    return TWO.ln.divide(ln, DIGITS);
  }

  /** log_b(e). */
  BigDecimal logOfE() {
    return BigDecimal.ONE.divide(ln, DIGITS);
  }
}
