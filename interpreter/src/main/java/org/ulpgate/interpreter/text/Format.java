package org.ulpgate.interpreter.text;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Literals;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.Value;

/**
 * A syntax that is declared once for parsing and printing, as words with spaces between:
 *
 * <ul>
 *   <li>{@code %} is one operand and {@code %*} any number of them;
 *   <li>{@code name:kind} is an attribute, of kind {@code int}, {@code ints}, {@code i32}, {@code
 *       ui64}, {@code f64}, {@code string}, {@code symbol}, {@code target} (a string written as a
 *       symbol), {@code any}, or else the name of an enum;
 *   <li>{@code attr-dict} is the other attributes;
 *   <li>{@code :style} is the types, in a {@link TypeStyle};
 *   <li>{@code [? ... ?]} is optional: literal words, then one attribute;
 *   <li>any other word stands for itself.
 * </ul>
 */
public final class Format implements Syntax {
  private final String[] words;

  public Format(String format) {
    this.words = format.split(" ", -1);
  }

  @Override
  public void parse(OpReader reader) {
    Cursor in = reader.in();
    int optionalStart = -1;
    boolean skipping = false;
    for (String word : words) {
      if (word.equals("[?") || word.equals("?]")) {
        optionalStart = word.equals("[?") ? in.mark() : -1;
        skipping = false;
      } else if (!skipping && !parseDirective(word, reader) && !in.accept(word)) {
        if (optionalStart < 0) {
          throw in.expected("'" + word + "'");
        }
        in.reset(optionalStart);
        skipping = true;
      }
    }
  }

  private static boolean parseDirective(String word, OpReader reader) {
    int colon = word.indexOf(':');
    if (word.equals("%")) {
      reader.operand();
    } else if (word.equals("%*")) {
      reader.operands();
    } else if (word.equals("attr-dict")) {
      reader.attributes();
    } else if (colon == 0) {
      TypeStyle.named(word.substring(1)).parse(reader);
    } else if (colon > 0) {
      reader.put(word.substring(0, colon), parseAttribute(word.substring(colon + 1), reader));
    } else {
      return false;
    }
    return true;
  }

  private static Attribute parseAttribute(String kind, OpReader reader) {
    Cursor in = reader.in();
    return switch (kind) {
      case "int" -> Attribute.integer(in.integer());
      case "ints" -> Attribute.integers(in.integers());
      case "i32", "ui64", "f64" -> reader.number(ElementType.named(kind).orElseThrow());
      case "string" -> new Attribute.Text(in.string());
      case "symbol", "target" -> {
        in.expect("@");
        yield kind.equals("symbol")
            ? new Attribute.Symbol(in.name())
            : new Attribute.Text(in.name());
      }
      case "any" -> reader.attribute();
      default -> Attribute.enumCase(reader.dialect(), kind, in.identifier());
    };
  }

  @Override
  public Optional<String> print(Op op, Function<Value, String> names) {
    Map<String, Attribute> others = new HashMap<>(op.attributes());
    for (String word : words) {
      others.remove(word.substring(0, Math.max(0, word.indexOf(':'))));
    }
    StringBuilder text = new StringBuilder();
    int operands = 0;
    int optionalStart = -1;
    for (String word : words) {
      int colon = word.indexOf(':');
      String piece = "";
      if (word.equals("[?") || word.equals("?]")) {
        optionalStart = word.equals("[?") ? text.length() : -1;
      } else if (word.startsWith("%")) {
        int end = word.equals("%") ? operands + 1 : op.operands().size();
        piece = Type.join(op.operands().subList(operands, end).stream().map(names).toList());
        operands = end;
      } else if (word.equals("attr-dict")) {
        piece = others.isEmpty() ? "" : new Attribute.Dictionary(others).toString();
      } else if (colon == 0) {
        piece = TypeStyle.named(word.substring(1)).print(op.signature());
      } else if (colon < 0) {
        piece = word;
      } else if (optionalStart >= 0 && !op.has(word.substring(0, colon))) {
        text.setLength(optionalStart);
      } else {
        piece = printAttribute(op, word.substring(0, colon), word.substring(colon + 1));
      }
      if (piece == null) {
        return Optional.empty();
      }
      boolean tight = piece.isEmpty() || ",()".contains(piece) || endsWithOpener(text);
      text.append(tight ? "" : " ").append(piece);
    }
    return Optional.of(text.toString());
  }

  private static boolean endsWithOpener(StringBuilder text) {
    return !text.isEmpty() && text.charAt(text.length() - 1) == '(';
  }

  /** Null if the attribute has an older spelling, which the pretty form would not keep. */
  private static @Nullable String printAttribute(Op op, String name, String kind) {
    Attribute value = op.attribute(name);
    return switch (kind) {
      case "int", "i32", "ui64", "f64" ->
          value instanceof Attribute.Scalar scalar
                  && scalar.value().element().toString().equals(kind.replace("int", "i64"))
              ? Literals.element(scalar.value(), 0)
              : null;
      case "ints" -> value instanceof Attribute.Array ? Arrays.toString(op.integers(name)) : null;
      case "target" -> "@" + Literals.name(op.text(name));
      case "string", "symbol" -> value.toString();
      // The pretty form of a constant has no type but that of its value.
      case "any" ->
          value instanceof Attribute.Opaque opaque
                  && !opaque.text().endsWith(Type.join(Value.types(op.results())))
              ? null
              : value.toString();
      default -> {
        String dialect = op.name().substring(0, op.name().indexOf('.'));
        String usual = Attribute.enumCase(dialect, kind, op.keyword(name)).toString();
        yield value.toString().equals(usual) ? op.keyword(name) : null;
      }
    };
  }
}
