package org.ulpgate.interpreter.dialect.stablehlo;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ulpgate.interpreter.dialect.Decomposition;
import org.ulpgate.interpreter.dialect.Execution;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.Typing;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.text.Format;
import org.ulpgate.interpreter.text.Syntax;

/** Sorting, which is always stable. */
public final class Sorting {
  private static final String DIMENSION = "dimension";

  private Sorting() {}

  static List<OpDefinition> ops() {
    return List.of(
        OpDefinition.of(
            "stablehlo.sort",
            Syntax.GENERIC,
            Dimensions.onceRanked(Sorting::sortType),
            Sorting::sort));
  }

  public static OpDefinition topK() {
    return OpDefinition.of(
        "chlo.top_k",
        reader -> new Format("( % , k = k:int ) attr-dict :arrow").parse(reader),
        Dimensions.onceRanked(Sorting::topType),
        execution -> execution.decompose(ops -> top(ops, execution)));
  }

  private static int dimension(Op op, int rank) {
    long stated = op.has(DIMENSION) ? op.integer(DIMENSION) : -1;
    op.require(stated >= -rank && stated < rank, "names dimension ", stated, " of ", rank);
    return Math.floorMod(stated, rank);
  }

  private static List<Type> sortType(Typing typing) {
    dimension(typing.op(), typing.tensor(0).shape().rank());
    typing.commonShape(Set.of());
    List<Type> pairs = new ArrayList<>();
    for (int i = 0; i < 2 * typing.operands().size(); i++) {
      pairs.add(typing.tensor(i / 2).with(Shape.SCALAR));
    }
    typing.requireRegion(pairs, List.of(Control.PREDICATE));
    return typing.operands();
  }

  private static List<Datum> sort(Execution execution) {
    Op op = execution.op();
    Shape shape = execution.shape(0);
    int dimension = dimension(op, shape.rank());
    List<Tensor> inputs = execution.operands().stream().map(execution::handles).toList();
    Predicate<long[]> comparator = execution.predicate(op.regions().get(0));
    long[] pairs = new long[2 * Tensor.partCount(inputs)];
    Order order =
        (a, b) -> {
          for (int i = 0, next = 0; i < inputs.size(); i++) {
            next = inputs.get(i).get(b, pairs, inputs.get(i).get(a, pairs, next));
          }
          return comparator.test(pairs);
        };
    int[] lines = Reductions.keptFirst(shape, new long[] {dimension}).positions();
    int[] sorted = lines.clone();
    int[] spare = new int[lines.length];
    for (int start = 0, length = (int) shape.extent(dimension);
        start < lines.length;
        start += length) {
      mergeSort(sorted, spare, start, start + length, order);
    }
    for (int i = 0; i < lines.length; i++) {
      spare[lines[i]] = sorted[i];
    }
    List<Datum> results = new ArrayList<>();
    for (Tensor input : inputs) {
      ElementType type = Decomposition.type(op.results().get(results.size())).element();
      Tensor moved = Indexing.take(input, spare, execution.allocateHandles(type, shape));
      results.add(execution.fromHandles(type, moved));
    }
    return results;
  }

  private interface Order {
    boolean less(int a, int b);
  }

  /** The JDK's sort throws on a comparator that is no order, as {@code <} is not with NaN. */
  private static void mergeSort(int[] items, int[] spare, int from, int to, Order order) {
    if (to - from < 2) {
      return;
    }
    int middle = (from + to) >>> 1;
    mergeSort(items, spare, from, middle, order);
    mergeSort(items, spare, middle, to, order);
    System.arraycopy(items, from, spare, from, middle - from);
    for (int a = from, b = middle, next = from; a < middle; next++) {
      items[next] = b < to && order.less(items[b], spare[a]) ? items[b++] : spare[a++];
    }
  }

  private static List<Type> topType(Typing typing) {
    Op op = typing.op();
    ShapedType operand = typing.onlyTensor();
    op.require(!operand.element().isComplex(), "cannot rank complex numbers");
    int last = dimension(op, operand.shape().rank());
    long extent = operand.shape().extent(last);
    long k = op.integer("k");
    op.require(
        k >= 0 && (extent == Shape.DYNAMIC || k <= extent), "cannot take ", k, " of ", extent);
    ShapedType values = operand.with(operand.shape().with(last, k));
    return List.of(values, values.with(ElementType.I32));
  }

  /** Floats rank in IEEE 754's total order, and among equals the first wins. */
  private static List<Value> top(Decomposition ops, Execution execution) {
    ShapedType type = Decomposition.type(ops.argument(0));
    ShapedType indices = type.with(ElementType.I32);
    int rank = type.shape().rank();
    Map<String, Attribute> greater =
        Map.of(
            "comparison_direction",
            new Attribute.Text("GT"),
            "compare_type",
            new Attribute.Text(type.element().isFloat() ? "TOTALORDER" : "NOTYPE"));
    Region comparator =
        Decomposition.region(
            execution.op().location(),
            Stream.of(type, type, indices, indices).map(t -> t.with(Shape.SCALAR)).toList(),
            b ->
                List.of(b.op("compare", Control.PREDICATE, greater, b.argument(0), b.argument(1))));
    Value iota = ops.op("iota", indices, Map.of("iota_dimension", Attribute.integer(rank - 1)));
    Shape kept = execution.resultShape();
    Map<String, Attribute> box =
        Map.of(
            "start_indices", Attribute.integers(new long[rank]),
            "limit_indices", Attribute.integers(kept.extents()),
            "strides", Attribute.integers(Dimensions.filled(rank, 1)));
    return ops
        .add(
            "stablehlo.sort",
            List.of(ops.argument(0), iota),
            List.of(type, indices),
            Map.of(),
            List.of(comparator))
        .stream()
        .map(sorted -> ops.op("slice", Decomposition.type(sorted).with(kept), box, sorted))
        .toList();
  }
}
