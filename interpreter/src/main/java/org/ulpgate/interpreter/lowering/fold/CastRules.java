package org.ulpgate.interpreter.lowering.fold;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Value;

/** The rules that merge casts, or move them outward. */
final class CastRules {
  private CastRules() {}

  static List<Rule> rules(boolean classic) {
    return List.of(
        new Rule("extui(extui(x))", once("extui")),
        new Rule("extsi(extsi(x))", once("extsi")),
        new Rule("ExtSIOfExtUI", "extsi(extui(x))", once("extui")),
        new Rule("trunci(ext x)", "trunci(extui(x))", m -> resized(m, "extui", classic)),
        new Rule("trunci(ext x)", "trunci(extsi(x))", m -> resized(m, "extsi", classic)),
        new Rule("trunci(trunci(x))", once("trunci")),
        beforeWidening("AndOfExtUI", "andi", "extui"),
        beforeWidening("AndOfExtSI", "andi", "extsi"),
        beforeWidening("OrOfExtUI", "ori", "extui"),
        beforeWidening("OrOfExtSI", "ori", "extsi"),
        new Rule("IndexCastOfIndexCast", "index_cast(index_cast(x))", m -> roundTrip(m, classic)),
        new Rule("IndexCastOfExtSI", "index_cast(extsi(x))", once("index_cast")),
        new Rule(
            "BitcastOfBitcast",
            "bitcast(bitcast(x))",
            m -> classic || endsMatch(m) ? m.value("x") : m.op("bitcast", m.value("x"))));
  }

  private static Rule.Body once(String cast) {
    return m -> m.op(cast, m.value("x"));
  }

  private static boolean endsMatch(RuleMatch m) {
    return m.type("x").equals(m.type());
  }

  private static Value resized(RuleMatch m, String extension, boolean classic) {
    if (classic || endsMatch(m)) {
      return m.value("x");
    }
    return m.op(m.width("x") < m.type().element().width() ? extension : "trunci", m.value("x"));
  }

  private static @Nullable Value roundTrip(RuleMatch m, boolean classic) {
    ShapedType middle = (ShapedType) m.root().operands().get(0).type();
    boolean keepsEveryBit = middle.element().width() >= m.width("x");
    return endsMatch(m) && (classic || keepsEveryBit) ? m.value("x") : null;
  }

  private static Rule beforeWidening(String name, String op, String extension) {
    return new Rule(
        name,
        op + "(" + extension + "(x), " + extension + "(y))",
        m ->
            m.type("x").equals(m.type("y"))
                ? m.op(extension, m.op(op, m.type("x"), Map.of(), m.value("x"), m.value("y")))
                : null);
  }
}
