package org.ulpgate.interpreter.dialect.stablehlo;

import static org.ulpgate.interpreter.dialect.stablehlo.Dimensions.onceRanked;
import static org.ulpgate.interpreter.dialect.stablehlo.Dimensions.others;
import static org.ulpgate.interpreter.dialect.stablehlo.Dimensions.pick;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.dialect.Domain;
import org.ulpgate.interpreter.dialect.Execution;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.Typing;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.text.Syntax;

/**
 * Gather and scatter. Each pairs the elements of some slices (its result, or its updates) with
 * those of an operand, where a tensor of indices says that the slices start.
 */
final class Indexing {
  private static final List<String> GATHER =
      List.of(
          "offset_dims",
          "collapsed_slice_dims",
          "operand_batching_dims",
          "start_indices_batching_dims",
          "start_index_map",
          "index_vector_dim");
  private static final List<String> SCATTER =
      List.of(
          "update_window_dims",
          "inserted_window_dims",
          "input_batching_dims",
          "scatter_indices_batching_dims",
          "scatter_dims_to_operand_dims",
          "index_vector_dim");

  private final Shape operand;
  private final Shape indices;

  /** The dimensions of the slices that run within one slice, and those of the operand. */
  private final long[] within;

  private final long[] withinOperand;

  /** The dimensions of the slices that run from one slice to the next, and those of the indices. */
  private final long[] across;

  private final long[] acrossIndices;
  private final long[] operandBatch;
  private final long[] indicesBatch;
  private final long[] indexed;
  private final int vector;

  private Indexing(Op op, String attribute, List<String> names, Shape operand, Shape indices) {
    Fields fields = new Fields(op, attribute, names);
    this.operand = operand;
    this.indices = indices;
    within = fields.list(names.get(0));
    operandBatch = fields.list(names.get(2));
    indicesBatch = fields.list(names.get(3));
    indexed = fields.list(names.get(4));
    long stated = fields.number(names.get(5));
    op.require(stated >= 0 && stated <= indices.rank(), "has no index_vector_dim ", stated);
    vector = (int) stated;
    long[] explicit = vector < indices.rank() ? new long[] {vector} : new long[0];
    withinOperand = others(op, operand.rank(), fields.list(names.get(1)), operandBatch);
    acrossIndices = others(op, indices.rank(), explicit);
    across = others(op, within.length + acrossIndices.length, within);
    others(op, operand.rank(), indexed, operandBatch);
    others(op, indices.rank(), indicesBatch, explicit);
    op.require(
        within.length == withinOperand.length
            && Arrays.equals(within, Arrays.stream(within).sorted().toArray()),
        "needs ",
        withinOperand.length,
        " ascending ",
        names.get(0));
    long length = vector < indices.rank() ? indices.extent(vector) : 1;
    op.require(Shape.compatible(length, indexed.length), "needs ", length, " in ", names.get(4));
    Shape batch = Shape.of(pick(operand.extents(), operandBatch));
    op.require(
        batch.merge(Shape.of(pick(indices.extents(), indicesBatch))).isPresent(),
        "has batching dimensions that differ");
  }

  static List<OpDefinition> ops() {
    return List.of(
        op("gather", typing -> gatherType(typing, 2), Indexing::gather),
        op("dynamic_gather", typing -> gatherType(typing, 3), Indexing::gather),
        op("scatter", Indexing::scatterType, Indexing::scatter));
  }

  private static OpDefinition op(
      String name, OpDefinition.TypeRule rule, OpDefinition.Meaning meaning) {
    return OpDefinition.of("stablehlo." + name, Syntax.GENERIC, onceRanked(rule), meaning);
  }

  private static Indexing ofGather(Op op, Shape operand, Shape indices) {
    return new Indexing(op, "dimension_numbers", GATHER, operand, indices);
  }

  private static Indexing ofScatter(Op op, Shape operand, Shape indices) {
    return new Indexing(op, "scatter_dimension_numbers", SCATTER, operand, indices);
  }

  /** The shape of all slices together, given their extents along each dimension of the operand. */
  private Shape slices(Op op, long[] sizes) {
    op.require(sizes.length == operand.rank(), "needs a size for each dimension of ", operand);
    for (int d = 0; d < sizes.length; d++) {
      long most = Arrays.binarySearch(withinOperand, d) < 0 ? 1 : Long.MAX_VALUE;
      most = operand.extent(d) == Shape.DYNAMIC ? most : Math.min(most, operand.extent(d));
      op.require(sizes[d] <= most, "cannot fit slices of ", Shape.of(sizes), " in ", operand);
    }
    return Shape.of(
        Dimensions.place(
            Dimensions.join(pick(sizes, withinOperand), pick(indices.extents(), acrossIndices)),
            Dimensions.join(within, across)));
  }

