package org.ulpgate.interpreter.stage;

import java.util.ArrayList;
import java.util.List;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.text.Cursor;
import org.ulpgate.interpreter.text.Source;

/** A builtin or llvm type, with its place in memory on a little-endian machine of 64 bits. */
sealed interface Layout {
  @SuppressWarnings("ClassInitializationDeadlock") // No other Address is ever made.
  Layout POINTER = new Address();

  Layout I64 = integer(64);
  int MAX_WIDTH = 256;

  /** The distance between neighbours in an array, in bytes. */
  long size();

  default long alignment() {
    return size();
  }

  static Layout integer(int width) {
    return width > Long.SIZE ? new WideInteger(width) : new Scalar(ElementType.integer(width));
  }

  /** The elements of a vector, a tensor or a memref; any other type is its own. */
  default Layout scalar() {
    return this instanceof Array array ? array.element : this;
  }

  /** Index is i64 throughout a run. */
  static Layout of(ElementType type) {
    return new Scalar(type.equals(ElementType.INDEX) ? ElementType.I64 : type);
  }

  private static long roundedUp(long bytes) {
    return bytes <= 1 ? 1 : Long.highestOneBit(bytes - 1) << 1;
  }

  record Scalar(ElementType type) implements Layout {
    @Override
    public long size() {
      return type.partCount() * alignment();
    }

    @Override
    public long alignment() {
      return roundedUp(type.partBytes());
    }
  }

  record WideInteger(int width) implements Layout {
    @Override
    public long size() {
      return (width + 127) / 128 * 16L;
    }

    @Override
    public long alignment() {
      return 16;
    }
  }

  record Address() implements Layout {
    @Override
    public long size() {
      return Long.BYTES;
    }
  }

  /**
   * Elements of one type.
   *
   * @param kind {@code array}, {@code vector}, {@code tensor} or {@code memref}
   * @param strided a memref's layout as text, or empty
   */
  record Array(String kind, Shape shape, Layout element, String strided) implements Layout {
    boolean is(String other) {
      return kind.equals(other);
    }

    @Override
    public long size() {
      long bytes = Math.multiplyExact(shape.count(), element.size());
      return is("vector") ? roundedUp(bytes) : bytes;
    }

    @Override
    public long alignment() {
      return is("vector") ? size() : element.alignment();
    }
  }

  record Struct(List<Layout> fields, boolean packed) implements Layout {
    /** Where a field starts; for the number of fields, where the struct ends. */
    long offset(int field) {
      long offset = 0;
      for (int i = 0; i <= field; i++) {
        long step = i == fields.size() ? alignment() : packed ? 1 : fields.get(i).alignment();
        offset = (offset + step - 1) / step * step + (i < field ? fields.get(i).size() : 0);
      }
      return offset;
    }

    @Override
    public long size() {
      return offset(fields.size());
    }

    @Override
    public long alignment() {
      return packed ? 1 : fields.stream().mapToLong(Layout::alignment).max().orElse(1);
    }
  }

  /**
   * Reads a type that the parser may have kept as text.
   *
   * @throws UnsupportedException if it is none of these
   */
  static Layout of(Type type, Location at, Limits limits) {
    try {
      return read(new Cursor(Source.of("", type.toString()), limits));
    } catch (BadInputException e) {
      throw new UnsupportedException(at, "the type " + type + " is not supported");
    }
  }

  private static Layout read(Cursor in) {
    in.accept("!llvm.");
    String name = in.identifier();
    if (name.equals("ptr")) {
      if (in.accept("<")) {
        rest(in);
        in.expect(">");
      }
      return POINTER;
    }
    if (name.matches("i[1-9]\\d{0,2}") && Integer.parseInt(name.substring(1)) <= MAX_WIDTH) {
      return integer(Integer.parseInt(name.substring(1)));
    }
    if (!in.accept("<")) {
      return of(ElementType.named(name).orElseThrow(() -> in.expected("a type")));
    }
    in.nest(1);
    Layout type =
        switch (name) {
          case "complex" ->
              of(
                  ElementType.named("complex<" + in.identifier() + ">")
                      .orElseThrow(() -> in.expected("a float type")));
          case "struct" -> struct(in);
          case "array", "vector", "tensor", "memref" -> array(name, in);
          default -> throw in.expected("a type");
        };
    in.nest(-1);
    in.expect(">");
    return type;
  }

  /** The text, without spaces, up to the end of the angle bracket that is open. */
  private static String rest(Cursor in) {
    StringBuilder text = new StringBuilder();
    for (int depth = 0; !in.atEnd() && (depth > 0 || in.peek() != '>'); in.reset(in.mark() + 1)) {
      depth += in.accept("->") ? 0 : in.peek() == '<' ? 1 : in.peek() == '>' ? -1 : 0;
      text.append(in.peek());
    }
    return text.toString();
  }

  private static Layout struct(Cursor in) {
    if (in.peek() == '"') {
      in.string();
      in.expect(",");
    }
    boolean packed = in.accept("packed");
    List<Layout> fields = new ArrayList<>();
    in.expect("(");
    while (in.hasItem(fields.isEmpty(), ")")) {
      fields.add(read(in));
    }
    return new Struct(fields, packed);
  }

  private static Layout array(String kind, Cursor in) {
    List<Long> extents = new ArrayList<>();
    while (in.peek() == '?' || Character.isDigit(in.peek())) {
      extents.add(in.accept("?") ? Shape.DYNAMIC : in.natural());
      in.reset(in.mark() + 1);
    }
    Layout element = read(in);
    String rest = rest(in);
    return new Array(
        kind, Shape.of(extents), element, rest.matches(".*(strided|affine).*") ? rest : "");
  }
}
