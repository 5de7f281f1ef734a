package org.ulpgate.interpreter.lowering.fold;

import static org.ulpgate.interpreter.lowering.fold.Rule.keeping;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.dialect.arith.Predicates;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.kernel.Expr;

/**
 * The rules of arith. Each place where the classic set differs from the corrected one reads {@code
 * classic}. In a pattern, -1 is all ones, and 1 and 0 are also true and false.
 */
public final class Rules {
  private final boolean classic;

  private Rules(boolean classic) {
    this.classic = classic;
  }

  /**
   * The rules in the order in which they are tried.
   *
   * @param classic whether to give them as MLIR once had them, the unsound ones included
   */
  public static List<Rule> all(boolean classic) {
    Rules rules = new Rules(classic);
    return Stream.of(
            rules.integers(),
            extremes(),
            floats(),
            rules.comparisons(),
            ConstantFolds.rules(classic),
            CastRules.rules(classic),
            rules.selects(),
            reassociations(),
            Reduction.rules(classic),
            commutations())
        .flatMap(List::stream)
        .toList();
  }

  private List<Rule> integers() {
    return List.of(
        keeping("x", "addi(x, 0)"),
        keeping("x", "addi(subi(x, y), y)"),
        keeping("x", "addi(y, subi(x, y))"),
        new Rule("subi(x, x)", m -> splat(m, 0)),
        keeping("x", "subi(x, 0)"),
        keeping("0", "muli(x, 0)"),
        keeping("x", "muli(x, 1)"),
        keeping("x", "divui(x, 1)"),
        keeping("x", "divsi(x, 1)"),
        keeping("x", "ceildivui(x, 1)"),
        keeping("x", "ceildivsi(x, 1)"),
        keeping("x", "floordivsi(x, 1)"),
        new Rule("remui(x, 1)", m -> splat(m, 0)),
        new Rule("remsi(x, 1)", m -> splat(m, 0)),
        keeping("0", "andi(x, 0)"),
        keeping("x", "andi(x, -1)"),
        keeping("x", "ori(x, 0)"),
        keeping("-1", "ori(x, -1)"),
        keeping("x", "xori(x, 0)"),
        new Rule("xori(x, x)", m -> splat(m, 0)),
        keeping("x", "xori(xori(x, y), y)"));
  }

  private static List<Rule> extremes() {
    return List.of(
        keeping("x", "maxsi(x, x)"),
        keeping("MAX", "maxsi(x, MAX)"),
        keeping("x", "maxsi(x, MIN)"),
        keeping("x", "maxui(x, x)"),
        keeping("-1", "maxui(x, -1)"),
        keeping("x", "maxui(x, 0)"),
        keeping("x", "minsi(x, x)"),
        keeping("MIN", "minsi(x, MIN)"),
        keeping("x", "minsi(x, MAX)"),
        keeping("x", "minui(x, x)"),
        keeping("0", "minui(x, 0)"),
        keeping("x", "minui(x, -1)"));
  }

  private static List<Rule> floats() {
    return List.of(
        keeping("x", "addf(x, -0.0)"),
        keeping("x", "subf(x, +0.0)"),
        keeping("x", "mulf(x, 1.0)"),
        keeping("x", "mulf(1.0, x)"),
        keeping("x", "divf(x, 1.0)"),
        keeping("x", "maximumf(x, x)"),
        keeping("x", "maximumf(x, -inf)"),
        keeping("x", "minimumf(x, x)"),
        keeping("x", "minimumf(x, +inf)"));
  }

  private List<Rule> comparisons() {
    Set<String> reflexive = Set.of("eq", "sle", "sge", "ule", "uge");
    Rule.Body widenedTruth =
        m -> m.width("x") == 1 && m.predicate().equals("ne") ? m.value("x") : null;
    Rule.Body unordered =
        m -> splat(m, m.predicate().startsWith("u") || m.predicate().equals("true") ? 1 : 0);
    return List.of(
        new Rule("cmpi(x, x)", m -> splat(m, reflexive.contains(m.predicate()) ? 1 : 0)),
        new Rule("cmpi(extsi(x), 0)", widenedTruth),
        new Rule("cmpi(extui(x), 0)", widenedTruth),
        new Rule("cmpf(x, NaN)", unordered),
        new Rule("cmpf(NaN, x)", unordered),
        new Rule("XOrINotCmpI", "xori(cmpi(x, y), 1)", Rules::inverseComparison));
  }

  private static Value inverseComparison(RuleMatch m) {
    List<String> inverses =
        List.of("eq", "ne", "slt", "sge", "sle", "sgt", "ult", "uge", "ule", "ugt");
    String inverse = inverses.get(inverses.indexOf(m.predicate()) ^ 1);
    Attribute predicate = Attribute.integer(Predicates.OF_INTEGERS.indexOf(inverse));
    return m.op(
        "cmpi", m.type(), Map.of(Predicates.ATTRIBUTE, predicate), m.value("x"), m.value("y"));
  }

