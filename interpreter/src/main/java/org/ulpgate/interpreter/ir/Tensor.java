package org.ulpgate.interpreter.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.kernel.Column;

/**
 * Elements in row-major order, as one column of bit patterns for each part. A splat stores its one
 * value once. Only the maker of a tensor writes to its columns, and only before handing it on.
 */
public final class Tensor implements Datum {
  private static final int HASHED_ELEMENTS = 64;

  private final ElementType element;
  private final Shape shape;
  private final List<Column> parts;

  /** A tensor over columns that hold either every element or just one. */
  public Tensor(ElementType element, Shape shape, List<Column> parts) {
    this.element = element;
    this.shape = shape;
    this.parts = List.copyOf(parts);
  }

  /** A tensor of zero bits, to be filled. The caller has held its size against the limits. */
  public static Tensor allocate(ElementType element, Shape shape) {
    List<Column> parts = new ArrayList<>();
    for (int part = 0; part < element.partCount(); part++) {
      parts.add(new Column(element.scalar(), Math.toIntExact(shape.count())));
    }
    return new Tensor(element, shape, parts);
  }

  /** A tensor from the bit patterns of its elements in turn, real part first. */
  public static Tensor of(ElementType element, Shape shape, long... bits) {
    Tensor tensor = allocate(element, shape);
    int parts = element.partCount();
    for (int i = 0; i < bits.length; i++) {
      tensor.part(i % parts).set(i / parts, bits[i] & element.scalar().mask());
    }
    return tensor;
  }

  public static Tensor scalar(ElementType element, long... parts) {
    return of(element, Shape.SCALAR, parts);
  }

  /** The scalar of a type that is nearest to a real number. */
  public static Tensor number(ElementType element, double value) {
    return scalar(
        element, element.scalar().isFloat() ? element.format().encode(value) : (long) value);
  }

  public ElementType element() {
    return element;
  }

  @Override
  public Shape shape() {
    return shape;
  }

  public ShapedType type() {
    return ShapedType.tensor(shape, element);
  }

  public int count() {
    return Math.toIntExact(shape.count());
  }

  public boolean isSplat() {
    return parts.get(0).length() == 1;
  }

  /** Those of its element type, unless it holds an evaluator's handles. */
  public List<Column> parts() {
    return parts;
  }

  public Column part(int part) {
    return parts.get(part);
  }

  public long bits(int part, int position) {
    Column column = parts.get(part);
    return column.get(column.length() == 1 ? 0 : position);
  }

  /** Copies one element's parts into an array from an offset, and returns the offset after them. */
  public int get(int position, long[] bits, int offset) {
    for (int part = 0; part < parts.size(); part++) {
      bits[offset + part] = bits(part, position);
    }
    return offset + parts.size();
  }

  /** The reverse of {@link #get}, for the maker of this tensor. */
  public int set(int position, long[] bits, int offset) {
    for (int part = 0; part < parts.size(); part++) {
      part(part).set(position, bits[offset + part]);
    }
    return offset + parts.size();
  }

  /** Copies the parts of one element of each tensor in turn into an array, from an offset. */
  public static void gather(List<Tensor> tensors, int position, long[] bits, int offset) {
    for (int i = 0, next = offset; i < tensors.size(); i++) {
      next = tensors.get(i).get(position, bits, next);
    }
  }

  /** The reverse of {@link #gather(List, int, long[], int)}, from the start of the array. */
  public static void scatter(long[] bits, List<Tensor> tensors, int position) {
    for (int i = 0, next = 0; i < tensors.size(); i++) {
      next = tensors.get(i).set(position, bits, next);
    }
  }

  /** The number of parts in one element of each tensor. */
  public static int partCount(List<Tensor> tensors) {
    int count = 0;
    for (Tensor tensor : tensors) {
      count += tensor.parts.size();
    }
    return count;
  }

  /** The bit patterns of one element's parts. */
  public long[] bitsAt(int position) {
    return element.isComplex()
        ? new long[] {bits(0, position), bits(1, position)}
        : new long[] {bits(0, position)};
  }

  /** The value of an integer element; an unsigned one past the largest long saturates. */
  public long integer(int position) {
    long bits = bits(0, position);
    return !element.isUnsigned() ? element.scalar().signed(bits) : bits < 0 ? Long.MAX_VALUE : bits;
  }

  public long[] integers() {
    long[] values = new long[count()];
    for (int i = 0; i < values.length; i++) {
      values[i] = integer(i);
    }
    return values;
  }

  /** The same storage under a shape of as many elements, or under any shape for a splat. */
  public Tensor reshaped(Shape other) {
    return new Tensor(element, other, parts);
  }

  /** This tensor, stored as a splat if all its elements have the same bits. */
  public Tensor compacted() {
    int stored = parts.get(0).length();
    for (Column column : parts) {
      for (int i = 1; i < stored; i++) {
        if (column.get(i) != column.get(0)) {
          return this;
        }
      }
    }
    return stored <= 1 ? this : scalar(element, bitsAt(0)).reshaped(shape);
  }

  /** The elements that a view picks. */
  public Tensor gather(View view) {
    if (isSplat() || (view.isRowMajor() && view.shape().count() == shape.count())) {
      return reshaped(view.shape());
    }
    Tensor result = allocate(element, view.shape());
    result.fill(View.of(view.shape()), this, view);
    return result;
  }

  /** Writes part of a source into part of this new tensor. The two views have one shape. */
  public void fill(View target, Tensor source, View picked) {
    for (int part = 0; part < parts.size(); part++) {
      View from = source.part(part).length() == 1 ? View.repeating(picked.shape()) : picked;
      View.copy(source.part(part), from, part(part), target);
    }
  }

  /** Equal in type, shape and every bit, however the two are stored. */
  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Tensor that
        && element.equals(that.element)
        && shape.equals(that.shape))) {
      return false;
    }
    long distinct = isSplat() && that.isSplat() ? Math.min(1, shape.count()) : shape.count();
    for (int part = 0; part < parts.size(); part++) {
      for (int i = 0; part(part) != that.part(part) && i < distinct; i++) {
        if (bits(part, i) != that.bits(part, i)) {
          return false;
        }
      }
    }
    return true;
  }

  @Override
  public int hashCode() {
    int hash = type().hashCode();
    for (long i = 0, count = Math.min(shape.count(), Integer.MAX_VALUE);
        i < count;
        i += 1 + count / HASHED_ELEMENTS) {
      hash = 31 * hash + Long.hashCode(bits(0, (int) i));
    }
    return hash;
  }

  @Override
  public String toString() {
    return "dense<" + Literals.elements(this) + "> : " + type();
  }
}
