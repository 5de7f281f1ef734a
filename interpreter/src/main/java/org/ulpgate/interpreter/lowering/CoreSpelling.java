package org.ulpgate.interpreter.lowering;

import static org.ulpgate.interpreter.lowering.Term.select;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.ulpgate.interpreter.dialect.arith.Predicates;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;

/**
 * StableHLO takes only tensors, so what a formula builds on scalars and vectors is spelled again in
 * arith, math and complex. So is what it builds for an op of math. Integers are signed.
 */
final class CoreSpelling {
  private CoreSpelling() {}

  /** Whether the lowering of an op is to have no StableHLO even on tensors. */
  static boolean isKeptBy(Op source) {
    return source.name().startsWith("math.") && source.resultType().shape().isStatic();
  }

  static boolean isDue(Op built, boolean onTensors) {
    return (built.name().startsWith("stablehlo.") || built.name().equals("chlo.constant_like"))
        && (onTensors || built.resultType().container() != ShapedType.Container.TENSOR);
  }

  static Term of(Op op, Builder builder, List<Term> operands) {
    Term x = operands.get(0);
    Term[] all = operands.toArray(new Term[0]);
    String name = op.name().substring(op.name().indexOf('.') + 1);
    ShapedType type = op.resultType();
    return switch (name) {
      case "constant_like" -> constant(builder, type, op.tensor("value"));
      case "compare" -> compare(op.keyword("comparison_direction"), x, operands.get(1));
      case "clamp" -> Term.min(Term.max(x, operands.get(1)), operands.get(2));
      case "not" -> x.xor(x.likeBits(-1));
      case "sign" -> select(x.gt(0), x.like(1), select(x.lt(0), x.like(-1), x));
      case "reduce_precision" -> roundFraction(x, (int) op.integer("mantissa_bits"));
      case "convert" -> builder.op(cast(x.element(), type.element()), type, x);
      case "negate" -> x.element().isFloat() ? builder.op("arith.negf", type, x) : x.like(0).sub(x);
      default -> builder.op(counterpart(name, x.element().isFloat()), type, all);
    };
  }

  private static String counterpart(String name, boolean floats) {
    return switch (name) {
      case "add", "subtract", "multiply" -> "arith." + name.substring(0, 3) + (floats ? "f" : "i");
      case "divide", "remainder" -> "arith." + name.substring(0, 3) + (floats ? "f" : "si");
      case "minimum", "maximum" -> "arith." + (floats ? name + "f" : name.substring(0, 3) + "si");
      case "and", "or", "xor" -> "arith." + name + "i";
      case "shift_left" -> "arith.shli";
      case "shift_right_arithmetic" -> "arith.shrsi";
      case "shift_right_logical" -> "arith.shrui";
      case "select" -> "arith.select";
      case "bitcast_convert" -> "arith.bitcast";
      case "abs" -> floats ? "math.absf" : "math.absi";
      case "exponential" -> "math.exp";
      case "exponential_minus_one" -> "math.expm1";
      case "log_plus_one" -> "math.log1p";
      case "sine", "cosine" -> "math." + name.substring(0, 3);
      case "power" -> "math.powf";
      case "round_nearest_even" -> "math.roundeven";
      case "is_finite" -> "math.isfinite";
      case "real", "imag" -> "complex." + name.substring(0, 2);
      case "complex" -> "complex.create";
      default -> "math." + name;
    };
  }

  private static String cast(ElementType from, ElementType to) {
    boolean widens = to.width() > from.width();
    if (from.isFloat()) {
      return !to.isFloat() ? "arith.fptosi" : widens ? "arith.extf" : "arith.truncf";
    }
    String sign = from.isBool() ? "u" : "s";
    return "arith." + (to.isFloat() ? sign + "itofp" : widens ? "ext" + sign + "i" : "trunci");
  }

  private static Term constant(Builder builder, ShapedType type, Tensor scalar) {
    Attribute value =
        type.container() == ShapedType.Container.NONE
            ? new Attribute.Scalar(scalar)
            : new Attribute.Dense(type, scalar.reshaped(type.shape()));
    return builder.op("arith.constant", type, Map.of("value", value));
  }

  private static Term compare(String direction, Term a, Term b) {
    String relation = direction.toLowerCase(Locale.ROOT);
    boolean floats = a.element().isFloat();
    boolean equality = relation.equals("eq") || relation.equals("ne");
    int predicate =
        floats
            ? Predicates.OF_FLOATS.indexOf((relation.equals("ne") ? "u" : "o") + relation)
            : Predicates.OF_INTEGERS.indexOf((equality ? "" : "s") + relation);
    Map<String, Attribute> stated = Map.of(Predicates.ATTRIBUTE, Attribute.integer(predicate));
    return a.builder()
        .op(floats ? "arith.cmpf" : "arith.cmpi", a.type().with(ElementType.BOOL), stated, a, b);
  }

  /** To nearest even, by a carry into the bits that are kept. */
  private static Term roundFraction(Term x, int kept) {
    int dropped = x.format().fractionBits() - kept;
    Term bits = x.bits();
    Term lastKept = bits.shiftRightUnsigned(dropped).and(bits.like(1));
    Term biased = bits.add(bits.likeBits((1L << (dropped - 1)) - 1)).add(lastKept);
    return select(x.isNaN(), x, biased.and(bits.likeBits(-1L << dropped)).bitcast(x.element()));
  }
}
