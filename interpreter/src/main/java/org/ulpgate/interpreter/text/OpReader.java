package org.ulpgate.interpreter.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.ir.Value;

/** Collects the parts of one op while its {@link Syntax} reads them. */
public final class OpReader {
  final BodyParser parser;
  private final Cursor in;
  private final String name;
  private final Location location;
  private final List<Value> operands = new ArrayList<>();
  private final Map<String, Attribute> attributes = new HashMap<>();
  private final List<Region> regions = new ArrayList<>();
  private List<Type> results = List.of();
  private int lastAttributeEnd;

  OpReader(BodyParser parser, String name, Location location) {
    this.parser = parser;
    this.in = parser.in;
    this.name = name;
    this.location = location;
  }

  public Cursor in() {
    return in;
  }

  public TypeParser types() {
    return parser.types;
  }

  public Location location() {
    return location;
  }

  public String dialect() {
    return name.substring(0, name.indexOf('.'));
  }

  /** Reads a use of a value without making it an operand. */
  public Value use() {
    return parser.use();
  }

  public void add(Value operand) {
    operands.add(operand);
  }

  public void operand() {
    add(use());
  }

  /** Any number of operands, perhaps in parentheses. A comma before anything else is left. */
  public void operands() {
    boolean enclosed = in.accept("(");
    int end = in.mark();
    for (boolean more = true; more && in.peek() == '%'; more = in.accept(",")) {
      operand();
      end = in.offset();
    }
    in.reset(end);
    if (enclosed) {
      in.expect(")");
    }
  }

  public int operandCount() {
    return operands.size();
  }

  public Attribute attribute() {
    Attribute attribute = parser.attributes.attribute();
    lastAttributeEnd = in.offset();
    return attribute;
  }

  Attribute number(ElementType type) {
    return parser.attributes.number(type);
  }

  public void put(String key, Attribute value) {
    if (attributes.put(key, value) != null) {
      throw new BadInputException(location, "the attribute '" + key + "' is given twice");
    }
  }

  /** A dictionary of attributes, if one comes next. */
  public void attributes() {
    if (in.peek() == '{') {
      parser.attributes.dictionary(attributes);
    }
  }

  Type typeOfValue() {
    Attribute value = attributes.get("value");
    if (value instanceof Attribute.Dense dense) {
      return dense.type();
    }
    if (value instanceof Attribute.Scalar scalar) {
      return ShapedType.scalar(scalar.value().element());
    }
    Type stated = parser.attributes.opaqueTypes.get(value);
    if (stated != null) {
      return stated;
    }
    throw in.error(lastAttributeEnd, name + " needs a value with a type");
  }

  /** The name of a new value. */
  public String valueName() {
    return in.suffix("%");
  }

  /** {@code %name: type}. */
  public Value argument() {
    return parser.argument();
  }

  /** Reads a region whose arguments, if any, were declared before it. */
  public void region(List<Value> arguments) {
    add(parser.region(arguments));
  }

  public void add(Region region) {
    regions.add(region);
  }

  /** Holds the operands against their stated types, and takes the result types. */
  public void signature(Type.Signature type) {
    if (type.inputs().size() != operands.size()) {
      throw new BadInputException(
          location,
          name + " has " + operands.size() + " operands but types for " + type.inputs().size());
    }
    for (int i = 0; i < operands.size(); i++) {
      Value operand = operands.get(i);
      Type stated = type.inputs().get(i);
      operand.settle(stated);
      if (!operand.type().equals(stated)) {
        throw new BadInputException(
            location,
            name + " uses " + operand + " as " + stated + ", but it is " + operand.type());
      }
    }
    results(type.results());
  }

  public void results(List<Type> types) {
    results = types;
  }

  /** Reads all that follows the name in the generic form. */
  public void generic() {
    if (in.peek() != '(') {
      throw in.expected("'('");
    }
    operands();
    if (in.peek() == '[') {
      throw new UnsupportedException(location, name + " is not supported: it branches");
    }
    if (in.accept("<")) {
      attributes();
      in.expect(">");
    }
    if (in.accept("(")) {
      while (in.hasItem(regions.isEmpty(), ")")) {
        region(List.of());
      }
    }
    attributes();
    in.expect(":");
    signature(types().signature());
  }

  /** The op, with results of the given names, or unnamed ones if there are no names. */
  Op build(List<String> names) {
    if (!names.isEmpty() && names.size() != results.size()) {
      throw new BadInputException(
          location, name + " has " + results.size() + " results but names for " + names.size());
    }
    List<Value> values = new ArrayList<>();
    for (Type type : results) {
      values.add(new Value(names.isEmpty() ? "" : names.get(values.size()), type));
    }
    return new Op(name, operands, values, attributes, regions, location);
  }
}