  private List<Rule> selects() {
    Rule.Body equalArms =
        m ->
            switch (m.predicate()) {
              case "eq" -> m.value("y");
              case "ne" -> m.value("x");
              default -> null;
            };
    return List.of(
        keeping("y", "select(x, y, y)"),
        keeping("x", "select(1, x, y)"),
        keeping("y", "select(0, x, y)"),
        new Rule("select(cmpi(x, y), x, y)", equalArms),
        new Rule("select(cmpi(y, x), x, y)", equalArms),
        // The condition is the result where that is an i1, and else is widened.
        new Rule("select(x, true, false)", "select(x, 1, 0)", m -> isBit(m) ? m.value("x") : null),
        new Rule(
            "SelectToExtUI",
            "select(x, 1, 0)",
            m -> isWider(m) ? m.op("extui", m.value("x")) : null),
        new Rule(
            "SelectToExtUI",
            "select(x, 0, 1)",
            m -> isWider(m) ? m.op("extui", m.not(m.value("x"))) : null),
        new Rule(
            "SelectI1Simplify", classic ? "select(x, y, z)" : "select(x, c0, c1)", Rules::logic));
  }

  /** Both arms reach the result, so neither may be poison: only constants are known not to be. */
  private static @Nullable Value logic(RuleMatch m) {
    if (!isBit(m)) {
      return null;
    }
    List<Value> x = m.root().operands();
    return m.op("ori", m.op("andi", x.get(0), x.get(1)), m.op("andi", m.not(x.get(0)), x.get(2)));
  }

  private static boolean isBit(RuleMatch m) {
    return m.isScalar() && m.type().element().isBool();
  }

  private static boolean isWider(RuleMatch m) {
    return m.isScalar() && m.type().element().kind() == ElementType.Kind.SIGNLESS;
  }

  private static List<Rule> reassociations() {
    return List.of(
        new Rule("AddIAddConstant", "addi(addi(x, c0), c1)", m -> plus(m, m.c(0).add(m.c(1)))),
        new Rule("AddISubConstantRHS", "addi(subi(x, c0), c1)", m -> plus(m, m.c(1).sub(m.c(0)))),
        new Rule("AddISubConstantLHS", "addi(subi(c0, x), c1)", m -> from(m, m.c(0).add(m.c(1)))),
        new Rule("SubIRHSAddConstant", "subi(addi(x, c0), c1)", m -> plus(m, m.c(0).sub(m.c(1)))),
        new Rule("SubILHSAddConstant", "subi(c1, addi(x, c0))", m -> from(m, m.c(1).sub(m.c(0)))),
        new Rule(
            "SubIRHSSubConstantRHS",
            "subi(subi(x, c0), c1)",
            m -> m.op("subi", m.value("x"), m.constant(m.c(0).add(m.c(1))))),
        new Rule(
            "SubIRHSSubConstantLHS", "subi(subi(c0, x), c1)", m -> from(m, m.c(0).sub(m.c(1)))),
        new Rule(
            "SubILHSSubConstantRHS", "subi(c1, subi(x, c0))", m -> from(m, m.c(0).add(m.c(1)))),
        new Rule(
            "SubILHSSubConstantLHS", "subi(c1, subi(c0, x))", m -> plus(m, m.c(1).sub(m.c(0)))));
  }

  /** {@code x + constant}. */
  private static Value plus(RuleMatch m, Expr constant) {
    return m.op("addi", m.value("x"), m.constant(constant));
  }

  /** {@code constant - x}. */
  private static Value from(RuleMatch m, Expr constant) {
    return m.op("subi", m.constant(constant), m.value("x"));
  }

  /** The other rules look for a commutative op's constant on the right. */
  private static List<Rule> commutations() {
    List<Rule> rules = new ArrayList<>();
    for (String op :
        List.of("addi", "muli", "andi", "ori", "xori", "maxsi", "maxui", "minsi", "minui")) {
      Rule.Body swap =
          m ->
              m.isConstant("x")
                  ? null
                  : m.op(op, m.type(), m.root().attributes(), m.value("x"), m.value("c0"));
      rules.add(new Rule("constant to the right", op + "(c0, x)", swap));
    }
    return rules;
  }

  /** A constant of the result's type, which for a dynamic shape does not exist. */
  private @Nullable Value splat(RuleMatch m, long bits) {
    return classic || m.type().shape().isStatic()
        ? m.constant(Expr.bits(m.type().element().scalar(), bits))
        : null;
  }
}
