package org.ulpgate.interpreter.lowering.portable;

import static org.ulpgate.interpreter.lowering.Lowering.binary;
import static org.ulpgate.interpreter.lowering.Lowering.unary;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.ulpgate.interpreter.lowering.Lowering;
import org.ulpgate.interpreter.lowering.accurate.Accurate;

/**
 * The table of the portable set: the accurate set, and lowerings of the primitives that it calls.
 *
 * <p>A formula here must survive what real compilers do. It may not mind which products are fused,
 * nor let a subnormal step decide a normal result, nor add or multiply by two constants in a row,
 * which XLA merges.
 */
public final class Portable {
  /** The functions that math and CHLO both have. */
  private static final List<String> OF_CHLO =
      List.of("erf", "erfc", "sinh", "cosh", "acos", "asin", "acosh", "asinh", "atanh");

  private Portable() {}

  public static Map<String, Lowering> table() {
    Map<String, Lowering> table = new TreeMap<>(Accurate.table());
    put(table, unary(ExpFamily::exp), "math.exp", "stablehlo.exponential");
    put(table, unary(ExpFamily::exp2), "math.exp2");
    put(table, unary(ExpFamily::expm1), "math.expm1", "stablehlo.exponential_minus_one");
    put(table, unary(ExpFamily::tanh), "math.tanh", "stablehlo.tanh");
    put(table, unary(ExpFamily::logistic), "stablehlo.logistic");
    put(table, unary(LogFamily::log), "math.log", "stablehlo.log");
    put(table, unary(LogFamily::log2), "math.log2");
    put(table, unary(LogFamily::log10), "math.log10");
    put(table, unary(LogFamily::log1p), "math.log1p", "stablehlo.log_plus_one");
    put(table, unary(CubeRoot::cbrt), "math.cbrt", "stablehlo.cbrt");
    put(table, unary(Arctangents::atan), "math.atan", "chlo.atan");
    put(table, binary(Arctangents::atan2), "math.atan2", "stablehlo.atan2");
    for (String name : OF_CHLO) {
      put(table, Objects.requireNonNull(table.get("chlo." + name)), "math." + name);
    }
    return Collections.unmodifiableMap(table);
  }

  /** The same formulas, with {@code math.fma} for their products and sums. */
  public static Map<String, Lowering> tableWithFma() {
    Map<String, Lowering> table = new TreeMap<>(table());
    table.replaceAll((name, lowering) -> lowering.withFma());
    return Collections.unmodifiableMap(table);
  }

  /** For real operands; complex ones keep the lowering that they have, if any. */
  private static void put(Map<String, Lowering> table, Lowering formula, String... names) {
    Lowering ofFloats = formula.throughF32().tidied();
    Lowering own =
        (op, builder, x) -> x.get(0).element().isFloat() ? ofFloats.apply(op, builder, x) : null;
    for (String name : names) {
      table.merge(name, own, (other, first) -> first.orElse(other));
    }
  }
}
