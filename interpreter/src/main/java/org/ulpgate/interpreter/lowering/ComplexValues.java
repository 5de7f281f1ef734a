package org.ulpgate.interpreter.lowering;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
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

  /** A function's body without the complex ops whose results nothing uses. */
  static Region withoutUnusedPairs(Region body) {
    Set<Value> used = new HashSet<>();
    for (Op op : body.allOps()) {
      used.addAll(op.operands());
    }
    return withoutUnusedPairs(body, used);
  }

  private static Region withoutUnusedPairs(Region region, Set<Value> used) {
    List<Op> kept = new ArrayList<>();
    for (Op op : region.ops()) {
      if (!isPairing(op) || !Collections.disjoint(used, op.results())) {
        List<Region> regions = new ArrayList<>();
        for (Region inner : op.regions()) {
          regions.add(withoutUnusedPairs(inner, used));
        }
        kept.add(
            new Op(
                op.name(), op.operands(), op.results(), op.attributes(), regions, op.location()));
      }
    }
    return new Region(region.arguments(), kept);
  }
}
