package org.ulpgate.conformance.strategy.smt;

import java.math.BigInteger;
import java.util.List;

/** Writes the terms of SMT-LIB. */
final class Smt {
  private Smt() {}

  static String apply(String head, Object... arguments) {
    return apply(head, List.of(arguments));
  }

  static String apply(String head, List<?> arguments) {
    StringBuilder term = new StringBuilder("(").append(head);
    for (Object argument : arguments) {
      boolean negative = argument instanceof BigInteger number && number.signum() < 0;
      term.append(' ').append(negative ? apply("-", ((BigInteger) argument).negate()) : argument);
    }
    return term.append(')').toString();
  }
}
