package org.ulpgate.interpreter.dialect.stablehlo;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ulpgate.interpreter.dialect.Domain;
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
import org.ulpgate.interpreter.text.Cursor;
import org.ulpgate.interpreter.text.OpReader;
import org.ulpgate.interpreter.text.TypeStyle;

/** The ops that cut a box out of a tensor, or put one in. */
final class Slicing {
  private static final List<String> BOUNDS = List.of("start_indices", "limit_indices", "strides");
  private static final List<String> PADDING =
      List.of("edge_padding_low", "edge_padding_high", "interior_padding");

  private Slicing() {}

  static List<OpDefinition> ops() {
    return List.of(
        OpDefinition.of(
            "stablehlo.slice",
            Slicing::parseSlice,
            t -> staticType(t, 1, BOUNDS, Slicing::sliced),
            e -> slice(e, attributes(e.op(), BOUNDS))),
        OpDefinition.of(
            "stablehlo.real_dynamic_slice",
            StableHlo.FUNCTIONAL,
            t -> dynamicType(t, 1),
            e -> slice(e, operands(e, 1))),
        OpDefinition.of(
            "stablehlo.pad",
            "%* , low = edge_padding_low:ints , high = edge_padding_high:ints"
                + " , interior = interior_padding:ints attr-dict :functional",
            t -> staticType(t, 2, PADDING, Slicing::padded),
            e -> pad(e, attributes(e.op(), PADDING))),
        OpDefinition.of(
            "stablehlo.dynamic_pad",
            StableHlo.FUNCTIONAL,
            t -> dynamicType(t, 2),
            e -> pad(e, operands(e, 2))),
        OpDefinition.of(
                "stablehlo.dynamic_slice",
                "%* , sizes = slice_sizes:ints attr-dict :functional",
                Slicing::dynamicSliceType,
                e -> inClampedBox(e, 1, e.resultShape(), e::view))
            .alias("mhlo.dynamic-slice"),
        OpDefinition.of(
                "stablehlo.dynamic_update_slice",
                StableHlo.FUNCTIONAL,
                Slicing::updateType,
                e -> inClampedBox(e, 2, e.shape(1), box -> update(e, box)))
            .alias("mhlo.dynamic-update-slice"),
        OpDefinition.of(
            "stablehlo.concatenate",
            "%* , dim = dimension:int attr-dict :functional",
            Slicing::concatenateType,
            Slicing::concatenate));
  }

  /** {@code %x [0:4, 1:5:2] : type}. */
  private static void parseSlice(OpReader reader) {
    Cursor in = reader.in();
    reader.operand();
    List<List<Long>> bounds = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    in.expect("[");
    while (in.hasItem(bounds.get(0).isEmpty(), "]")) {
      bounds.get(0).add(in.integer());
      in.expect(":");
      bounds.get(1).add(in.integer());
      bounds.get(2).add(in.accept(":") ? in.integer() : 1);
    }
    for (int i = 0; i < BOUNDS.size(); i++) {
      reader.put(BOUNDS.get(i), Attribute.integers(Shape.toArray(bounds.get(i))));
    }
    reader.attributes();
    TypeStyle.FUNCTIONAL.parse(reader);
  }

  /** A result's extent from the operand's and three numbers, which it checks. */
  private interface Extent {
    long of(Op op, long extent, long first, long second, long third);
  }

  private static long sliced(Op op, long extent, long start, long limit, long stride) {
    boolean within = 0 <= start && start <= limit && (extent == Shape.DYNAMIC || limit <= extent);
    op.require(
        within && stride > 0, "cannot take ", start, ":", limit, ":", stride, " of ", extent);
    return -Math.floorDiv(start - limit, stride);
  }

