package org.ulpgate.interpreter.dialect.chlo;

import static org.ulpgate.interpreter.dialect.Domain.COMPLEX;
import static org.ulpgate.interpreter.dialect.Domain.FLOAT;
import static org.ulpgate.interpreter.dialect.Domain.FLOAT_OR_COMPLEX;
import static org.ulpgate.interpreter.dialect.Domain.INTEGER;
import static org.ulpgate.interpreter.dialect.Elementwise.Exactness.APPROXIMATE;
import static org.ulpgate.interpreter.dialect.Elementwise.Exactness.EXACT;
import static org.ulpgate.interpreter.dialect.Elementwise.Exactness.EXACT_IF_REAL;
import static org.ulpgate.interpreter.dialect.Elementwise.binary;
import static org.ulpgate.interpreter.dialect.Elementwise.call;
import static org.ulpgate.interpreter.dialect.Elementwise.function;
import static org.ulpgate.interpreter.dialect.Elementwise.unary;
import static org.ulpgate.interpreter.kernel.Expr.select;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.Typing;
import org.ulpgate.interpreter.dialect.stablehlo.Shaping;
import org.ulpgate.interpreter.dialect.stablehlo.Sorting;
import org.ulpgate.interpreter.dialect.stablehlo.StableHlo;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.View;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.text.Syntax;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.ComplexFunction;
import org.ulpgate.numerics.oracle.RealFunction;

/** The table of CHLO. The ops that MHLO has taken over also answer to their names there. */
public final class Chlo {
  private static final List<OpDefinition> ELEMENTWISE =
      List.of(
          op("acos", function(RealFunction.ACOS, ComplexFunction.ACOS)).alias("mhlo.acos"),
          op("acosh", function(RealFunction.ACOSH, ComplexFunction.ACOSH)).alias("mhlo.acosh"),
          op("asin", function(RealFunction.ASIN, ComplexFunction.ASIN)).alias("mhlo.asin"),
          op("asinh", function(RealFunction.ASINH, ComplexFunction.ASINH)).alias("mhlo.asinh"),
          op("atan", function(RealFunction.ATAN, ComplexFunction.ATAN)),
          op("atanh", function(RealFunction.ATANH, ComplexFunction.ATANH)).alias("mhlo.atanh"),
          op("cosh", function(RealFunction.COSH, ComplexFunction.COSH)).alias("mhlo.cosh"),
          op("sinh", function(RealFunction.SINH, ComplexFunction.SINH)).alias("mhlo.sinh"),
          op("tan", function(RealFunction.TAN, ComplexFunction.TAN)),
          op("erf", function(RealFunction.ERF)).alias("mhlo.erf"),
          op("erfc", function(RealFunction.ERFC)),
          op("erf_inv", function(RealFunction.ERF_INV)),
          op("lgamma", function(RealFunction.LGAMMA)),
          op("digamma", function(RealFunction.DIGAMMA)),
          op("polygamma", function(RealFunction.POLYGAMMA)),
          op("zeta", function(RealFunction.ZETA)),
          op("bessel_i1e", function(RealFunction.BESSEL_I1E)),
          op("_asin_acos_kernel", unary(COMPLEX, APPROXIMATE, Chlo::asinAcosKernel)),
          op("square", unary(FLOAT_OR_COMPLEX, EXACT_IF_REAL, Chlo::square)),
          op("conj", unary(FLOAT_OR_COMPLEX, EXACT, Element::conjugate)),
          op("next_after", binary(FLOAT, EXACT, (x, y) -> x.zip(y, Chlo::nextAfter))),
          op("mulhi", binary(INTEGER, EXACT, Chlo::multiplyHigh)),
          op("is_inf", unary(FLOAT, EXACT, x -> Element.bool(x.value().isInfinite()))),
          op("is_pos_inf", unary(FLOAT, EXACT, x -> exceedsAll(x.value()))),
          op("is_neg_inf", unary(FLOAT, EXACT, x -> exceedsAll(x.value().neg()))));

  public static final List<OpDefinition> OPS = all();

  private Chlo() {}

  private static List<OpDefinition> all() {
    List<OpDefinition> ops = new ArrayList<>(ELEMENTWISE);
    ops.add(Shaping.constant("chlo.constant"));
    ops.add(Sorting.topK());
    ops.add(
        OpDefinition.of(
            "chlo.constant_like",
            Syntax.GENERIC,
            Chlo::constantLikeType,
            e -> List.of(e.view(e.op().tensor("value"), View.repeating(e.shape(0))))));
    for (String name : Broadcasts.OF_STABLEHLO) {
      ops.add(Broadcasts.op(name, StableHlo.formula(name)));
    }
    for (OpDefinition op : ELEMENTWISE) {
      String name = op.name().substring("chlo.".length());
      if (Broadcasts.OF_CHLO.contains(name)) {
        ops.add(Broadcasts.op(name, Objects.requireNonNull(op.formula())));
      }
    }
    ops.add(Broadcasts.op("select", StableHlo.formula("select")));
    return List.copyOf(ops);
  }

  private static OpDefinition op(String name, Elementwise formula) {
    return OpDefinition.of("chlo." + name, "%* attr-dict :arrow", formula);
  }

  private static List<Type> constantLikeType(Typing typing) {
    Tensor value = typing.op().tensor("value");
    typing.op().require(value.shape().isScalar(), "needs a scalar value");
    return List.of(typing.onlyTensor().with(value.element()));
  }

  private static Element asinAcosKernel(Element z) {
    return call(ComplexFunction.ASIN_ACOS_KERNEL, List.of(z));
  }

  private static Element square(Element x) {
    return x.isComplex() ? call(ComplexFunction.SQUARE, List.of(x)) : x.zip(x, Expr::mul);
  }

  private static Element exceedsAll(Expr x) {
    return Element.bool(x.gt(x.like(x.type().format().maxFinite())));
  }

  private static Element multiplyHigh(Element a, Element b) {
    Primitive primitive =
        a.type().isUnsigned() ? Primitive.MULTIPLY_HIGH_UNSIGNED : Primitive.MULTIPLY_HIGH_SIGNED;
    return a.with(a.value().apply(primitive, b.value()));
  }

  /** C's nextafter: one step of the magnitude's bit pattern, toward y. */
  private static Expr nextAfter(Expr x, Expr y) {
    FloatFormat format = x.type().format();
    Expr zero = x.like(0);
    Expr magnitude = x.abs().asInteger();
    Expr shrinks = x.lt(y).eq(x.lt(zero));
    Expr step = select(shrinks, magnitude.like(-1), magnitude.like(1));
    Expr next = magnitude.add(step).bitcast(x.type()).copySign(x);
    if (format.isSigned()) {
      next = select(x.eq(zero), x.like(format.minPositive()).copySign(y), next);
    }
    return select(x.isNaN().or(y.isNaN()), x.like(Double.NaN), select(x.eq(y), y, next));
  }
}
