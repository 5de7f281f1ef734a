package org.ulpgate.interpreter.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Literals;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.UnsupportedException;

/** Reads attributes. One that ulpgate does not model is kept as text. */
public final class AttributeParser {
  /** A resource starts with its alignment. */
  private static final int RESOURCE_HEADER_BYTES = 4;

  private final Cursor in;
  private final TypeParser types;
  private final ElementsParser elements;
  final Aliases<Attribute> aliases;

  /** The types of the numbers and elements that are kept as text. */
  final IdentityHashMap<Attribute, Type> opaqueTypes = new IdentityHashMap<>();

  private @Nullable Map<String, Integer> resources;

  AttributeParser(Cursor in, TypeParser types) {
    this.in = in;
    this.types = types;
    this.elements = new ElementsParser(in);
    this.aliases = new Aliases<>(in);
  }

  public Attribute attribute() {
    in.nest(1);
    Attribute attribute =
        switch (in.peek()) {
          case '"' -> new Attribute.Text(in.string());
          case '@' -> symbol();
          case '[' -> sequence();
          case '{' -> new Attribute.Dictionary(dictionary(new HashMap<>()));
          case '#' -> dialectAttribute();
          case '(', '!' -> new Attribute.OfType(types.type());
          default -> Literals.startsName(in.peek()) ? keywordAttribute() : number();
        };
    in.nest(-1);
    return attribute;
  }

  /** Adds the entries of a dictionary to a map, and returns that. */
  public Map<String, Attribute> dictionary(Map<String, Attribute> entries) {
    in.expect("{");
    for (boolean first = true; in.hasItem(first, "}"); first = false) {
      int start = in.mark();
      String name = in.name();
      if (entries.put(name, in.accept("=") ? attribute() : new Attribute.Opaque("unit")) != null) {
        throw in.error(start, "the attribute '" + name + "' is given twice");
      }
    }
    return entries;
  }

  /** Skips a {@code loc(...)}, if one comes next: ops are located in the text that was read. */
  boolean skipLocation() {
    int start = in.mark();
    if (in.accept("loc") && in.peek() == '(') {
      in.skipBrackets();
      return true;
    }
    in.reset(start);
    return false;
  }

  /** A number of a given type, with no type after it. */
  Attribute number(ElementType type) {
    return new Attribute.Scalar(elements.scalar(type));
  }

  private Attribute number() {
    int start = in.mark();
    if (!in.accept("-") && !Cursor.isDigit(in.peek())) {
      throw in.expected("an attribute");
    }
    boolean real = in.number().contains(".");
    Type type =
        in.accept(":") ? types.type() : ShapedType.scalar(real ? ElementType.F64 : ElementType.I64);
    if (!(type instanceof ShapedType scalar && scalar.container() == ShapedType.Container.NONE)) {
      return opaque(start, type);
    }
    int end = in.offset();
    in.reset(start);
    Attribute number = number(scalar.element());
    in.reset(end);
    return number;
  }

  private Attribute symbol() {
    int start = in.mark();
    in.expect("@");
    Attribute symbol = new Attribute.Symbol(in.name());
    while (in.accept("::")) {
      in.expect("@");
      in.name();
      symbol = opaque(start);
    }
    return symbol;
  }

  private Attribute sequence() {
    List<Attribute> items = new ArrayList<>();
    in.expect("[");
    while (in.hasItem(items.isEmpty(), "]")) {
      items.add(attribute());
    }
    return new Attribute.Sequence(List.copyOf(items));
  }

  private Attribute dialectAttribute() {
    int start = in.mark();
    String name = in.suffix("#");
    if (name.equals("complex.number")) {
      return complexNumber();
    }
    if (in.at(in.offset()) == '<') {
      in.skipBrackets();
      return opaque(start);
    }
    Attribute aliased = aliases.use(name);
    return aliased != null ? aliased : opaque(start);
  }

