package org.ulpgate.interpreter.dialect.stablehlo;

import java.util.List;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.dialect.OpDefinition;

/** The table of StableHLO, gathered from its families of ops. */
public final class StableHlo {
  public static final String CUSTOM_CALL = "stablehlo.custom_call";
  public static final String CALL_TARGET = "call_target_name";

  static final String SAME = "%* attr-dict :same";
  static final String FUNCTIONAL = "%* attr-dict :functional";

  private static final String PREFIX = "stablehlo.";

  /** The elementwise ops, and those that only make or reshape a tensor. */
  public static final List<OpDefinition> OPS =
      table(
          List.of(
              Arithmetic.ops(),
              Bitwise.ops(),
              Comparisons.ops(),
              Conversions.ops(),
              Shaping.ops()));

  /** The other ops. Few checks meet one, so they are loaded only when asked for. */
  public static final class Rest {
    public static final List<OpDefinition> OPS =
        table(
            List.of(
                Slicing.ops(),
                Reductions.ops(),
                Products.ops(),
                Convolution.ops(),
                Pooling.ops(),
                Indexing.ops(),
                Sorting.ops(),
                Triangular.ops(),
                Fourier.ops(),
                RandomBits.ops(),
                BatchNorm.ops(),
                Quantized.ops(),
                Control.ops()));

    private Rest() {}
  }

  private StableHlo() {}

  /** The formula of an op such as {@code add}. */
  public static Elementwise formula(String name) {
    for (OpDefinition op : OPS) {
      if (op.name().equals(PREFIX + name) && op.meaning() instanceof Elementwise formula) {
        return formula;
      }
    }
    throw new IllegalArgumentException(name + " is not an elementwise op");
  }

  private static List<OpDefinition> table(List<List<OpDefinition>> families) {
    return families.stream().flatMap(List::stream).map(StableHlo::withMhloName).toList();
  }

  private static OpDefinition withMhloName(OpDefinition op) {
    return op.name().startsWith(PREFIX) ? op.alias(op.name().replace(PREFIX, "mhlo.")) : op;
  }
}
