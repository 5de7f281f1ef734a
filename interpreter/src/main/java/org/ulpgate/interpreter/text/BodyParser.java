package org.ulpgate.interpreter.text;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Literals;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.ir.Value;

/** Reads ops and regions, and keeps the scopes of their values. */
final class BodyParser {
  final Cursor in;
  final TypeParser types;
  final AttributeParser attributes;
  private final Syntax.Table syntaxes;
  private final Map<String, Value> visible = new HashMap<>();

  /** Past a region's first block, a use may precede its definition: where each was first used. */
  private @Nullable Map<String, Integer> early;

  BodyParser(Cursor in, Syntax.Table syntaxes) {
    this.in = in;
    this.types = new TypeParser(in);
    this.attributes = new AttributeParser(in, types);
    this.syntaxes = syntaxes;
  }

  Region region(List<Value> declared) {
    in.nest(1);
    int start = in.mark();
    in.expect("{");
    List<Value> arguments = new ArrayList<>(declared);
    if (in.peek() == '^') {
      arguments.addAll(label().results());
    }
    define(arguments, start);
    List<Op> ops = new ArrayList<>();
    Map<String, Integer> outer = early;
    while (!in.accept("}")) {
      if (in.peek() != '^') {
        ops.add(op());
      } else if (syntaxes.isLowLevel()) {
        early = early == null ? new TreeMap<>() : early;
        ops.add(label());
        define(ops.get(ops.size() - 1).results(), in.offset());
      } else {
        throw new UnsupportedException(
            in.location(in.mark()), "a region of several blocks is not supported");
      }
    }
    if (outer == null && early != null) {
      early.forEach(this::requireDefined);
      early = null;
    }
    forget(arguments);
    for (Op op : ops) {
      forget(op.results());
    }
    in.nest(-1);
    return new Region(arguments, ops);
  }

  private void requireDefined(String name, int use) {
    if (!visible.containsKey(name)) {
      throw in.error(use, "%" + name + " is not defined");
    }
  }

  private Op label() {
    Location location = in.location(in.mark());
    String name = in.suffix("^");
    List<Value> arguments = new ArrayList<>();
    if (in.accept("(")) {
      while (in.hasItem(arguments.isEmpty(), ")")) {
        arguments.add(argument());
      }
    }
    in.expect(":");
    return Items.label(name, arguments, location);
  }

  Value argument() {
    String name = in.suffix("%");
    in.expect(":");
    Value argument = new Value(name, types.type());
    attributes.skipLocation();
    return argument;
  }

  Op op() {
    int start = in.mark();
    Location location = in.location(start);
    List<String> names = resultNames();
    boolean generic = in.peek() == '"';
    if (!generic && !Literals.startsName(in.peek())) {
      throw in.expected("an op");
    }
    String name = generic ? in.string() : prettyName();
    if (name.equals("return") || name.equals("call")) {
      name = "func." + name;
    }
    OpReader reader = new OpReader(this, name, location);
    Syntax syntax = syntaxes.of(name);
    reader.results(syntax instanceof LooseSyntax ? unknown(names) : List.of());
    if (generic) {
      reader.generic();
    } else if (syntax != null) {
      syntax.parse(reader);
    } else {
      skipUnknown(reader);
      reader.results(unknown(names));
    }
    attributes.skipLocation();
    Op op = reader.build(names);
    define(op.results(), start);
    return op;
  }

  private static List<Type> unknown(List<String> names) {
    return Collections.nCopies(names.size(), Type.Opaque.UNKNOWN);
  }

  private String prettyName() {
    int start = in.mark();
    in.identifier();
    while (in.at(in.offset()) == '-' && Literals.startsName(in.at(in.offset() + 1))) {
      in.suffix("-");
    }
    return in.since(start);
  }

  /** {@code %a, %b:2 =} gives a, b#0 and b#1. */
  private List<String> resultNames() {
    List<String> names = new ArrayList<>();
    if (in.peek() == '%') {
      do {
        String name = in.suffix("%");
        long count = in.accept(":") ? in.natural() : 1;
        if (count < 1 || count > Short.MAX_VALUE) {
          throw in.error(in.offset(), "an op cannot have " + count + " results");
        }
        for (int i = 0; i < count; i++) {
          names.add(count == 1 ? name : name + "#" + i);
        }
      } while (in.accept(","));
      in.expect("=");
    }
    return names;
  }

  Value use() {
    int start = in.mark();
    Value value = tryUse();
    if (value == null && early != null) {
      value = new Value(in.since(start).substring(1), Type.Opaque.UNKNOWN);
      early.putIfAbsent(value.name(), start);
    } else if (value == null) {
      throw in.error(start, in.since(start) + " is not defined");
    }
    return value;
  }

  @Nullable Value tryUse() {
    String name = in.suffix("%");
    long index = in.at(in.offset()) == '#' && in.accept("#") ? in.natural() : 0;
    Value single = index == 0 ? visible.get(name) : null;
    return single != null ? single : visible.get(name + "#" + index);
  }

  private void define(List<Value> values, int start) {
    for (Value value : values) {
      if (!value.name().isEmpty() && visible.put(value.name(), value) != null) {
        throw in.error(start, value + " is defined twice");
      }
    }
  }

  private void forget(List<Value> values) {
    for (Value value : values) {
      visible.remove(value.name());
    }
  }

  /**
   * Skips an op of unknown syntax, keeping its text and the values that it uses. It ends where,
   * outside all brackets, its region closes or a line starts like another op.
   */
  private void skipUnknown(OpReader reader) {
    List<Attribute> pieces = new ArrayList<>();
    StringBuilder piece = new StringBuilder();
    int end = in.offset();
    int open = 0;
    while (!in.atEnd() && (open > 0 || !endsUnknown(end))) {
      int start = in.mark();
      char c = in.peek();
      Value operand = null;
      // The aliases of locations are not kept, so locations cannot be.
      boolean location = attributes.skipLocation();
      if (c == '"') {
        in.skipString();
      } else if (c == '%' && Literals.continuesName(in.at(start + 1))) {
        operand = tryUse();
      } else if (!Literals.startsName(c)) {
        open += "([{".indexOf(c) >= 0 ? 1 : ")]}".indexOf(c) >= 0 ? -1 : 0;
        in.reset(start + 1);
      } else if (!location) {
        in.identifier();
      }
      piece.append(in.text(), end, location ? end : operand != null ? start : in.offset());
      if (operand != null) {
        reader.add(operand);
        pieces.add(new Attribute.Text(piece.toString()));
        piece.setLength(0);
      }
      end = in.offset();
    }
    if (open > 0) {
      throw new BadInputException(reader.location(), "a bracket of this op is never closed");
    }
    pieces.add(new Attribute.Text(piece.toString()));
    reader.put(Op.VERBATIM, new Attribute.Sequence(pieces));
  }

  boolean endsUnknown(int lastEnd) {
    int start = in.mark();
    char c = in.peek();
    if (c == '}' || in.text().substring(lastEnd, start).indexOf('\n') < 0) {
      return c == '}';
    }
    if (Literals.startsName(c)) {
      String word = in.identifier();
      in.reset(start);
      return word.contains(".") || List.of("return", "call", "func", "module").contains(word);
    }
    return "%\"^#".indexOf(c) >= 0 && ",:=".indexOf(in.at(lastEnd - 1)) < 0;
  }
}
