package org.ulpgate.interpreter.lowering.accurate;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.ulpgate.interpreter.lowering.Lowering;
import org.ulpgate.interpreter.lowering.ShapeLowerings;
import org.ulpgate.interpreter.lowering.classic.Classic;

/** The table of the accurate set. An op that needs no redesign keeps its classic definition. */
public final class Accurate {
  private Accurate() {}

  public static Map<String, Lowering> table() {
    Map<String, Lowering> table = new TreeMap<>(Classic.table());
    // Classic expands the broadcasts of complex ops itself; here they go by way of the plain op.
    table.putAll(ShapeLowerings.table());
    Map<String, Lowering> real = new TreeMap<>(Elementary.table());
    real.putAll(ErrorFunctions.table());
    real.putAll(GammaFunctions.table());
    real.forEach((name, lowering) -> table.put(name, lowering.throughF32().tidied()));
    ExactOps.table().forEach((name, own) -> putFirst(table, name, own));
    ComplexFunctions.table().forEach((name, own) -> putFirst(table, name, ofComplex(own)));
    return Collections.unmodifiableMap(table);
  }

  private static void putFirst(Map<String, Lowering> table, String name, Lowering lowering) {
    table.merge(name, lowering.tidied(), (other, first) -> first.orElse(other));
  }

  private static Lowering ofComplex(Lowering formula) {
    return (op, builder, operands) ->
        operands.get(0).element().isComplex() ? formula.apply(op, builder, operands) : null;
  }
}
