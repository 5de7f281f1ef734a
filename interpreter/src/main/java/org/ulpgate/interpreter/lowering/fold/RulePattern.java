package org.ulpgate.interpreter.lowering.fold;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.ulpgate.interpreter.kernel.ScalarType;

/**
 * The ops that a rule applies to, written like {@code addi(subi(x, c0), 1)}. An op matches with any
 * flags and any predicate, and a name that occurs twice stands for one value.
 */
public sealed interface RulePattern {
  String name();

  /** An op of arith, under its full name. */
  record Node(String name, List<RulePattern> operands) implements RulePattern {}

  /** {@code x}, {@code y} or {@code z}: any value. */
  record Variable(String name) implements RulePattern {}

  /** {@code c0} or {@code c1}: any constant. */
  record Constant(String name) implements RulePattern {}

  /**
   * A constant whose elements are all one number: an integer, the signed {@code MIN} or {@code
   * MAX}, or a float such as {@code -0.0}, {@code +inf} or {@code NaN}.
   */
  record Literal(String name) implements RulePattern {
    /** Its bits, if the type holds it. */
    public OptionalLong in(ScalarType type) {
      boolean isFloat = name.contains(".") || name.endsWith("inf") || name.equals("NaN");
      if (isFloat != type.isFloat()) {
        return OptionalLong.empty();
      }
      if (isFloat) {
        double value = Double.parseDouble(name.replace("inf", "Infinity"));
        long bits = type.format().encode(value);
        boolean held = Double.compare(type.format().decode(bits), value) == 0;
        return held ? OptionalLong.of(bits) : OptionalLong.empty();
      }
      long max = type.mask() >>> 1;
      long value = name.equals("MAX") ? max : name.equals("MIN") ? ~max : Long.parseLong(name);
      return OptionalLong.of(value & type.mask());
    }
  }

  static RulePattern parse(String text) {
    int opening = text.indexOf('(');
    if (opening < 0) {
      return switch (text.charAt(0)) {
        case 'x', 'y', 'z' -> new Variable(text);
        case 'c' -> new Constant(text);
        default -> new Literal(text);
      };
    }
    List<RulePattern> operands = new ArrayList<>();
    for (int at = opening + 1, start = at, depth = 0; at < text.length(); at++) {
      char next = text.charAt(at);
      depth += next == '(' ? 1 : next == ')' ? -1 : 0;
      if (depth < 0 || (depth == 0 && next == ',')) {
        operands.add(parse(text.substring(start, at).strip()));
        start = at + 1;
      }
    }
    return new Node("arith." + text.substring(0, opening), List.copyOf(operands));
  }
}
