package org.ulpgate.interpreter.dialect.stablehlo;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Tensor;

/** The fields of an attribute such as {@code #stablehlo.gather<offset_dims = [1], ...>}. */
final class Fields {
  private static final Pattern FIELD =
      Pattern.compile("\\s*(\\w+)\\s*=\\s*(?:\\[([^\\]]*)]|(-?\\w+))\\s*,?\\s*");

  private final Op op;
  private final String attribute;
  private final Map<String, String> values = new HashMap<>();

  /** Refuses a field that is not among those named, or is given twice. */
  Fields(Op op, String attribute, List<String> names) {
    this.op = op;
    this.attribute = attribute;
    String text = inside(op, attribute).replaceFirst("^raw\\b", "");
    Matcher field = FIELD.matcher(text);
    for (int at = 0; at < text.length(); at = field.end()) {
      if (!field.region(at, text.length()).lookingAt()
          || !names.contains(field.group(1))
          || values.put(field.group(1), field.group(field.group(2) != null ? 2 : 3)) != null) {
        throw op.error("cannot read '" + attribute + "' from " + text.substring(at).strip());
      }
    }
  }

  /** The text between an attribute's angle brackets. */
  static String inside(Op op, String attribute) {
    String text = op.attribute(attribute).toString();
    op.require(text.startsWith("#") && text.endsWith(">"), "cannot read '", attribute, "'");
    return text.substring(text.indexOf('<') + 1, text.length() - 1).replaceAll("//.*", "").strip();
  }

  /** A boolean attribute, which is false unless it is given. */
  static boolean flag(Op op, String attribute) {
    if (!op.has(attribute)) {
      return false;
    }
    Tensor value = op.tensor(attribute);
    op.require(value.element().isBool() && value.count() == 1, "needs a boolean as ", attribute);
    return value.bits(0, 0) != 0;
  }

  String word(String name) {
    return values.getOrDefault(name, "");
  }

  /** A list, which is empty unless it is given. */
  long[] list(String name) {
    String[] items = word(name).isBlank() ? new String[0] : word(name).split(",", -1);
    long[] numbers = new long[items.length];
    for (int i = 0; i < items.length; i++) {
      try {
        numbers[i] = Long.parseLong(items[i].strip());
      } catch (NumberFormatException e) {
        throw op.error("needs integers as " + name + " of '" + attribute + "'");
      }
    }
    return numbers;
  }

  /** A number, which is zero unless it is given. */
  long number(String name) {
    long[] list = list(name);
    op.require(list.length <= 1, "needs one integer as ", name);
    return list.length == 0 ? 0 : list[0];
  }
}
