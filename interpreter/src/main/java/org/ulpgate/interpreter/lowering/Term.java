package org.ulpgate.interpreter.lowering;

import java.util.Map;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Value;

/** A value in a lowering. Each method builds one StableHLO op, so code reads like its formula. */
public record Term(Builder builder, Value value) {
  public ShapedType type() {
    return (ShapedType) value.type();
  }

  public ElementType element() {
    return type().element();
  }

  /** A constant of this value's type and shape. */
  public Term like(double number) {
    Attribute scalar = new Attribute.Scalar(Tensor.number(element(), number));
    return builder.op("chlo.constant_like", type(), Map.of("value", scalar), this);
  }

  public Term add(Term right) {
    return same("add", this, right);
  }

  public Term sub(Term right) {
    return same("subtract", this, right);
  }

  public Term mul(Term right) {
    return same("multiply", this, right);
  }

  public Term div(Term right) {
    return same("divide", this, right);
  }

  public Term neg() {
    return same("negate", this);
  }

  public Term lt(Term right) {
    return compare("LT", right);
  }

  public Term le(Term right) {
    return compare("LE", right);
  }

  public Term gt(Term right) {
    return compare("GT", right);
  }

  public Term ge(Term right) {
    return compare("GE", right);
  }

  public Term eq(Term right) {
    return compare("EQ", right);
  }

  public Term ne(Term right) {
    return compare("NE", right);
  }

  public Term convert(ElementType target) {
    return builder.op("stablehlo.convert", type().with(target), this);
  }

  public static Term abs(Term x) {
    return part("abs", x);
  }

  public static Term real(Term z) {
    return part("real", z);
  }

  public static Term imag(Term z) {
    return part("imag", z);
  }

  public static Term complex(Term re, Term im) {
    return re.builder.op("stablehlo.complex", re.type().with(re.element().complex()), re, im);
  }

  public static Term sign(Term x) {
    return same("sign", x);
  }

  public static Term sqrt(Term x) {
    return same("sqrt", x);
  }

  public static Term exp(Term x) {
    return same("exponential", x);
  }

  public static Term log(Term x) {
    return same("log", x);
  }

  public static Term log1p(Term x) {
    return same("log_plus_one", x);
  }

  public static Term sin(Term x) {
    return same("sine", x);
  }

  public static Term cos(Term x) {
    return same("cosine", x);
  }

  public static Term atan2(Term y, Term x) {
    return same("atan2", y, x);
  }

  public static Term clamp(Term low, Term x, Term high) {
    return same("clamp", low, x, high);
  }

  public static Term select(Term condition, Term whenTrue, Term whenFalse) {
    return same("select", condition, whenTrue, whenFalse);
  }

  private Term compare(String direction, Term right) {
    String key = "comparison_direction";
    Map<String, Attribute> attributes =
        Map.of(key, Attribute.enumCase("stablehlo", key, direction));
    return builder.op("stablehlo.compare", type().with(ElementType.BOOL), attributes, this, right);
  }

  /** An op whose result has the type of its last operand. */
  private static Term same(String name, Term... operands) {
    Term last = operands[operands.length - 1];
    return last.builder.op("stablehlo." + name, last.type(), operands);
  }

  private static Term part(String name, Term x) {
    return x.builder.op("stablehlo." + name, x.type().with(x.element().part()), x);
  }
}
