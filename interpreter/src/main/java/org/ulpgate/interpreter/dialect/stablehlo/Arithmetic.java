package org.ulpgate.interpreter.dialect.stablehlo;

import static org.ulpgate.interpreter.dialect.Domain.ANY;
import static org.ulpgate.interpreter.dialect.Domain.FLOAT;
import static org.ulpgate.interpreter.dialect.Domain.FLOAT_OR_COMPLEX;
import static org.ulpgate.interpreter.dialect.Domain.NUMBER;
import static org.ulpgate.interpreter.dialect.Domain.SIGNED_NUMBER;
import static org.ulpgate.interpreter.dialect.Domain.WIDE_FLOAT;
import static org.ulpgate.interpreter.dialect.Elementwise.Exactness.EXACT;
import static org.ulpgate.interpreter.dialect.Elementwise.Exactness.EXACT_IF_INTEGER;
import static org.ulpgate.interpreter.dialect.Elementwise.Exactness.EXACT_IF_REAL;
import static org.ulpgate.interpreter.dialect.Elementwise.binary;
import static org.ulpgate.interpreter.dialect.Elementwise.call;
import static org.ulpgate.interpreter.dialect.Elementwise.function;
import static org.ulpgate.interpreter.dialect.Elementwise.primitive;
import static org.ulpgate.interpreter.dialect.Elementwise.unary;
import static org.ulpgate.interpreter.kernel.Expr.select;

import java.util.List;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.kernel.Conditions;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.numerics.oracle.ComplexFunction;
import org.ulpgate.numerics.oracle.RealFunction;

/** Arithmetic, roundings and transcendental functions. */
final class Arithmetic {
  private Arithmetic() {}

  static List<OpDefinition> ops() {
    return List.of(
        op("add", binary(ANY, EXACT, Arithmetic::add)),
        op("subtract", binary(NUMBER, EXACT, (a, b) -> a.zip(b, Expr::sub))).alias("mhlo.sub"),
        op("multiply", binary(ANY, EXACT_IF_REAL, Arithmetic::multiply)).alias("mhlo.mul"),
        op("divide", binary(NUMBER, EXACT_IF_REAL, Arithmetic::divide)).alias("mhlo.div"),
        op("remainder", new Elementwise(2, NUMBER, EXACT, Arithmetic::remainder)),
        op("power", binary(NUMBER, EXACT_IF_INTEGER, Arithmetic::power)).alias("mhlo.pow"),
        op("negate", unary(NUMBER, EXACT, x -> x.map(Expr::neg))).alias("mhlo.neg"),
        op("abs", unary(SIGNED_NUMBER, EXACT_IF_REAL, Arithmetic::abs)),
        op("sign", unary(SIGNED_NUMBER, EXACT_IF_REAL, Arithmetic::sign)),
        op("sqrt", unary(FLOAT_OR_COMPLEX, EXACT_IF_REAL, Arithmetic::sqrt)),
        op("floor", primitive(1, FLOAT, Primitive.FLOOR)),
        op("ceil", primitive(1, FLOAT, Primitive.CEIL)),
        op("round_nearest_afz", primitive(1, FLOAT, Primitive.ROUND_AWAY)),
        op("round_nearest_even", primitive(1, FLOAT, Primitive.ROUND_EVEN)),
        op("real", unary(FLOAT_OR_COMPLEX, EXACT, z -> Element.of(z.type().part(), z.value()))),
        op("imag", unary(FLOAT_OR_COMPLEX, EXACT, z -> Element.of(z.type().part(), z.imaginary()))),
        OpDefinition.of(
            "stablehlo.complex",
            "%* attr-dict :complex",
            binary(WIDE_FLOAT, EXACT, Arithmetic::complex)),
        op("rsqrt", function(RealFunction.RSQRT, ComplexFunction.RSQRT)),
        op("cbrt", function(RealFunction.CBRT, ComplexFunction.CBRT)),
        op("exponential", function(RealFunction.EXP, ComplexFunction.EXP)).alias("mhlo.exp"),
        op("exponential_minus_one", function(RealFunction.EXPM1, ComplexFunction.EXPM1)),
        op("log", function(RealFunction.LOG, ComplexFunction.LOG)),
        op("log_plus_one", function(RealFunction.LOG1P, ComplexFunction.LOG1P)),
        op("logistic", function(RealFunction.LOGISTIC, ComplexFunction.LOGISTIC)),
        op("sine", function(RealFunction.SIN, ComplexFunction.SIN)).alias("mhlo.sin"),
        op("cosine", function(RealFunction.COS, ComplexFunction.COS)).alias("mhlo.cos"),
        op("tan", function(RealFunction.TAN, ComplexFunction.TAN)),
        op("tanh", function(RealFunction.TANH, ComplexFunction.TANH)),
        op("atan2", function(RealFunction.ATAN2, ComplexFunction.ATAN2)));
  }

