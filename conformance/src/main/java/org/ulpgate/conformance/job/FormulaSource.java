package org.ulpgate.conformance.job;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.numerics.fit.Expression;
import org.ulpgate.numerics.fit.Expression.Call;
import org.ulpgate.numerics.fit.Expression.Rational;
import org.ulpgate.numerics.fit.FitException;

/**
 * Writes a program whose exact reading is a formula. Nothing in it is rounded, not even pi or 0.1,
 * so its own run means nothing.
 */
final class FormulaSource {
  private static final Expression PI = Call.of("pi");
  private static final Expression ONE = new Rational(BigInteger.ONE, BigInteger.ONE);
  private static final Map<String, String> OPS =
      Map.of(
          "+", "arith.addf",
          "-", "arith.subf",
          "*", "arith.mulf",
          "/", "arith.divf",
          "neg", "arith.negf",
          "abs", "math.absf",
          "pow", "math.powf",
          "logistic", "stablehlo.logistic");

  private final ElementType element;
  private final String type;
  private final StringBuilder body = new StringBuilder();
  private int values;

  private FormulaSource(ElementType element) {
    this.element = element;
    this.type = "tensor<" + element + ">";
  }

  /** Whether a word that names no op or file is meant as a formula. */
  static boolean isMeantBy(String word) {
    return !word.matches("(?i).*\\.(mlir|ll|td|npy)")
        && word.matches("(?s).*[(^*].*|(?=.*x)([-+/\\s\\d.ex]|pi)*+");
  }

  static ModuleOp of(String formula, ElementType element) {
    if (!element.isFloat()
        || element.format().maxFinite() < 6
        || element.format().signMask() == 0) {
      throw new UsageException("a formula takes a real, signed float, not " + element.shortName());
    }
    try {
      FormulaSource writer = new FormulaSource(element);
      String result = writer.value(Expression.parse(formula.strip().replaceAll("\\s+", " ")));
      return Modules.parse(
          formula,
          "func.func @main(%%x: %1$s) -> %1$s {\n%2$s  return %3$s : %1$s\n}\n"
              .formatted(writer.type, writer.body, result));
    } catch (FitException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }

  private String value(Expression expression) {
    if (expression instanceof Rational number) {
      return number(number);
    }
    Call call = (Call) expression;
    Expression turns =
        List.of("sin", "cos", "tan").contains(call.name()) ? overPi(call.operands().get(0)) : null;
    if (turns != null) {
      return ofPiTimes(call.name(), value(turns));
    }
    String[] operands = call.operands().stream().map(this::value).toArray(String[]::new);
    return switch (call.name()) {
      case "x" -> "%x";
      case "pi" -> op("acos", constant(-1));
      case "hypot" ->
          op("sqrt", op("+", op("*", operands[0], operands[0]), op("*", operands[1], operands[1])));
      default -> op(call.name(), operands);
    };
  }

  /** An expression over pi, if pi is a factor of each of its terms. */
  private static @Nullable Expression overPi(Expression expression) {
    if (expression.equals(PI)) {
      return ONE;
    }
    if (!(expression instanceof Call call) || call.operands().isEmpty()) {
      return null;
    }
    Expression left = call.operands().get(0);
    Expression right = call.operands().get(call.operands().size() - 1);
    Expression a = overPi(left);
    Expression b = call.operands().size() == 1 ? a : overPi(right);
    return switch (call.name()) {
      case "neg" -> a == null ? null : Call.of("neg", a);
      case "+", "-" -> a == null || b == null ? null : Call.of(call.name(), a, b);
      case "*" -> a != null ? times(a, right) : b != null ? times(b, left) : null;
      case "/" -> a == null ? null : Call.of("/", a, right);
      default -> null;
    };
  }

  private static Expression times(Expression a, Expression b) {
    return a.equals(ONE) ? b : Call.of("*", a, b);
  }

  /**
   * No precision shows that sin(pi x) is zero at a whole x, so whole half turns are taken off
   * first. The zeros have the signs of IEEE 754's sinPi and cosPi.
   */
  private String ofPiTimes(String function, String x) {
    if (function.equals("tan")) {
      return op("/", ofPiTimes("sin", x), ofPiTimes("cos", x));
    }
    boolean isSine = function.equals("sin");
    String zero = constant(0);
    String half = constant(0.5);
    String whole = op("roundeven", x);
    String rest = isSine ? op("-", x, whole) : op("-", half, op("abs", op("-", x, whole)));
    String sine =
        ifEqual(op("abs", rest), half, op("+", rest, rest), op("sin", op("*", value(PI), rest)));
    String parity = op("arith.remf", whole, constant(2));
    return ifEqual(
        rest, zero, isSine ? op("*", zero, x) : zero, ifEqual(parity, zero, sine, op("neg", sine)));
  }

  private String number(Rational number) {
    BigInteger common = number.numerator().gcd(number.denominator());
    BigInteger numerator = number.numerator().divide(common);
    BigInteger denominator = number.denominator().divide(common);
    double quotient = Math.scalb(numerator.doubleValue(), 1 - denominator.bitLength());
    if (denominator.bitCount() == 1
        && numerator.bitLength() <= 53
        && denominator.bitLength() < -Double.MIN_EXPONENT
        && isHeld(quotient)) {
      return constant(quotient);
    }
    return op("/", whole(numerator), whole(denominator));
  }

  /** By Horner's rule, in the largest base whose digits the type holds. */
  private String whole(BigInteger number) {
    int bits = element.format().fractionBits() + 1;
    while (!isHeld(Math.scalb(1.0, bits))) {
      bits--;
    }
    String base = constant(Math.scalb(1.0, bits));
    int top = Math.max(0, number.bitLength() - 1) / bits * bits;
    String sum = constant(number.shiftRight(top).doubleValue());
    for (int shift = top - bits; shift >= 0; shift -= bits) {
      long digit = number.shiftRight(shift).longValue() & ~(-1L << bits);
      sum = op("+", op("*", sum, base), constant((double) digit));
    }
    return sum;
  }

  private boolean isHeld(double value) {
    return Double.isFinite(value) && element.format().round(value) == value;
  }

  private String constant(double value) {
    return line("arith.constant dense<0x%X> : %s".formatted(element.format().encode(value), type));
  }

  private String ifEqual(String a, String b, String then, String otherwise) {
    String condition = line("arith.cmpf oeq, %s, %s : %s".formatted(a, b, type));
    return line(
        "arith.select %s, %s, %s : tensor<i1>, %s".formatted(condition, then, otherwise, type));
  }

  private String op(String name, String... operands) {
    String op =
        Stream.of(OPS.getOrDefault(name, name), "math." + name, "chlo." + name)
            .filter(each -> Dialects.named(each) != null)
            .findFirst()
            .orElseThrow();
    String types = (", " + type).repeat(operands.length).substring(2);
    return line("\"%s\"(%s) : (%s) -> %s".formatted(op, String.join(", ", operands), types, type));
  }

  private String line(String text) {
    String name = "%" + values++;
    body.append("  ").append(name).append(" = ").append(text).append('\n');
    return name;
  }
}
