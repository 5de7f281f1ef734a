package org.ulpgate.interpreter.lowering.portable;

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
    put(table, Lowering.of(Exponentials::exp), "math.exp", "stablehlo.exponential");
    put(table, Lowering.of(Exponentials::exp2), "math.exp2");
    put(table, Lowering.of(Exponentials::expm1), "math.expm1", "stablehlo.exponential_minus_one");
    put(table, Lowering.of(Exponentials::tanh), "math.tanh", "stablehlo.tanh");
    put(table, Lowering.of(Exponentials::logistic), "stablehlo.logistic");
    put(table, Lowering.of(Logarithms::log), "math.log", "stablehlo.log");
    put(table, Lowering.of(Logarithms::log2), "math.log2");
    put(table, Lowering.of(Logarithms::log10), "math.log10");
    put(table, Lowering.of(Logarithms::log1p), "math.log1p", "stablehlo.log_plus_one");
    put(table, Lowering.of(CubeRoot::cbrt), "math.cbrt", "stablehlo.cbrt");
    put(table, Lowering.of(Arctangents::atan), "math.atan", "chlo.atan");
    Lowering atan2 = (op, builder, x) -> Arctangents.atan2(x.get(0), x.get(1));
    put(table, atan2, "math.atan2", "stablehlo.atan2");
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
