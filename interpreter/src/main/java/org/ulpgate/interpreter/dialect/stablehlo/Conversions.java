package org.ulpgate.interpreter.dialect.stablehlo;

import static org.ulpgate.interpreter.dialect.Elementwise.Exactness.EXACT;
import static org.ulpgate.interpreter.kernel.Expr.select;

import java.util.Arrays;
import java.util.List;
import org.ulpgate.interpreter.dialect.Domain;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.dialect.Execution;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.Typing;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.text.Cursor;
import org.ulpgate.interpreter.text.OpReader;
import org.ulpgate.interpreter.text.TypeStyle;
import org.ulpgate.numerics.format.FloatFormat;

/** The ops that change an element's type or precision. */
final class Conversions {
  private static final Elementwise SAME_WIDTH_BITCAST =
      new Elementwise(1, Domain.ANY, EXACT, Conversions::sameWidthBitcast);

  private Conversions() {}

  static List<OpDefinition> ops() {
    Elementwise convert =
        new Elementwise(
            1, Domain.ANY, EXACT, (op, x) -> List.of(convert(x.get(0), op.resultType().element())));
    Elementwise reduce = new Elementwise(1, Domain.FLOAT, EXACT, Conversions::reducePrecision);
    return List.of(
        OpDefinition.of("stablehlo.convert", StableHlo.SAME, convert, convert),
        OpDefinition.of("stablehlo.reduce_precision", Conversions::parsePrecision, reduce, reduce),
        OpDefinition.of(
            "stablehlo.bitcast_convert",
            StableHlo.FUNCTIONAL,
            Conversions::bitcastType,
            Conversions::bitcast));
  }

  /**
   * A complex number loses its imaginary part. A float that no integer of the type holds has an
   * unspecified result; a run saturates, and gives 0 for NaN.
   */
  static Element convert(Element x, ElementType to) {
    Expr real = convert(x.value(), x.type().part(), to.part());
    if (x.type().scalar().isFloat() && !to.scalar().isFloat() && !to.isBool()) {
      return Element.of(to, real).unspecifiedIf(x.value().fits(to.width(), !to.isUnsigned()).not());
    }
    if (!to.isComplex()) {
      return Element.of(to, real);
    }
    return Element.of(to, real, x.isComplex() ? x.imaginary().convert(to.scalar()) : real.like(0));
  }

  private static Expr convert(Expr x, ElementType from, ElementType to) {
    ScalarType target = to.scalar();
    if (from.equals(to)) {
      return x;
    }
    if (to.isBool()) {
      return from.isFloat() && !from.format().isSigned() ? Expr.bool(true) : x.ne(x.like(0));
    }
    if (from.isFloat()) {
      return to.isFloat()
          ? x.convert(target)
          : x.to(to.isUnsigned() ? Primitive.TO_UNSIGNED : Primitive.TO_SIGNED, target);
    }
    if (to.isFloat()) {
      return x.to(from.isUnsigned() ? Primitive.FROM_UNSIGNED : Primitive.FROM_SIGNED, target);
    }
    return from.isUnsigned() || target.width() <= from.width()
        ? x.resize(target)
        : x.to(Primitive.RESIZE_SIGNED, target);
  }

  /** {@code %x, format = e5m10 : type}. */
  private static void parsePrecision(OpReader reader) {
    Cursor in = reader.in();
    reader.operands();
    in.expect(",");
    in.expect("format");
    in.expect("=");
    int start = in.mark();
    String format = in.identifier();
    if (!format.matches("e[0-9]{1,9}m[0-9]{1,9}")) {
      throw in.error(start, "expected a format such as e5m10");
    }
    int split = format.indexOf('m');
    reader.put("exponent_bits", i32(format.substring(1, split)));
    reader.put("mantissa_bits", i32(format.substring(split + 1)));
    reader.attributes();
    TypeStyle.SAME.parse(reader);
  }

  private static Attribute i32(String digits) {
    return new Attribute.Scalar(Tensor.scalar(ElementType.I32, Long.parseLong(digits)));
  }

