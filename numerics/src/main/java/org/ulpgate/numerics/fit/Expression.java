package org.ulpgate.numerics.fit;

import java.math.BigInteger;
import java.util.List;

/** The syntax tree of a formula. */
public sealed interface Expression {
  /** Reads infix arithmetic in x, or throws a {@link FitException} that gives the column. */
  static Expression parse(String text) {
    return FormulaParser.parse(text, true);
  }

  /** A literal, with all its digits. */
  record Rational(BigInteger numerator, BigInteger denominator) implements Expression {}

  /** One of {@code x pi + - * / neg sqrt abs}, or the label of a function of the oracle. */
  record Call(String name, List<Expression> operands) implements Expression {
    public static Call of(String name, Expression... operands) {
      return new Call(name, List.of(operands));
    }
  }
}
