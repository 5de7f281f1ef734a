package org.ulpgate.conformance.strategy.smt;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Integer arithmetic on polynomials, which writes down true facts about the unknowns that it
 * introduces. The facts are linear, since each product of unknowns is written as one variable.
 */
final class LinearFacts {
  private static final int MAX_TERMS = 32;
  private static final int MAX_DEGREE = 4;

  private final StringBuilder text = new StringBuilder();
  private final Map<Object, String> names = new HashMap<>();
  private final Set<String> flags = new HashSet<>();
  private final Set<String> variables = new HashSet<>();

  String text() {
    return text.toString();
  }

  void assume(String formula) {
    text.append(Smt.apply("assert", formula));
  }

  /** An unknown within bounds. */
  Polynomial bounded(String name, BigInteger low, BigInteger high) {
    return assumeBounds(Polynomial.unknown(name, low, high));
  }

  /** One unknown for each key, of which more can be said when it is new. */
  Polynomial unknown(Object key, BigInteger low, BigInteger high, Consumer<Polynomial> facts) {
    String name = names.get(key);
    if (name == null) {
      name = "u" + names.size();
      names.put(key, name);
      facts.accept(bounded(name, low, high));
    }
    return Polynomial.unknown(name, low, high);
  }

  /** One where a formula holds, else zero. */
  Polynomial flag(String formula) {
    String name = names.get(formula);
    if (name == null) {
      name = "b" + names.size();
      names.put(formula, name);
      flags.add(name);
      text.append(Smt.apply("define-fun", name, "()", "Bool", formula));
    }
    return Polynomial.unknown(name, ZERO, ONE);
  }

  Polynomial isNegative(Polynomial x) {
    if (x.low().signum() >= 0 || x.high().signum() < 0) {
      return Polynomial.of(x.low().signum() < 0 ? 1 : 0);
    }
    return flag(Smt.apply("<", term(x), 0));
  }

  Polynomial isZero(Polynomial x) {
    if (x.isConstant() || x.low().signum() > 0 || x.high().signum() < 0) {
      return Polynomial.of(x.low().signum() == 0 && x.isConstant() ? 1 : 0);
    }
    return flag(Smt.apply("=", term(x), 0));
  }

  /** The product, whose bounds are all that the solver learns of it beside its expansion. */
  Polynomial multiply(Polynomial x, Polynomial y) {
    Polynomial product = small(x).times(small(y));
    return x.isConstant() || y.isConstant() ? product : assumeBounds(product);
  }

  /** Picks by a condition that is zero or one. */
  Polynomial select(Polynomial condition, Polynomial whenOne, Polynomial whenZero) {
    if (condition.isConstant()) {
      return condition.low().signum() != 0 ? whenOne : whenZero;
    }
    Polynomial chosen = flag(Smt.apply("=", term(condition), 1));
    return whenZero
        .plus(chosen.times(whenOne.minus(whenZero)))
        .within(whenOne.low().min(whenZero.low()), whenOne.high().max(whenZero.high()));
  }

  /** The floor of {@code x / 2^bits}. */
  Polynomial shiftRight(Polynomial x, int bits) {
    BigInteger low = x.low().shiftRight(bits);
    BigInteger high = x.high().shiftRight(bits);
    if (low.equals(high)) {
      return Polynomial.of(low);
    }
    Map<List<String>, BigInteger> quotient = x.wholeQuotients(bits);
    Map<List<String>, BigInteger> rest = new LinkedHashMap<>(x.terms());
    rest.keySet().removeAll(quotient.keySet());
    if (rest.keySet().stream().allMatch(List::isEmpty)) {
      BigInteger carry = rest.getOrDefault(List.<String>of(), ZERO).shiftRight(bits);
      return new Polynomial(quotient, low.subtract(carry), high.subtract(carry))
          .plus(Polynomial.of(carry));
    }
    if (high.subtract(low).equals(ONE)) {
      return Polynomial.of(high).minus(isNegative(x.minus(Polynomial.of(high.shiftLeft(bits)))));
    }
    // Sums that differ by a multiple of 2^bits share the unknown, and so have one remainder.
    String name = names.get(List.of(rest, bits));
    if (name == null) {
      name = "u" + names.size();
      names.put(List.of(rest, bits), name);
      String remainder =
          Smt.apply("-", term(rest), Smt.apply("*", ONE.shiftLeft(bits), variable(name)));
      assume(Smt.apply("<=", 0, remainder, ONE.shiftLeft(bits).subtract(ONE)));
    }
    quotient.merge(List.of(name), ONE, (a, b) -> a.equals(b.negate()) ? null : a.add(b));
    return new Polynomial(quotient, low, high);
  }

  /** The number from {@code least} upward that equals x modulo {@code 2^bits}. */
  Polynomial wrap(Polynomial x, int bits, BigInteger least) {
    Polynomial turns = shiftRight(x.minus(Polynomial.of(least)), bits);
    return x.minus(turns.shiftLeft(bits))
        .within(least, least.add(ONE.shiftLeft(bits)).subtract(ONE));
  }

  /** The same value; a large polynomial gets a name, so that sizes stay bounded. */
  Polynomial small(Polynomial x) {
    if (x.terms().size() <= MAX_TERMS && x.degree() <= MAX_DEGREE) {
      return x;
    }
    return unknown(
        x.terms(), x.low(), x.high(), named -> assume(Smt.apply("=", term(named), term(x))));
  }

  Polynomial assumeBounds(Polynomial x) {
    assume(Smt.apply("<=", x.low(), term(x), x.high()));
    return x;
  }

  String term(Polynomial x) {
    return term(x.terms());
  }

  private String term(Map<List<String>, BigInteger> terms) {
    List<Object> summands = new ArrayList<>(List.of(0));
    terms.forEach((monomial, factor) -> summands.add(term(monomial, factor)));
    return Smt.apply("+", summands);
  }

  /** A flag is a factor that the solver understands; the other unknowns fuse into one variable. */
  private String term(List<String> monomial, BigInteger factor) {
    List<String> conditions = monomial.stream().filter(flags::contains).toList();
    List<String> others = monomial.stream().filter(name -> !flags.contains(name)).toList();
    String term = Smt.apply("*", factor, others.isEmpty() ? 1 : variable(String.join("_", others)));
    return conditions.isEmpty() ? term : Smt.apply("ite", Smt.apply("and", conditions), term, 0);
  }

  private String variable(String name) {
    if (variables.add(name)) {
      text.append(Smt.apply("declare-const", name, "Int"));
    }
    return name;
  }
}