  /** Rounds the fraction to nearest even, then sends what is out of range to infinity or zero. */
  private static List<Element> reducePrecision(Op op, List<Element> operands) {
    long exponentBits = op.integer("exponent_bits");
    long fractionBits = op.integer("mantissa_bits");
    op.require(exponentBits >= 1 && fractionBits >= 0, "needs at least e1m0");
    Element operand = operands.get(0);
    FloatFormat own = operand.type().format();
    Expr x = operand.value();
    // Rounding up may carry into an infinity, so a format without one is widened first.
    Expr result = own.isIeee() ? x : x.convert(ScalarType.F64);
    if (fractionBits < own.fractionBits()) {
      result = roundFraction(result, result.type().format().fractionBits() - (int) fractionBits);
    }
    if (exponentBits < own.exponentBits()) {
      int bias = (1 << (exponentBits - 1)) - 1;
      Expr size = result.abs();
      Expr infinity = size.like(Double.POSITIVE_INFINITY);
      Expr kept = select(size.lt(size.like(Math.scalb(1.0, 1 - bias))), size.like(0), size);
      result =
          select(size.ge(size.like(Math.scalb(1.0, bias + 1))), infinity, kept).copySign(result);
    }
    // With no fraction there is no NaN, and StableHLO's interpreter gives infinity for it.
    Expr nan = fractionBits == 0 && own.isIeee() ? x.like(Double.POSITIVE_INFINITY) : x;
    return List.of(operand.with(select(x.isNaN(), nan, result.convert(x.type()))));
  }

  private static Expr roundFraction(Expr x, int dropped) {
    Expr bits = x.asInteger();
    Expr lastKept = bits.shiftRightUnsigned(dropped).and(bits.likeBits(1));
    Expr biased = bits.add(bits.likeBits((1L << (dropped - 1)) - 1)).add(lastKept);
    return biased.and(bits.likeBits(-1L << dropped)).bitcast(x.type());
  }

  /** Elements of different widths trade a last dimension. */
  private static List<Type> bitcastType(Typing typing) {
    Op op = typing.op();
    ShapedType operand = typing.onlyTensor();
    ElementType from = operand.element();
    ElementType to = op.resultType().element();
    int ratio = Math.max(from.width(), to.width()) / Math.min(from.width(), to.width());
    boolean divides = from.width() % to.width() == 0 || to.width() % from.width() == 0;
    op.require(divides && from.isComplex() == to.isComplex(), "cannot turn ", from, " into ", to);
    Shape shape = operand.shape();
    if (shape.isRanked() && from.width() > to.width()) {
      shape = Shape.of(Arrays.copyOf(shape.extents(), shape.rank() + 1)).with(shape.rank(), ratio);
    } else if (shape.isRanked() && from.width() < to.width()) {
      boolean fits = shape.rank() > 0 && Shape.compatible(shape.extent(shape.rank() - 1), ratio);
      op.require(fits, "needs a last dimension of ", ratio, ", not ", shape);
      shape = Shape.of(Arrays.copyOf(shape.extents(), shape.rank() - 1));
    }
    return List.of(ShapedType.tensor(shape, to));
  }

  private static List<Element> sameWidthBitcast(Op op, List<Element> operands) {
    ElementType to = op.resultType().element();
    return List.of(
        Element.ofParts(to, part -> operands.get(0).parts().get(part).bitcast(to.scalar())));
  }

  /** The narrower elements are the pieces of the wider one, lowest bits first. */
  private static List<Datum> bitcast(Execution execution) {
    if (execution.shape(0).equals(execution.resultShape())) {
      return SAME_WIDTH_BITCAST.run(execution);
    }
    Tensor source = execution.tensor(0);
    ElementType to = execution.op().resultType().element();
    Tensor result = execution.allocate(to, execution.resultShape());
    int fromWidth = source.element().scalar().width();
    int toWidth = to.scalar().width();
    int step = Math.min(fromWidth, toWidth);
    int parts = to.partCount();
    for (long bit = 0; bit < (long) result.count() * to.width(); bit += step) {
      long read = bit / fromWidth;
      long written = bit / toWidth;
      long piece = source.bits((int) (read % parts), (int) (read / parts)) >>> (bit % fromWidth);
      Column column = result.part((int) (written % parts));
      int at = (int) (written / parts);
      column.set(at, (column.get(at) | (piece << (bit % toWidth))) & to.scalar().mask());
    }
    return List.of(result);
  }
}
