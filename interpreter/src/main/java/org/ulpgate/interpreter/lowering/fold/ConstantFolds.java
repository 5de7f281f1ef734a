package org.ulpgate.interpreter.lowering.fold;

import java.util.ArrayList;
import java.util.List;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.kernel.Expr;

/** The rules that replace an op on constants by its value. */
final class ConstantFolds {
  private static final List<String> BINARY =
      List.of(
          "addi",
          "subi",
          "muli",
          "divui",
          "divsi",
          "ceildivui",
          "remui",
          "remsi",
          "andi",
          "ori",
          "xori",
          "maxsi",
          "maxui",
          "minsi",
          "minui",
          "addf",
          "subf",
          "mulf",
          "divf",
          "maximumf",
          "minimumf",
          "cmpi",
          "cmpf");
  private static final List<String> CASTS =
      List.of(
          "extui",
          "extsi",
          "trunci",
          "uitofp",
          "sitofp",
          "fptoui",
          "fptosi",
          "index_cast",
          "bitcast");

  private ConstantFolds() {}

  static List<Rule> rules(boolean classic) {
    Rule.Body evaluated = m -> m.constant(evaluate(m));
    List<Rule> rules = new ArrayList<>();
    BINARY.forEach(op -> rules.add(binary(op, evaluated)));
    rules.add(binary("ceildivsi", classic ? m -> FlaggedDivision.fold(m, true) : evaluated));
    rules.add(binary("floordivsi", classic ? m -> FlaggedDivision.fold(m, false) : evaluated));
    CASTS.forEach(op -> rules.add(cast(op, evaluated)));
    rules.add(cast("truncf", ConstantFolds::withoutRounding));
    return rules;
  }

  private static Rule binary(String op, Rule.Body body) {
    return new Rule(op + " of constants", op + "(c0, c1)", body);
  }

  private static Rule cast(String op, Rule.Body body) {
    return new Rule(op + " of a constant", op + "(c0)", body);
  }

  /** Runs the op's own definition. Poison and undefined behaviour are left in the program. */
  private static Expr evaluate(RuleMatch m) {
    List<Element> operands = new ArrayList<>();
    for (int i = 0; i < m.root().operands().size(); i++) {
      operands.add(Element.of(m.type("c" + i).element(), m.c(i)));
    }
    Element result =
        ((Elementwise) Dialects.of(m.root()).meaning()).apply(m.root(), operands).get(0);
    m.require(result.poison().or(result.undefined()).not());
    return result.value();
  }

  private static Value withoutRounding(RuleMatch m) {
    Expr narrow = evaluate(m);
    m.require(narrow.convert(m.c(0).type()).eq(m.c(0)));
    return m.constant(narrow);
  }
}
