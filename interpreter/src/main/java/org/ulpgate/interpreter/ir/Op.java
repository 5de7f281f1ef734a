package org.ulpgate.interpreter.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * One operation, under the name that its source gave it. The attribute readers take the spellings
 * of every MLIR version, and refuse anything else with a located error.
 */
public record Op(
    String name,
    List<Value> operands,
    List<Value> results,
    Map<String, Attribute> attributes,
    List<Region> regions,
    Location location) {

  /** The attribute that holds an op of unknown syntax: the pieces of text around its operands. */
  public static final String VERBATIM = "ulpgate.verbatim";

  public Op {
    operands = List.copyOf(operands);
    results = List.copyOf(results);
    attributes = new Attribute.Dictionary(attributes).entries();
    regions = List.copyOf(regions);
  }

  public Type.Signature signature() {
    return new Type.Signature(Value.types(operands), Value.types(results));
  }

  /** Its operands, and those of every op in its regions. */
  public List<Value> uses() {
    if (regions.isEmpty()) {
      return operands;
    }
    List<Value> uses = new ArrayList<>(operands);
    for (Region region : regions) {
      for (Op nested : region.allOps()) {
        uses.addAll(nested.operands);
      }
    }
    return uses;
  }

  /** The declared type of the first result. */
  public ShapedType resultType() {
    if (!results.isEmpty() && results.get(0).type() instanceof ShapedType type) {
      return type;
    }
    throw error("needs a tensor result");
  }

  public boolean has(String attribute) {
    return attributes.containsKey(attribute);
  }

  public Attribute attribute(String attribute) {
    Attribute value = attributes.get(attribute);
    if (value == null) {
      throw error("needs the attribute '" + attribute + "'");
    }
    return value;
  }

  /** The numbers of a scalar, array or dense attribute. */
  public Tensor tensor(String attribute) {
    Attribute value = attribute(attribute);
    if (value instanceof Attribute.Scalar scalar) {
      return scalar.value();
    }
    if (value instanceof Attribute.Array array) {
      return array.value();
    }
    if (value instanceof Attribute.Dense dense) {
      return dense.value();
    }
    if (value instanceof Attribute.Opaque) {
      throw unsupported("with this form of '" + attribute + "'");
    }
    throw mistyped(attribute, "numbers");
  }

  public long[] integers(String attribute) {
    Tensor value = tensor(attribute);
    if (!value.element().isInteger() || value.shape().count() > Short.MAX_VALUE) {
      throw mistyped(attribute, "a short list of integers");
    }
    return value.integers();
  }

  public long integer(String attribute) {
    long[] values = integers(attribute);
    if (values.length != 1) {
      throw mistyped(attribute, "one integer");
    }
    return values[0];
  }

  public double real(String attribute) {
    Tensor value = tensor(attribute);
    if (!value.element().isFloat() || value.shape().count() != 1) {
      throw mistyped(attribute, "one float");
    }
    return value.element().format().decode(value.bits(0, 0));
  }

  /** The text of a string, or the name of a symbol. */
  public String text(String attribute) {
    Attribute value = attribute(attribute);
    if (value instanceof Attribute.Symbol symbol) {
      return symbol.name();
    }
    if (value instanceof Attribute.Text text) {
      return text.value();
    }
    throw mistyped(attribute, "a name");
  }

  /** The case of an enum: the last word of a dialect attribute, or a string as in older MLIR. */
  public String keyword(String attribute) {
    if (!(attribute(attribute) instanceof Attribute.Opaque opaque)) {
      return text(attribute);
    }
    String text = opaque.text();
    int end = text.length();
    while (end > 0 && !Literals.continuesName(text.charAt(end - 1))) {
      end--;
    }
    int start = end;
    while (start > 0 && Literals.continuesName(text.charAt(start - 1))) {
      start--;
    }
    return text.substring(start, end);
  }

  /** Unless a condition holds, fails with the pieces of a message, which are joined only then. */
  public void require(boolean condition, Object... problem) {
    if (!condition) {
      StringBuilder message = new StringBuilder();
      for (Object piece : problem) {
        message.append(piece);
      }
      throw error(message.toString());
    }
  }

  public BadInputException error(String problem) {
    return new BadInputException(location, name + " " + problem);
  }

  /** Says that this op is not implemented, or not in the form that a few words describe. */
  public UnsupportedException unsupported(String form) {
    return new UnsupportedException(location, (name + " " + form).strip() + " is not supported");
  }

  private BadInputException mistyped(String attribute, String expected) {
    return error("needs " + expected + " as '" + attribute + "'");
  }
}