  private static long padded(Op op, long extent, long low, long high, long interior) {
    for (long amount : new long[] {low, high, interior}) {
      op.require(amount == (int) amount, "cannot pad by ", amount);
    }
    op.require(interior >= 0, "has negative interior padding");
    if (extent == Shape.DYNAMIC) {
      return extent;
    }
    long gaps = Math.multiplyExact(Math.max(extent - 1, 0), interior);
    long padded = Math.addExact(Math.addExact(extent, gaps), low + high);
    op.require(padded >= 0, "removes more than the ", extent + gaps, " elements there are");
    return padded;
  }

  private static Shape resultShape(Op op, Shape source, long[][] lists, Extent rule) {
    long[] extents = source.extents();
    for (long[] list : lists) {
      op.require(list.length == extents.length, "needs one number for each dimension of ", source);
    }
    for (int d = 0; d < extents.length; d++) {
      extents[d] = rule.of(op, extents[d], lists[0][d], lists[1][d], lists[2][d]);
    }
    return Shape.of(extents);
  }

  private static long[][] attributes(Op op, List<String> names) {
    return names.stream().map(op::integers).toArray(long[][]::new);
  }

  private static long[][] operands(Execution execution, int first) {
    return IntStream.range(first, first + 3)
        .mapToObj(i -> execution.tensor(i).integers())
        .toArray(long[][]::new);
  }

  private static List<Type> staticType(Typing typing, int data, List<String> names, Extent rule) {
    typing.requireOperands(data);
    requireFillValue(typing, data);
    long[][] lists = attributes(typing.op(), names);
    return typing.like(resultShape(typing.op(), typing.ranked(0, lists[0].length), lists, rule));
  }

  private static List<Type> dynamicType(Typing typing, int data) {
    typing.requireOperands(data + 3);
    requireFillValue(typing, data);
    Shape result = Shape.UNRANKED;
    for (int i = data; i < data + 3; i++) {
      result = typing.merge(result, typing.extents(i));
    }
    typing.merge(result, typing.tensor(0).shape());
    return typing.like(result);
  }

  private static void requireFillValue(Typing typing, int data) {
    if (data == 2) {
      typing.requireCompatible("pads with", List.of(typing.operand(1)), typing.like(Shape.SCALAR));
    }
  }

  private static List<Datum> slice(Execution execution, long[][] bounds) {
    Shape source = execution.shape(0);
    Shape result = resultShape(execution.op(), source, bounds, Slicing::sliced);
    return execution.view(View.box(source, result, bounds[0], bounds[2]));
  }

  private static List<Datum> pad(Execution execution, long[][] padding) {
    ElementType type = execution.op().resultType().element();
    return List.of(pad(execution, type, execution.operand(0), execution.operand(1), padding));
  }

  /** Pads by low, high and interior amounts for each dimension. */
  static Datum pad(
      Execution execution, ElementType type, Datum source, Datum fill, long[][] padding) {
    return execution.fromHandles(
        type,
        pad(
            execution.op(),
            execution.handles(source),
            execution.handles(fill),
            padding,
            shape -> execution.allocateHandles(type, shape)));
  }

  static Tensor pad(
      Op op, Tensor source, Tensor fill, long[][] padding, Function<Shape, Tensor> allocate) {
    Shape shape = resultShape(op, source.shape(), padding, Slicing::padded);
    Tensor result = allocate.apply(shape);
    result.fill(View.of(shape), fill, View.repeating(shape));
    // Negative padding cuts elements off, so only a box of the source lands in the result.
    int rank = shape.rank();
    long[] first = new long[rank];
    long[] kept = new long[rank];
    long[] corner = new long[rank];
    long[] steps = new long[rank];
    for (int d = 0; d < rank; d++) {
      long low = padding[0][d];
      steps[d] = padding[2][d] + 1;
      first[d] = Math.max(0, -Math.floorDiv(low, steps[d]));
      long end =
          Math.min(source.shape().extent(d), -Math.floorDiv(low - shape.extent(d), steps[d]));
      kept[d] = Math.max(0, end - first[d]);
      corner[d] = low + first[d] * steps[d];
    }
    Shape box = Shape.of(kept);
    result.fill(View.box(shape, box, corner, steps), source, View.box(source.shape(), box, first));
    return result;
  }

