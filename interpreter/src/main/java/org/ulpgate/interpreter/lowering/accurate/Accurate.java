package org.ulpgate.interpreter.lowering.accurate;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.lowering.Lowering;
import org.ulpgate.interpreter.lowering.ShapeLowerings;
import org.ulpgate.interpreter.lowering.Term;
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
    real.forEach((name, lowering) -> table.put(name, tidy(ofReal(lowering))));
    ExactOps.table().forEach((name, own) -> putFirst(table, name, own));
    ComplexFunctions.table().forEach((name, own) -> putFirst(table, name, ofComplex(own)));
    return Collections.unmodifiableMap(table);
  }

  private static void putFirst(Map<String, Lowering> table, String name, Lowering lowering) {
    table.merge(name, tidy(lowering), (other, first) -> first.orElse(other));
  }

  private static Lowering tidy(Lowering formula) {
    return (op, builder, operands) -> {
      Term result = formula.apply(op, builder, operands);
      return result == null ? null : builder.tidied(result, operands.get(0));
    };
  }

  /** A formula for f32 and f64, which narrower types reach through f32. */
  private static Lowering ofReal(Lowering formula) {
    return (op, builder, operands) -> {
      ElementType type = operands.get(0).element();
      Lowering.declineIf(type.isComplex(), "its formula is for real types");
      if (type.equals(ElementType.F32) || type.equals(ElementType.F64)) {
        return formula.apply(op, builder, operands);
      }
      Term[] wide = operands.stream().map(x -> x.convert(ElementType.F32)).toArray(Term[]::new);
      String name = Dialects.of(op).name();
      return builder.op(name, op.resultType().with(ElementType.F32), wide).convert(type);
    };
  }

  private static Lowering ofComplex(Lowering formula) {
    return (op, builder, operands) ->
        operands.get(0).element().isComplex() ? formula.apply(op, builder, operands) : null;
  }
}
