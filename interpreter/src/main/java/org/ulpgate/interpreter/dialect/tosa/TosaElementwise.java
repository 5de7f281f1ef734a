package org.ulpgate.interpreter.dialect.tosa;

import static org.ulpgate.interpreter.dialect.Elementwise.Exactness.EXACT;
import static org.ulpgate.interpreter.kernel.Expr.select;
import static org.ulpgate.interpreter.kernel.ScalarType.I32;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import org.ulpgate.interpreter.dialect.Domain;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.dialect.Execution;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.Typing;
import org.ulpgate.interpreter.dialect.stablehlo.StableHlo;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.View;
import org.ulpgate.interpreter.kernel.Conditions;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.oracle.RealFunction;

/** The table of TOSA's elementwise ops, as its specification 1.0 defines them. */
public final class TosaElementwise {
  private static final int SMALL_TABLE = 256;
  private static final int INTERPOLATED_TABLE = 513;

  public static final List<OpDefinition> OPS =
      List.of(
          op("exp", Elementwise.function(RealFunction.EXP)),
          op("log", Elementwise.function(RealFunction.LOG)),
          op("sin", Elementwise.function(RealFunction.SIN)),
          op("cos", Elementwise.function(RealFunction.COS)),
          op("tanh", Elementwise.function(RealFunction.TANH)),
          op("erf", Elementwise.function(RealFunction.ERF)),
          op("rsqrt", Elementwise.function(RealFunction.RSQRT)),
          op("sigmoid", StableHlo.formula("logistic").on(Domain.FLOAT)),
          op("pow", Elementwise.function(RealFunction.POW).with(TosaElementwise::power)),
          op("ceil", Elementwise.primitive(1, Domain.FLOAT, Primitive.CEIL)),
          op("floor", Elementwise.primitive(1, Domain.FLOAT, Primitive.FLOOR)),
          op("clz", Elementwise.primitive(1, Domain.INTEGER, Primitive.LEADING_ZEROS)),
          op("bitwise_and", Elementwise.primitive(2, Domain.INTEGER, Primitive.AND)),
          op("bitwise_or", Elementwise.primitive(2, Domain.INTEGER, Primitive.OR)),
          op("bitwise_xor", Elementwise.primitive(2, Domain.INTEGER, Primitive.XOR)),
          op("logical_and", Elementwise.primitive(2, Domain.BITS, Primitive.AND)),
          op("logical_or", Elementwise.primitive(2, Domain.BITS, Primitive.OR)),
          op("logical_xor", Elementwise.primitive(2, Domain.BITS, Primitive.XOR)),
          op("select", Elementwise.SELECT),
          op("bitwise_not", 1, Domain.INTEGER, (op, x) -> x[0].map(Expr::not)),
          op("logical_not", 1, Domain.BITS, (op, x) -> x[0].map(Expr::not)),
          op("identity", 1, Domain.ANY, (op, x) -> x[0].map(part -> part)),
          op("reciprocal", 1, Domain.FLOAT, (op, x) -> x[0].map(v -> v.like(1).div(v))),
          op("abs", 1, Domain.NUMBER, (op, x) -> checked(x[0], x[0], (a, b) -> a.abs())),
          op("add", 2, Domain.NUMBER, (op, x) -> checked(x[0], x[1], Expr::add)),
          op("sub", 2, Domain.NUMBER, (op, x) -> checked(x[0], x[1], Expr::sub)),
          op("intdiv", 2, Domain.INTEGER, (op, x) -> divide(x[0], x[1])).alias("tosa.int_div"),
          op("equal", 2, Domain.ANY, (op, x) -> Element.bool(x[0].eq(x[1]))),
          op("greater", 2, Domain.NUMBER, (op, x) -> Element.bool(x[0].value().gt(x[1].value()))),
          op(
              "greater_equal",
              2,
              Domain.NUMBER,
              (op, x) -> Element.bool(x[0].value().ge(x[1].value()))),
          op("maximum", 2, Domain.NUMBER, (op, x) -> extreme(op, x[0], x[1], Expr::max)),
          op("minimum", 2, Domain.NUMBER, (op, x) -> extreme(op, x[0], x[1], Expr::min)),
          op("clamp", 1, Domain.NUMBER, (op, x) -> clamp(op, x[0])),
          op("logical_left_shift", 2, Domain.INTEGER, (op, x) -> shift(x, Primitive.SHIFT_LEFT)),
          op(
              "logical_right_shift",
              2,
              Domain.INTEGER,
              (op, x) -> shift(x, Primitive.SHIFT_RIGHT_UNSIGNED)),
          op("arithmetic_right_shift", 2, Domain.INTEGER, TosaElementwise::shiftAndRound),
          op("mul", 3, Domain.NUMBER, TosaElementwise::multiply),
          op("negate", 3, Domain.NUMBER, TosaElementwise::negate),
          op("cast", 1, Domain.ANY, (op, x) -> cast(x[0], op.resultType().element())),
          OpDefinition.of(
              "tosa.table", Tosa.FUNCTIONAL, TosaElementwise::tableType, TosaElementwise::table));

