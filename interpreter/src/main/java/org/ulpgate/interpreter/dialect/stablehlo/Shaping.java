package org.ulpgate.interpreter.dialect.stablehlo;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.ulpgate.interpreter.dialect.Domain;
import org.ulpgate.interpreter.dialect.Element;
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
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.ir.View;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.text.Format;
import org.ulpgate.interpreter.text.OpReader;
import org.ulpgate.interpreter.text.Syntax;

/** Constants, and the ops that give elements a new shape. */
public final class Shaping {
  private static final String BROADCAST = "broadcast_dimensions";
  private static final String IOTA = "iota_dimension";

  /** A quantised constant has a type apart from its value's, and so the generic form's syntax. */
  private static final Syntax CONSTANT =
      new Syntax() {
        private final Format usual = new Format("attr-dict value:any :value");

        @Override
        public void parse(OpReader reader) {
          if (reader.in().peek() == '(') {
            reader.generic();
          } else {
            usual.parse(reader);
          }
        }

        @Override
        public Optional<String> print(Op op, Function<Value, String> names) {
          return usual.print(op, names);
        }
      };

  private Shaping() {}

  static List<OpDefinition> ops() {
    String broadcastFormat = "%* , dims = broadcast_dimensions:ints attr-dict :functional";
    return List.of(
        constant("stablehlo.constant"),
        OpDefinition.of(
            "stablehlo.iota",
            "dim = iota_dimension:int attr-dict :result",
            t -> iotaType(t, staticResult(t, 0)),
            e -> iota(e, e.resultShape())),
        OpDefinition.of(
            "stablehlo.dynamic_iota",
            "% , dim = iota_dimension:int attr-dict :functional",
            t -> iotaType(t, dynamicResult(t, 1)),
            e -> iota(e, e.extents(0))),
        OpDefinition.of(
            "stablehlo.broadcast_in_dim",
            broadcastFormat,
            t -> broadcastType(t, staticResult(t, 1)),
            e -> broadcast(e, e.resultShape())),
        OpDefinition.of(
            "stablehlo.dynamic_broadcast_in_dim",
            broadcastFormat,
            Shaping::dynamicBroadcastType,
            e -> broadcast(e, e.extents(1))),
        OpDefinition.of(
            "stablehlo.broadcast",
            "% , sizes = broadcast_sizes:ints attr-dict :functional",
            Shaping::prefixType,
            e -> e.view(View.trailing(e.shape(0), e.resultShape()))),
        OpDefinition.of(
            "stablehlo.reshape",
            StableHlo.FUNCTIONAL,
            t -> reshapeType(t, staticResult(t, 1)),
            e -> reshape(e, e.resultShape())),
        OpDefinition.of(
            "stablehlo.dynamic_reshape",
            StableHlo.FUNCTIONAL,
            t -> reshapeType(t, dynamicResult(t, 2)),
            e -> reshape(e, e.extents(1))),
        OpDefinition.of(
            "stablehlo.transpose",
            "% , dims = permutation:ints attr-dict :functional",
            Shaping::transposeType,
            e -> e.view(View.transposed(e.shape(0), e.op().integers("permutation")))),
        OpDefinition.of(
            "stablehlo.reverse",
            "% , dims = dimensions:ints attr-dict :same",
            Shaping::reverseType,
            Shaping::reverse),
        OpDefinition.of(
            "stablehlo.get_dimension_size",
            "% , dim = dimension:int attr-dict :functional",
            Shaping::sizeType,
            Shaping::size));
  }

  /** An op whose result is its attribute {@code value}. */
  public static OpDefinition constant(String name) {
    return OpDefinition.of(
        name, CONSTANT, Shaping::constantType, e -> List.of(e.op().tensor("value")));
  }

  private static List<Type> constantType(Typing typing) {
    staticResult(typing, 0);
    return typing.op().attribute("value") instanceof Attribute.Opaque
        ? List.of(typing.op().resultType())
        : List.of(typing.op().tensor("value").type());
  }

  private static Shape staticResult(Typing typing, int operands) {
    typing.requireOperands(operands);
    Shape shape = typing.op().resultType().shape();
    typing.op().require(shape.isStatic(), "needs a result of static shape, not ", shape);
    return shape;
  }

  /** The last operand lists the result's extents. */
  private static Shape dynamicResult(Typing typing, int operands) {
    typing.requireOperands(operands);
    return typing.merge(typing.extents(operands - 1), typing.op().resultType().shape());
  }

  private static List<Type> iotaType(Typing typing, Shape shape) {
    Typing.dimension(typing.op(), IOTA, shape);
    Domain.NUMBER.require(typing.op(), typing.op().resultType().element());
    return List.of(ShapedType.tensor(shape, typing.op().resultType().element()));
  }