  /**
   * The position in the operand of each element of the slices, or -1 if it lies outside.
   *
   * @param clampTo the sizes of a slice that is moved to fit, or null if none is moved
   */
  private int[] positions(Tensor starts, Shape slices, long @Nullable [] clampTo) {
    int[] positions = new int[(int) slices.count()];
    long[] extents = operand.extents();
    long[] strides = operand.strides();
    long[] indexStrides = indices.strides();
    long nextComponent = vector < indexStrides.length ? indexStrides[vector] : 0;
    long[] here = new long[slices.rank()];
    long[] inIndices = new long[indices.rank()];
    long[] inOperand = new long[extents.length];
    for (int i = 0; i < positions.length; i++) {
      long start = 0;
      for (int k = 0; k < across.length; k++) {
        inIndices[(int) acrossIndices[k]] = here[(int) across[k]];
        start += here[(int) across[k]] * indexStrides[(int) acrossIndices[k]];
      }
      Arrays.fill(inOperand, 0);
      for (int k = 0; k < indexed.length; k++) {
        int d = (int) indexed[k];
        long asked = starts.integer((int) (start + k * nextComponent));
        long last = extents[d] - (clampTo == null ? 0 : clampTo[d]);
        inOperand[d] = Math.min(clampTo == null ? asked : Math.max(0, asked), last);
      }
      for (int k = 0; k < operandBatch.length; k++) {
        inOperand[(int) operandBatch[k]] = inIndices[(int) indicesBatch[k]];
      }
      for (int k = 0; k < within.length; k++) {
        inOperand[(int) withinOperand[k]] += here[(int) within[k]];
      }
      long position = 0;
      for (int d = 0; d < extents.length && position >= 0; d++) {
        boolean inside = inOperand[d] >= 0 && inOperand[d] < extents[d];
        position = inside ? position + inOperand[d] * strides[d] : -1;
      }
      positions[i] = (int) position;
      for (int d = here.length - 1; d >= 0 && ++here[d] == slices.extent(d); d--) {
        here[d] = 0;
      }
    }
    return positions;
  }

  private static long[] sliceSizes(Op op) {
    long[] sizes = op.integers("slice_sizes");
    op.require(Arrays.stream(sizes).allMatch(size -> size >= 0), "has a negative slice size");
    return sizes;
  }

  private static List<Type> gatherType(Typing typing, int operands) {
    Op op = typing.op();
    typing.requireOperands(operands);
    Domain.INTEGER.require(op, typing.tensor(1).element());
    Shape operand = typing.tensor(0).shape();
    long[] sizes =
        operands == 2
            ? sliceSizes(op)
            : typing.merge(typing.extents(2), Shape.dynamic(operand.rank())).extents();
    return typing.like(ofGather(op, operand, typing.tensor(1).shape()).slices(op, sizes));
  }

  private static List<Datum> gather(Execution execution) {
    Op op = execution.op();
    long[] sizes = op.operands().size() == 2 ? sliceSizes(op) : execution.extents(2).extents();
    Indexing indexing = ofGather(op, execution.shape(0), execution.shape(1));
    Shape slices = indexing.slices(op, sizes);
    Tensor result = execution.allocateResult(slices);
    int[] positions = indexing.positions(execution.tensor(1), slices, sizes);
    op.require(Arrays.stream(positions).allMatch(at -> at >= 0), "reads from an empty slice");
    return execution.result(take(execution.handles(execution.operand(0)), positions, result));
  }

  /** Fills a new tensor with the elements of a source at some positions. */
  static Tensor take(Tensor source, int[] positions, Tensor result) {
    for (int part = 0; part < source.parts().size(); part++) {
      for (int i = 0; i < positions.length; i++) {
        result.part(part).set(i, source.bits(part, positions[i]));
      }
    }
    return result;
  }

  private static List<Type> scatterType(Typing typing) {
    Op op = typing.op();
    int count = Math.max(1, typing.operands().size() / 2);
    typing.requireOperands(2 * count + 1);
    Domain.INTEGER.require(op, typing.tensor(count).element());
    Shape operand = Shape.UNRANKED;
    Shape updates = Shape.UNRANKED;
    for (int i = 0; i < count; i++) {
      ShapedType update = typing.tensor(count + 1 + i);
      ElementType element = typing.tensor(i).element();
      op.require(update.element().equals(element), "mixes ", element, " and ", update.element());
      operand = typing.merge(operand, typing.tensor(i).shape());
      updates = typing.merge(updates, update.shape());
    }
    Indexing indexing = ofScatter(op, operand, typing.tensor(count).shape());
    typing.merge(updates, Shape.dynamic(indexing.within.length + indexing.across.length));
    long[] sizes = new long[operand.rank()];
    for (int k = 0; k < indexing.within.length; k++) {
      sizes[(int) indexing.withinOperand[k]] = updates.extent((int) indexing.within[k]);
    }
    typing.merge(updates, indexing.slices(op, sizes));
    return Reductions.combinerType(typing, count, operand);
  }

  private static List<Datum> scatter(Execution execution) {
    int count = execution.op().results().size();
    List<Datum> operands = execution.operands();
    int[] positions =
        ofScatter(execution.op(), execution.shape(0), execution.shape(count))
            .positions(execution.tensor(count), execution.shape(count + 1), null);
    return Reductions.update(
        execution,
        execution.op().regions().get(0),
        operands.subList(0, count),
        operands.subList(count + 1, operands.size()),
        positions);
  }
}
