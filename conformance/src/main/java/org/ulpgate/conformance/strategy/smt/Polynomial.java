package org.ulpgate.conformance.strategy.smt;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * An integer as a polynomial in named unknowns, with bounds on its value.
 *
 * @param terms the non-zero coefficient of each monomial, which is a sorted list of unknowns
 */
record Polynomial(Map<List<String>, BigInteger> terms, BigInteger low, BigInteger high) {
  Polynomial {
    if (terms.keySet().stream().allMatch(List::isEmpty)) {
      low = terms.getOrDefault(List.<String>of(), ZERO);
      high = low;
    }
  }

  static Polynomial of(long value) {
    return of(BigInteger.valueOf(value));
  }

  static Polynomial of(BigInteger value) {
    return new Polynomial(value.signum() == 0 ? Map.of() : Map.of(List.of(), value), value, value);
  }

  static Polynomial unknown(String name, BigInteger low, BigInteger high) {
    return new Polynomial(Map.of(List.of(name), ONE), low, high);
  }

  boolean isConstant() {
    return low.equals(high);
  }

  int degree() {
    return terms.keySet().stream().mapToInt(List::size).max().orElse(0);
  }

  /** Whether the coefficients show it to be a multiple of {@code 2^bits}. */
  boolean isMultipleOfPower(int bits) {
    return terms.values().stream().allMatch(factor -> factor.getLowestSetBit() >= bits);
  }

  /** The same value, which the caller knows to lie within further bounds. */
  Polynomial within(BigInteger least, BigInteger most) {
    Polynomial bounded = new Polynomial(terms, low.max(least), high.min(most));
    return bounded.isConstant() ? of(bounded.low) : bounded;
  }

  Polynomial plus(Polynomial other) {
    Map<List<String>, BigInteger> sum = new LinkedHashMap<>(terms);
    other.terms.forEach((monomial, factor) -> add(sum, monomial, factor));
    return new Polynomial(sum, low.add(other.low), high.add(other.high));
  }

  Polynomial minus(Polynomial other) {
    return plus(other.times(of(-1)));
  }

  Polynomial shiftLeft(int bits) {
    return times(of(ONE.shiftLeft(bits)));
  }

  Polynomial times(Polynomial other) {
    Map<List<String>, BigInteger> product = new LinkedHashMap<>();
    for (var left : terms.entrySet()) {
      for (var right : other.terms.entrySet()) {
        List<String> monomial =
            Stream.concat(left.getKey().stream(), right.getKey().stream()).sorted().toList();
        add(product, monomial, left.getValue().multiply(right.getValue()));
      }
    }
    List<BigInteger> corners =
        List.of(
            low.multiply(other.low),
            low.multiply(other.high),
            high.multiply(other.low),
            high.multiply(other.high));
    return new Polynomial(product, Collections.min(corners), Collections.max(corners));
  }

  /** The terms that are multiples of {@code 2^bits}, divided by it. */
  Map<List<String>, BigInteger> wholeQuotients(int bits) {
    Map<List<String>, BigInteger> quotients = new LinkedHashMap<>();
    terms.forEach(
        (monomial, factor) -> {
          if (factor.getLowestSetBit() >= bits) {
            quotients.put(monomial, factor.shiftRight(bits));
          }
        });
    return quotients;
  }

  private static void add(
      Map<List<String>, BigInteger> terms, List<String> monomial, BigInteger factor) {
    terms.merge(monomial, factor, (a, b) -> a.equals(b.negate()) ? null : a.add(b));
  }
}
