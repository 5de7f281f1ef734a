package org.ulpgate.interpreter.lowering;

import java.util.Map;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.numerics.format.FloatFormat;

/**
 * A value in a lowering. Each method builds one op, so code reads like its formula: an op of
 * StableHLO on tensors, and else one of arith, math or complex.
 */
public record Term(Builder builder, Value value) {
  public ShapedType type() {
    return (ShapedType) value.type();
  }

  public ElementType element() {
    return type().element();
  }

  /** The float format of an element, or of its parts. */
  public FloatFormat format() {
    return element().format();
  }

  /** Of two tables or thresholds, the one for this value's format. */
  public <T> T pick(T forF32, T forF64) {
    return format() == FloatFormat.F64 ? forF64 : forF32;
  }

  /** This value, under the name that the formula knows it by. */
  public Term called(String name) {
    value.suggest(name);
    return this;
  }

  /** A constant of this value's type and shape. */
  public Term like(double number) {
    return like(Tensor.number(element(), number));
  }

  /** The same, by its bit pattern. */
  public Term likeBits(long bits) {
    return like(Tensor.scalar(element(), bits));
  }

  private Term like(Tensor scalar) {
    Map<String, Attribute> value = Map.of("value", new Attribute.Scalar(scalar));
    return builder.op("chlo.constant_like", type(), value, this);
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

  /**
   * This times a factor, plus an addend: {@code math.fma} if the target has it, and else two ops. A
   * formula must be right either way, since a compiler may fuse the two.
   */
  public Term mulAdd(Term factor, Term addend) {
    return builder.hasFma()
        ? builder.op("math.fma", type(), this, factor, addend)
        : mul(factor).add(addend);
  }

  public Term mulAdd(double factor, Term addend) {
    return mulAdd(like(factor), addend);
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

  public Term add(double right) {
    return add(like(right));
  }

  public Term sub(double right) {
    return sub(like(right));
  }

  public Term mul(double right) {
    return mul(like(right));
  }

  public Term div(double right) {
    return div(like(right));
  }

  public Term lt(double right) {
    return lt(like(right));
  }

  public Term le(double right) {
    return le(like(right));
  }

  public Term gt(double right) {
    return gt(like(right));
  }

  public Term ge(double right) {
    return ge(like(right));
  }

  public Term eq(double right) {
    return eq(like(right));
  }

  public Term ne(double right) {
    return ne(like(right));
  }

  public Term rem(Term right) {
    return same("remainder", this, right);
  }

  public Term and(Term right) {
    return same("and", this, right);
  }

  public Term or(Term right) {
    return same("or", this, right);
  }

  public Term xor(Term right) {
    return same("xor", this, right);
  }

  public Term not() {
    return same("not", this);
  }

  public Term shiftLeft(int places) {
    return same("shift_left", this, like(places));
  }

  public Term shiftRight(int places) {
    return same("shift_right_arithmetic", this, like(places));
  }

  public Term shiftRightUnsigned(int places) {
    return same("shift_right_logical", this, like(places));
  }

  public Term isNaN() {
    return ne(this);
  }

  public Term isFinite() {
    return builder.op("stablehlo.is_finite", type().with(ElementType.BOOL), this);
  }

  public Term bitcast(ElementType target) {
    return builder.op("stablehlo.bitcast_convert", type().with(target), this);
  }

  /** The bit pattern, as a signed integer of the same width. */
  public Term bits() {
    return bitcast(ElementType.integer(element().width()));
  }

  /** The nearest number of so many significant bits. Next to the largest float it is infinite. */
  public Term roundedTo(int precision) {
    Map<String, Attribute> target =
        Map.of("exponent_bits", i32(format().exponentBits()), "mantissa_bits", i32(precision - 1));
    return builder.op("stablehlo.reduce_precision", type(), target, this);
  }

  private static Attribute i32(int value) {
    return new Attribute.Scalar(Tensor.scalar(ElementType.I32, value));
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

  public static Term expm1(Term x) {
    return same("exponential_minus_one", x);
  }

  public static Term tan(Term x) {
    return same("tan", x);
  }

  public static Term floor(Term x) {
    return same("floor", x);
  }

  public static Term ceil(Term x) {
    return same("ceil", x);
  }

  public static Term roundEven(Term x) {
    return same("round_nearest_even", x);
  }

  public static Term pow(Term x, Term y) {
    return same("power", x, y);
  }

  public static Term min(Term x, Term y) {
    return same("minimum", x, y);
  }

  public static Term max(Term x, Term y) {
    return same("maximum", x, y);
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
    return isTensor()
        ? builder.op("chlo.broadcast_compare", truths, direction("chlo", direction), this, right)
        : compare(direction, right);
  }

  private ShapedType broadcastWith(Term right) {
    return type().with(type().shape().broadcast(right.type().shape()).orElseThrow());
  }

  private boolean isTensor() {
    return type().container() == ShapedType.Container.TENSOR;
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
    return last.builder.op("stablehlo." + name, last.type(), operands);
  }

  private static Term part(String name, Term x) {
    return x.builder.op("stablehlo." + name, x.type().with(x.element().part()), x);
  }
}
