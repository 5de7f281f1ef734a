package org.ulpgate.interpreter.dialect.math;

import static org.ulpgate.interpreter.dialect.Domain.FLOAT;
import static org.ulpgate.interpreter.dialect.Domain.SIGNLESS;
import static org.ulpgate.interpreter.dialect.Elementwise.Exactness.APPROXIMATE;
import static org.ulpgate.interpreter.dialect.Elementwise.Exactness.EXACT;
import static org.ulpgate.interpreter.dialect.Elementwise.call;
import static org.ulpgate.interpreter.dialect.Elementwise.function;
import static org.ulpgate.interpreter.dialect.Elementwise.primitive;
import static org.ulpgate.interpreter.dialect.Elementwise.unary;
import static org.ulpgate.interpreter.dialect.arith.CoreOps.op;

import java.util.List;
import java.util.function.UnaryOperator;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.arith.Form;
import org.ulpgate.interpreter.dialect.stablehlo.StableHlo;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.kernel.Conditions;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.numerics.oracle.RealFunction;

/** The table of math. */
public final class MathDialect {
  public static final List<OpDefinition> OPS =
      List.of(
          op("math.acos", function(RealFunction.ACOS)),
          op("math.acosh", function(RealFunction.ACOSH)),
          op("math.asin", function(RealFunction.ASIN)),
          op("math.asinh", function(RealFunction.ASINH)),
          op("math.atan", function(RealFunction.ATAN)),
          op("math.atan2", function(RealFunction.ATAN2)),
          op("math.atanh", function(RealFunction.ATANH)),
          op("math.cbrt", function(RealFunction.CBRT)),
          op("math.cos", function(RealFunction.COS)),
          op("math.cosh", function(RealFunction.COSH)),
          op("math.erf", function(RealFunction.ERF)),
          op("math.erfc", function(RealFunction.ERFC)),
          op("math.exp", function(RealFunction.EXP)),
          op("math.exp2", function(RealFunction.EXP2)),
          op("math.expm1", function(RealFunction.EXPM1)),
          op("math.log", function(RealFunction.LOG)),
          op("math.log10", function(RealFunction.LOG10)),
          op("math.log1p", function(RealFunction.LOG1P)),
          op("math.log2", function(RealFunction.LOG2)),
          op("math.rsqrt", function(RealFunction.RSQRT)),
          op("math.sin", function(RealFunction.SIN)),
          op("math.sinh", function(RealFunction.SINH)),
          op("math.tan", function(RealFunction.TAN)),
          op("math.tanh", function(RealFunction.TANH)),
          op("math.powf", function(RealFunction.POW)),
          op("math.fpowi", Form.POWER, IntegerPowers.formula(FLOAT)),
          op(
              "math.sincos",
              Form.TWO_RESULTS,
              new Elementwise(1, FLOAT, APPROXIMATE, MathDialect::sineAndCosine)),
          op("math.sqrt", primitive(1, FLOAT, Primitive.SQRT)),
          op("math.fma", primitive(3, FLOAT, Primitive.FMA)),
          op("math.absf", primitive(1, FLOAT, Primitive.ABS)),
          op("math.copysign", primitive(2, FLOAT, Primitive.COPY_SIGN)),
          op("math.floor", primitive(1, FLOAT, Primitive.FLOOR)),
          op("math.ceil", primitive(1, FLOAT, Primitive.CEIL)),
          op("math.round", primitive(1, FLOAT, Primitive.ROUND_AWAY)),
          op("math.roundeven", primitive(1, FLOAT, Primitive.ROUND_EVEN)),
          op("math.trunc", unary(FLOAT, EXACT, x -> x.map(MathDialect::truncate))),
          op("math.clampf", Form.CLAMP, new Elementwise(3, FLOAT, EXACT, MathDialect::clamp)),
          test("math.isnan", Expr::isNaN),
          test("math.isinf", Expr::isInfinite),
          test("math.isfinite", Expr::isFinite),
          test("math.isnormal", MathDialect::isNormal),
          op("math.absi", unary(SIGNLESS, EXACT, x -> x.map(Expr::abs))),
          op("math.ctlz", primitive(1, SIGNLESS, Primitive.LEADING_ZEROS)),
          op("math.cttz", unary(SIGNLESS, EXACT, x -> x.map(MathDialect::trailingZeros))),
          op("math.ctpop", primitive(1, SIGNLESS, Primitive.POPULATION_COUNT)),
          op("math.ipowi", new Elementwise(2, SIGNLESS, EXACT, MathDialect::integerPower)));

  private MathDialect() {}

  private static OpDefinition test(String name, UnaryOperator<Expr> test) {
    return op(name, Form.TEST, unary(FLOAT, EXACT, x -> Element.bool(test.apply(x.value()))));
  }

  private static List<Element> sineAndCosine(Op op, List<Element> x) {
    return List.of(call(RealFunction.SIN, x), call(RealFunction.COS, x));
  }

  private static Expr truncate(Expr x) {
    return x.abs().apply(Primitive.FLOOR).copySign(x);
  }

  /** Poison where the bounds cross. */
  private static List<Element> clamp(Op op, List<Element> x) {
    Element low = x.get(1);
    Element high = x.get(2);
    return List.of(
        x.get(0).zip(high, Expr::min).zip(low, Expr::max).poisonIf(low.value().gt(high.value())));
  }

  private static Expr isNormal(Expr x) {
    return x.isFinite().and(x.abs().ge(x.like(x.type().format().minNormal())));
  }

  private static Expr trailingZeros(Expr x) {
    return x.not().and(x.sub(x.like(1))).apply(Primitive.POPULATION_COUNT);
  }

  /** A negative power of zero divides by zero. */
  private static List<Element> integerPower(Op op, List<Element> x) {
    Expr zero = x.get(0).value().like(0);
    Expr ofZero = Conditions.or(x.get(0).poison(), x.get(0).value().eq(zero));
    Expr negative = Conditions.or(x.get(1).poison(), x.get(1).value().lt(zero));
    return List.of(
        StableHlo.formula("power").apply(op, x).get(0).undefinedIf(ofZero.and(negative)));
  }
}
