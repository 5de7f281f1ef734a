package org.ulpgate.numerics.fit;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ulpgate.numerics.oracle.Real;
import org.ulpgate.numerics.oracle.RealFunction;
import org.ulpgate.numerics.precise.Tier;

/** Reads infix arithmetic. {@code ^} groups to the right and binds tighter than a sign. */
final class FormulaParser {
  /** Keeps the recursion, here and in evaluation, well within a thread's stack. */
  private static final int MAX_LENGTH = 1000;

  private static final Pattern HEX =
      Pattern.compile("0[xX](\\p{XDigit}+)\\.?(\\p{XDigit}*)[pP]([-+]?\\d{1,4})");
  private static final Pattern DECIMAL =
      Pattern.compile("(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,4})?");
  private static final Pattern NAME = Pattern.compile("[A-Za-z]\\w*");

  private record Callee(int arity, Function<Real[], Real> body) {}

  private final Map<String, Callee> callees = new TreeMap<>();
  private final String text;
  private final boolean mayVary;
  private int position;

  private FormulaParser(String text, boolean mayVary) {
    this.text = text;
    this.mayVary = mayVary;
    callees.put("sqrt", new Callee(1, args -> args[0].sqrt()));
    callees.put("abs", new Callee(1, args -> args[0].abs()));
    for (RealFunction function : RealFunction.values()) {
      callees.put(function.label(), new Callee(function.arity(), function::apply));
    }
  }

  static UnaryOperator<Real> parse(String text, boolean mayVary) {
    if (text.length() > MAX_LENGTH) {
      throw new FitException("an expression may have at most " + MAX_LENGTH + " characters");
    }
    FormulaParser parser = new FormulaParser(text, mayVary);
    UnaryOperator<Real> formula = parser.sum();
    if (parser.position < text.length()) {
      throw parser.error("expected one of + - * / ^");
    }
    return formula;
  }

  private UnaryOperator<Real> sum() {
    UnaryOperator<Real> left = product();
    for (char sign = accept("+-"); sign != 0; sign = accept("+-")) {
      left = join(sign == '+' ? Real::add : Real::subtract, left, product());
    }
    return left;
  }

  private UnaryOperator<Real> product() {
    UnaryOperator<Real> left = factor();
    for (char sign = accept("*/"); sign != 0; sign = accept("*/")) {
      left = join(sign == '*' ? Real::multiply : Real::divide, left, factor());
    }
    return left;
  }

  private UnaryOperator<Real> factor() {
    char sign = accept("+-");
    if (sign != 0) {
      UnaryOperator<Real> operand = factor();
      return sign == '+' ? operand : x -> operand.apply(x).negate();
    }
    UnaryOperator<Real> base = atom();
    return accept("^") == 0 ? base : join((a, b) -> RealFunction.POW.apply(a, b), base, factor());
  }

  private UnaryOperator<Real> atom() {
    if (accept("(") != 0) {
      UnaryOperator<Real> inner = sum();
      expect(")");
      return inner;
    }
    Matcher hex = here(HEX);
    if (hex.lookingAt()) {
      position = hex.end();
      int exponent = Integer.parseInt(hex.group(3)) - 4 * hex.group(2).length();
      return number(new BigInteger(hex.group(1) + hex.group(2), 16), 2, exponent);
    }
    Matcher decimal = here(DECIMAL);
    if (decimal.lookingAt()) {
      position = decimal.end();
      BigDecimal value = new BigDecimal(decimal.group());
      return number(value.unscaledValue(), 10, -value.scale());
    }
    Matcher name = here(NAME);
    if (!name.lookingAt()) {
      throw error("expected a number, x or a function");
    }
    return named(name.group());
  }

  private UnaryOperator<Real> named(String name) {
    if (name.equals("x") && !mayVary) {
      throw error("expected a constant, which cannot depend on x");
    }
    if (name.equals("x") || name.equals("pi")) {
      position += name.length();
      return name.equals("x") ? x -> x : once(tier -> RealFunction.ACOS.apply(Real.of(tier, -1)));
    }
    Callee callee = callees.get(name);
    if (callee == null) {
      throw error(
          "unknown name " + name + "; there are x, pi, " + String.join(", ", callees.keySet()));
    }
    position += name.length();
    List<UnaryOperator<Real>> arguments = new ArrayList<>();
    while (arguments.size() < callee.arity()) {
      expect(arguments.isEmpty() ? "(" : ",");
      arguments.add(sum());
    }
    expect(")");
    return x -> {
      Real[] values = new Real[arguments.size()];
      Arrays.setAll(values, i -> arguments.get(i).apply(x));
      return callee.body().apply(values);
    };
  }

  /** {@code digits * radix^exponent}, with all its digits. */
  private static UnaryOperator<Real> number(BigInteger digits, int radix, int exponent) {
    BigInteger scale = BigInteger.valueOf(radix).pow(Math.abs(exponent));
    return once(
        tier ->
            exponent < 0
                ? Real.of(tier, digits).divide(Real.of(tier, scale))
                : Real.of(tier, digits.multiply(scale)));
  }

  private static UnaryOperator<Real> once(Function<Tier, Real> constant) {
    Map<Tier, Real> known = new ConcurrentHashMap<>();
    return x -> known.computeIfAbsent(x.tier(), constant);
  }

  private static UnaryOperator<Real> join(
      BinaryOperator<Real> operator, UnaryOperator<Real> left, UnaryOperator<Real> right) {
    return x -> operator.apply(left.apply(x), right.apply(x));
  }

  private Matcher here(Pattern pattern) {
    return pattern.matcher(text).region(position, text.length());
  }

  /** Consumes the next character if it is one of these, and gives it; else gives 0. */
  private char accept(String choices) {
    if (text.startsWith(" ", position)) {
      position++;
    }
    boolean found = position < text.length() && choices.indexOf(text.charAt(position)) >= 0;
    return found ? text.charAt(position++) : 0;
  }

  private void expect(String character) {
    if (accept(character) == 0) {
      throw error("expected '" + character + "'");
    }
  }

  private FitException error(String problem) {
    return new FitException("column " + (position + 1) + " of '" + text + "': " + problem);
  }
}
