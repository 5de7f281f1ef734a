package org.ulpgate.interpreter.lowering.fold;

import java.util.List;
import java.util.stream.Stream;

/**
 * A kind of reduction: the op that combines two values, and the value to start from.
 *
 * @param identity a {@link RulePattern.Literal}
 */
record Reduction(String kind, String op, String identity) {
  /** For each kind, the rule that reducing one value gives that value. */
  static List<Rule> rules(boolean classic) {
    return Stream.of(
            new Reduction("addf", "addf", classic ? "+0.0" : "-0.0"),
            new Reduction("addi", "addi", "0"),
            new Reduction("mulf", "mulf", "1.0"),
            new Reduction("muli", "muli", "1"),
            new Reduction("maxf", "maximumf", "-inf"),
            new Reduction("minf", "minimumf", "+inf"),
            new Reduction("maxs", "maxsi", "MIN"),
            new Reduction("mins", "minsi", "MAX"),
            new Reduction("maxu", "maxui", "0"),
            new Reduction("minu", "minui", "-1"),
            new Reduction("ori", "ori", "0"),
            new Reduction("andi", "andi", "-1"))
        .map(Reduction::rule)
        .toList();
  }

  private Rule rule() {
    return new Rule("identity of " + kind, op + "(" + identity + ", x)", m -> m.value("x"));
  }
}
