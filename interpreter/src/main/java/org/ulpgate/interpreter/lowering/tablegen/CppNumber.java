package org.ulpgate.interpreter.lowering.tablegen;

import java.util.Map;
import java.util.OptionalDouble;

/** Reads the C++ that stands for a constant: a literal or a well-known name, with a sign. */
final class CppNumber {
  private static final Map<String, Double> NAMED =
      Map.ofEntries(
          Map.entry("M_PI", Math.PI),
          Map.entry("M_PI_2", Math.PI / 2),
          Map.entry("M_PI_4", Math.PI / 4),
          Map.entry("M_1_PI", 0.3183098861837907),
          Map.entry("M_2_PI", 0.6366197723675814),
          Map.entry("M_2_SQRTPI", 1.1283791670955126),
          Map.entry("M_E", Math.E),
          Map.entry("M_LN2", 0.6931471805599453),
          Map.entry("M_LN10", 2.302585092994046),
          Map.entry("M_LOG2E", 1.4426950408889634),
          Map.entry("M_LOG10E", 0.4342944819032518),
          Map.entry("M_SQRT2", Math.sqrt(2)),
          Map.entry("M_SQRT1_2", Math.sqrt(0.5)),
          Map.entry("NAN", Double.NaN),
          Map.entry("INFINITY", Double.POSITIVE_INFINITY),
          Map.entry("std::numeric_limits<double>::quiet_NaN()", Double.NaN),
          Map.entry("std::numeric_limits<double>::infinity()", Double.POSITIVE_INFINITY));

  private CppNumber() {}

  static OptionalDouble of(String code) {
    String text = code.strip();
    boolean negative = text.startsWith("-");
    String size = negative || text.startsWith("+") ? text.substring(1).strip() : text;
    if (size.matches("0|[1-9][0-9]{0,17}")) {
      // An integer has no negative zero.
      return OptionalDouble.of((double) ((negative ? -1 : 1) * Long.parseLong(size)));
    }
    Double value = NAMED.get(size);
    if (size.matches(
        "(([0-9]+\\.[0-9]*|\\.[0-9]+)([eE][-+]?[0-9]+)?|[0-9]+[eE][-+]?[0-9]+"
            + "|0[xX][0-9a-fA-F]+(\\.[0-9a-fA-F]*)?[pP][-+]?[0-9]+)[fF]?")) {
      boolean single = size.endsWith("f") || size.endsWith("F");
      value = single ? (double) Float.parseFloat(size) : Double.parseDouble(size);
    }
    return value == null ? OptionalDouble.empty() : OptionalDouble.of(negative ? -value : value);
  }
}
