package org.ulpgate.interpreter.dialect.stablehlo;

import static org.ulpgate.interpreter.dialect.stablehlo.Dimensions.join;
import static org.ulpgate.interpreter.dialect.stablehlo.Dimensions.list;
import static org.ulpgate.interpreter.dialect.stablehlo.Dimensions.onceRanked;
import static org.ulpgate.interpreter.dialect.stablehlo.Dimensions.pick;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.dialect.Domain;
import org.ulpgate.interpreter.dialect.Execution;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.Typing;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.View;
import org.ulpgate.interpreter.text.Cursor;
import org.ulpgate.interpreter.text.Format;
import org.ulpgate.interpreter.text.OpReader;
import org.ulpgate.interpreter.text.TypeStyle;

/** A convolution at given shapes: a product of the kernel and the windows of the padded input. */
final class Convolution {
  private static final String NUMBERS = "dimension_numbers";
  private static final String REVERSAL = "window_reversal";
  private static final Map<String, String> WINDOW_ATTRIBUTES =
      Map.of(
          "stride", "window_strides",
          "pad", "padding",
          "lhs_dilate", "lhs_dilation",
          "rhs_dilate", "rhs_dilation",
          "reverse", REVERSAL);

  /** Of the input, the kernel and the output, whose two letters come before the spatial ones. */
  private static final List<String> LETTERS = List.of("bf", "oi", "bf");

  private static final List<String> FIELDS =
      List.of(
          "input_batch_dimension",
          "input_feature_dimension",
          "input_spatial_dimensions",
          "kernel_output_feature_dimension",
          "kernel_input_feature_dimension",
          "kernel_spatial_dimensions",
          "output_batch_dimension",
          "output_feature_dimension",
          "output_spatial_dimensions");

  private final List<long[]> layouts;
  private final long[] input;
  private final long[] kernel;
  private final long featureGroups;
  private final long batchGroups;
  private final Window window;
  private final Tensor reversed;

  private Convolution(Op op, Shape lhs, Shape rhs, @Nullable Tensor padding) {
    int rank = lhs.rank();
    op.require(rank >= 2 && rank == rhs.rank(), "cannot convolve ", lhs, " with ", rhs);
    layouts = layouts(op);
    for (long[] layout : layouts) {
      op.require(Dimensions.others(op, rank, layout).length == 0, "must name every dimension");
    }
    input = pick(lhs.extents(), layouts.get(0));
    kernel = pick(rhs.extents(), layouts.get(1));
    featureGroups = op.integer("feature_group_count");
    batchGroups = op.integer("batch_group_count");
    op.require(Math.min(featureGroups, batchGroups) == 1, "needs one of its group counts to be 1");
    op.require(
        divides(batchGroups, input[0])
            && divides(featureGroups, input[1])
            && divides(featureGroups * batchGroups, kernel[0])
            && Shape.compatible(share(input[1], featureGroups), kernel[1]),
        "cannot convolve ",
        lhs,
        " with ",
        rhs,
        " in these groups");
    window = Window.of(op, spatial(kernel), padding, "lhs_dilation", "rhs_dilation");
    reversed =
        op.has(REVERSAL)
            ? op.tensor(REVERSAL)
            : Tensor.allocate(ElementType.BOOL, Shape.of(rank - 2));
    op.require(reversed.count() == rank - 2, "needs ", rank - 2, " booleans as ", REVERSAL);
  }

  static List<OpDefinition> ops() {
    return List.of(op("convolution", 2), op("dynamic_conv", 3));
  }

  private static OpDefinition op(String name, int operands) {
    return OpDefinition.of(
        "stablehlo." + name,
        Convolution::parse,
        onceRanked(typing -> type(typing, operands)),
        Convolution::run);
  }

  /** {@code (%x, %k) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [2]}}. */
  private static void parse(OpReader reader) {
    Cursor in = reader.in();
    new Format("%* dim_numbers =").parse(reader);
    StringBuilder numbers = new StringBuilder("#" + reader.dialect() + ".conv<");
    for (String separator : List.of("x", "->")) {
      numbers.append(in.bracketed('[')).append(separator);
      in.expect(separator);
    }
    reader.put(NUMBERS, new Attribute.Opaque(numbers + in.bracketed('[') + ">"));
    new Format(", window = {").parse(reader);
    for (boolean first = true; in.hasItem(first, "}"); first = false) {
      int start = in.mark();
      String name = WINDOW_ATTRIBUTES.get(in.identifier());
      if (name == null) {
        throw in.error(start, "expected stride, pad, lhs_dilate, rhs_dilate or reverse");
      }
      in.expect("=");
      reader.put(name, parseList(name, in));
    }
    reader.attributes();
    TypeStyle.FUNCTIONAL.parse(reader);
  }

  private static Attribute parseList(String name, Cursor in) {
    if (!name.equals("padding") && !name.equals(REVERSAL)) {
      return Attribute.integers(in.integers());
    }
    long[] numbers = {};
    int count = 0;
    in.expect("[");
    for (; in.hasItem(count == 0, "]"); count++) {
      int start = in.mark();
      long[] item =
          name.equals(REVERSAL)
              ? list(in.accept("true") ? 1 : in.accept("false") ? 0 : in.natural())
              : in.integers();
      if (!name.equals(REVERSAL) && item.length != 2) {
        throw in.error(start, "expected a low and a high padding");
      }
      numbers = join(numbers, item);
    }
    if (name.equals(REVERSAL)) {
      return new Attribute.Array(Tensor.of(ElementType.BOOL, Shape.of(count), numbers));
    }
    Tensor pairs = Tensor.of(ElementType.I64, Shape.of(count, 2), numbers);
    return new Attribute.Dense(pairs.type(), pairs.compacted());
  }