  static OpDefinition op(String name, Elementwise formula) {
    return OpDefinition.of("stablehlo." + name, StableHlo.SAME, formula);
  }

  private static Element add(Element a, Element b) {
    return a.type().isBool() ? a.zip(b, Expr::or) : a.zip(b, Expr::add);
  }

  /** Complex numbers multiply by the textbook formula, as in every back end. */
  private static Element multiply(Element a, Element b) {
    if (!a.isComplex()) {
      return a.type().isBool() ? a.zip(b, Expr::and) : a.zip(b, Expr::mul);
    }
    return a.with(
            a.value().mul(b.value()).sub(a.imaginary().mul(b.imaginary())),
            a.value().mul(b.imaginary()).add(a.imaginary().mul(b.value())))
        .openIf(
            Element.Freedom.ANY_INFINITY,
            isInfinite(a).and(isNonZero(b)).or(isInfinite(b).and(isNonZero(a))));
  }

  private static Expr isInfinite(Element z) {
    return z.value().isInfinite().or(z.imaginary().isInfinite());
  }

  /** As in C99's Annex G: an infinity, or a finite number other than zero. */
  private static Expr isNonZero(Element z) {
    return isInfinite(z).or(z.value().abs().max(z.imaginary().abs()).gt(z.value().like(0)));
  }

  /** The spec leaves it to the implementation what an integer division gives that has no result. */
  private static Element quotient(Element a, Element b, Primitive primitive) {
    Element result = a.with(a.value().apply(primitive, b.value()));
    Expr x = a.value();
    Expr y = b.value();
    Expr overflows =
        primitive == Primitive.DIVIDE_SIGNED
            ? x.eq(x.likeBits(1L << (x.type().width() - 1))).and(y.eq(y.like(-1)))
            : Conditions.NEVER;
    return a.type().isFloat()
        ? result
        : result.unspecifiedIf(Conditions.or(overflows, y.eq(y.like(0))));
  }

  private static Element divide(Element a, Element b) {
    if (a.isComplex()) {
      return call(ComplexFunction.DIVIDE, List.of(a, b));
    }
    Primitive integer = a.type().isUnsigned() ? Primitive.DIVIDE_UNSIGNED : Primitive.DIVIDE_SIGNED;
    return quotient(a, b, a.type().isFloat() ? Primitive.FLOAT_DIVIDE : integer);
  }

  private static List<Element> remainder(Op op, List<Element> operands) {
    Element a = operands.get(0);
    Primitive primitive =
        switch (a.type().kind()) {
          case COMPLEX -> throw op.unsupported("of complex numbers, which the spec leaves open,");
          case FLOAT -> Primitive.FLOAT_REMAINDER;
          case UNSIGNED -> Primitive.REMAINDER_UNSIGNED;
          default -> Primitive.REMAINDER_SIGNED;
        };
    return List.of(quotient(a, operands.get(1), primitive));
  }

  private static Element power(Element base, Element exponent) {
    return switch (base.type().kind()) {
      case COMPLEX -> call(ComplexFunction.POW, List.of(base, exponent));
      case FLOAT -> call(RealFunction.POW, List.of(base, exponent));
      default -> base.with(integerPower(base.value(), exponent.value(), base.type().isUnsigned()));
    };
  }

  /** By repeated squaring. A negative exponent gives 0, unless the base is 1 or -1. */
  private static Expr integerPower(Expr base, Expr exponent, boolean unsigned) {
    Expr zero = base.like(0);
    Expr result = base.like(1);
    Expr square = base;
    for (int bit = 0; bit < base.type().width(); bit++) {
      result = select(exponent.and(base.likeBits(1L << bit)).eq(zero), result, result.mul(square));
      square = square.mul(square);
    }
    Expr vanishes = exponent.lt(zero).and(base.abs().ne(base.like(1)));
    return unsigned ? result : select(vanishes, zero, result);
  }

  private static Element abs(Element x) {
    return x.isComplex() ? call(RealFunction.HYPOT, List.of(x)) : x.map(Expr::abs);
  }

  private static Element sign(Element element) {
    if (element.isComplex()) {
      return call(ComplexFunction.SIGN, List.of(element));
    }
    Expr x = element.value();
    if (!element.type().isFloat()) {
      return element.with(x.max(x.like(-1)).min(x.like(1)));
    }
    Expr keeps = element.type().format().isSigned() ? x.eq(x.like(0)).or(x.isNaN()) : x.isNaN();
    return element.with(select(keeps, x, x.like(1).copySign(x)));
  }

  private static Element sqrt(Element x) {
    return x.isComplex() ? call(ComplexFunction.SQRT, List.of(x)) : x.map(Expr::sqrt);
  }

  private static Element complex(Element real, Element imaginary) {
    return Element.of(real.type().complex(), real.value(), imaginary.value());
  }
}
