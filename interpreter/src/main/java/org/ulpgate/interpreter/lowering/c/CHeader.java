package org.ulpgate.interpreter.lowering.c;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.lowering.Lowering;
import org.ulpgate.interpreter.lowering.LoweringSet;

/** Prints the functions that a set spells in exactly specified ops as a header for C and C++. */
public final class CHeader {
  private static final Map<String, String> C_NAMES =
      Map.of("exponential", "exp", "exponential_minus_one", "expm1", "log_plus_one", "log1p");

  private static final String PREAMBLE =
      """
      /* The %1$s lowerings of ulpgate, for C99 and C++17. Their bounds hold under rounding to
       * nearest, with or without contraction. No function sets errno, and the exception flags mean
       * nothing after one. Loops over them vectorise with -O3 -fno-math-errno -fno-trapping-math. */
      #ifndef %2$s_H
      #define %2$s_H

      #include <float.h>
      #include <math.h>
      #include <stdbool.h>
      #include <stdint.h>
      #include <string.h>

      #if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || __FINITE_MATH_ONLY__
      #error "fast math breaks these functions"
      #endif
      #if FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
      #error "these functions need each operation rounded to its own type"
      #endif
      """;

  private CHeader() {}

  public static String print(LoweringSet set) {
    String prefix = "ulpgate_" + set.name().replace('-', '_');
    Map<String, String> functions = new TreeMap<>();
    for (OpDefinition op : Dialects.elementwise()) {
      String mnemonic = op.name().substring(op.name().indexOf('.') + 1);
      for (ElementType type : List.of(ElementType.F32, ElementType.F64)) {
        String name = prefix + "_" + C_NAMES.getOrDefault(mnemonic, mnemonic) + "_" + type;
        if (!functions.containsKey(name) && !mnemonic.startsWith("broadcast_")) {
          body(set, op, type).ifPresent(body -> functions.put(name, CFunction.print(name, body)));
        }
      }
    }
    String preamble = PREAMBLE.formatted(set.name(), prefix.toUpperCase(Locale.ROOT));
    return preamble + "\n" + String.join("\n", functions.values()) + "\n#endif\n";
  }

  /** An approximate op on scalars, if its lowering leaves no other. */
  private static Optional<Region> body(LoweringSet set, OpDefinition definition, ElementType type) {
    Lowering lowering = set.table().get(definition.name());
    Elementwise formula = Objects.requireNonNull(definition.formula());
    if (lowering == null || !formula.domain().contains(type) || isExact(definition, type)) {
      return Optional.empty();
    }
    Op op = Modules.ofOneOp(definition.name(), type).entry().body().ops().get(0);
    List<String> names = formula.arity() == 1 ? List.of("x") : List.of("a", "b");
    Region body =
        set.function(
                ShapedType.scalar(type),
                names,
                x -> Objects.requireNonNull(lowering.apply(op, x.get(0).builder(), x)))
            .entry()
            .body();
    return Optional.of(body)
        .filter(all -> all.ops().stream().allMatch(each -> isExact(Dialects.of(each), type)));
  }

  private static boolean isExact(OpDefinition definition, ElementType type) {
    Elementwise formula = definition.formula();
    return formula == null || formula.exactness().holdsFor(type);
  }
}
