package org.ulpgate.interpreter.text;

import java.util.HexFormat;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;

/** Reads numbers and the contents of {@code dense<>}, once their type is known. */
final class ElementsParser {
  private final Cursor in;

  ElementsParser(Cursor in) {
    this.in = in;
  }

  /** A splat, nested lists or a hexadecimal blob. */
  Tensor elements(ElementType element, Shape shape) {
    int start = in.mark();
    if (in.peek() == '"') {
      return blob(element, shape, in.string(), 0, start);
    }
    if (in.peek() != '[' && !(in.peek() == '>' && shape.count() == 0)) {
      return scalar(element).reshaped(shape);
    }
    // Checked first so that a short literal cannot make a large allocation.
    if (shape.count() > in.text().length() - start) {
      throw in.error(start, "the literal has too few elements for shape " + shape);
    }
    Tensor tensor = Tensor.allocate(element, shape);
    if (in.peek() == '[') {
      list(tensor, 0, 0);
    }
    return tensor.compacted();
  }

  Tensor scalar(ElementType element) {
    Tensor tensor = Tensor.allocate(element, Shape.SCALAR);
    element(tensor, 0);
    return tensor;
  }

  private int list(Tensor tensor, int dimension, int first) {
    Shape shape = tensor.shape();
    if (dimension == shape.rank()) {
      element(tensor, first);
      return first + 1;
    }
    int start = in.mark();
    int next = first;
    long items = 0;
    in.expect("[");
    while (in.hasItem(items == 0, "]") && items++ < shape.extent(dimension)) {
      next = list(tensor, dimension + 1, next);
    }
    if (items != shape.extent(dimension)) {
      throw in.error(
          start, "this list needs " + shape.extent(dimension) + " items for shape " + shape);
    }
    return next;
  }

  private void element(Tensor tensor, int position) {
    ElementType type = tensor.element();
    if (type.isComplex()) {
      in.expect("(");
      tensor.part(0).set(position, number(type));
      in.expect(",");
      tensor.part(1).set(position, number(type));
      in.expect(")");
    } else {
      tensor.part(0).set(position, number(type));
    }
  }

  /** The bits of one number, or of one part of a complex one. */
  long number(ElementType type) {
    int start = in.mark();
    if (type.isBool() && (in.accept("true") || in.accept("false"))) {
      return in.at(start) == 't' ? 1 : 0;
    }
    boolean negative = in.accept("-");
    if (type.scalar().isFloat() && (in.accept("inf") || in.accept("nan"))) {
      double value = in.at(in.offset() - 1) == 'f' ? Double.POSITIVE_INFINITY : Double.NaN;
      return type.format().encode(negative ? -value : value);
    }
    String digits = in.number();
    boolean hex = digits.startsWith("0x");
    if (type.scalar().isFloat() && !hex) {
      // MLIR too rounds to a double first.
      double value = Double.parseDouble(digits);
      return type.format().encode(negative ? -value : value);
    }
    try {
      long magnitude = Long.parseUnsignedLong(digits, hex ? 2 : 0, digits.length(), hex ? 16 : 10);
      if (Long.compareUnsigned(magnitude, largestMagnitude(type, negative)) <= 0) {
        return (negative ? -magnitude : magnitude) & type.scalar().mask();
      }
    } catch (NumberFormatException e) {
      throw notOfType(start, type);
    }
    throw notOfType(start, type);
  }

  private BadInputException notOfType(int start, ElementType type) {
    return in.error(start, in.since(start) + " is not a value of type " + type.part());
  }

  private static long largestMagnitude(ElementType type, boolean negative) {
    long mask = type.scalar().mask();
    return switch (type.kind()) {
      case UNSIGNED, FLOAT, COMPLEX -> negative ? 0 : mask;
      case SIGNED, INDEX -> (mask >>> 1) + (negative ? 1 : 0);
      case SIGNLESS, BOOL -> negative ? (mask >>> 1) + 1 : mask;
    };
  }

  /** Little-endian elements in hexadecimal, after a header of some bytes. */
  Tensor blob(ElementType element, Shape shape, String hex, int header, int start) {
    byte[] bytes;
    try {
      bytes =
          HexFormat.of().parseHex(hex, hex.startsWith("0x") ? 2 + 2 * header : -1, hex.length());
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw in.error(start, "expected 0x and pairs of hexadecimal digits");
    }
    int size = element.partBytes() * element.partCount();
    long count = shape.count();
    // Older versions of MLIR pack eight booleans into a byte.
    boolean packed = element.isBool() && count != bytes.length && (count + 7) / 8 == bytes.length;
    boolean splat = !packed && bytes.length == size;
    if (!packed && !splat && (bytes.length % size != 0 || bytes.length / size != count)) {
      throw in.error(
          start, bytes.length + " bytes do not fill " + ShapedType.tensor(shape, element));
    }
    Tensor tensor = Tensor.allocate(element, splat ? Shape.SCALAR : shape);
    for (int i = 0, at = 0, stored = tensor.count(); i < stored; i++) {
      for (int part = 0; part < element.partCount(); part++) {
        long bits = packed ? bytes[i / 8] >> (i % 8) : 0;
        for (int k = 0; !packed && k < element.partBytes(); k++) {
          bits |= (bytes[at++] & 0xFFL) << (8 * k);
        }
        tensor.part(part).set(i, bits & element.scalar().mask());
      }
    }
    return tensor.reshaped(shape).compacted();
  }
}
