package org.ulpgate.interpreter.stage;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.stage.Graph.Node;

/** A value in a symbolic run. All are immutable. */
sealed interface Val {
  /**
   * A scalar that fits a kernel's lane.
   *
   * @param position where the node's inputs stand for the arguments' elements at one position, that
   *     position in row-major order; else one of the constants below
   */
  record Cell(Node node, int position) implements Val {
    /** It depends on no tensor's elements, or each of those has an input of its own. */
    static final int ANYWHERE = -1;

    /** It depends on elements at different positions, so its node is meaningless. */
    static final int MIXED = -2;

    /** It stands for each element of a grid at once. */
    static final int EVERY = -3;

    ElementType type() {
      return node.type;
    }

    boolean isKnown() {
      return node.known != null;
    }

    /** The value of a known integer. */
    long signed() {
      return type().scalar().signed(Objects.requireNonNull(node.known)[0]);
    }
  }

  /** An integer of over 64 bits, as limbs of i64, the lowest first. Spare bits are zero. */
  record Wide(int width, List<Val> limbs) implements Val {}

  /** A tensor, a vector, an array or a struct, in row-major order. */
  record Grid(Shape shape, List<Val> items) implements Val, Datum {
    static Grid of(List<Val> items) {
      return new Grid(Shape.of(items.size()), items);
    }

    /** A grid that one value describes whatever its size: a constant, or a cell at EVERY. */
    static Grid uniform(Shape shape, Val each) {
      return new Grid(
          shape,
          shape.isScalar() ? List.of(each) : new Uniform(each, Math.toIntExact(shape.count())));
    }

    /** The one value that describes it, if it is uniform. */
    @Nullable Val each() {
      return items instanceof Uniform uniform
          ? uniform.each
          : shape.isScalar() ? items.get(0) : null;
    }

    private static final class Uniform extends AbstractList<Val> {
      final Val each;
      final int size;

      Uniform(Val each, int size) {
        this.each = each;
        this.size = size;
      }

      @Override
      public Val get(int index) {
        Objects.checkIndex(index, size);
        return each instanceof Cell cell && cell.position == Cell.EVERY
            ? new Cell(cell.node, index)
            : each;
      }

      @Override
      public int size() {
        return size;
      }
    }
  }

  /**
   * The byte {@code offset + index * scale} of a buffer. There is an index only if it is unknown.
   */
  record Pointer(Memory.Buffer buffer, long offset, @Nullable Val index, long scale)
      implements Val {
    Pointer plus(long bytes) {
      return new Pointer(buffer, offset + bytes, index, scale);
    }
  }

  /** The offset and the strides count elements. */
  record MemRef(Val base, Val offset, Shape shape, List<Long> strides, Layout element)
      implements Val {
    static MemRef rowMajor(Val base, Val offset, Shape shape, Layout element) {
      return new MemRef(
          base, offset, shape, Arrays.stream(shape.strides()).boxed().toList(), element);
    }
  }

  /** One of two values that no select can join, such as pointers to different buffers. */
  record Either(Val condition, Val whenTrue, Val whenFalse) implements Val {}
}
