package org.ulpgate.interpreter.lowering;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Value;

/** Finds the ops that keep a lowered module from being free of complex, real and imag. */
public final class ComplexValues {
  private static final Set<String> PAIRINGS =
      Set.of("stablehlo.complex", "mhlo.complex", "complex.create");
  private static final Set<String> PARTS =
      Set.of(
          "stablehlo.real", "stablehlo.imag", "mhlo.real", "mhlo.imag", "complex.re", "complex.im");

  private ComplexValues() {}

  /** Whether an op makes a complex value of its two parts. */
  static boolean isPairing(Op op) {
    return PAIRINGS.contains(op.name());
  }

  /**
   * A located message for each op that needs a value which a complex op has put together.
   *
   * @param strict whether to name also the ops that only hand such a value on or check it, and each
   *     real or imag that is left
   */
  public static List<String> keptAlive(ModuleOp module, boolean strict) {
    Set<String> messages = new LinkedHashSet<>();
    Map<Value, Op> pairs = new HashMap<>();
    for (FuncOp function : module.functions().values()) {
      for (Op op : function.body().allOps()) {
        for (Value operand : op.operands()) {
          Op pair = pairs.get(operand);
          if (pair != null && (strict || !isAtEdge(op))) {
            messages.add(
                op.location()
                    + ": "
                    + op.name()
                    + " keeps the complex value of line "
                    + pair.location().line()
                    + " alive");
          }
        }
        if (isPairing(op) && op.results().size() == 1) {
          pairs.put(op.results().get(0), op);
        } else if (strict && PARTS.contains(op.name())) {
          messages.add(
              op.location()
                  + ": "
                  + op.name()
                  + " takes apart a value that no complex op has put together");
        }
      }
    }
    return List.copyOf(messages);
  }

  private static boolean isAtEdge(Op op) {
    OpDefinition definition = Dialects.named(op.name());
    return (definition != null && definition.isTerminator())
        || op.name().endsWith("call")
        || op.name().startsWith("check.");
  }
}