  private TosaElementwise() {}

  private static OpDefinition op(
      String name, int arity, Domain domain, BiFunction<Op, Element[], Element> f) {
    Elementwise.Recipe recipe = (op, x) -> List.of(f.apply(op, x.toArray(new Element[0])));
    return op(name, new Elementwise(arity, domain, EXACT, recipe));
  }

  /** An extent of 1 broadcasts. So does a shift or a zero point, which is a list of one. */
  private static OpDefinition op(String name, Elementwise formula) {
    int tensors = name.equals("negate") ? 1 : name.equals("mul") ? 2 : formula.arity();
    return OpDefinition.of(
        "tosa." + name,
        Tosa.FUNCTIONAL,
        typing -> type(typing, formula, tensors),
        execution -> {
          Shape shape = execution.resultShape();
          List<Datum> operands = new ArrayList<>();
          for (Datum operand : execution.operands()) {
            View view =
                operands.size() < tensors
                    ? View.trailing(operand.shape(), shape)
                    : View.repeating(shape);
            operands.add(execution.view(operand, view));
          }
          return execution.map(formula, operands);
        });
  }

  private static List<Type> type(Typing typing, Elementwise formula, int tensors) {
    Op op = typing.op();
    if (op.operands().size() == tensors && tensors < formula.arity()) {
      throw op.unsupported("in its form from before TOSA 1.0");
    }
    typing.requireOperands(formula.arity());
    ElementType element = typing.tensor(tensors - 1).element();
    Shape shape = Shape.SCALAR;
    for (int i = 0; i < formula.arity(); i++) {
      ShapedType operand = typing.tensor(i);
      op.require(!operand.element().isComplex(), "takes no complex numbers");
      if (operand.element().kind() == ElementType.Kind.UNSIGNED) {
        throw op.unsupported("on " + operand.element());
      }
      boolean isCondition = tensors == 3 && i == 0;
      boolean isShift = tensors == 2 && i == 2;
      op.require(
          isCondition || operand.element().equals(isShift ? ElementType.integer(8) : element),
          "cannot take ",
          operand);
      Optional<Shape> joined = i < tensors ? shape.broadcast(operand.shape()) : Optional.of(shape);
      op.require(joined.isPresent(), "cannot broadcast ", operand, " to shape ", shape);
      shape = joined.get();
    }
    return formula.results(typing, element, shape);
  }

  /** Integer arithmetic must not overflow. */
  private static Element checked(Element a, Element b, BinaryOperator<Expr> f) {
    Element result = a.zip(b, f);
    return a.type().isFloat() || a.type().width() == Long.SIZE
        ? result
        : result.undefinedIf(f.apply(a.widened(), b.widened()).ne(result.widened()));
  }

  private static Element divide(Element a, Element b) {
    return checked(a, b, Expr::div).undefinedIf(b.value().eq(b.value().like(0)));
  }

  private static List<Element> power(Op op, List<Element> x) {
    Expr base = x.get(0).value();
    Expr exponent = x.get(1).value();
    Expr zero = base.like(0);
    Expr allowed = base.gt(zero).or(base.eq(zero).and(exponent.gt(zero)));
    return List.of(
        Elementwise.call(RealFunction.POW, x)
            .undefinedIf(allowed.and(base.isFinite()).and(exponent.isFinite()).not()));
  }

  private static Element extreme(Op op, Element first, Element second, BinaryOperator<Expr> f) {
    Expr a = first.value();
    Expr b = second.value();
    if (!first.type().isFloat()) {
      return first.zip(second, f);
    }
    boolean ignoresNaN = op.has("nan_mode") && op.keyword("nan_mode").equals("IGNORE");
    Expr value = f.apply(a, b);
    return first
        .with(ignoresNaN ? select(a.isNaN(), b, select(b.isNaN(), a, value)) : value)
        .openIf(Element.Freedom.ZERO_SIGN, a.eq(b).and(a.asInteger().ne(b.asInteger())));
  }

  private static Element clamp(Op op, Element x) {
    Element raised = extreme(op, x, bound(op, "min_val", x), Expr::max);
    return extreme(op, raised, bound(op, "max_val", x), Expr::min)
        .openIf(Element.Freedom.ZERO_SIGN, raised.where(Element.Freedom.ZERO_SIGN));
  }

  private static Element bound(Op op, String name, Element like) {
    Tensor value = op.tensor(name);
    op.require(value.element().equals(like.type()), "needs ", like.type(), " as '", name, "'");
    return Element.constant(value);
  }

  private static Element shift(Element[] x, Primitive shift) {
    Expr amount = x[1].value();
    return x[0].with(x[0].value().apply(shift, amount))
        .undefinedIf(amount.like(amount.type().width() - 1).ltUnsigned(amount));
  }

