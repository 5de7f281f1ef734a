package org.ulpgate.interpreter.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Literals;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Type;

/** Reads types. One that ulpgate does not model is kept as text. */
public final class TypeParser {
  private final Cursor in;
  final Aliases<Type> aliases;

  TypeParser(Cursor in) {
    this.in = in;
    this.aliases = new Aliases<>(in);
  }

  public Type type() {
    in.nest(1);
    Type type = in.peek() == '(' ? signature() : in.peek() == '!' ? dialectType() : builtinType();
    in.nest(-1);
    return type;
  }

  /** One type or more, with commas between. */
  public List<Type> types() {
    List<Type> types = new ArrayList<>();
    do {
      types.add(type());
    } while (in.accept(","));
    return types;
  }

  public Type.Signature signature() {
    List<Type> inputs = enclosed("(", ")");
    in.expect("->");
    return new Type.Signature(inputs, results());
  }

  /** What follows an arrow: one type, or any number in parentheses. */
  public List<Type> results() {
    return in.peek() == '(' ? enclosed("(", ")") : List.of(type());
  }

  private List<Type> enclosed(String opener, String closer) {
    List<Type> types = new ArrayList<>();
    in.expect(opener);
    while (in.hasItem(types.isEmpty(), closer)) {
      types.add(type());
    }
    return List.copyOf(types);
  }

  private Type dialectType() {
    int start = in.mark();
    String name = in.suffix("!");
    if (in.at(in.offset()) == '<') {
      int opener = in.offset();
      Type quantized = name.equals("quant.uniform") ? QuantizedTypes.parse(in) : null;
      if (quantized != null) {
        return quantized;
      }
      in.reset(opener);
      return opaque(start);
    }
    Type aliased = aliases.use(name);
    if (aliased == null && !name.contains(".")) {
      throw in.error(start, "the type alias !" + name + " is not defined");
    }
    return aliased != null ? aliased : new Type.Opaque("!" + name);
  }

  private Type builtinType() {
    int start = in.mark();
    if (!Literals.startsName(in.peek())) {
      throw in.expected("a type");
    }
    String name = in.identifier();
    return switch (name) {
      case "tensor" -> shaped(start, ShapedType.Container.TENSOR);
      case "vector" -> shaped(start, ShapedType.Container.VECTOR);
      case "tuple" -> new Type.Tuple(enclosed("<", ">"));
      case "memref" -> opaque(start);
      case "none", "tf32", "f80", "f128" -> new Type.Opaque(name);
      case "complex" -> {
        in.expect("<");
        Type part = type();
        in.expect(">");
        yield scalarOrOpaque("complex<" + part + ">");
      }
      default -> {
        Type type = scalarOrOpaque(name);
        if (type instanceof Type.Opaque && !name.matches("[su]?i[0-9]+")) {
          throw in.error(start, "'" + name + "' is not a type");
        }
        yield type;
      }
    };
  }

  private static Type scalarOrOpaque(String name) {
    Optional<ElementType> element = ElementType.named(name);
    return element.isPresent() ? ShapedType.scalar(element.get()) : new Type.Opaque(name);
  }

  private Type shaped(int start, ShapedType.Container container) {
    int opener = in.mark();
    in.expect("<");
    Shape shape = shape();
    if (in.peek() != '['
        && type() instanceof ShapedType element
        && element.container() == ShapedType.Container.NONE) {
      String encoding = "";
      if (in.accept(",")) {
        int from = in.mark();
        in.reset(opener);
        in.skipBrackets();
        in.reset(in.offset() - 1);
        encoding = in.since(from);
      }
      in.expect(">");
      ShapedType type =
          new ShapedType(container, shape, element.element(), encoding, element.quantization());
      QuantizedTypes.requireFit(type, in, start);
      return type;
    }
    in.reset(opener);
    return opaque(start);
  }

  private Shape shape() {
    if (in.accept("*")) {
      times();
      return Shape.UNRANKED;
    }
    List<Long> extents = new ArrayList<>();
    while (in.peek() == '?' || Cursor.isDigit(in.peek())) {
      extents.add(in.accept("?") ? Shape.DYNAMIC : in.natural());
      times();
      // Each dimension is a level of brackets in the tensor's literal.
      in.nest(1);
    }
    in.nest(-extents.size());
    return Shape.of(extents);
  }

  private void times() {
    if (in.peek() != 'x') {
      throw in.expected("'x'");
    }
    in.reset(in.mark() + 1);
  }

  private Type opaque(int start) {
    if (in.peek() != '<') {
      throw in.expected("'<'");
    }
    in.skipBrackets();
    return new Type.Opaque(in.since(start));
  }
}