  private Attribute complexNumber() {
    in.expect("<");
    in.expect(":");
    ElementType part = elementType();
    if (!part.isFloat()) {
      throw in.error(in.offset(), "a complex number needs float parts");
    }
    long real = elements.number(part);
    in.expect(",");
    long imaginary = elements.number(part);
    in.expect(">");
    if (in.accept(":")) {
      types.type();
    }
    return new Attribute.Scalar(Tensor.scalar(part.complex(), real, imaginary));
  }

  private ElementType elementType() {
    int start = in.mark();
    Type type = types.type();
    if (type instanceof ShapedType scalar && scalar.container() == ShapedType.Container.NONE) {
      return scalar.element();
    }
    throw new UnsupportedException(in.location(start), type + " is not supported as an element");
  }

  private Attribute keywordAttribute() {
    int start = in.mark();
    String keyword = in.identifier();
    return switch (keyword) {
      case "true", "false" ->
          new Attribute.Scalar(Tensor.scalar(ElementType.BOOL, keyword.equals("true") ? 1 : 0));
      case "array" -> array();
      case "dense", "dense_resource", "sparse", "opaque" -> shapedAttribute(start, keyword);
      case "affine_map", "affine_set", "strided", "loc" -> {
        skipBrackets(keyword.equals("loc") ? '(' : '<');
        yield opaque(start);
      }
      default -> {
        // Beside `unit`, some dialects print the cases of their enums bare.
        if (keyword.equals("unit") || Character.isUpperCase(keyword.charAt(0))) {
          yield opaque(start);
        }
        in.reset(start);
        yield new Attribute.OfType(types.type());
      }
    };
  }

  private Attribute array() {
    in.expect("<");
    ElementType element = elementType().part();
    List<Long> values = new ArrayList<>();
    in.accept(":");
    while (in.hasItem(values.isEmpty(), ">")) {
      values.add(elements.number(element));
    }
    return new Attribute.Array(Tensor.of(element, Shape.of(values.size()), Shape.toArray(values)));
  }

  /** The type follows the elements, so they are skipped first and read after it. */
  private Attribute shapedAttribute(int start, String keyword) {
    int contents = in.mark() + 1;
    skipBrackets('<');
    in.expect(":");
    int typeStart = in.mark();
    Type stated = types.type();
    if (!(stated instanceof ShapedType type) || !keyword.startsWith("dense")) {
      return opaque(start, stated);
    }
    if (!type.shape().isStatic() || type.container() == ShapedType.Container.NONE) {
      throw in.error(typeStart, "elements need a tensor or vector type of static shape");
    }
    int end = in.offset();
    in.reset(contents);
    Tensor value;
    if (keyword.equals("dense")) {
      value = elements.elements(type.element(), type.shape());
      in.expect(">");
    } else {
      value = resource(in.name(), type);
    }
    in.reset(end);
    return value == null ? opaque(start, type) : new Attribute.Dense(type, value);
  }

  /** A blob from the {@code {-# ... #-}} at the end of the file, unless it was elided. */
  private @Nullable Tensor resource(String name, ShapedType type) {
    if (resources == null) {
      resources = indexResources();
    }
    Integer start = resources.get(name);
    if (start == null) {
      return null;
    }
    in.reset(start);
    return elements.blob(type.element(), type.shape(), in.string(), RESOURCE_HEADER_BYTES, start);
  }

  private Map<String, Integer> indexResources() {
    Map<String, Integer> index = new HashMap<>();
    int start = in.text().lastIndexOf("{-#");
    in.reset(start < 0 ? in.text().length() : start + 3);
    while (!in.atEnd() && !in.accept("#-}")) {
      if (!in.accept("{") && !in.accept("}") && !in.accept(",")) {
        String key = in.name();
        if (in.accept(":") && in.peek() == '"') {
          index.put(key, in.mark());
          in.skipString();
        }
      }
    }
    return index;
  }

  private void skipBrackets(char opener) {
    if (in.peek() != opener) {
      throw in.expected("'" + opener + "'");
    }
    in.skipBrackets();
  }

  private Attribute opaque(int start, Type type) {
    Attribute attribute = opaque(start);
    opaqueTypes.put(attribute, type);
    return attribute;
  }

  private Attribute opaque(int start) {
    return new Attribute.Opaque(in.since(start));
  }
}
