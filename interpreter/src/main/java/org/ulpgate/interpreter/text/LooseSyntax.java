package org.ulpgate.interpreter.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.Literals;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.ir.Value;

/**
 * Reads the pretty form of any op into {@link Items}. It knows MLIR's tokens, but no op's grammar,
 * so the results get their types from their first uses.
 */
public enum LooseSyntax implements Syntax {
  /** For an op without regions. */
  FLAT,
  /** Here a name that is not yet defined declares an argument of the first region. */
  WITH_REGIONS;

  /** Stands for the declaration of a region's argument. */
  public static final String DECLARED = "<argument>";

  private static final Pattern TYPE =
      Pattern.compile("[su]?i\\d+|b?f\\d+\\w*|index|tensor|memref|vector|complex|tuple");
  private static final Set<String> ATTRIBUTE_WORDS =
      Set.of("true", "false", "dense", "dense_resource", "affine_map", "affine_set");

  @Override
  public void parse(OpReader reader) {
    Reading reading = new Reading(reader, this == WITH_REGIONS);
    Cursor in = reader.in();
    List<Attribute> items = new ArrayList<>();
    for (int end = in.offset(); !in.atEnd() && !reader.parser.endsUnknown(end); end = reading.end) {
      reading.item(items);
    }
    reader.put(Items.ATTRIBUTE, new Attribute.Sequence(items));
  }

  private static final class Reading {
    private final OpReader reader;
    private final Cursor in;
    private final boolean hasRegions;
    private final List<Value> declared = new ArrayList<>();

    /** Just past the last item. */
    private int end;

    Reading(OpReader reader, boolean hasRegions) {
      this.reader = reader;
      this.in = reader.in();
      this.hasRegions = hasRegions;
    }

    void item(List<Attribute> items) {
      char c = in.peek();
      if (c == '{' && hasRegions && !isDictionary()) {
        reader.region(declared);
        declared.clear();
      } else if (c == '{' && !startsWithOp()) {
        reader.attributes();
      } else if (!reader.parser.attributes.skipLocation()) {
        items.add(token(c, new Items(items)));
      }
      // Reading a type or an attribute may have skipped the space after it.
      for (end = in.offset(); Character.isWhitespace(in.at(end - 1)); ) {
        end--;
      }
    }

    /** The word after the brace that comes next, and the character after that word. */
    private String lookInside() {
      int start = in.mark();
      in.expect("{");
      String word = Literals.startsName(in.peek()) || in.peek() == '"' ? in.name() : "";
      String seen = word + in.peek();
      in.reset(start);
      return seen;
    }

    private boolean isDictionary() {
      String seen = lookInside();
      // An op may have no operands, so a lone name with a dialect starts a region.
      return startsWithOp() || seen.matches(".+[=,]|(?!return)\\w+}");
    }

    /** As in {@code linalg.map { arith.addf }}. */
    private boolean startsWithOp() {
      return lookInside().matches("(arith|math|complex)\\.\\w+[{}]");
    }

    private Attribute token(char c, Items earlier) {
      int start = in.mark();
      int bracket = "([<{".indexOf(c);
      if (bracket >= 0) {
        return group(String.valueOf(c), ")]>}".substring(bracket, bracket + 1));
      }
      if (c == '%') {
        return value();
      }
      if (c == '^') {
        return Items.word("^" + in.suffix("^"));
      }
      if (c == '!') {
        return new Attribute.OfType(reader.types().type());
      }
      if (Literals.startsName(c)) {
        return keyword(earlier);
      }
      if (Cursor.isDigit(c) || (c == '-' && Cursor.isDigit(in.at(start + 1)))) {
        in.accept("-");
        String number = (c == '-' ? "-" : "") + in.number();
        int after = in.offset();
        boolean typed = in.accept(":") && in.peek() != '^';
        in.reset(typed ? start : after);
        return typed ? reader.attribute() : Items.word(number);
      }
      if ("\"@#".indexOf(c) >= 0) {
        return reader.attribute();
      }
      if (!in.accept("->") && ",:=+-*|?".indexOf(c) < 0) {
        throw in.expected("an operand, a type or a keyword");
      }
      in.reset(Math.max(in.offset(), start + 1));
      return Items.word(in.since(start));
    }

    private Attribute group(String opener, String closer) {
      List<Attribute> items = new ArrayList<>();
      in.nest(1);
      in.expect(opener);
      while (!in.accept(closer)) {
        item(items);
      }
      in.nest(-1);
      return Items.group(opener, items);
    }

    private Attribute value() {
      int start = in.mark();
      if (hasRegions && reader.parser.tryUse() == null) {
        String name = in.since(start).substring(1);
        // A declaration is followed by its type, its first value or the next declaration.
        if (in.peek() == '=' || ":,)".indexOf(in.peek()) >= 0) {
          declared.add(new Value(name, Type.Opaque.UNKNOWN));
          return Items.word(DECLARED);
        }
      }
      in.reset(start);
      reader.operand();
      return Items.operand(reader.operandCount() - 1);
    }

    private Attribute keyword(Items earlier) {
      int start = in.mark();
      String word = in.identifier();
      if (word.equals("dense") && earlier.word(earlier.size() - 1).equals("=")) {
        return initializer(earlier.types());
      }
      if (ATTRIBUTE_WORDS.contains(word) || TYPE.matcher(word).matches()) {
        in.reset(start);
        return reader.attribute();
      }
      return Items.word(word);
    }

    /** The elements of a memref.global, whose type comes before them. */
    private Attribute initializer(List<Type> stated) {
      String memref = stated.isEmpty() ? "" : stated.get(0).toString();
      Location at = in.location(in.mark());
      Source tensor = new Source(at.file(), memref.replaceFirst("memref", "tensor"), at.line());
      if (!(new TypeParser(new Cursor(tensor, in.limits())).type() instanceof ShapedType type)
          || !type.shape().isStatic()) {
        throw new UnsupportedException(at, "elements of " + memref + " are not supported");
      }
      in.expect("<");
      Tensor elements = new ElementsParser(in).elements(type.element(), type.shape());
      in.expect(">");
      return new Attribute.Dense(type, elements);
    }
  }
}
