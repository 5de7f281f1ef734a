package org.ulpgate.interpreter.lowering.fold;

import java.util.Map;
import org.ulpgate.interpreter.kernel.Expr;

/** Rules with faults of kinds that no classic rule has, for the checker to find. */
public final class PlantedRules {
  public static final Rule KEEPS_FLAGS =
      new Rule(
          "addi(addi(x, c0), c1)",
          m ->
              m.op(
                  "addi",
                  m.type(),
                  m.root().attributes(),
                  m.value("x"),
                  m.constant(m.c(0).add(m.c(1)))));

  public static final Rule ADDS_A_TRAP =
      new Rule(
          "muli(x, 1)", m -> m.op("divui", m.op("muli", m.value("x"), m.value("x")), m.value("x")));

  public static final Rule WRONG_ONLY_WHEN_WIDE =
      new Rule(
          "addi(x, c0)",
          m -> {
            Expr shifted = m.c(0).shiftLeft(8).shiftRightUnsigned(8);
            return m.width("x") < 64
                ? m.op("addi", m.value("x"), m.value("c0"))
                : m.op("addi", m.value("x"), m.constant(shifted));
          });

  public static final Rule WRONG_ONLY_IN_F64 =
      new Rule("mulf(x, +0.0)", m -> m.width("x") == 64 ? m.value("+0.0") : null);

  public static final Rule BUILDS_A_BAD_CAST =
      new Rule("addi(x, 0)", m -> m.op("extui", m.type(), Map.of(), m.value("x")));

  public static final Rule NEVER_APPLIES = new Rule("addi(x, y)", m -> null);

  private PlantedRules() {}
}
