package org.ulpgate.numerics.fit;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ulpgate.numerics.fit.Expression.Call;
import org.ulpgate.numerics.oracle.RealFunction;

/** Reads infix arithmetic. {@code ^} groups to the right and binds tighter than a sign. */
final class FormulaParser {
  /** Keeps the recursion, here and in evaluation, well within a thread's stack. */
  private static final int MAX_LENGTH = 1000;

  private static final Pattern HEX =
      Pattern.compile("0[xX](\\p{XDigit}+)\\.?(\\p{XDigit}*)[pP]([-+]?\\d{1,4})");
  private static final Pattern DECIMAL =
      Pattern.compile("(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,4})?");
  private static final Pattern NAME = Pattern.compile("[A-Za-z]\\w*");

  private final Map<String, Integer> arities = new TreeMap<>();
  private final String text;
  private final boolean mayVary;
  private int position;

  private FormulaParser(String text, boolean mayVary) {
    this.text = text;
    this.mayVary = mayVary;
    arities.put("sqrt", 1);
    arities.put("abs", 1);
    for (RealFunction function : RealFunction.values()) {
      arities.put(function.label(), function.arity());
    }
  }

  static Expression parse(String text, boolean mayVary) {
    if (text.length() > MAX_LENGTH) {
      throw new FitException("an expression may have at most " + MAX_LENGTH + " characters");
    }
    FormulaParser parser = new FormulaParser(text, mayVary);
    Expression formula = parser.sum();
    if (parser.position < text.length()) {
      throw parser.error("expected one of + - * / ^");
    }
    return formula;
  }

  private Expression sum() {
    Expression left = product();
    for (char sign = accept("+-"); sign != 0; sign = accept("+-")) {
      left = Call.of(String.valueOf(sign), left, product());
    }
    return left;
  }

  private Expression product() {
    Expression left = factor();
    for (char sign = accept("*/"); sign != 0; sign = accept("*/")) {
      left = Call.of(String.valueOf(sign), left, factor());
    }
    return left;
  }

  private Expression factor() {
    char sign = accept("+-");
    if (sign != 0) {
      Expression operand = factor();
      return sign == '+' ? operand : Call.of("neg", operand);
    }
    Expression base = atom();
    return accept("^") == 0 ? base : Call.of("pow", base, factor());
  }

  private Expression atom() {
    if (accept("(") != 0) {
      Expression inner = sum();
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

  private Expression named(String name) {
    if (name.equals("x") && !mayVary) {
      throw error("expected a constant, which cannot depend on x");
    }
    if (name.equals("x") || name.equals("pi")) {
      position += name.length();
      return Call.of(name);
    }
    Integer arity = arities.get(name);
    if (arity == null) {
      throw error(
          "unknown name " + name + "; there are x, pi, " + String.join(", ", arities.keySet()));
    }
    position += name.length();
    List<Expression> arguments = new ArrayList<>();
    while (arguments.size() < arity) {
      expect(arguments.isEmpty() ? "(" : ",");
      arguments.add(sum());
    }
    expect(")");
    return new Call(name, arguments);
  }

  /** {@code digits * radix^exponent}, with all its digits. */
  private static Expression number(BigInteger digits, int radix, int exponent) {
    BigInteger scale = BigInteger.valueOf(radix).pow(Math.abs(exponent));
    return exponent < 0
        ? new Expression.Rational(digits, scale)
        : new Expression.Rational(digits.multiply(scale), BigInteger.ONE);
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
