package org.ulpgate.interpreter.lowering;

import java.util.Map;
import org.ulpgate.interpreter.dialect.arith.Predicates;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.Value;

/**
 * A value in a lowering. Each method builds one op, so code reads like its formula: an op of
 * StableHLO on tensors, and else one of arith, math or complex.
 */
public record Term(Builder builder, Value value) {
  /** The ops for scalars and vectors, by the names of StableHLO's. */
  private static final Map<String, String> CORE_NAMES =
      Map.ofEntries(
          Map.entry("add", "arith.addf"),
          Map.entry("subtract", "arith.subf"),
          Map.entry("multiply", "arith.mulf"),
          Map.entry("divide", "arith.divf"),
          Map.entry("negate", "arith.negf"),
          Map.entry("and", "arith.andi"),
          Map.entry("or", "arith.ori"),
          Map.entry("sqrt", "math.sqrt"),
          Map.entry("exponential", "math.exp"),
          Map.entry("sine", "math.sin"),
          Map.entry("cosine", "math.cos"),
          Map.entry("real", "complex.re"),
          Map.entry("imag", "complex.im"),
          Map.entry("complex", "complex.create"));

  public ShapedType type() {
    return (ShapedType) value.type();
  }

  public ElementType element() {
    return type().element();
  }

  /** This value, under the name that the formula knows it by. */
  public Term called(String name) {
    value.suggest(name);
    return this;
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
    return re.builder.op(re.opName("complex"), re.type().with(re.element().complex()), re, im);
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

  /** A binary op such as {@code add}, in its broadcasting form if it has one. */
  Term broadcasting(String name, Term right) {
    return isTensor()
        ? builder.op("chlo.broadcast_" + name, broadcastWith(right), this, right)
        : same(name, this, right);
  }

  /** The same for a comparison, EQ or NE. */
  Term broadcastingEquality(String direction, Term right) {
    Type truths = broadcastWith(right).with(ElementType.BOOL);
    if (isTensor()) {
      return builder.op(
          "chlo.broadcast_compare", truths, direction("chlo", direction), this, right);
    }
    int predicate = Predicates.OF_FLOATS.indexOf(direction.equals("EQ") ? "oeq" : "une");
    return builder.op(
        "arith.cmpf",
        truths,
        Map.of(Predicates.ATTRIBUTE, Attribute.integer(predicate)),
        this,
        right);
  }

  private ShapedType broadcastWith(Term right) {
    return type().with(type().shape().broadcast(right.type().shape()).orElseThrow());
  }

  private boolean isTensor() {
    return type().container() == ShapedType.Container.TENSOR;
  }

  private String opName(String name) {
    String found = isTensor() ? "stablehlo." + name : CORE_NAMES.get(name);
    if (found == null) {
      throw new Lowering.Declined("it has no " + name + " of " + type());
    }
    return found;
  }

  private static Map<String, Attribute> direction(String dialect, String direction) {
    String key = "comparison_direction";
    return Map.of(key, Attribute.enumCase(dialect, key, direction));
  }

  private Term compare(String direction, Term right) {
    Map<String, Attribute> attributes = direction("stablehlo", direction);
    return builder.op("stablehlo.compare", type().with(ElementType.BOOL), attributes, this, right);
  }

  /** An op whose result has the type of its last operand. */
  static Term same(String name, Term... operands) {
    Term last = operands[operands.length - 1];
    return last.builder.op(last.opName(name), last.type(), operands);
  }

  private static Term part(String name, Term x) {
    return x.builder.op(x.opName(name), x.type().with(x.element().part()), x);
  }
}