  private static List<Type> dynamicSliceType(Typing typing) {
    long[] sizes = typing.op().integers("slice_sizes");
    for (long size : sizes) {
      typing.op().require(size >= 0, "is given the extent ", size);
    }
    requireBox(typing, 1, Shape.of(sizes));
    return typing.like(Shape.of(sizes));
  }

  private static List<Type> updateType(Typing typing) {
    ShapedType update = typing.tensor(1);
    typing.requireCompatible("inserts", List.of(update), typing.like(Shape.UNRANKED));
    requireBox(typing, 2, typing.ranked(1, typing.operands().size() - 2));
    return List.of(typing.operand(0));
  }

  /** The box fits the first operand, and the operands from one on are its corner. */
  private static void requireBox(Typing typing, int firstIndex, Shape box) {
    Shape whole = typing.ranked(0, box.rank());
    typing.requireOperands(firstIndex + box.rank());
    for (int d = 0; d < box.rank(); d++) {
      typing.scalar(firstIndex + d, Domain.INTEGER);
      typing.commonElement(firstIndex);
      boolean fits = whole.extent(d) == Shape.DYNAMIC || box.extent(d) <= whole.extent(d);
      typing.op().require(fits, "cannot fit ", box, " in ", whole);
    }
  }

  /** Acts on the box whose corner the operands from one on give, moved to lie within the first. */
  private static List<Datum> inClampedBox(
      Execution execution, int firstIndex, Shape box, Function<View, List<Datum>> action) {
    return inClampedBox(execution, firstIndex, box, action, new long[0]);
  }

  private static List<Datum> inClampedBox(
      Execution execution,
      int firstIndex,
      Shape box,
      Function<View, List<Datum>> action,
      long[] corner) {
    Shape whole = execution.shape(0);
    int d = corner.length;
    if (d == box.rank()) {
      return action.apply(View.box(whole, box, corner));
    }
    long last = whole.extent(d) - box.extent(d);
    return execution.choose(
        execution.operand(firstIndex + d),
        last,
        asked -> {
          long[] longer = Arrays.copyOf(corner, d + 1);
          longer[d] = Math.max(0, Math.min(asked, last));
          return inClampedBox(execution, firstIndex, box, action, longer);
        });
  }

  private static List<Datum> update(Execution execution, View box) {
    Tensor source = execution.handles(execution.operand(0));
    Tensor result = execution.allocateResult(source.shape());
    result.fill(View.of(source.shape()), source, View.of(source.shape()));
    result.fill(box, execution.handles(execution.operand(1)), View.of(box.shape()));
    return execution.result(result);
  }

  private static List<Type> concatenateType(Typing typing) {
    typing.commonElement(0);
    Shape others = Shape.UNRANKED;
    int dimension = 0;
    long total = 0;
    for (int i = 0; i < typing.operands().size(); i++) {
      Shape shape = typing.tensor(i).shape();
      dimension = Typing.dimension(typing.op(), "dimension", shape);
      long extent = shape.isRanked() ? shape.extent(dimension) : Shape.DYNAMIC;
      total =
          Math.min(total, extent) == Shape.DYNAMIC ? Shape.DYNAMIC : Math.addExact(total, extent);
      others =
          shape.isRanked() ? typing.merge(others, shape.with(dimension, Shape.DYNAMIC)) : others;
    }
    return typing.like(others.isRanked() ? others.with(dimension, total) : others);
  }

  private static List<Datum> concatenate(Execution execution) {
    Shape shape = execution.resultShape();
    Tensor result = execution.allocateResult(shape);
    int dimension = (int) execution.op().integer("dimension");
    long[] corner = new long[shape.rank()];
    for (Datum operand : execution.operands()) {
      Shape box = operand.shape();
      result.fill(View.box(shape, box, corner), execution.handles(operand), View.of(box));
      corner[dimension] += box.extent(dimension);
    }
    return execution.result(result);
  }
}