  private static List<Datum> iota(Execution execution, Shape shape) {
    int dimension = Typing.dimension(execution.op(), IOTA, shape);
    ElementType element = execution.op().resultType().element();
    Element index = Element.input(ElementType.I64);
    Kernel convert = Kernel.of(index.parts(), Conversions.convert(index, element).parts());
    Tensor line = execution.allocate(element, Shape.of(shape.extent(dimension)));
    for (int i = 0; i < line.count(); i++) {
      line.set(i, convert.evaluate(i), 0);
    }
    return List.of(
        execution.view(line, View.broadcast(line.shape(), shape, new long[] {dimension})));
  }

  private static List<Type> broadcastType(Typing typing, Shape result) {
    broadcastDimensions(typing.op(), typing.tensor(0).shape(), result);
    return typing.like(result);
  }

  private static List<Type> dynamicBroadcastType(Typing typing) {
    Op op = typing.op();
    List<Type> result = broadcastType(typing, dynamicResult(typing, 2));
    Set<Long> known = new HashSet<>();
    for (String list : List.of("known_expanding_dimensions", "known_nonexpanding_dimensions")) {
      for (long d :
          op.has(list) ? Typing.dimensions(op, list, typing.tensor(0).shape()) : new long[0]) {
        op.require(known.add(d), "has dimension ", d, " as both expanding and not");
      }
    }
    return result;
  }

  private static List<Datum> broadcast(Execution execution, Shape result) {
    Shape source = execution.shape(0);
    return execution.view(
        View.broadcast(source, result, broadcastDimensions(execution.op(), source, result)));
  }

  private static long[] broadcastDimensions(Op op, Shape source, Shape result) {
    long[] dimensions = Typing.dimensions(op, BROADCAST, result);
    boolean fits = !source.isRanked() || source.rank() == dimensions.length;
    for (int d = 0; fits && result.isRanked() && d < source.rank(); d++) {
      long extent = source.extent(d);
      fits = extent == 1 || Shape.compatible(extent, result.extent((int) dimensions[d]));
    }
    if (!fits) {
      throw op.error(
          "cannot broadcast " + source + " to " + result + " along " + Arrays.toString(dimensions));
    }
    return dimensions;
  }

  private static List<Type> prefixType(Typing typing) {
    Shape source = typing.onlyTensor().shape();
    long[] sizes = typing.op().integers("broadcast_sizes");
    long[] extents = Arrays.copyOf(sizes, sizes.length + source.rank());
    System.arraycopy(source.extents(), 0, extents, sizes.length, source.rank());
    for (long size : sizes) {
      typing.op().require(size >= 0, "is given the extent ", size);
    }
    return typing.like(source.isRanked() ? Shape.of(extents) : source);
  }

  private static List<Type> reshapeType(Typing typing, Shape result) {
    requireSameCount(typing.op(), typing.tensor(0).shape(), result);
    return typing.like(result);
  }

  private static List<Datum> reshape(Execution execution, Shape result) {
    requireSameCount(execution.op(), execution.shape(0), result);
    return execution.view(View.of(result));
  }

  private static void requireSameCount(Op op, Shape source, Shape result) {
    boolean fits = !source.isStatic() || !result.isStatic() || source.count() == result.count();
    op.require(fits, "cannot turn ", source, " into ", result);
  }

  private static List<Type> transposeType(Typing typing) {
    typing.requireOperands(1);
    Shape source = typing.ranked(0, typing.op().integers("permutation").length);
    return typing.like(
        View.transposed(source, Typing.dimensions(typing.op(), "permutation", source)).shape());
  }

  private static List<Type> reverseType(Typing typing) {
    Typing.dimensions(typing.op(), "dimensions", typing.onlyTensor().shape());
    return typing.operands();
  }

  private static List<Datum> reverse(Execution execution) {
    Shape shape = execution.shape(0);
    long[] corner = new long[shape.rank()];
    long[] steps = new long[shape.rank()];
    Arrays.fill(steps, 1);
    for (long dimension : execution.op().integers("dimensions")) {
      corner[(int) dimension] = shape.extent((int) dimension) - 1;
      steps[(int) dimension] = -1;
    }
    return execution.view(View.box(shape, shape, corner, steps));
  }

  private static List<Type> sizeType(Typing typing) {
    Typing.dimension(typing.op(), "dimension", typing.onlyTensor().shape());
    return List.of(ShapedType.tensor(Shape.SCALAR, ElementType.I32));
  }

  private static List<Datum> size(Execution execution) {
    long extent = execution.shape(0).extent((int) execution.op().integer("dimension"));
    return List.of(Tensor.scalar(ElementType.I32, extent));
  }
}
