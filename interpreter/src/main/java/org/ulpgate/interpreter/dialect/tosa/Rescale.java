package org.ulpgate.interpreter.dialect.tosa;

import static org.ulpgate.interpreter.kernel.ScalarType.I64;

import java.util.ArrayList;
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
import org.ulpgate.interpreter.ir.View;
import org.ulpgate.interpreter.kernel.Conditions;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.ScalarType;

/**
 * {@code clamp(scale(x - input_zp) + output_zp)}. The multiplier, the shift and the zero points are
 * operands, or attributes as they were before TOSA 1.0.
 */
final class Rescale {
  private static final List<String> PARAMETERS =
      List.of("multiplier", "shift", "input_zp", "output_zp");
  private static final int PER_CHANNEL_PARAMETERS = 2;
  private static final int ACCUMULATOR_WIDTH = 48;
  private static final Elementwise FORMULA =
      new Elementwise(5, Domain.INTEGER, Elementwise.Exactness.EXACT, Rescale::rescale);

  static final OpDefinition OP =
      OpDefinition.of("tosa.rescale", Tosa.FUNCTIONAL, Rescale::type, Rescale::run);

  private Rescale() {}

  private static boolean hasAttributes(Op op) {
    return op.operands().size() == 1;
  }

  private static List<Type> type(Typing typing) {
    Op op = typing.op();
    typing.requireOperands(hasAttributes(op) ? 1 : FORMULA.arity());
    ShapedType input = typing.tensor(0);
    ElementType output = op.resultType().element();
    Domain.INTEGER.require(op, input.element());
    Domain.INTEGER.require(op, output);
    int widest = Tosa.isSet(op, "scale32") ? Integer.SIZE : ACCUMULATOR_WIDTH;
    op.require(input.element().width() <= widest, "takes at most ", widest, " bits at this scale");
    op.require(output.width() <= Integer.SIZE, "gives at most 32 bits");
    op.require(widest == Integer.SIZE || !Scaling.roundsTwice(op), "needs scale32 to round twice");
    List<Element> elements = new ArrayList<>(List.of(Element.input(input.element())));
    for (int i = 0; i < PARAMETERS.size(); i++) {
      ShapedType parameter = hasAttributes(op) ? attribute(op, i).type() : typing.tensor(i + 1);
      Domain.INTEGER.require(op, parameter.element());
      typing.merge(parameter.shape(), Shape.of(isPerChannel(op, i) ? channels(op, input) : 1));
      elements.add(Element.input(parameter.element()));
    }
    return List.of(input.with(FORMULA.apply(op, elements).get(0).type()));
  }

  private static boolean isPerChannel(Op op, int parameter) {
    return parameter < PER_CHANNEL_PARAMETERS && Tosa.isSet(op, "per_channel");
  }

  private static long channels(Op op, ShapedType input) {
    Shape shape = input.shape();
    op.require(!shape.isScalar(), "needs a dimension of channels");
    return shape.isRanked() ? shape.extent(shape.rank() - 1) : Shape.DYNAMIC;
  }

  /** A parameter as a list, from a number, an array or a sequence of numbers. */
  private static Tensor attribute(Op op, int parameter) {
    String name = PARAMETERS.get(parameter);
    long[] values;
    if (op.attribute(name) instanceof Attribute.Sequence sequence) {
      values = new long[sequence.items().size()];
      for (int i = 0; i < values.length; i++) {
        if (!(sequence.items().get(i) instanceof Attribute.Scalar item)) {
          throw op.error("needs integers as '" + name + "'");
        }
        values[i] = item.value().integer(0);
      }
    } else {
      values = op.integers(name);
    }
    return Tensor.of(ElementType.I32, Shape.of(values.length), values).compacted();
  }

  private static List<Datum> run(Execution execution) {
    Op op = execution.op();
    Shape shape = execution.resultShape();
    List<Datum> operands = new ArrayList<>(List.of(execution.operand(0)));
    for (int i = 0; i < PARAMETERS.size(); i++) {
      Datum parameter = hasAttributes(op) ? attribute(op, i) : execution.operand(i + 1);
      View view =
          isPerChannel(op, i) ? View.trailing(parameter.shape(), shape) : View.repeating(shape);
      operands.add(execution.view(parameter, view));
    }
    return execution.map(FORMULA, operands);
  }

  private static List<Element> rescale(Op op, List<Element> x) {
    ElementType from = x.get(0).type();
    ElementType to = op.resultType().element();
    boolean fromUnsigned = from.isUnsigned() || Tosa.isSet(op, "input_unsigned");
    boolean toUnsigned = to.isUnsigned() || Tosa.isSet(op, "output_unsigned");
    op.require(x.get(1).type().width() <= Integer.SIZE, "needs a multiplier of at most 32 bits");
    Expr inputZero = extend(x.get(3).value(), fromUnsigned);
    Expr outputZero = extend(x.get(4).value(), toUnsigned);
    Expr centred = extend(x.get(0).value(), fromUnsigned).sub(inputZero);
    int width = Tosa.isSet(op, "scale32") ? Integer.SIZE : ACCUMULATOR_WIDTH;
    Expr value = centred.resize(ScalarType.integer(width));
    Element scaled =
        Scaling.apply(value, x.get(1).value(), x.get(2).value(), Scaling.roundsTwice(op));
    Expr sum = Scaling.signed(scaled.value()).add(outputZero);
    long greatest = toUnsigned ? to.scalar().mask() : to.scalar().mask() >>> 1;
    Expr clamped = sum.max(sum.likeBits(toUnsigned ? 0 : ~greatest)).min(sum.likeBits(greatest));
    return List.of(
        Element.of(to, clamped.resize(to.scalar()))
            .undefinedIf(scaled.undefined())
            .undefinedIf(Scaling.signed(value).ne(centred))
            .undefinedIf(Scaling.exceedsI32(sum))
            .undefinedIf(isForbidden(inputZero, from, fromUnsigned))
            .undefinedIf(isForbidden(outputZero, to, toUnsigned)));
  }

  private static Expr extend(Expr x, boolean unsigned) {
    return unsigned ? x.resize(I64) : Scaling.signed(x);
  }

  /** Only 8-bit types have any zero point; unsigned 16-bit ones may have theirs in the middle. */
  private static Expr isForbidden(Expr zeroPoint, ElementType type, boolean unsigned) {
    if (type.width() <= Byte.SIZE) {
      return Conditions.NEVER;
    }
    Expr nonZero = zeroPoint.ne(zeroPoint.like(0));
    return unsigned && type.width() == Short.SIZE
        ? nonZero.and(zeroPoint.ne(zeroPoint.like(0x1p15)))
        : nonZero;
  }
}