  private static Element shiftAndRound(Op op, Element[] x) {
    Element shifted = shift(x, Primitive.SHIFT_RIGHT_SIGNED);
    Expr amount = x[1].value();
    Expr one = amount.like(1);
    Expr lastOut = x[0].value().apply(Primitive.SHIFT_RIGHT_SIGNED, amount.sub(one)).and(one);
    Expr up = select(amount.gt(amount.like(0)), lastOut, amount.like(0));
    return Tosa.isSet(op, "round")
        ? shifted.map(value -> value.add(up)).undefinedIf(shifted.undefined())
        : shifted;
  }

  private static Element multiply(Op op, Element[] x) {
    ElementType to = op.resultType().element();
    Expr shift = x[2].widened();
    Expr shifts = shift.ne(shift.like(0));
    if (x[0].type().isFloat()) {
      return x[0].zip(x[1], Expr::mul).undefinedIf(shifts);
    }
    Domain.INTEGER.require(op, to);
    Expr product = x[0].widened().mul(x[1].widened());
    // Halving last keeps the sum within 64 bits.
    Expr one = shift.like(1);
    Expr rounded =
        product.apply(Primitive.SHIFT_RIGHT_SIGNED, shift.sub(one)).add(one).shiftRightSigned(1);
    Expr refused =
        x[0].type().width() == Integer.SIZE
            ? shift.like(Long.SIZE - 1).ltUnsigned(shift).or(Scaling.exceedsI32(rounded))
            : Expr.bool(true);
    return Element.of(to, select(shifts, rounded, product).resize(to.scalar()))
        .undefinedIf(shifts.and(refused));
  }

  /** Only i8 may have zero points. */
  private static Element negate(Op op, Element[] x) {
    Expr zero = x[0].value().like(0);
    Expr offset = x[1].value().ne(zero).or(x[2].value().ne(zero));
    if (x[0].type().isFloat() || x[0].type().width() >= Integer.SIZE) {
      return checked(x[0], x[0], (a, b) -> a.neg()).undefinedIf(offset);
    }
    Expr sum = x[1].widened().sub(x[0].widened()).add(x[2].widened());
    long greatest = zero.type().mask() >>> 1;
    return x[0].with(
            sum.max(sum.likeBits(~greatest)).min(sum.likeBits(greatest)).resize(zero.type()))
        .undefinedIf(x[0].type().width() == Byte.SIZE ? Conditions.NEVER : offset);
  }

  /** A float rounds to nearest even and saturates; a NaN may give any integer. */
  private static Element cast(Element x, ElementType to) {
    Expr value = x.value();
    ScalarType type = to.scalar();
    if (to.isBool()) {
      return Element.bool(value.ne(value.like(0)));
    }
    if (!x.type().isFloat()) {
      Expr wide = x.widened();
      return Element.of(
          to, to.isFloat() ? wide.to(Primitive.FROM_SIGNED, type) : wide.resize(type));
    }
    Primitive truncate = to.isUnsigned() ? Primitive.TO_UNSIGNED : Primitive.TO_SIGNED;
    return to.isFloat()
        ? Element.of(to, value.convert(type))
        : Element.of(to, value.apply(Primitive.ROUND_EVEN).to(truncate, type))
            .unspecifiedIf(value.isNaN());
  }

  private static List<Type> tableType(Typing typing) {
    typing.requireOperands(2);
    ElementType element = typing.commonElement(0);
    boolean small = element.equals(ElementType.integer(8));
    typing.op().require(small || element.equals(ElementType.integer(16)), "takes i8 or i16");
    typing.merge(typing.tensor(1).shape(), Shape.of(small ? SMALL_TABLE : INTERPOLATED_TABLE));
    return List.of(typing.tensor(0).with(small ? element : ElementType.I32));
  }

  private static List<Datum> table(Execution execution) {
    long[] table = execution.tensor(1).integers();
    Elementwise formula = Elementwise.unary(Domain.INTEGER, EXACT, x -> lookUp(table, x));
    return execution.map(formula, List.of(execution.operand(0)));
  }

  /** The upper nine bits of an i16 pick an entry, and the lower seven interpolate to the next. */
  private static Element lookUp(long[] table, Element x) {
    Expr biased = x.value().xor(x.value().likeBits(1L << (x.type().width() - 1))).resize(I32);
    if (table.length == SMALL_TABLE) {
      return x.with(entry(table, 0, SMALL_TABLE, biased).resize(x.value().type()));
    }
    Expr index = biased.shiftRightUnsigned(7);
    Expr base = entry(table, 0, INTERPOLATED_TABLE - 1, index);
    Expr slope = entry(table, 1, INTERPOLATED_TABLE - 1, index).sub(base);
    return Element.of(ElementType.I32, base.shiftLeft(7).add(slope.mul(biased.and(base.like(127)))))
        .undefinedIf(
            slope.lt(slope.like(Short.MIN_VALUE)).or(slope.gt(slope.like(Short.MAX_VALUE))));
  }

  /** One of so many entries, a power of two, by the low bits of an index. */
  private static Expr entry(long[] table, int first, int count, Expr index) {
    int half = count / 2;
    return count == 1
        ? index.likeBits(table[first])
        : select(
            index.and(index.like(half)).eq(index.like(0)),
            entry(table, first, half, index),
            entry(table, first + half, half, index));
  }
}