  private static List<long[]> layouts(Op op) {
    String text = Fields.inside(op, NUMBERS).replaceAll("\\s", "");
    List<long[]> layouts = new ArrayList<>();
    if (text.startsWith("raw")) {
      Fields fields = new Fields(op, NUMBERS, FIELDS);
      for (int i = 0; i < FIELDS.size(); i += 3) {
        long[] named = list(fields.number(FIELDS.get(i)), fields.number(FIELDS.get(i + 1)));
        layouts.add(join(named, fields.list(FIELDS.get(i + 2))));
      }
      return layouts;
    }
    op.require(text.matches("\\[[\\w,]*]x\\[[\\w,]*]->\\[[\\w,]*]"), "cannot read '", NUMBERS, "'");
    for (String list : text.substring(1, text.length() - 1).split("]x\\[|]->\\[", -1)) {
      List<String> labels = List.of(list.split(",", -1));
      String letters = LETTERS.get(layouts.size());
      long[] layout = new long[labels.size()];
      for (int d = 0; d < layout.length; d++) {
        String label = d < 2 ? letters.substring(d, d + 1) : Integer.toString(d - 2);
        layout[d] = labels.indexOf(label);
        op.require(layout[d] >= 0, "misses ", label, " in [", list, "]");
      }
      layouts.add(layout);
    }
    return layouts;
  }

  private static boolean divides(long groups, long extent) {
    return extent == Shape.DYNAMIC || extent % groups == 0;
  }

  private static long share(long extent, long groups) {
    return extent == Shape.DYNAMIC ? extent : extent / groups;
  }

  private static long[] spatial(long[] values) {
    return Arrays.copyOfRange(values, 2, values.length);
  }

  /** The result's extents: batch, features, and then the spatial ones. */
  private long[] output() {
    return join(list(share(input[0], batchGroups), kernel[0]), window.places(spatial(input)));
  }

  private static List<Type> type(Typing typing, int operands) {
    Op op = typing.op();
    typing.requireOperands(operands);
    Products.requirePrecision(op);
    Convolution convolution =
        new Convolution(op, typing.tensor(0).shape(), typing.tensor(1).shape(), Window.padding(op));
    long[] output = convolution.output();
    if (operands == 3) {
      Domain.INTEGER.require(op, typing.tensor(2).element());
      Arrays.fill(output, 2, output.length, Shape.DYNAMIC);
    }
    return List.of(
        op.resultType().with(Shape.of(Dimensions.place(output, convolution.layouts.get(2)))));
  }

  private static List<Datum> run(Execution execution) {
    Op op = execution.op();
    if (Products.hasMixedTypes(op)) {
      return Products.inResultType(execution);
    }
    Tensor padding = op.operands().size() == 3 ? execution.tensor(2) : Window.padding(op);
    Convolution convolution = new Convolution(op, execution.shape(0), execution.shape(1), padding);
    Shape output = Shape.of(convolution.output());
    Datum sums =
        output.count() == 0
            ? execution.allocate(op.resultType().element(), output)
            : convolution.sums(execution, output);
    long[] inOrder = View.trailingDimensions(output.rank(), output.rank());
    long[] order = Dimensions.place(inOrder, convolution.layouts.get(2));
    return List.of(execution.view(sums, View.transposed(output, order)));
  }

  /** The loops: batch, group, feature in the group, place; then, summed, window and feature. */
  private Datum sums(Execution execution, Shape output) {
    ElementType type = execution.op().resultType().element();
    Datum ordered =
        execution.view(execution.operand(0), View.transposed(execution.shape(0), layouts.get(0)));
    Datum padded = Slicing.pad(execution, type, ordered, Tensor.number(type, 0), window.asPad(2));
    long[] in = padded.shape().strides();
    long[] weights = pick(execution.shape(1).strides(), layouts.get(1));
    long groups = featureGroups * batchGroups;
    long batch = output.extent(0);
    long features = kernel[0] / groups;
    int rank = window.sizes().length;
    Shape loops =
        Shape.of(
            join(
                list(batch, groups, features),
                spatial(output.extents()),
                window.sizes(),
                list(kernel[1])));
    long[] steps = window.steps(spatial(in));
    long start = 0;
    for (int d = 0; d < rank; d++) {
      if (reversed.bits(0, d) != 0) {
        start += (window.sizes()[d] - 1) * steps[rank + d];
        steps[rank + d] *= -1;
      }
    }
    long nextGroup = batchGroups > 1 ? batch * in[0] : kernel[1] * in[1];
    long[] left = join(list(in[0], nextGroup, 0), steps, list(in[1]));
    long[] right =
        join(
            list(0, features * weights[0], weights[0]),
            new long[rank],
            spatial(weights),
            list(weights[1]));
    return Products.sum(
        execution, padded, new View(loops, start, left), new View(loops, 0, right), 3 + rank);
  }
}
